"""`vcsearch measure`."""

import argparse
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from vcsearch.certificates import write_certificate
from vcsearch.cli.limits import in_time, time_left
from vcsearch.cli.options import OF_MANY_ROWS, add_options, run_of
from vcsearch.cli.output import Exit, print_json, progress_bar
from vcsearch.cli.problems import add_problem_arguments, file_name, load_problem, load_table
from vcsearch.cli.solving import exit_code
from vcsearch.formats.options import UNDEFINED
from vcsearch.model.functions import Functions
from vcsearch.model.result import Result
from vcsearch.model.watch import Interrupted, Progress
from vcsearch.questions.asking import Question
from vcsearch.questions.measures import plot_tree
from vcsearch.questions.table import DIMENSIONS, chosen
from vcsearch.questions.together import side_by_side
from vcsearch.support.errors import InputError
from vcsearch.support.files import make_folder, require_outputs
from vcsearch.support.plotting import require_plot_path
from vcsearch.support.text import printable

ROW = "{:<19} {:<12} {:<18} {}"

Questions = dict[str, Question[Result]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(blank_answer={"measures": {}})
    parser.epilog = (
        "The plot is of the mistake tree. "
        "Example: vcsearch measure graph.txt --format edges --only littlestone,star --witnesses"
    )
    add_problem_arguments(parser)
    add_options(parser, "dual")
    parser.add_argument("--only", metavar="NAMES", help=f"some of {', '.join(DIMENSIONS)}")
    parser.add_argument(
        "--functions",
        action="store_true",
        help=f"each line of FILE holds the values of a function; gives {', '.join(chosen(None, True))}",
    )
    add_options(parser, "margin")
    parser.add_argument("--witnesses", action="store_true", help="print the trees, teaching plans and so on")
    add_options(parser.add_argument_group("computation"), *OF_MANY_ROWS, "plot")


def run(arguments: argparse.Namespace) -> Exit:
    if arguments.only is None and arguments.missing == UNDEFINED:
        arguments.only = "partial"
    questions, interrupted = chosen(arguments.only, arguments.functions), False
    source: Any
    if any(question.of_functions for question in questions.values()):
        source, questions = _load_table(arguments, questions)
        title = f"{file_name(arguments.file)}, {source}"
        certificates = _require_outputs(arguments, list(questions))
    else:
        certificates = _require_outputs(arguments, list(questions))
        title = str(source := in_time(load_problem(arguments).finite, arguments))
    with _Rows(printable(title)) as table:
        options = run_of(arguments, None if arguments.time_limit is None else time_left(arguments))
        on_result = None if arguments.json else table.add
        try:
            results = side_by_side(questions, source, options, table.show_progress, on_result)
        except Interrupted as interruption:
            results, interrupted = interruption.result, True
    try:
        _save(results, certificates, arguments.plot)
    finally:
        if arguments.json:
            rows = {name: {"value": one.value} | one.to_json() for name, one in results.items()}
            print_json({"measures": rows})
        else:
            _print_details(results, arguments.witnesses)
    return Exit.BOUNDS if interrupted else exit_code(results.values(), arguments)


class _Rows(ExitStack):
    """A table that grows row by row, above a progress bar."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._header = [title, ROW.format("measure", "value", "rests on", "convention")]
        self._update: Callable[[float | None, str], None] | None = None

    def show_progress(self, now: Mapping[str, Progress]) -> None:
        self._update = self._update or self.enter_context(progress_bar(""))
        self._update(None, ", ".join(f"{name} {bounds.as_range()}" for name, bounds in now.items()))

    def add(self, name: str, result: Result) -> None:
        self.close()  # the bar, which holds the terminal's last line
        row = ROW.format(name, result.as_range(), ", ".join(result.evidence), DIMENSIONS[name].convention)
        print(*self._header, row, sep="\n", flush=True)
        self._header, self._update = [], None


def _require_outputs(arguments: argparse.Namespace, names: list[str]) -> dict[str, Path]:
    """The path of each certificate. Fail before the computation if some file cannot be saved."""
    if arguments.plot is not None:
        if "littlestone" not in names:
            raise InputError("--plot draws the tree of the measure littlestone, which was not asked for")
        require_plot_path(arguments.plot)
    paths = {}
    if arguments.certificates is not None:
        make_folder(arguments.certificates)
        paths = {name: Path(arguments.certificates, f"{name}.json") for name in names}
    outputs = {f"the certificate of {name}": path for name, path in paths.items()}
    require_outputs({"--plot": arguments.plot} | outputs, [arguments.file])
    return paths


def _load_table(arguments: argparse.Namespace, questions: Questions) -> tuple[Functions, Questions]:
    """Unless the user named some, only the dimensions that this table has."""
    table = load_table(arguments, is_partial=list(questions) == ["partial"])
    if arguments.only is not None:
        return table, questions
    fits = {
        "pseudo": table.is_real,
        "fat-shattering": arguments.margin is not None,
        "partial": table.is_binary,
    }
    return table, {name: questions[name] for name in questions if fits.get(name, True)}


def _save(results: Mapping[str, Any], certificates: Mapping[str, Path], plot: str | None) -> None:
    for name, path in certificates.items():
        write_certificate(results[name], path)
    if plot is not None:
        plot_tree(results["littlestone"], plot)


def _print_details(results: Mapping[str, Result], witnesses: bool) -> None:
    print("\nWitnesses bound the teaching dimensions from above and all others from below.")
    print("The column 'rests on' is about the opposite bound.")
    problem = next(iter(results.values())).problem.finite()
    shared = dict.fromkeys(filter(None, (*problem.notes, problem.assumption)))
    notes = list(shared)
    for name, result in results.items():
        notes += [f"{name}: {note}" for note in result.notes if note not in shared]
    for note in notes:
        print(printable(f"- {note}"))
    for result in results.values() if witnesses else ():
        print("", replace(result, notes=()), sep="\n")
