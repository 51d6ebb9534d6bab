"""Cuts the small system around a few chosen points out of the core."""

from typing import NamedTuple

import numpy as np

from vcsearch.compiling import helper
from vcsearch.engines.search.machine import Words, int64
from vcsearch.engines.search.sparse import Indices, Lists

GIANT = 32


class Core(NamedTuple):
    """A system both ways round: the sets that hold each point, and the rising points of each set."""

    columns: Lists
    rows: Lists


class Scratch(NamedTuple):
    """Room that is reused from point to point, so that each costs only as much as its surroundings."""

    marks: Indices  # one for each point or set; all 0 between calls
    touched: Indices
    met: Indices  # the members that a walk met
    met_in: Indices  # and the row of each


@helper
def new_scratch(core: Core) -> Scratch:
    size, memberships = max(core.rows.bound, core.columns.bound), len(core.rows.items)
    return Scratch(
        np.zeros(size, np.uint32),
        np.empty(size + 1, np.uint32),
        np.empty(memberships, np.uint32),
        np.empty(memberships, np.uint32),
    )


@helper
def _giant_size(rows: Lists, sets: Indices, need: int) -> int:
    """A size above which fewer than `need` of these sets lie, each vastly larger than the rest together."""
    starts, largest = rows.starts, 0
    for one in sets:
        largest = max(largest, int64(starts[one + 1] - starts[one]))
    if largest < GIANT * GIANT:
        return largest
    giants = rest = 0
    for one in sets:
        size = int64(starts[one + 1] - starts[one])
        giants += size > largest // GIANT
        rest += size if size <= largest // GIANT else 0
    return largest // GIANT if giants < need and largest > GIANT * giants * rest else largest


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
    (row_starts, members, _), (counts, touched, met, met_in) = core.rows, scratch
    sets = core.columns.items[core.columns.starts[x] : core.columns.starts[x + 1]]
    giant, steps, seen = _giant_size(core.rows, sets, need), 0, 0
    # Walking a giant set for each of its points takes quadratic time. With fewer than `need` giants, a
    # partner is met in some other set too, and can then be looked up in them.
    skipped = False
    for r in range(len(sets)):
        first, last = row_starts[sets[r]], row_starts[sets[r] + 1]
        if last - first > giant:
            skipped = True
            continue
        for i in range(first, last):
            if members[i] > reach:
                break
            met[steps], met_in[steps] = members[i], r
            steps += 1
    for y in met[:steps]:
        touched[seen] = y
        seen += counts[y] == 0
        counts[y] += 1
    for r in range(len(sets) if skipped else 0):
        if row_starts[sets[r] + 1] - row_starts[sets[r]] > giant:
            for y in touched[:seen]:
                if _holds(core.rows, sets[r], y):
                    met[steps], met_in[steps] = y, r
                    steps += 1
                    counts[y] += 1
    return steps, seen


@helper
def inside(
    core: Core, x: int, target: int, positions: Indices, lead: int, reach: int, scratch: Scratch
) -> tuple[Lists, Indices, int]:
    """The partners of x, their columns on the sets that hold x, and the number of steps taken.

    Two points of a shattered set cut the sets into four parts of at least 2^(target - 2). So a partner shares
    sets with x, and walking those finds them all. Its position is below `lead`, and so it is at most `reach`.
    """
    (starts, _, set_count), (counts, touched, met, met_in) = core.columns, scratch
    need, degree = 1 << target - 2, int64(starts[x + 1] - starts[x])
    steps, seen = _meet(core, x, need, reach, scratch)
    partners, new_starts, kept = np.empty(seen, np.uint32), np.zeros(seen + 1, np.uint32), 0
    for y in touched[:seen]:
        both, other = int64(counts[y]), int64(starts[y + 1] - starts[y])
        counts[y] = 0
        smallest_part = min(both, degree - both, other - both, set_count - degree - other + both)
        if smallest_part >= need and positions[y] < lead:
            partners[kept], new_starts[kept + 1] = y, new_starts[kept] + both
            # From here `counts` holds a partner's next slot. Other points write to the spare slot 0.
            counts[y] = new_starts[kept] + 1
            kept += 1
    items = np.empty(new_starts[kept] + 1, np.uint32)
    for i in range(steps if kept else 0):
        slot = counts[met[i]]
        items[slot] = met_in[i]
        counts[met[i]] = slot + (slot != 0)
    for y in partners[:kept]:
        counts[y] = 0
    return Lists(new_starts[: kept + 1], items[1:], degree), partners[:kept], steps + degree


@helper
def around(core: Core, chosen: Words, candidates: Indices, scratch: Scratch) -> tuple[Lists, Indices]:
    """The candidates' columns on all sets, and the pattern of each set on the chosen points.

    One row stands for all the sets that hold none of these points.
    """
    (starts, sets, set_count), numbers, touched = core.columns, scratch.marks, scratch.touched
    new_starts, size = np.zeros(len(candidates) + 1, np.uint32), 1
    for i in range(len(candidates)):
        new_starts[i + 1] = new_starts[i] + starts[candidates[i] + 1] - starts[candidates[i]]
    for x in chosen:
        size += int64(starts[x + 1] - starts[x])
    items = np.empty(new_starts[-1], np.uint32)
    cells = np.zeros(min(size + new_starts[-1], set_count + 1), np.uint32)
    row_count = end = 0
    for i in range(-len(chosen), len(candidates)):
        x = chosen[i] if i < 0 else int64(candidates[i])
        for j in range(starts[x], starts[x + 1]):
            # `numbers` holds each set's row plus one.
            is_new = numbers[sets[j]] == 0
            touched[row_count] = sets[j]
            row_count += is_new
            numbers[sets[j]] = number = np.uint32(row_count) if is_new else numbers[sets[j]]
            if i < 0:
                cells[number - 1] |= 1 << -1 - i
            else:
                items[end] = number - 1
                end += 1
    for r in range(row_count):
        numbers[touched[r]] = 0
    return Lists(new_starts, items, min(row_count + 1, set_count)), cells
