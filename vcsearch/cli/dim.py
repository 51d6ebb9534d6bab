"""`vcsearch dim`."""

import argparse

from vcsearch.cli.output import Exit
from vcsearch.cli.problems import add_problem_arguments, add_system_arguments, load_problem
from vcsearch.cli.solving import add_solving_arguments, check_certificate_path, report, solve
from vcsearch.support.files import require_outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Examples: vcsearch dim graph.txt --format edges; vcsearch dim --class squares --p 151; "
        "vcsearch dim --formula 'a <= x <= b' --variables x"
    )
    add_problem_arguments(parser)
    add_system_arguments(parser)
    parser.add_argument("--plot", metavar="PATH", help="for a formula, draw each pattern: .png, .svg or .pdf")
    add_solving_arguments(parser)


def run(arguments: argparse.Namespace) -> Exit:
    check_certificate_path(arguments)
    problem = load_problem(arguments)
    if arguments.plot is not None:
        problem.require_plot(arguments.plot)
        require_outputs({"--certificate": arguments.certificate, "--plot": arguments.plot})
    result = solve(problem, arguments)
    code = report(result, arguments, {})
    if arguments.plot is not None:
        problem.plot(result, arguments.plot)
    return code
