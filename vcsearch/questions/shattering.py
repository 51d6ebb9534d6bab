"""The questions that come after the dimension: which sets are shattered, and how many."""

from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.objects import as_set_system
from vcsearch.model.classes import IntegerClass
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Progress
from vcsearch.questions.dimension import vc_dimension
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import require_integer
from vcsearch.support.threads import thread_count

MAX_LISTED = 5_000_000

OnProgress = Callable[[Progress], object] | None


def finite_system(source: Any) -> SetSystem:
    """`source` as a set system. A class on all the integers is refused: its reduction would mislead."""
    if isinstance(source, IntegerClass):
        raise InputError(
            f"{source} has an infinite domain, so choose a finite one: "
            "--domain 2..100, or in Python .restrict(range(2, 101))"
        )
    return as_set_system(source)


def missing_pattern(source: Any, points: Iterable[Any]) -> tuple[Hashable, ...] | None:
    """A subset of `points` that no set cuts out, or None if they are shattered.

    For a class on the integers it is a subset that no hypothesis rejects exactly.

    >>> missing_pattern([{1}, {1, 2}, set()], [1, 2])
    (2,)
    """
    if isinstance(source, IntegerClass):
        system = source.restrict(points)
        indices = list(range(len(system.points)))
    else:
        system = as_set_system(source)
        indices = list(dict.fromkeys(system.indices(points)))
    # This many points have more patterns than there are sets, so the others need no look.
    indices = indices[: system.set_count.bit_length()]
    shown = system.realisers(indices)
    pattern = next(pattern for pattern in count() if pattern not in shown)
    if pattern == 2 ** len(indices):
        return None
    return tuple(system.points[index] for j, index in enumerate(indices) if pattern >> j & 1)


def is_shattered(source: Any, points: Iterable[Hashable]) -> bool:
    """Whether every subset of `points` is cut out by some set, straight from the definition.

    >>> from vcsearch import Hk
    >>> is_shattered(Hk(3), [12, 18]), is_shattered(Hk(3), [2, 3])
    (True, False)
    """
    return missing_pattern(source, points) is None


def shattered_sets(
    source: Any, size: int | None = None, *, threads: int | None = None, progress: OnProgress = None
) -> list[tuple[Hashable, ...]]:
    """All shattered sets of this size, by default the largest, in the order of the points.

    >>> shattered_sets([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [('a', 'b'), ('a', 'c')]
    """
    system = finite_system(source)
    if size is None:
        largest = vc_dimension(system, threads=threads, progress=progress)
        if largest.interrupted:
            raise KeyboardInterrupt
        size = largest.dimension
    total, found = _census(system, require_integer("size", size, 0), MAX_LISTED, threads, progress)
    if total > MAX_LISTED:
        raise LimitError(
            f"more than the limit of {MAX_LISTED:,} sets of size {size} are shattered; count them instead"
        )
    labels = np.fromiter(system.points, object, len(system.points))
    found.sort(axis=1)
    return list(map(tuple, labels[found[np.lexsort(found.T[::-1])] if found.size else found].tolist()))


def count_shattered(source: Any, *, threads: int | None = None, progress: OnProgress = None) -> list[int]:
    """The number of shattered sets of each size, from 0 to the VC-dimension.

    >>> count_shattered([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [1, 3, 2]
    """
    system = finite_system(source)
    counts = [min(system.set_count, 1)]
    while total := _census(system, len(counts), 0, threads, progress)[0]:
        counts.append(total)
    return counts


def dual_dimension(source: Any, **options: Any) -> Result:
    """The VC-dimension with points and sets exchanged. It takes the options of `vc_dimension`.

    >>> dual_dimension([{1, 2}, {1, 3}, {4}]).dimension
    2
    """
    return vc_dimension(finite_system(source).dual(), **options)


def _census(
    system: SetSystem, size: int, room: int, threads: int | None, progress: OnProgress
) -> tuple[int, NDArray[np.int64]]:
    from vcsearch.engines.search import workers
    from vcsearch.engines.search.census import census

    if not size or size >= system.set_count.bit_length():
        total = int(not size and system.set_count > 0)
        return total, np.empty((total, 0), np.int64)
    with workers.threads(thread_count(threads)) as pool:
        return census(
            system, size, room, pool, lambda done: progress and progress(Progress(size, None, done))
        )
