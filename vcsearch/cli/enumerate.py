"""`vcsearch enumerate`."""

import argparse
from functools import partial
from typing import Any

from vcsearch.cli.options import add_search_arguments, integer, search_options
from vcsearch.cli.output import Exit, print_json, print_table, shown_progress
from vcsearch.cli.problems import add_problem_arguments, add_system_arguments, load_problem
from vcsearch.model.watch import Interrupted, Unfinished
from vcsearch.questions.shattering import count_shattered, shattered_sets
from vcsearch.support.integers import to_text
from vcsearch.support.text import braced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: vcsearch enumerate --class Hk --k 8 --domain 2..60"
    parser.set_defaults(blank_answer={"complete": False, "count": None, "sets": [], "counts": []})
    add_problem_arguments(parser)
    add_system_arguments(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--size", type=integer, metavar="L", help="list the sets of this size (default: the largest)"
    )
    what.add_argument("--count", action="store_true", help="count the sets of each size, and list none")
    add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> Exit:
    problem = load_problem(arguments)
    ask = count_shattered if arguments.count else partial(shattered_sets, size=arguments.size)
    with shown_progress(lambda now: f"Sets of size {now.lower}") as progress:
        try:
            answer, complete = ask(problem, progress=progress, **search_options(arguments)), True
        except (Interrupted, Unfinished) as stop:
            answer, complete = stop.result, False
    (_print_counts if arguments.count else _print_sets)(answer, complete, arguments.json)
    return Exit.OK if complete else Exit.BOUNDS


def _print_counts(counts: list[Any], complete: bool, as_json: bool) -> None:
    if as_json:
        print_json({"complete": complete, "counts": list(map(str, counts))})
    else:
        unfinished = [] if complete else [(f"{len(counts)}..", "not counted")]
        print_table(["size", "shattered sets"], [*enumerate(counts), *unfinished])


def _print_sets(sets: list[Any], complete: bool, as_json: bool) -> None:
    if as_json:
        listed = [list(map(to_text, one)) for one in sets]
        print_json({"complete": complete, "count": len(sets) if complete else None, "sets": listed})
    else:
        size = f" of size {len(sets[0])}" if sets else ""
        total = f"{len(sets):,}" if complete else f"at least {len(sets):,} (stopped early)"
        print(f"Shattered sets{size}: {total}", *map(braced, sets), sep="\n")
