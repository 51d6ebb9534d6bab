"""`vcsearch dim`."""

import argparse
from dataclasses import replace

from vcsearch.cli.options import OF_A_SEARCH, add_options
from vcsearch.cli.output import Exit
from vcsearch.cli.problems import (
    add_problem_arguments,
    add_system_arguments,
    drawable,
    file_name,
    load_problem,
    load_table,
)
from vcsearch.cli.solving import report, require_files, solve
from vcsearch.formats.options import UNDEFINED
from vcsearch.questions.dimension import VC


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A plot needs a formula. Examples: vcsearch dim graph.txt --format edges; "
        "vcsearch dim --class squares --p 151; vcsearch dim --formula 'a <= x <= b' --variables x"
    )
    add_problem_arguments(parser)
    add_system_arguments(parser)
    add_options(parser.add_argument_group("computation"), "method", *OF_A_SEARCH, "plot")


def run(arguments: argparse.Namespace) -> Exit:
    require_files(arguments)
    if arguments.missing == UNDEFINED:
        from vcsearch.questions.beyond_sets import PARTIAL

        drawable(table := load_table(arguments, is_partial=True), arguments.plot)
        named = replace(PARTIAL.takes(table), name=file_name(arguments.file), trusted=True)
        answer = solve(PARTIAL, named, arguments)
        return report(answer, arguments, {"vc_dimension": answer.dimension})
    problem = load_problem(arguments)
    formula = drawable(problem, arguments.plot)
    code = report(result := solve(VC, problem, arguments), arguments, {})
    if formula:
        formula.plot(result, arguments.plot)
    return code
