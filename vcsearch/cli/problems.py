"""The problem that a command is asked about: a file, a class or a formula, perhaps on a chosen domain."""

import argparse
import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from vcsearch.classes.formulas import Formula
from vcsearch.classes.formulas.definition import DOMAINS
from vcsearch.cli import inputs
from vcsearch.cli.classes import add_class_arguments, class_parameters
from vcsearch.cli.limits import in_time
from vcsearch.cli.options import add_options
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge, parse_integer, to_text

MAX_DOMAIN = 1_000_000


def add_problem_arguments(parser: argparse.ArgumentParser) -> None:
    _add_file_and_class_arguments(parser)
    group = parser.add_argument_group("a class given by a formula")
    group.add_argument("--formula", metavar="TEXT", help="when a set holds a point, as in 'a <= x <= b'")
    group.add_argument(
        "--variables", nargs="+", metavar="NAME", help="the point's coordinates; other names are parameters"
    )
    group.add_argument(
        "--parameters", nargs="+", metavar="NAME", help="all the other names; needed for one such as cx"
    )
    group.add_argument("--where", metavar="TEXT", help="which parameters give a set, as in 'r > 0'")
    group.add_argument("--over", choices=DOMAINS, help="where all the names range (default: reals)")
    parser.add_argument(
        "--domain",
        metavar="INTEGERS",
        help="keep only these points, as in 2..100 or 6,10,15; for a formula, their grid",
    )


def add_system_arguments(parser: argparse.ArgumentParser) -> None:
    """The options that change a finite system before it is searched."""
    add_options(parser, "dual")
    parser.add_argument(
        "--symmetry",
        action="append",
        default=[],
        metavar="CYCLES",
        help="an automorphism, such as '(a b c)(d e)'; may be repeated",
    )


def _add_file_and_class_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_file_arguments(parser)
    add_class_arguments(parser)


def load_problem(arguments: argparse.Namespace) -> HypothesisClass:
    return in_time(lambda: _changed(_load(arguments), vars(arguments)), arguments)


def load_table(arguments: argparse.Namespace, is_partial: bool) -> Any:
    from vcsearch.questions.functions import read_table

    if arguments.file is None or arguments.name:
        raise InputError("a table of functions needs a FILE, and no --class")
    for name in ("formula", "domain", "dual", "symmetry"):
        if vars(arguments).get(name):
            raise InputError(f"--{name} does not apply to a table of functions")
    return in_time(
        lambda: read_table(arguments.file, inputs.reading_options(arguments), is_partial), arguments
    )


def drawable(problem: HypothesisClass, plot: str | None) -> Formula | None:
    """The formula, if a plot is asked for. Fail before a long computation if none can be drawn."""
    if plot is None:
        return None
    if not isinstance(problem, Formula):
        raise InputError(f"{problem} cannot be drawn; a plot needs a formula in one or two variables")
    problem.require_plot(plot)
    return problem


def file_name(path: str) -> str:
    return "standard input" if path == "-" else path


def _changed(problem: HypothesisClass, given: dict[str, Any]) -> HypothesisClass:
    if given.get("dual"):
        problem = problem.finite().dual()
    if given.get("symmetry"):
        system = problem.finite()
        problem = system.with_symmetries(_permutation(system, cycles) for cycles in given["symmetry"])
    return problem


def _permutation(system: SetSystem, text: str) -> dict[Hashable, Hashable]:
    if not re.fullmatch(r"\s*(\([^()]*\)\s*)+", text):
        raise InputError(f"write a symmetry as cycles, such as '(a b c)(d e)', not {text!r}")
    cycles = [re.findall(r"[^\s,]+", cycle) for cycle in re.findall(r"\(([^()]*)\)", text)]
    points = system.points_named([name for cycle in cycles for name in cycle])
    if len(set(points)) < len(points):
        raise InputError(f"a point occurs twice in the cycles {text!r}")
    images = system.points_named([name for cycle in cycles for name in cycle[1:] + cycle[:1]])
    return dict(zip(points, images, strict=True))


def _named(arguments: argparse.Namespace) -> HypothesisClass:
    if arguments.formula is None:
        if arguments.variables or arguments.parameters or arguments.where is not None or arguments.over:
            raise InputError("--variables, --parameters, --where and --over go with --formula")
        if arguments.file is None and arguments.name is None:
            raise InputError("give a FILE or --class NAME or --formula TEXT")
        return inputs.load(arguments)
    _add_file_and_class_arguments(others := argparse.ArgumentParser())
    if any(getattr(arguments, name) != default for name, default in vars(others.parse_args([])).items()):
        raise InputError("--formula takes the place of a FILE or --class, and of their options")
    return Formula(
        arguments.formula,
        arguments.variables or (),
        arguments.over or "reals",
        parameters=arguments.parameters,
        where=arguments.where,
    )


def _name(problem: HypothesisClass, arguments: argparse.Namespace) -> str:
    """The problem as the user named it."""
    if arguments.file is not None:
        return file_name(arguments.file)
    if arguments.name is None or not isinstance(problem, SetSystem | Formula):
        return str(problem)
    parameters = ", ".join(f"{name}={abridge(value)}" for name, value in class_parameters(arguments).items())
    return f"{arguments.name}({parameters})"


def _load(arguments: argparse.Namespace) -> HypothesisClass:
    problem = _named(arguments)
    name = _name(problem, arguments)
    if arguments.domain is None:
        return replace(problem, name=name, trusted=True) if isinstance(problem, SetSystem) else problem
    integers = _integers(arguments.domain)
    if isinstance(problem, Formula):
        where, points = "grid", problem.points_from(integers)
    else:
        where, points = "points", problem.points_named(list(map(to_text, integers)))
    name = f"{name} on the {where} {abridge(arguments.domain)}"
    return replace(problem.restrict(points), name=name, trusted=True)


def _integers(domain: str) -> list[int]:
    points: list[int] = []
    for part in domain.split(","):
        first, dots, last = part.partition("..")
        low, high = parse_integer(first), parse_integer(last if dots else first)
        if low > high:
            raise InputError(f"the range {part} is empty")
        if len(points) + high - low >= MAX_DOMAIN:
            raise LimitError(f"the domain is past the limit of {MAX_DOMAIN:,} integers")
        points.extend(range(low, high + 1))
    return points
