"""Running a sweep."""

import inspect
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import product

from vcsearch import registry
from vcsearch.batches.grids import sorted_values
from vcsearch.batches.rows import Row
from vcsearch.batches.runner import Question, within
from vcsearch.batches.saved import SavedRows
from vcsearch.batches.table import Sweep
from vcsearch.formats.objects import Source, as_class
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.families import Family
from vcsearch.model.watch import Interrupted, Watch
from vcsearch.questions.methods import Method
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, sole_use
from vcsearch.support.spelling import either


def sweep(
    name: str | Callable[..., Source],
    *,
    measure: str = "vc",
    method: Method = "auto",
    check: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    csv: FilePath | None = None,
    progress: Callable[[float, dict[str, int]], object] | None = None,
    **parameters: int | Iterable[int],
) -> Sweep:
    """The dimension of a class at each value of one parameter.

    Args:
        name: A built-in class's name, or any class or function that takes the parameters.
        measure: Which dimension: "vc", or another that `measure` names, such as "littlestone".
        method: As for `vc_dimension`, except that "auto" uses a law wherever there is one.
        check: Have the independent checker confirm each row.
        time_limit: Seconds for each row.
        csv: A file that gets each row as it is found. Its exact, unedited rows are not searched again.
        progress: Called before each row, with the share of rows done and the parameters.
        parameters: The values of one parameter, and an integer for any other.

    Raises:
        Interrupted: After Ctrl-C. Its `result` is the sweep so far.

    >>> [row.dimension for row in sweep("Hk", k=range(2, 10)).rows]
    [1, 2, 2, 2, 2, 2, 3, 3]
    >>> [row.dimension for row in sweep(lambda n: [{x} for x in range(n)], n=[1, 2]).rows]
    [0, 1]
    """
    family = _family(name, parameters)
    swept, choices = _choices(family, parameters)
    question = Question(measure, method, check, threads, time_limit)
    watch = Watch(time_limit)
    first = within(watch, partial(_build, family, choices[0]))
    if method == "theorem" and first and first.law() is None:
        raise InputError(f"no theorem gives the dimension of {family.name}")
    blank = question.blank(choices[0], first)
    rows: list[Row] = []
    saved: SavedRows | None = None

    def add_row(choice: dict[str, int], problem: HypothesisClass | None, watch: Watch) -> None:
        if problem is None:
            columns = tuple(column._replace(value=None) for column in blank.columns)
            return rows.append(replace(blank, parameters=choice, columns=columns))
        known, digest = None, ""
        if not (result := question.by_law(problem, watch)):
            if saved:
                known = saved.trusted(question.blank(choice, problem), problem, digest := _digest(problem))
            if known and known.status == "exact" and question.takes(known.evidence):
                return rows.append(known)
            result = question.answer(problem, watch)
        rows.append(known.merge(Row.of(choice, result)) if known else Row.of(choice, result))
        if saved:
            saved.add(rows[-1], digest)
        if result.interrupted:
            raise KeyboardInterrupt
        return None

    def table() -> Sweep:
        return Sweep(
            family.name,
            swept,
            tuple(rows),
            len(choices) - len(rows),
            first.symbol if first else None,
            blank.quantity,
        )

    with ExitStack() as cleanup:
        if csv is not None:
            cleanup.enter_context(sole_use(csv))
            saved = SavedRows(csv, family.name, method, blank)
            cleanup.callback(saved.tidy)
        try:
            for choice in choices:
                if progress:
                    progress(len(rows) / len(choices), choice)
                watch = Watch(time_limit) if rows else watch
                add_row(choice, within(watch, partial(_build, family, choice)) if rows else first, watch)
        except KeyboardInterrupt:
            raise Interrupted(table()) from None
    return table()


def _family(name: str | Callable[..., Source], parameters: Mapping[str, object]) -> Family:
    if not callable(name):
        return registry.lookup(str(name), parameters)
    family = Family(getattr(name, "__name__", "function").strip("<>"), name)
    try:
        inspect.signature(name).bind(**parameters)
    except TypeError as error:
        raise InputError(f"{family.name} does not take these parameters: {error}") from error
    return family


def _choices(
    family: Family, parameters: Mapping[str, int | Iterable[int]]
) -> tuple[str, list[dict[str, int]]]:
    """The parameter that varies, and the parameters of each row."""
    if not parameters:
        example = either(command="--class H-prime --n 2..300", python="sweep('H-prime', n=range(2, 301))")
        raise InputError(f"give a range to sweep, as in {example}")
    if taken := parameters.keys() & {"class", "seal", *Row(0, 0, {}, (), None).to_json()}:
        raise InputError(f"a sweep has a column {taken.pop()} of its own, so rename that parameter")
    values = {}
    for name in dict.fromkeys([*filter(parameters.__contains__, family.parameters), *parameters]):
        given = parameters[name]
        several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        values[name] = sorted_values(name, family.domain(name), several)
    varying = [name for name in values if len(values[name]) > 1] or list(values)[-1:]
    if len(varying) > 1:
        raise InputError(f"a sweep varies one parameter, not {' and '.join(varying)}")
    return varying[0], [dict(zip(values, choice, strict=True)) for choice in product(*values.values())]


def _build(family: Family, choice: dict[str, int]) -> HypothesisClass:
    return as_class(family.build(**choice))


def _digest(problem: HypothesisClass) -> str:
    """A user may change a class and keep its name, so a row is tied to what was searched."""
    if identity := problem.identity():
        return str(identity)
    # With nothing to tie it to, no later run trusts the row.
    return reduction.system.digest() if (reduction := problem.reduction_if_any()) else secrets.token_hex()
