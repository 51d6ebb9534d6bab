"""A set system in the forms that the kernels want."""

import threading
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.core import has_wide_sets, numbered, rows_of
from vcsearch.engines.search.distinct import Reduced, reduce
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Stopped
from vcsearch.support.compiling import kernel

MAX_CELLS = 2**33  # distinct sets times distinct points; a bit for each makes a gigabyte

Numbers = NDArray[np.int64]


class Forms:
    """Builds each form when it is first needed, and once, however many threads search it."""

    def __init__(self, system: SetSystem) -> None:
        self.system = system
        self._lock = threading.RLock()
        self._reduced: Reduced | None = None
        self._columns: NDArray[np.int64] | None = None

    def reduced(self) -> Reduced:
        with self._lock:
            self._reduced = self._reduced or reduce(rows_of(self.system), numbered(len(self.system.points)))
            return self._reduced

    def with_few_alike(self, most: int) -> Reduced:
        """The same, but perhaps with only so many of each group of points that are alike."""
        if len(self.system.points) > most and has_wide_sets(rows := rows_of(self.system)):
            return reduce(rows, numbered(rows.bound)[Automorphisms(self.system).alike.ranks < most])
        return self.reduced()

    def columns(self) -> NDArray[np.int64]:
        """For each reduced point, the sets that list it, as a bitset."""
        with self._lock:
            if self._columns is None:
                self._columns = _columns(self.reduced())
            return self._columns


_IN_USE: WeakValueDictionary[SetSystem, Forms] = WeakValueDictionary()


def forms_of(system: SetSystem) -> Forms:
    """Searches that run at the same time share the forms, which are freed when the last of them ends."""
    return _IN_USE.setdefault(system, Forms(system))


def _columns(reduced: Reduced) -> NDArray[np.int64]:
    set_count, point_count = len(reduced.sets), len(reduced.points)
    if set_count * point_count > MAX_CELLS:
        raise Stopped(
            f"{set_count:,} distinct sets times {point_count:,} distinct points "
            f"is past the limit of {MAX_CELLS:,}"
        )
    columns = np.zeros((point_count, (set_count + 63) // 64), np.int64)
    _fill(columns, reduced.starts, reduced.members)
    return columns


@kernel
def _fill(columns: Numbers, starts: Numbers, members: NDArray[np.int32]) -> None:
    for one in range(len(starts) - 1):
        for x in members[starts[one] : starts[one + 1]]:
            columns[x, one >> 6] |= 1 << (one & 63)
