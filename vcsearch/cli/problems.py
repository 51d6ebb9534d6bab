"""The problem that a command is asked about: a file or a class, perhaps on a chosen domain."""

import argparse

from vcsearch.cli import inputs
from vcsearch.cli.classes import add_class_arguments
from vcsearch.cli.limits import in_time
from vcsearch.model.classes import HypothesisClass
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import parse_integer, to_text

MAX_DOMAIN = 1_000_000


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_file_arguments(parser)
    add_class_arguments(parser)
    parser.add_argument(
        "--domain", metavar="INTEGERS", help="keep only these points, as in 2..100 or 6,10,15"
    )


def load_problem(arguments: argparse.Namespace) -> HypothesisClass:
    return in_time(lambda: _load(arguments), arguments)


def _load(arguments: argparse.Namespace) -> HypothesisClass:
    problem = inputs.load(arguments)
    if arguments.domain is None:
        return problem
    points: list[int] = []
    for part in arguments.domain.split(","):
        first, dots, last = part.partition("..")
        low, high = parse_integer(first), parse_integer(last if dots else first)
        if low > high:
            raise InputError(f"the range {part} is empty")
        if len(points) + high - low >= MAX_DOMAIN:
            raise LimitError(f"the domain is past the limit of {MAX_DOMAIN:,} integers")
        points.extend(range(low, high + 1))
    return problem.restrict(problem.points_named(list(map(to_text, points))))
