"""`vcsearch measure`."""

import argparse
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from vcsearch.certificates import write_certificate
from vcsearch.cli.limits import in_time, time_left
from vcsearch.cli.options import add_check_argument, add_time_limit_argument
from vcsearch.cli.output import Exit, print_json, progress_bar
from vcsearch.cli.problems import add_problem_arguments, load_problem
from vcsearch.formats.functions import Functions, read_functions
from vcsearch.formats.options import Options
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Progress, Watch, so_far
from vcsearch.questions.functions import FUNCTION_MEASURES
from vcsearch.questions.measures import MEASURES, plot_tree
from vcsearch.questions.measures.together import chosen, side_by_side
from vcsearch.support.errors import InputError
from vcsearch.support.files import require_outputs
from vcsearch.support.plotting import require_plot_path
from vcsearch.support.spelling import option
from vcsearch.support.text import printable

ROW = "{:<19} {:<12} {:<18} {}"
CONVENTIONS = {
    "vc": "the most points that are shattered",
    "littlestone": "the depth of a tree; 1 for a single question",
    "teaching": "the most points that one set needs",
    "recursive-teaching": "the same, with the easiest sets removed first",
    "no-clash": "with examples of both labels",
    "star": "the most points; the centre may be any trace",
    "threshold": "d points with d + 1 nested traces",
    "pseudo": "VC of the sets {(x, t) : f(x) >= t}",
    "graph": "VC of the sets {(x, f(x))}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(blank_answer={"measures": {}})
    parser.epilog = "Example: vcsearch measure graph.txt --format edges --only littlestone,star --witnesses"
    add_problem_arguments(parser)
    parser.add_argument("--dual", action="store_true", help="exchange points and sets")
    parser.add_argument("--only", metavar="NAMES", help=f"some of {', '.join(MEASURES)}")
    parser.add_argument(
        "--functions",
        action="store_true",
        help=f"each line of FILE holds the values of a function; gives {' and '.join(FUNCTION_MEASURES)}",
    )
    parser.add_argument("--witnesses", action="store_true", help="print the trees, teaching plans and so on")
    parser.add_argument("--plot", metavar="PATH", help="draw the mistake tree to a .png, .svg or .pdf file")
    parser.add_argument("--certificates", metavar="FOLDER", help="save the evidence there, as NAME.json")
    add_check_argument(parser)
    add_time_limit_argument(parser)


def run(arguments: argparse.Namespace) -> Exit:
    questions = chosen(arguments.only, FUNCTION_MEASURES if arguments.functions else MEASURES)
    certificates = _require_outputs(arguments, list(questions))
    source = _load_functions(arguments) if arguments.functions else _load_system(arguments)
    watch = Watch(time_left(arguments))
    with _Rows(str(source)) as table:
        on_result = None if arguments.json else table.add
        results = so_far(
            side_by_side, questions, source, arguments.check, watch, table.show_progress, on_result
        )
    try:
        _save(results, certificates, arguments.plot)
    finally:
        if arguments.json:
            rows = {name: {"value": one.value} | one.to_json() for name, one in results.items()}
            print_json({"measures": rows})
        else:
            _print_details(results, source.notes, arguments.witnesses)
    unchecked = arguments.check and not all("checker" in one.evidence for one in results.values())
    settled = all(one.status == "exact" for one in results.values())
    return Exit.OK if settled and not unchecked and not watch.interrupted else Exit.BOUNDS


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
        row = ROW.format(name, result.as_range(), ", ".join(result.evidence), CONVENTIONS[name])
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
        with suppress(OSError):  # it exists, or else `require_outputs` says what is wrong
            Path(arguments.certificates).mkdir()
        paths = {name: Path(arguments.certificates, f"{name}.json") for name in names}
    outputs = {f"the certificate of {name}": path for name, path in paths.items()}
    require_outputs({"--plot": arguments.plot} | outputs, [arguments.file])
    return paths


def _load_system(arguments: argparse.Namespace) -> SetSystem:
    problem = load_problem(arguments)
    return in_time(problem.finite, arguments)


def _load_functions(arguments: argparse.Namespace) -> Functions:
    given = vars(arguments)
    if arguments.file is None or arguments.name:
        raise InputError("--functions needs a FILE, and no --class")
    for name in ("format", "neighbourhoods", "labels", "domain", "dual"):
        if given[name]:
            raise InputError(f"{option(name)} does not apply to --functions")
    names = "delimiter", "columns", "encoding", "skip_lines", "comments"
    options = Options.checked(**{name: given[name] for name in names})
    return in_time(lambda: read_functions(arguments.file, options), arguments)


def _save(results: Mapping[str, Any], certificates: Mapping[str, Path], plot: str | None) -> None:
    for name, path in certificates.items():
        write_certificate(results[name], path)
    if plot is not None:
        plot_tree(results["littlestone"], plot)


def _print_details(results: Mapping[str, Result], shared: tuple[str, ...], witnesses: bool) -> None:
    print("\nWitnesses bound the teaching dimensions from above and all others from below.")
    print("The column 'rests on' is about the opposite bound.")
    notes = list(shared)
    for name, result in results.items():
        notes += [f"{name}: {note}" for note in result.notes if note not in shared]
    for note in notes:
        print(printable(f"- {note}"))
    for result in results.values() if witnesses else ():
        print("", replace(result, notes=()), sep="\n")
