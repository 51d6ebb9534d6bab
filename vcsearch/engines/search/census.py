"""Counts and lists the shattered sets of one size."""

from collections.abc import Callable

import numpy as np

from vcsearch.engines.search.core import by_balance, core_of, rows_of
from vcsearch.engines.search.machine import Words
from vcsearch.engines.search.pieces import Goal, Piece, share_done
from vcsearch.engines.search.sparse import occurrences
from vcsearch.engines.search.workers import Workers, work_through
from vcsearch.model.setsystem import SetSystem


def census(
    system: SetSystem, size: int, room: int, workers: Workers, report: Callable[[float], object]
) -> tuple[int, Words]:
    """How many sets of `size` >= 1 points are shattered, and their point indices.

    With room > 0 the count stops once it is past `room`; with room = 0 nothing is listed.
    `report` gets the share of the work done.
    """
    rows = rows_of(system)
    order = by_balance(degrees := occurrences(rows), system.set_count, size)
    count, found = 0, [np.empty((0, size), np.int64)]
    if len(order) >= size:
        task = core_of(rows, degrees, order, size), Goal(size, find_all=True, room=room)
        for pieces, outcome in work_through((Piece.whole(len(order)),), lambda: task, workers):
            if outcome:
                count += outcome.count
                found.append(order[outcome.sets].astype(np.int64))
            if count > room > 0:
                break
            report(share_done(pieces))
    return count, np.concatenate(found)
