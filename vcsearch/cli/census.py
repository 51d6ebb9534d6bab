"""`vcsearch census`."""

import argparse

from vcsearch.cli.options import add_options, integer
from vcsearch.cli.output import Exit, print_json, print_table, progress_bar
from vcsearch.questions.census import HAVING, Census
from vcsearch.questions.table import chosen
from vcsearch.support.errors import InputError
from vcsearch.support.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: vcsearch census --points 4 --tally vc,recursive-teaching"
    parser.add_argument(
        "--points", type=integer, required=True, metavar="N", help="the points are 0 to N - 1"
    )
    add_options(parser, "vc-at-most")
    parser.add_argument(
        "--no-flips", action="store_true", help="complementing a point in every set is not a symmetry"
    )
    parser.add_argument("--having", type=str.lower, choices=HAVING, help="only the classes of this kind")
    parser.add_argument(
        "--tally", type=str.lower, metavar="NAMES", help="count by these dimensions, as in vc,littlestone"
    )


def run(arguments: argparse.Namespace) -> Exit:
    census = Census(arguments.points, arguments.vc_at_most, not arguments.no_flips, arguments.having)
    questions = {} if arguments.tally is None else chosen(arguments.tally)
    if any(question.of_functions for question in questions.values()):
        raise InputError(f"the measure {min(questions)} is of a table of functions, and not of sets")
    with progress_bar("Starting") as update:
        tally = census.tally(list(questions.values()), lambda done: update(None, f"{done:,} classes so far"))
    classes, labelled = (sum(counts[i] for counts in tally.values()) for i in (0, 1))
    header = [*questions, "classes", "labelled"]
    rows = [(*values, *counts) for values, counts in tally.items()] if questions else []
    if arguments.json:
        entries = [dict(zip(header, row, strict=True)) for row in rows]
        print_json({"classes": classes, "labelled": labelled, "tally": entries})
        return Exit.OK
    kind = f"{census.having} classes" if census.having else "classes"
    bound = "" if arguments.vc_at_most is None else f" of VC-dimension at most {arguments.vc_at_most}"
    group = "permutations and flips" if census.flips else "permutations"
    print(f"The {kind}{bound} on {counted(census.points, 'point')}: ", end="")
    print(f"{classes:,} up to {group}, and {labelled:,} labelled")
    if not census.having:
        print("Both count the class with no sets.")
    if rows:
        print()
        print_table(header, [[f"{cell:,}" for cell in row] for row in rows])
    return Exit.OK
