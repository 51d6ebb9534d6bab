"""What `verify` and `dim` share: the options of a computation, its progress and its report."""

import argparse
from collections.abc import Mapping, Sequence
from typing import Any

from vcsearch.cli.options import add_check_argument, add_search_arguments, search_options
from vcsearch.cli.output import Exit, print_json, shown_progress
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.watch import so_far
from vcsearch.questions.dimension import METHODS, vc_dimension
from vcsearch.support.files import require_outputs
from vcsearch.support.text import printable


def add_method_argument(parser: Any, explanation: str) -> None:
    parser.add_argument("--method", type=str.lower, choices=METHODS, default="auto", help=explanation)


def add_solving_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("computation")
    add_method_argument(group, "auto runs search and z3 where each is quick; sat gives a DRUP proof")
    add_check_argument(group)
    group.add_argument("--certificate", metavar="PATH", help="save the evidence, for `vcsearch check`")
    add_search_arguments(group)


def check_certificate_path(arguments: argparse.Namespace) -> None:
    """Fail before the computation, if its certificate cannot be saved or would destroy an input."""
    require_outputs(
        {"--certificate": arguments.certificate}, [arguments.checkpoint, getattr(arguments, "file", None)]
    )


def solve(problem: HypothesisClass, arguments: argparse.Namespace) -> Result:
    with shown_progress(lambda now: f"VC-dimension {now.in_words()}") as progress:
        return so_far(
            vc_dimension,
            problem,
            method=arguments.method,
            check=arguments.check,
            progress=progress,
            **search_options(arguments),
        )


def report(
    result: Result, arguments: argparse.Namespace, fields: Mapping[str, Any], lines: Sequence[str] = ()
) -> Exit:
    """Print the result with the command's own JSON `fields` or text `lines`, and save its certificate."""
    # The file comes first, as a reader such as a pager may never take the whole answer.
    try:
        if arguments.certificate is not None:
            from vcsearch.certificates import write_certificate

            write_certificate(result, arguments.certificate)
    finally:
        if arguments.json:
            print_json(result.to_json() | dict(fields))
        else:
            print(result, *([""] if lines else []), *map(printable, lines), sep="\n")
    unchecked = arguments.check and "checker" not in result.evidence
    return Exit.BOUNDS if result.status == "bounds" or result.interrupted or unchecked else Exit.OK
