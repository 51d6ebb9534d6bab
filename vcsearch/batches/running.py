"""Running a sweep."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product
from typing import cast

from vcsearch import registry
from vcsearch.batches.grids import sorted_values
from vcsearch.batches.journal import Journal
from vcsearch.batches.rows import Row, describe
from vcsearch.batches.table import Sweep
from vcsearch.model.classes import IntegerClass
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.paper.laws.answers import by_theorem, has_law
from vcsearch.questions.dimension import METHODS, Method, vc_dimension
from vcsearch.questions.shattering import is_shattered
from vcsearch.registry import Problem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import parse_integer, to_text
from vcsearch.support.threads import thread_count


def sweep(
    name: str,
    *,
    method: Method = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    csv: FilePath | None = None,
    progress: Callable[[float, dict[str, int]], object] | None = None,
    **parameters: int | Iterable[int],
) -> Sweep:
    """The dimension of the built-in class `name` at each value of one parameter. Ctrl-C ends it early.

    Args:
        method: As for `vc_dimension`, except that "auto" uses a law wherever there is one.
        time_limit: Seconds for each row.
        csv: A file that gets each row as it is found. The exact rows already in it are not searched again.
        progress: Called before each row, with the share of rows done and the parameters.
        parameters: The values of one parameter, and an integer for any other.

    >>> [row.dimension for row in sweep("Hk", k=range(2, 10)).rows]
    [1, 2, 2, 2, 2, 2, 3, 3]
    """
    entry = registry.lookup(str(name), tuple(parameters))
    swept, choices = _choices(entry, parameters)
    # Refuse whatever can be refused before the first row.
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; the methods are {', '.join(METHODS)}")
    threads = thread_count(threads)
    Watch(time_limit)
    entry.build(**choices[0])
    lawful = has_law(entry.build(**choices[-1]))
    if method == "theorem" and not lawful:
        raise InputError(f"no theorem gives the dimension of {entry.name}")
    journal = None if csv is None else Journal(csv, entry, method)

    interrupted = False

    def compute(choice: dict[str, int]) -> Row:
        nonlocal interrupted
        problem = entry.build(**choice)
        if lawful and method in ("auto", "theorem"):
            return _row(choice, by_theorem(cast(IntegerClass, problem), witness=False))
        saved = journal.saved(choice) if journal else None
        if saved and _rechecked(saved, problem).status == "exact":
            return saved
        result = vc_dimension(problem, method=method, threads=threads, time_limit=time_limit)
        row, interrupted = _row(choice, result), result.interrupted
        return saved.merge(row) if saved else row

    rows: list[Row] = []
    with suppress(KeyboardInterrupt):
        for choice in choices:
            if progress:
                progress(len(rows) / len(choices), choice)
            rows.append(compute(choice))
            if journal:
                journal.add(rows[-1])
            if interrupted:
                break
    if journal:
        journal.tidy()
    return Sweep(entry.name, swept, tuple(rows), missing=len(choices) - len(rows))


def _choices(
    entry: registry.Entry, parameters: dict[str, int | Iterable[int]]
) -> tuple[str, list[dict[str, int]]]:
    """The parameter that varies, and the parameters of each row."""
    if not parameters:
        raise InputError("give a range to sweep, as in --class Hk --k 2..300 or --class H-prime --n 2..300")
    values = {}
    for name in entry.parameters:
        given = parameters[name]
        several = isinstance(given, Iterable) and not isinstance(given, str)
        values[name] = sorted_values(name, cast(Iterable[int], given if several else [given]))
    varying = [name for name in values if len(values[name]) > 1] or [entry.parameters[-1]]
    if len(varying) > 1:
        raise InputError(f"a sweep varies one parameter, not {' and '.join(varying)}")
    return varying[0], [dict(zip(values, choice, strict=True)) for choice in product(*values.values())]


def _row(choice: dict[str, int], result: Result) -> Row:
    witness = None if result.witness is None else tuple(map(to_text, result.witness))
    return Row(choice, result.lower, cast(int, result.upper), result.evidence, witness)


def _rechecked(saved: Row, problem: Problem) -> Row:
    """A saved row is used only if its witness is shattered."""
    names = saved.witness or ()
    if isinstance(problem, SetSystem):
        points = {point for point in problem.points if to_text(point) in names}
    else:
        points = set(map(parse_integer, names))
    if len(points) != saved.lower or not is_shattered(problem, points):
        raise CheckError(
            f"the saved row for {describe(saved.parameters)} has no shattered set of size {saved.lower}"
        )
    return saved
