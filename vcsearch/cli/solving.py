"""What the commands that ask one question share: its progress, its certificate and its exit code."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from vcsearch.cli.limits import time_left
from vcsearch.cli.options import run_of
from vcsearch.cli.output import Exit, print_json, shown_progress, tell
from vcsearch.model.answers import Answer
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.surveys import Survey
from vcsearch.model.watch import Progress, so_far
from vcsearch.questions.asking import Question, ask
from vcsearch.support.files import require_outputs
from vcsearch.support.plotting import require_plot_path
from vcsearch.support.text import printable


def require_files(arguments: argparse.Namespace) -> None:
    """Fail before the computation, if a file cannot be saved or would destroy an input."""
    given = vars(arguments)
    if given.get("plot") is not None:
        require_plot_path(given["plot"])
    outputs = {"--certificate": arguments.certificate, "--plot": given.get("plot")}
    require_outputs(outputs, [arguments.checkpoint, given.get("file")])


def solve(
    question: Question[Answer],
    problem: HypothesisClass,
    arguments: argparse.Namespace,
    describe: Callable[[Progress], str] = lambda now: f"VC-dimension {now.in_words()}",
) -> Answer:
    with shown_progress(describe) as progress:
        return so_far(ask, question, problem, run_of(arguments, time_left(arguments), progress))


def exit_code(answers: Iterable[Result | Survey[Any]], arguments: argparse.Namespace) -> Exit:
    for answer in answers:
        if answer.status == "bounds" or answer.interrupted:
            return Exit.BOUNDS
        if arguments.check and "checker" not in answer.evidence:
            return Exit.BOUNDS
    return Exit.OK


def report(
    result: Result, arguments: argparse.Namespace, fields: Mapping[str, Any], lines: Sequence[str] = ()
) -> Exit:
    """Print the result with the command's own JSON `fields` or text `lines`, and save its certificate."""
    try:
        save(result, arguments)
    finally:
        if arguments.json:
            print_json(result.to_json() | dict(fields))
        else:
            print(result, *([""] if lines else []), *map(printable, lines), sep="\n")
    return exit_code([result], arguments)


def report_survey(
    survey: Survey[Any],
    arguments: argparse.Namespace,
    title: str,
    to_json: Callable[[Any], dict[str, Any]],
    to_lines: Callable[[Any], Iterable[str]],
) -> Exit:
    """The same for a list. Its notes go to standard error, so that another program can read the entries."""
    try:
        save(survey, arguments)
    finally:
        if arguments.json:
            about = {"problem": str(survey.problem), "evidence": survey.evidence, "notes": survey.notes}
            print_json(about | to_json(survey))
        else:
            headline = f"{survey.problem}: {title} (rests on: {', '.join(survey.evidence)})"
            print("\n".join([printable(headline), *to_lines(survey)]))
            for note in survey.notes:
                tell(f"Note: {note}.")
    return exit_code([survey], arguments)


def save(answer: Result | Survey[Any], arguments: argparse.Namespace) -> None:
    """This comes before printing, as a reader such as a pager may never take the whole answer."""
    if arguments.certificate is not None:
        from vcsearch.certificates import write_certificate

        write_certificate(answer, arguments.certificate)
