"""Which sets are shattered, and how many."""

from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np

from vcsearch.formats.objects import Source, as_class, as_set_system
from vcsearch.model.bounds import Bounds
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import OnProgress, Stopped, Unfinished, Watch
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer
from vcsearch.support.threads import thread_count

MAX_LISTED = 5_000_000

Partial = TypeVar("Partial")


def missing_pattern(source: Source, points: Iterable[Hashable]) -> tuple[Hashable, ...] | None:
    """A subset of `points` that no set cuts out, or None if they are shattered.

    For a class on the integers it is a subset that no hypothesis rejects exactly.

    >>> missing_pattern([{1}, {1, 2}, set()], [1, 2])
    (2,)
    """
    system = as_class(source).restrict(points)
    # This many points have more patterns than there are sets, so the others need no look.
    indices = range(min(len(system.points), system.set_count.bit_length()))
    shown = system.realisers(indices)
    pattern = next(pattern for pattern in count() if pattern not in shown)
    if pattern == 2 ** len(indices):
        return None
    return tuple(system.points[j] for j in indices if pattern >> j & 1)


def is_shattered(source: Source, points: Iterable[Hashable]) -> bool:
    """Whether every subset of `points` is cut out by some set, straight from the definition.

    >>> from vcsearch import Hk
    >>> is_shattered(Hk(3), [12, 18]), is_shattered(Hk(3), [2, 3])
    (True, False)
    """
    return missing_pattern(source, points) is None


def shattered_sets(
    source: Source,
    size: int | None = None,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> list[tuple[Hashable, ...]]:
    """All shattered sets of this size, by default the largest, in the order of the points.

    Raises:
        Unfinished: At the time limit. Like `Interrupted`, it holds the sets found so far.

    >>> shattered_sets([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [('a', 'b'), ('a', 'c')]
    """
    system, watch, workers = as_set_system(source), Watch(time_limit), thread_count(threads)
    size = None if size is None else require_integer("size", size, 0)
    batches = []

    def work() -> None:
        from vcsearch.engines.search.census import census
        from vcsearch.engines.search.engine import dimension_of

        wanted, total = dimension_of(system, workers, watch) if size is None else size, 0
        watch.bounds = Bounds(wanted, None)
        for number, found in census(system, wanted, MAX_LISTED, workers, watch):
            batches.append(found)
            if (total := total + number) > MAX_LISTED:
                raise LimitError(
                    f"more than the limit of {MAX_LISTED:,} sets of size {wanted} are shattered; "
                    "count them instead"
                )

    return _whole(work, lambda: _labelled(system, batches[:]), watch, progress)


def count_shattered(
    source: Source,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> list[int]:
    """The number of shattered sets of each size, from 0 to the VC-dimension.

    Raises:
        Unfinished: At the time limit. Like `Interrupted`, it holds the counts of the finished sizes.

    >>> count_shattered([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [1, 3, 2]
    """
    system, watch, workers = as_set_system(source), Watch(time_limit), thread_count(threads)
    counts = [min(system.set_count, 1)]

    def work() -> None:
        from vcsearch.engines.search.census import census

        while total := sum(number for number, _ in census(system, len(counts), 0, workers, watch)):
            counts.append(total)
            watch.bounds = Bounds(len(counts), None)

    return _whole(work, counts.copy, watch, progress)


def _whole(
    work: Callable[[], None], result: Callable[[], Partial], watch: Watch, progress: OnProgress
) -> Partial:
    """Part of a list would pass for all of it, so only a finished one is returned."""
    try:
        watch.run(work, progress)
    except Stopped as reason:
        raise Unfinished(str(reason), watch.deliver(result())) from None
    return watch.deliver(result())


def _labelled(system: SetSystem, batches: list[np.ndarray]) -> list[tuple[Hashable, ...]]:
    if not batches:
        return []
    found = np.sort(np.concatenate(batches), axis=1)
    labels = np.fromiter(system.points, object, len(system.points))
    return list(map(tuple, labels[found[np.lexsort(found.T[::-1])] if found.size else found].tolist()))
