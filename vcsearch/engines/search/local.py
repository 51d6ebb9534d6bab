"""Cuts the small system around a few chosen points out of the core."""

from typing import NamedTuple

import numpy as np

from vcsearch.engines.search.sparse import Indices, Lists
from vcsearch.support.compiling import helper
from vcsearch.support.machine import Words, int64, row


class Core(NamedTuple):
    """A system both ways round: the sets that hold each point, and the rising points of each set."""

    columns: Lists
    rows: Lists
    bits: Words  # the columns as bits, one point to a row; empty unless the system is dense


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
def inside(partners: Indices, degree: int, scratch: Scratch) -> Words:
    """The sets that `partners_by_walk` has just walked, as rows of bits on the partners."""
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
