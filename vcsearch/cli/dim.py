"""`vcsearch dim`."""

import argparse
import re
from collections.abc import Hashable

from vcsearch.cli.limits import in_time
from vcsearch.cli.output import Exit
from vcsearch.cli.problems import add_problem_arguments, load_problem
from vcsearch.cli.solving import add_solving_arguments, check_certificate_path, report, solve
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError
from vcsearch.support.files import require_outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Examples: vcsearch dim graph.txt --format edges; vcsearch dim --class squares --p 151; "
        "vcsearch dim --formula 'a <= x <= b' --variables x"
    )
    add_problem_arguments(parser)
    parser.add_argument("--dual", action="store_true", help="exchange points and sets")
    parser.add_argument(
        "--symmetry",
        action="append",
        default=[],
        metavar="CYCLES",
        help="an automorphism, such as '(a b c)(d e)'; may be repeated",
    )
    parser.add_argument("--plot", metavar="PATH", help="for a formula, draw each pattern: .png, .svg or .pdf")
    add_solving_arguments(parser)


def run(arguments: argparse.Namespace) -> Exit:
    check_certificate_path(arguments)
    problem = load_problem(arguments)
    if arguments.dual:
        problem = in_time(problem.finite().dual, arguments)
    if arguments.symmetry:
        system = problem.finite()
        problem = system.with_symmetries(_permutation(system, cycles) for cycles in arguments.symmetry)
    sizes = (
        {"points": len(problem.points), "sets": problem.set_count} if isinstance(problem, SetSystem) else {}
    )
    if arguments.plot is not None:
        problem.require_plot(arguments.plot)
        require_outputs({"--certificate": arguments.certificate, "--plot": arguments.plot})
    result = solve(problem, arguments)
    code = report(result, arguments, sizes)
    if arguments.plot is not None:
        problem.plot(result, arguments.plot)
    return code


def _permutation(system: SetSystem, text: str) -> dict[Hashable, Hashable]:
    if not re.fullmatch(r"\s*(\([^()]*\)\s*)+", text):
        raise InputError(f"write a symmetry as cycles, such as '(a b c)(d e)', not {text!r}")
    cycles = [re.findall(r"[^\s,]+", cycle) for cycle in re.findall(r"\(([^()]*)\)", text)]
    points = system.points_named([name for cycle in cycles for name in cycle])
    if len(set(points)) < len(points):
        raise InputError(f"a point occurs twice in the cycles {text!r}")
    images = system.points_named([name for cycle in cycles for name in cycle[1:] + cycle[:1]])
    return dict(zip(points, images, strict=True))
