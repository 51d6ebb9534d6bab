"""The problem that a command is asked about: a file or a class, perhaps on a chosen domain."""

import argparse
from collections.abc import Hashable, Sequence

from vcsearch.cli import inputs
from vcsearch.cli.options import add_class_arguments
from vcsearch.model.classes import IntegerClass
from vcsearch.model.setsystem import SetSystem
from vcsearch.registry import Problem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge, parse_integer, to_text

MAX_DOMAIN = 1_000_000


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_file_arguments(parser)
    add_class_arguments(parser)
    parser.add_argument(
        "--domain", metavar="INTEGERS", help="restrict a class of the paper, as in 2..100 or 6,10,15"
    )


def load_problem(arguments: argparse.Namespace) -> Problem:
    problem = inputs.load(arguments)
    if arguments.domain is None:
        return problem
    if not isinstance(problem, IntegerClass):
        raise InputError("--domain is only for the paper's classes")
    points: list[int] = []
    for part in arguments.domain.split(","):
        first, dots, last = part.partition("..")
        low, high = parse_integer(first), parse_integer(last if dots else first)
        if low > high:
            raise InputError(f"the range {part} is empty")
        if len(points) + high - low >= MAX_DOMAIN:
            raise LimitError(f"the domain is past the limit of {MAX_DOMAIN:,} integers")
        points.extend(range(low, high + 1))
    return problem.restrict(points)


def points_named(problem: Problem, names: Sequence[str]) -> list[Hashable]:
    """The points that a user typed."""
    if not isinstance(problem, SetSystem):
        return [parse_integer(name) for name in names]
    matches: dict[str, list[Hashable]] = {name: [] for name in names}
    for point in problem.points:
        matches.get(to_text(point), []).append(point)
    for name, points in matches.items():
        if len(points) != 1:
            raise InputError(f"{len(points) or 'no'} points are written {abridge(name)!r}")
    return [matches[name][0] for name in names]
