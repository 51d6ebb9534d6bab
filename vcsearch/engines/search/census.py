"""Counts and lists the shattered sets of one size."""

from collections.abc import Iterator

import numpy as np

from vcsearch.engines.search.core import by_balance, core_of, rows_of
from vcsearch.engines.search.pieces import Goal, Piece, share_done
from vcsearch.engines.search.sparse import occurrences
from vcsearch.engines.search.workers import Workers, threads, work_through
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.machine import Words


def census(system: SetSystem, size: int, room: int, count: int, watch: Watch) -> Iterator[tuple[int, Words]]:
    """The shattered sets of `size` points in batches, on `count` threads.

    A batch is a number of sets, and the point indices of up to `room` of them.
    """
    if not size:
        yield min(system.set_count, 1), np.empty((min(system.set_count, 1), 0), np.int64)
    elif size <= system.counting_bound():
        with threads(count) as workers:
            yield from census_on(workers, system, size, room, watch)


def census_on(
    workers: Workers, system: SetSystem, size: int, room: int, watch: Watch
) -> Iterator[tuple[int, Words]]:
    rows = rows_of(system)
    order = by_balance(degrees := occurrences(rows), system.set_count, size)
    if len(order) < size:
        return
    task = core_of(rows, degrees, order, size), Goal(size, find_all=True, room=room)
    for pieces, outcome in work_through((Piece.whole(len(order)),), lambda: task, workers):
        if outcome:
            yield outcome.count, order[outcome.sets].astype(np.int64)
        watch.done = share_done(pieces)
        if pieces:
            watch.check()
