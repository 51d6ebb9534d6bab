"""The problem that a command is asked about: a file, a class or a formula, perhaps on a chosen domain."""

import argparse

from vcsearch.classes.formulas import Formula
from vcsearch.classes.formulas.definition import DOMAINS
from vcsearch.cli import inputs
from vcsearch.cli.classes import add_class_arguments
from vcsearch.cli.limits import in_time
from vcsearch.model.classes import HypothesisClass
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import parse_integer

MAX_DOMAIN = 1_000_000


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    _add_file_and_class_arguments(parser)
    group = parser.add_argument_group("a class given by a formula")
    group.add_argument("--formula", metavar="TEXT", help="when a set holds a point, as in 'a <= x <= b'")
    group.add_argument(
        "--variables", nargs="+", metavar="NAME", help="the point's coordinates; other names are parameters"
    )
    group.add_argument("--over", choices=DOMAINS, help="where all the names range (default: reals)")
    parser.add_argument(
        "--domain",
        metavar="INTEGERS",
        help="keep only these points, as in 2..100 or 6,10,15; for a formula, their grid",
    )


def _add_file_and_class_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_file_arguments(parser)
    add_class_arguments(parser)


def load_problem(arguments: argparse.Namespace) -> HypothesisClass:
    return in_time(lambda: _load(arguments), arguments)


def _named(arguments: argparse.Namespace) -> HypothesisClass:
    if arguments.formula is None:
        if arguments.variables or arguments.over:
            raise InputError("--variables and --over go with --formula")
        if arguments.file is None and arguments.name is None:
            raise InputError("give a FILE or --class NAME or --formula TEXT")
        return inputs.load(arguments)
    _add_file_and_class_arguments(others := argparse.ArgumentParser())
    if any(getattr(arguments, name) != default for name, default in vars(others.parse_args([])).items()):
        raise InputError("--formula takes the place of a FILE or --class, and of their options")
    return Formula(arguments.formula, arguments.variables or (), arguments.over or "reals")


def _load(arguments: argparse.Namespace) -> HypothesisClass:
    problem = _named(arguments)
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
    return problem.restrict(problem.points_from(points))
