"""`vcsearch enumerate`."""

import argparse

from vcsearch.cli.options import integer
from vcsearch.cli.output import Exit, print_json, print_table
from vcsearch.cli.problems import add_problem_arguments, load_problem
from vcsearch.cli.solving import add_thread_argument, shown_progress
from vcsearch.questions.shattering import count_shattered, shattered_sets
from vcsearch.support.integers import to_text
from vcsearch.support.text import braced


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: vcsearch enumerate --class Hk --k 8 --domain 2..60"
    add_problem_arguments(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--size", type=integer, metavar="L", help="list the sets of this size (default: the largest)"
    )
    what.add_argument("--count", action="store_true", help="count the sets of each size, and list none")
    add_thread_argument(parser)


def run(arguments: argparse.Namespace) -> Exit:
    problem = load_problem(arguments)
    with shown_progress(lambda now: f"Sets of size {now.lower}") as progress:
        if arguments.count:
            counts = count_shattered(problem, threads=arguments.threads, progress=progress)
        else:
            sets = shattered_sets(problem, arguments.size, threads=arguments.threads, progress=progress)
    if arguments.count and arguments.json:
        print_json({"counts": list(map(str, counts))})
    elif arguments.count:
        print_table(["size", "shattered sets"], enumerate(counts))
    elif arguments.json:
        print_json({"count": len(sets), "sets": [list(map(to_text, one)) for one in sets]})
    else:
        print(
            f"Shattered sets{f' of size {len(sets[0])}' if sets else ''}: {len(sets):,}",
            *map(braced, sets),
            sep="\n",
        )
    return Exit.OK
