"""`vcsearch enumerate`."""

import argparse
from collections.abc import Iterable
from functools import cache
from typing import Any

from vcsearch.cli.options import OF_A_SEARCH, add_options
from vcsearch.cli.output import Exit
from vcsearch.cli.problems import add_problem_arguments, add_system_arguments, load_problem
from vcsearch.cli.solving import report_survey, require_files, solve
from vcsearch.model.surveys import Survey
from vcsearch.questions.asking import Question
from vcsearch.questions.shattering import SHATTERED_COUNTS, SHATTERED_SETS
from vcsearch.support.integers import to_text
from vcsearch.support.text import as_member, braced, text_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Without --size it lists the largest sets. "
        "Example: vcsearch enumerate --class Hk --k 8 --domain 2..60"
    )
    parser.set_defaults(blank_answer={"complete": False, "count": None, "sets": [], "counts": []})
    add_problem_arguments(parser)
    add_system_arguments(parser)
    what = parser.add_mutually_exclusive_group()
    add_options(what, "size")
    what.add_argument("--count", action="store_true", help="count the sets of each size, and list none")
    add_options(parser.add_argument_group("computation"), *OF_A_SEARCH)


def run(arguments: argparse.Namespace) -> Exit:
    require_files(arguments)
    question: Question[Any] = (
        SHATTERED_COUNTS if arguments.count else SHATTERED_SETS.given(size=arguments.size)
    )
    survey = solve(question, load_problem(arguments), arguments, lambda now: f"Sets of size {now.lower}")
    if arguments.count:
        return report_survey(survey, arguments, survey.quantity.title, _counts_as_json, _counts_as_lines)
    size = "" if survey.size is None else f" of size {survey.size}"
    total = f"{len(survey):,}" if survey.complete else f"at least {len(survey):,}, stopped early"
    title = f"shattered sets{size}: {total}"
    return report_survey(survey, arguments, title, _sets_as_json, _sets_as_lines)


def _counts_as_json(counts: Survey[int]) -> dict[str, Any]:
    return {"complete": counts.complete, "counts": list(map(str, counts))}


def _counts_as_lines(counts: Survey[int]) -> Iterable[str]:
    unfinished = [] if counts.complete else [(f"{len(counts)}..", "not counted")]
    return [text_table(["size", "shattered sets"], [*enumerate(counts), *unfinished])]


def _sets_as_lines(sets: Survey[Any]) -> Iterable[str]:
    label = cache(as_member)
    return (braced(one, label) for one in sets)


def _sets_as_json(sets: Survey[Any]) -> dict[str, Any]:
    label = cache(to_text)
    listed = [list(map(label, one)) for one in sets]
    return {"complete": sets.complete, "count": len(sets) if sets.complete else None, "sets": listed}
