"""Depth-first search of one small dense matrix.

The points chosen so far cut the rows into cells, one per pattern. A node looks for `wanted` more points that
every cell shatters. It tests all pairs of its candidates against its cells, and then branches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.compiling import helper
from vcsearch.engines.search.machine import (
    LANES,
    Pointer,
    below,
    int64,
    load,
    lowest_bit,
    popcount,
    read_flag,
    row,
    shift,
    spread,
)
from vcsearch.engines.search.pairs import keep_only, pack, peel, test_pairs
from vcsearch.engines.search.sparse import Indices, Lists

Words = NDArray[np.int64]

FOUND, WORK = 0, 1  # the entries of Tally.totals
SIZE, FIRST, LENGTH, CELL = 0, 1, 2, 3  # a cell's rows, first chunk and chunks; and how many fields that is
SORTED_CELLS = 8
LARGE_CELL = 4


class Tally(NamedTuple):
    """What a search reports to, and what ends it."""

    totals: Words
    sets: Words  # one row per shattered set, as long as there is room; `path` is the set being built
    path: Words
    find_all: bool
    stop: Words


class Stack(NamedTuple):
    """One row per level of the search."""

    counts: Words  # candidates
    points: Words  # the column of each candidate
    links: Words
    alive: Words
    order: Words  # the candidates to branch on
    lengths: Words  # of `order`
    cursors: Words  # how many branches have begun
    earlier: Words  # the candidates of those branches
    cells: Words
    chunks: Words
    scores: Words


@helper
def new_stack(columns: Lists, cells: Indices, cell_count: int, wanted: int) -> tuple[Words, Stack, Words]:
    """The bit matrix, with one column per point; a stack that holds the root node; and room for `pack`."""
    starts, items, row_count = columns
    count, levels, depth = len(starts) - 1, max(wanted - 1, 1), (row_count + 63) >> 6
    words, room = (count + 63) >> 6, count + LANES
    matrix = np.zeros((depth, count), np.int64)
    for point in range(count):
        for j in range(starts[point], starts[point + 1]):
            matrix[items[j] >> 6, point] |= 1 << int64(items[j] & 63)
    last_cells = cell_count << levels - 1
    stack = Stack(
        np.zeros(levels, np.int64),
        np.empty((levels, count), np.int64),
        np.empty((levels, count * words), np.int64),
        np.empty((levels, words), np.int64),
        np.empty((levels, count), np.int64),
        np.zeros(levels, np.int64),
        np.zeros(levels, np.int64),
        np.empty((levels, words), np.int64),
        np.zeros((levels, CELL * last_cells), np.int64),
        np.empty((levels, 4 * min(row_count, last_cells * (depth + 1))), np.int64),
        np.empty((2, room), np.int64),
    )
    stack.counts[0] = count
    for point in range(count):
        stack.points[0, point] = point
    for i in range(count * words):
        stack.links[0, i] = -1
    chunk = -1
    for r in range(row_count):
        cell = CELL * int64(cells[r])
        if not stack.cells[0, cell + SIZE] or not r & 63:
            chunk += 1
            stack.chunks[0, 2 * chunk], stack.chunks[0, 2 * chunk + 1] = r >> 6, 0
            stack.cells[0, cell + LENGTH] += 1
            stack.cells[0, cell + FIRST] = chunk + 1 - stack.cells[0, cell + LENGTH]
        stack.chunks[0, 2 * chunk + 1] |= 1 << (r & 63)
        stack.cells[0, cell + SIZE] += 1
    return matrix, stack, np.empty((depth + 1) * count + LANES, np.int64)


@helper
def _revive(alive: Pointer, count: int) -> None:
    for word in range((count + 63) >> 6):
        alive[word] = -1 if count >= 64 * word + 64 else ~(-1 << (count & 63))


@helper
def _split(
    column: Pointer,
    width: int,
    cell: Pointer,
    chunks: Pointer,
    new_chunks: Pointer,
    free: int,
    small: Pointer,
    large: Pointer,
) -> None:
    """Cut a cell by one column into a small and a large part, whose chunks are written from `free` on."""
    inside, outside, size = free, free + cell[LENGTH], 0
    for chunk in range(cell[FIRST], cell[FIRST] + cell[LENGTH]):
        word, mask = chunks[2 * chunk], chunks[2 * chunk + 1]
        held = mask & column[word * width]
        new_chunks[2 * inside], new_chunks[2 * inside + 1] = word, held
        new_chunks[2 * outside], new_chunks[2 * outside + 1] = word, mask ^ held
        inside, outside, size = inside + (held != 0), outside + (held != mask), size + popcount(held)
    one, other = (small, large) if 2 * size <= cell[SIZE] else (large, small)
    one[SIZE], one[FIRST], one[LENGTH] = size, free, inside - free
    other[SIZE], other[FIRST], other[LENGTH] = (
        cell[SIZE] - size,
        free + cell[LENGTH],
        outside - free - cell[LENGTH],
    )


@helper
def _smallest_first(cells: Pointer, cell_count: int) -> None:
    """Sort the smallest few cells to the front. Nearly every failure shows in one of them."""
    for cell in range(1, cell_count):
        here, before = shift(cells, CELL * cell), min(cell - 1, SORTED_CELLS - 1)
        while before >= 0 and here[SIZE] < cells[CELL * before + SIZE]:
            there = shift(cells, CELL * before)
            for field in range(CELL):
                here[field], there[field] = there[field], here[field]
            here, before = there, before - 1


@helper
def _order_branches(
    links: Pointer, alive: Pointer, count: int, scores: Pointer, order: Pointer, fixed: bool
) -> None:
    """List the living candidates by falling degree: promising ones come first, and each has few partners."""
    words, living = (count + 63) >> 6, 0
    for word in range(words):
        todo = alive[word]
        while todo:
            x = 64 * word + lowest_bit(todo)
            todo &= todo - 1
            degree = 0
            for other in range(0 if fixed else words):
                degree += popcount(links[x * words + other] & alive[other])
            scores[living] = (count - degree) << 32 | x
            living += 1
    for i in range(living, living + LANES):
        scores[i] = -1
    for i in range(living):
        rank = 0
        for j in range(0, living, LANES):
            rank += popcount(below(load(scores, j), spread(scores[i])))
        order[rank] = scores[i] & 0xFFFFFFFF


@helper
def record(tally: Tally) -> None:
    """Count the set in `path`, and store it if there is room."""
    if tally.totals[FOUND] < len(tally.sets):
        for i in range(len(tally.path)):
            tally.sets[tally.totals[FOUND], i] = tally.path[i]
    tally.totals[FOUND] += 1


@helper
def walk(
    matrix: Words,
    stack: Stack,
    packed: Words,
    names: Indices,
    is_lead: NDArray[np.bool_],
    cell_count: int,
    wanted: int,
    tally: Tally,
    budget: int,
) -> int:
    """Search from the root node. Returns the number of levels left unfinished.

    If `is_lead` is not empty, the root keeps the order of its candidates and branches only on the leads.
    """
    width, totals, stop = matrix.shape[1], row(tally.totals, 0), row(tally.stop, 0)
    ones, scores, deadline = row(stack.scores, 0), row(stack.scores, 1), 0
    path = row(tally.path, len(tally.path) - wanted)
    level = column = 0
    while True:
        # Enter the node at `level`: test its cells, which are split off the parent's only as they are needed.
        count, left, points = stack.counts[level], wanted - level, row(stack.points, level)
        links, alive, cells = row(stack.links, level), row(stack.alive, level), row(stack.cells, level)
        living, total, free = count, cell_count << level, 0
        _revive(alive, count)
        if not level:
            _smallest_first(cells, total)
        for i in range(total):
            cell = shift(cells, CELL * i)
            if level and 2 * i < total:
                parent = shift(row(stack.cells, level - 1), CELL * i)
                large = shift(cell, CELL * (total >> 1))
                old, new = row(stack.chunks, level - 1), row(stack.chunks, level)
                _split(shift(row(matrix, 0), column), width, parent, old, new, free, cell, large)
                free += 2 * parent[LENGTH]
                totals[WORK] += 4 * parent[LENGTH]
            # Large cells are dear and seldom prune. Skipping them is sound, as the last level tests them all.
            if left > 2 and cell[SIZE] > max(64, LARGE_CELL * cells[SIZE]):
                continue
            if 2 * living <= count and count > LANES:
                keep_only(alive, (count + 63) >> 6, points, links, points, links, living)
                stack.counts[level] = count = living
                _revive(alive, count)
            chunks = shift(row(stack.chunks, level), 2 * cell[FIRST])
            depth = pack(row(matrix, 0), width, chunks, cell[LENGTH], points, count, row(packed, 0))
            totals[WORK] += count * cell[LENGTH] + living * (8 + (count >> 3) * (1 + depth)) + 40
            before = living
            living = test_pairs(row(packed, 0), depth, cell[SIZE], ones, links, alive, count, left, stop)
            if left <= living < before:
                living = peel(links, alive, (count + 63) >> 6, left)
            if living < left:
                break
        if living >= left:
            _smallest_first(cells, total)
            _order_branches(
                links, alive, count, scores, row(stack.order, level), not level and len(is_lead) > 0
            )
            stack.lengths[level], stack.cursors[level] = living, 0
            for word in range((count + 63) >> 6):
                stack.earlier[level, word] = 0
        else:
            level -= 1
        if not deadline:
            deadline = totals[WORK]

        # Find the next branch that deserves a node.
        while True:
            if level < 0 or read_flag(stop):
                return 0
            if stack.cursors[level] == stack.lengths[level]:
                level -= 1
                continue
            # Deep nodes get longer, since an unfinished one is costly to set up again.
            if totals[WORK] - deadline > budget * (level + 1):
                return level + 1
            left, words = wanted - level, (stack.counts[level] + 63) >> 6
            points, links = row(stack.points, level), row(stack.links, level)
            x = stack.order[level, stack.cursors[level]]
            stack.cursors[level] += 1
            # Each set is reached once, through its last point in the order.
            earlier, partners = row(stack.earlier, level), row(stack.alive, level)
            living = 0
            for word in range(words):
                partners[word] = links[x * words + word] & earlier[word]
                living += popcount(partners[word])
            earlier[x >> 6] |= 1 << (x & 63)
            column = points[x]
            path[level] = names[column]
            if living < left - 1 or (not level and len(is_lead) and not is_lead[names[column]]):
                continue
            totals[WORK] += 8 * living * words
            if left == 2:
                for word in range(words):
                    while partners[word] and totals[FOUND] < len(tally.sets):
                        path[level + 1] = names[points[64 * word + lowest_bit(partners[word])]]
                        partners[word] &= partners[word] - 1
                        record(tally)
                    totals[FOUND] += popcount(partners[word])
                if not tally.find_all:
                    return level + 1
                continue
            # A pair that fails here fails below too, so the child starts from this node's links.
            living = peel(links, partners, words, left - 1)
            if living >= left - 1:
                level += 1
                keep_only(
                    partners, words, points, links, row(stack.points, level), row(stack.links, level), living
                )
                stack.counts[level] = living
                break
