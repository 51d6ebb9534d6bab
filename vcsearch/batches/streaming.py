"""Running a batch: a row for each graph of a stream, and for each other file."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from vcsearch.batches import graph_streams
from vcsearch.batches.rows import Row
from vcsearch.batches.runner import Outcome, Runner, within
from vcsearch.batches.saved_stream import SavedStream
from vcsearch.certificates.identity import content_hash, encode_label
from vcsearch.formats import read
from vcsearch.model.bounds import PARTIAL
from vcsearch.model.setsystem import SetSystem
from vcsearch.questions.functions import read_table
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, sole_use
from vcsearch.support.spelling import option


class Problem(NamedTuple):
    """A graph's code or a file's name, with its outcome if that is known already, or else how to read it."""

    name: str
    outcome: Outcome | None = None
    read: Callable[[], Any] | None = None


def batch(
    paths: Sequence[str], runner: Runner, reading: Mapping[str, Any], csv: FilePath | None = None
) -> Generator[tuple[str, Outcome], None, None]:
    """Each problem's name and outcome, in order. The file `csv` gets the rows, and gives back sound ones."""
    with ExitStack() as cleanup:
        saved = None
        if csv is not None:
            cleanup.enter_context(sole_use(csv))
            saved = SavedStream(csv, reading.get("neighbourhoods") or "", runner.blank({}))
            cleanup.callback(saved.close)
        problems = chain.from_iterable(_problems(path, runner, reading) for path in paths)
        for number, (name, outcome, read_source) in enumerate(problems, 1):
            if saved:
                saved.begin(name, may_be_slow=outcome is None)
            if outcome is None:
                outcome = _solve(read_source, str(number), runner, saved)
            elif saved:
                saved.finish(outcome.row, "")
            yield name, outcome
            if outcome.result and outcome.result.interrupted:
                raise KeyboardInterrupt


def _solve(read_source: Any, name: str, runner: Runner, saved: SavedStream | None) -> Outcome:
    watch, blank, digest = runner.watch(), runner.blank({}), ""
    system: Any = within(watch, lambda: runner.problem(read_source()))
    # A graph's code is the graph, but a file may have changed under its name.
    if saved and system is not None and (system.origin or runner.question.of_functions):
        margin = system.origin if runner.question.of_functions else {}
        digest = content_hash(system, list(map(encode_label, system.points)), margin)
    known = saved.trusted(digest) if saved else None
    outcome = Outcome(blank) if system is None else runner.outcome(system, blank, known, name, watch)
    if saved:
        saved.finish(known.merge(outcome.row) if known else outcome.row, digest)
    runner.certify(outcome.result, name)
    return outcome


def _problems(path: str, runner: Runner, reading: Mapping[str, Any]) -> Iterator[Problem]:
    is_stream = graph_streams.is_stream(path, reading.get("format"))
    if runner.question.of_functions:
        if is_stream and path != "-":
            raise InputError(f"{path} holds graphs, and the {runner.question.quantity.title} is of a table")
        yield Problem(path, read=partial(read_table, path, reading, runner.question.quantity == PARTIAL))
        return
    if not is_stream:
        yield Problem(path, read=partial(read, path, **reading))
        return
    if unused := reading.keys() - {"format", "neighbourhoods", "arcs", "encoding"}:
        raise InputError(f"{option(unused.pop())} does not apply to a stream of graphs")
    from vcsearch.engines.search import small

    neighbourhoods = reading.get("neighbourhoods")
    for numbers, codes in graph_streams.blocks(path, reading.get("encoding")):
        sets = graph_streams.as_words(codes, neighbourhoods != "open") if runner.is_plain() else None
        count = 0 if sets is None else sets.shape[1]
        witnesses = [small.GAVE_UP] * len(codes) if sets is None else small.settle_all(sets, count).tolist()
        for number, code, witness in zip(numbers, codes, witnesses, strict=True):
            if witness == small.GAVE_UP:
                yield Problem(
                    code, read=partial(_graph, path, number, code, neighbourhoods, reading.get("arcs"))
                )
            else:
                yield Problem(code, _small_outcome(witness, count))


@lru_cache(maxsize=4096)
def _small_outcome(witness: int, vertex_count: int) -> Outcome:
    size, points = witness.bit_count(), tuple(str(x) for x in range(vertex_count) if witness >> x & 1)
    too_few_sets_for_more = vertex_count < 2 ** (size + 1)
    return Outcome(
        Row(size, size, {}, ("search", "counting") if too_few_sets_for_more else ("search",), points)
    )


def _graph(path: str, number: int, code: str, neighbourhoods: str | None, arcs: str | None) -> SetSystem:
    from dataclasses import replace

    from vcsearch.formats.ambiguity import AmbiguityError
    from vcsearch.formats.graph6 import decode
    from vcsearch.formats.options import Options

    try:
        system = decode(code.encode(), Options.checked(neighbourhoods=neighbourhoods, arcs=arcs))
    except InputError as error:
        where = "standard input" if path == "-" else path
        fault = "" if isinstance(error, AmbiguityError) else "not a graph in graph6, sparse6 or digraph6: "
        error.args = (f"{where}, line {number}: {fault}{error}",)
        raise
    # An origin ties a saved row to the sets, which a digraph's code does not settle alone.
    return replace(system, origin={"arcs": arcs}, trusted=True) if arcs and code[0] == "&" else system
