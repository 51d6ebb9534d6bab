"""Cuts the small system around a few chosen points out of the core."""

from typing import NamedTuple

import numpy as np

from vcsearch.engines.search.sparse import Indices, Lists
from vcsearch.support.compiling import helper
from vcsearch.support.machine import Words, int64, row

GIANT = 32


class Core(NamedTuple):
    """A system both ways round: the sets that hold each point, and the rising points of each set."""

    columns: Lists
    rows: Lists


class Scratch(NamedTuple):
    """Room that is reused from point to point, so that each costs only as much as its surroundings."""

    marks: Indices  # one for each point or set; all 0 between calls
    touched: Indices
    met: Indices  # the members that a walk met, set by set
    ends: Indices  # where each set ends in `met`


@helper
def new_scratch(core: Core) -> Scratch:
    size = max(core.rows.bound, core.columns.bound)
    return Scratch(
        np.zeros(size, np.uint32),
        np.empty(size + 1, np.uint32),
        np.empty(len(core.rows.items), np.uint32),
        np.empty(size, np.uint32),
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
    (row_starts, members, _), (counts, touched, met, ends) = core.rows, scratch
    sets = core.columns.items[core.columns.starts[x] : core.columns.starts[x + 1]]
    # Walking a giant set for each of its points takes quadratic time. With fewer than `need` giants, a
    # partner is met in some other set too, and can then be looked up in them.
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
def find_partners(
    core: Core, x: int, target: int, positions: Indices, lead: int, reach: int, scratch: Scratch
) -> tuple[Indices, int]:
    """The points that can join x in a shattered set, and the number of steps that it took to find them.

    Two points of a shattered set cut the sets into four parts of at least 2^(target - 2). So a partner shares
    sets with x, and walking those finds them all. Its position is below `lead`, and so it is at most `reach`.
    """
    (starts, _, set_count), counts = core.columns, scratch.marks
    need, degree = 1 << target - 2, int64(starts[x + 1] - starts[x])
    steps, seen = _meet(core, x, need, reach, scratch)
    partners, kept = np.empty(seen, np.uint32), 0
    for y in scratch.touched[:seen]:
        both, other = int64(counts[y]), int64(starts[y + 1] - starts[y])
        smallest_part = min(both, degree - both, other - both, set_count - degree - other + both)
        partners[kept], counts[y] = y, 0
        kept += (smallest_part >= need) & (positions[y] < lead)
    return partners[:kept], steps


@helper
def inside(partners: Indices, degree: int, scratch: Scratch) -> Words:
    """The sets that `find_partners` has just walked, as rows of bits on the partners."""
    numbers, _, met, ends = scratch
    rows = np.zeros((degree, (len(partners) + 63) >> 6), np.int64)
    # `numbers` holds twice a partner's column plus one, so that other points add no bit.
    for i in range(len(partners)):
        numbers[partners[i]] = 2 * i + 1
    start = np.uint32(0)
    for r in range(degree):
        bits = row(rows, r)
        for i in range(start, ends[r]):
            number = int64(numbers[met[i]])
            bits[number >> 7] |= (number & 1) << (number >> 1 & 63)
        start = ends[r]
    for y in partners:
        numbers[y] = 0
    return rows


@helper
def around(core: Core, chosen: Words, candidates: Indices, scratch: Scratch) -> tuple[Words, Indices]:
    """All sets as rows of bits on the candidates, and the pattern of each on the chosen points.

    One row stands for all the sets that hold none of these points.
    """
    (starts, sets, set_count), numbers, touched = core.columns, scratch.marks, scratch.touched
    room = 1 + memberships(core, candidates)
    for x in chosen:
        room += int64(starts[x + 1] - starts[x])
    rows = np.zeros((min(room, set_count), (len(candidates) + 63) >> 6), np.int64)
    cell_of, count = np.zeros(len(rows), np.uint32), 0
    for i in range(-len(chosen), len(candidates)):
        x = chosen[i] if i < 0 else int64(candidates[i])
        for one in sets[starts[x] : starts[x + 1]]:
            # `numbers` holds each set's row plus one.
            is_new = numbers[one] == 0
            touched[np.uint32(count)] = one
            count += is_new
            numbers[one] = number = np.uint32(count) if is_new else numbers[one]
            if i < 0:
                cell_of[number - 1] |= 1 << -1 - i
            else:
                row(rows, int64(number) - 1)[i >> 6] |= 1 << (i & 63)
    for one in touched[:count]:
        numbers[one] = 0
    return rows[: count + 1], cell_of[: count + 1]


@helper
def memberships(core: Core, points: Indices) -> int:
    total = 0
    for x in points:
        total += int64(core.columns.starts[x + 1] - core.columns.starts[x])
    return total
