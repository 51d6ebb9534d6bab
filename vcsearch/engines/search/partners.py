"""The partners of a lead: the points that can join it in a shattered set of `target` points.

Two points of such a set cut the sets into four parts, each of at least 2^(target - 2) sets.
"""

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.local import Core, Scratch
from vcsearch.engines.search.sparse import Indices, Lists
from vcsearch.support.compiling import helper
from vcsearch.support.machine import LANES, count_common, int64, load, plus, row, spread, total


@helper
def _smallest_part(set_count: int, one: int, other: int, both: int) -> int:
    """Of the four, when two points lie in `one` and `other` sets and share `both`."""
    return min(both, one - both, other - both, set_count - one - other + both)


@helper
def _giant_size(rows: Lists, sets: Indices, need: int) -> int:
    """The size above which these sets are giants: fewer than `need`, and far larger than all the rest."""
    starts, largest = rows.starts, 0
    for one in sets:
        largest = max(largest, int64(starts[one + 1] - starts[one]))
    if largest < tuning.GIANT * tuning.GIANT:
        return largest
    giants = rest = 0
    for one in sets:
        size = int64(starts[one + 1] - starts[one])
        giants += size > largest // tuning.GIANT
        rest += size if size <= largest // tuning.GIANT else 0
    return largest // tuning.GIANT if giants < need and largest > tuning.GIANT * giants * rest else largest


@helper
def _holds(rows: Lists, one: int, point: int) -> bool:
    low, high = int64(rows.starts[one]), int64(rows.starts[one + 1]) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if rows.items[middle] < point else (low, middle)
    return bool(rows.items[low] == point)


@helper
def _meet(core: Core, x: int, need: int, reach: int, scratch: Scratch) -> tuple[int, int]:
    """Walk the sets that hold x, and count in `marks` how often each point up to `reach` occurs in them.

    A point that occurs fewer than `need` times may be missed. Returns the lengths of `met` and `touched`.
    """
    (row_starts, members, _), (counts, touched, met, ends) = core.rows, scratch
    sets = core.columns.items[core.columns.starts[x] : core.columns.starts[x + 1]]
    # Walking a giant set once for each of its points would take quadratic time. A partner shares `need` sets
    # with x. So if the giants are fewer, the other sets meet every partner, which is then looked up in them.
    giant, walked, steps, seen = _giant_size(core.rows, sets, need), 0, 0, 0
    for one in sets:
        if row_starts[one + 1] - row_starts[one] <= giant:
            for i in range(row_starts[one], row_starts[one + 1]):
                if members[i] > reach:
                    break
                met[np.uint32(steps)] = members[i]
                steps += 1
            ends[walked] = steps
            walked += 1
    if reach < steps:
        for i in range(steps):
            counts[met[i]] += 1
        for y in range(reach + 1):
            touched[seen] = y
            seen += counts[y] != 0
    else:
        for i in range(steps):
            touched[np.uint32(seen)] = met[i]
            seen += counts[met[i]] == 0
            counts[met[i]] += 1
    for one in sets[: len(sets) if walked < len(sets) else 0]:
        if row_starts[one + 1] - row_starts[one] > giant:
            for i in range(seen):
                if _holds(core.rows, one, touched[i]):
                    met[steps] = touched[i]
                    steps += 1
                    counts[touched[i]] += 1
            ends[walked] = steps
            walked += 1
    return steps, seen


@helper
def partners_by_walk(
    core: Core, x: int, target: int, positions: Indices, lead: int, reach: int, scratch: Scratch
) -> tuple[Indices, int]:
    """The partners of x before position `lead`, and the steps taken. None of them is above `reach`.

    A partner shares sets with x, so walking those finds them all.
    """
    need = 1 << target - 2
    steps, seen = _meet(core, x, need, reach, scratch)
    partners, kept, counts = np.empty(seen, np.uint32), 0, scratch.marks
    starts, _, set_count = core.columns
    degree = int64(starts[x + 1] - starts[x])
    for y in scratch.touched[:seen]:
        smallest = _smallest_part(set_count, degree, int64(starts[y + 1] - starts[y]), int64(counts[y]))
        partners[kept], counts[y] = y, 0
        kept += (smallest >= need) & (positions[y] < lead)
    return partners[:kept], steps


@helper
def _span(columns: Lists, x: int) -> tuple[int, int]:
    """The first word of the column's bits that is not 0, and the word after the last."""
    starts, sets, _ = columns
    return int64(sets[starts[x]]) >> 6, (int64(sets[starts[x + 1] - 1]) >> 6) + 1


@helper
def prefers_bits(core: Core, x: int) -> bool:
    """Whether walking the sets of x would take much longer than comparing its bits with every column."""
    if not len(core.bits):
        return False
    walked, (starts, sets, _), (first, end) = 0, core.columns, _span(core.columns, x)
    for one in sets[starts[x] : starts[x + 1]]:
        walked += int64(core.rows.starts[one + 1] - core.rows.starts[one])
    return walked > tuning.BITS_ADVANTAGE * len(core.bits) * (LANES + end - first)


@helper
def partners_by_bits(core: Core, x: int, target: int, candidates: Indices) -> tuple[Indices, int]:
    """The partners of x among the candidates, and the steps taken."""
    (starts, _, set_count), own, (first, end) = core.columns, row(core.bits, x), _span(core.columns, x)
    partners, kept, degree = np.empty(len(candidates), np.uint32), 0, int64(starts[x + 1] - starts[x])
    for y in candidates:
        other, sums = row(core.bits, int64(y)), spread(0)
        for w in range(first & -LANES, end, LANES):
            sums = plus(sums, count_common(load(own, w), load(other, w)))
        partners[kept] = y
        smallest = _smallest_part(set_count, degree, int64(starts[y + 1] - starts[y]), total(sums))
        kept += smallest >= 1 << target - 2
    return partners[:kept], len(candidates) * (1 + (end - first) // LANES)
