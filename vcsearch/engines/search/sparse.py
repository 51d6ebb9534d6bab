"""Kernels on sparse lists: they shrink a system before any bitset is built."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.compiling import kernel
from vcsearch.engines.search.machine import int64

# Unsigned, so that Numba emits no test for negative indices.
Indices = NDArray[np.uint32]


class Lists(NamedTuple):
    """List i is `items[starts[i]:starts[i + 1]]`, and its items are below `bound`."""

    starts: Indices
    items: Indices
    bound: int


@kernel
def transpose(lists: Lists, wanted: Indices) -> Lists:
    """For each wanted item in turn, the rising numbers of the lists that hold it."""
    starts, items, bound = lists
    sizes = np.zeros(bound, np.uint32)
    for j in range(starts[-1]):
        sizes[items[j]] += 1
    new_starts = np.zeros(len(wanted) + 1, np.uint32)
    for i in range(len(wanted)):
        new_starts[i + 1] = new_starts[i] + sizes[wanted[i]]
    # Unwanted items all write to one spare slot, which is cheaper than a branch.
    slots, steps = sizes, np.zeros(bound, np.uint8)
    for item in range(bound):
        slots[item] = new_starts[-1]
    for i in range(len(wanted)):
        slots[wanted[i]], steps[wanted[i]] = new_starts[i], 1
    new_items = np.empty(new_starts[-1] + 1, np.uint32)
    for i in range(len(starts) - 1):
        for j in range(starts[i], starts[i + 1]):
            item = items[j]
            new_items[slots[item]] = i
            slots[item] += steps[item]
    return Lists(new_starts, new_items, len(starts) - 1)


@kernel
def classify(lists: Lists, cells: Indices, cell_count: int) -> Indices:
    """For each item, the first item that is in the same cell and in just the same lists.

    This is partition refinement, so no hash collision can merge items that differ.
    """
    starts, items, bound = lists
    kinds = np.empty(bound, np.uint32)
    for item in range(bound):
        kinds[item] = cells[item]
    successors = np.zeros(cell_count + starts[-1], np.uint32)
    kind_count = cell_count
    for i in range(len(starts) - 1):
        first_new = kind_count
        for j in range(starts[i], starts[i + 1]):
            kind = kinds[items[j]]
            is_new = successors[kind] < first_new
            successor = np.uint32(kind_count) if is_new else successors[kind]
            kinds[items[j]] = successors[kind] = successor
            kind_count += is_new
    firsts = successors
    for item in range(bound - 1, -1, -1):
        firsts[kinds[item]] = item
    for item in range(bound):
        kinds[item] = firsts[kinds[item]]
    return kinds


@kernel
def simplify(
    columns: Lists, points: Indices, cells: Indices, cell_count: int, wanted: int
) -> tuple[Lists, Indices, Indices]:
    """Merge equal rows and drop hopeless points, in place, until little changes.

    `columns` lists the rows that hold each of `points`, and `cells` gives each row's cell. The aim is
    `wanted` points that every cell shatters. Equal rows of a cell add nothing to that. Each of those points
    lies in half of the 2^wanted patterns, so it has that many distinct rows on both sides in every cell.

    Returns the columns, points and cells that are left, with the rows sorted by cell.
    """
    starts, items, row_count = columns
    need, count = 1 << wanted - 1, len(points)
    while True:
        numbers = classify(Lists(starts[: count + 1], items, row_count), cells, cell_count)
        sizes = np.zeros(cell_count + 1, np.int64)
        for r in range(row_count):
            sizes[cells[r]] += numbers[r] == r
        slots = np.zeros(cell_count + 1, np.int64)
        for cell in range(cell_count):
            slots[cell + 1] = slots[cell] + sizes[cell]
        distinct = slots[cell_count]
        # Repeated rows all get the number `distinct`, in a spare cell.
        new_cells = np.empty(distinct + 1, np.uint32)
        for r in range(row_count):
            is_first = numbers[r] == r
            cell = int64(cells[r]) if is_first else cell_count
            numbers[r], new_cells[slots[cell]] = slots[cell], cell
            slots[cell] += is_first

        ones, kept, end, start = slots, 0, 0, starts[0]
        for i in range(count):
            for cell in range(cell_count):
                ones[cell] = 0
            new_end = end
            for j in range(start, starts[i + 1]):
                items[new_end] = number = numbers[items[j]]
                new_end += number < distinct
            for j in range(end, new_end if cell_count > 1 else end):
                ones[new_cells[items[j]]] += 1
            if cell_count == 1:
                ones[0] = new_end - end
            start = starts[i + 1]
            splits_all = True
            for cell in range(cell_count):
                splits_all &= need <= ones[cell] <= sizes[cell] - need
            if splits_all:
                points[kept], starts[kept + 1], end = points[i], new_end, new_end
                kept += 1
        settled = 8 * kept > 7 * count or kept < wanted
        count, row_count, cells = kept, distinct, new_cells[:distinct]
        if settled:
            return Lists(starts[: count + 1], items, row_count), points[:count], cells


@kernel
def flip_dense(columns: Lists) -> None:
    """Complement, in place, each column that holds most rows. Shattering is blind to that.

    A column with just half of the rows gives up row 0, so that complementary columns become equal.
    """
    starts, items, row_count = columns
    last_holder = np.zeros(row_count + 1, np.uint32)
    end, start = 0, starts[0]
    for i in range(1, len(starts)):
        for j in range(start, starts[i]):
            last_holder[items[j]] = i
        if 2 * int64(starts[i] - start) + (last_holder[0] == i) > row_count:
            for r in range(row_count):
                if last_holder[r] != i:
                    items[end] = r
                    end += 1
        else:
            for j in range(start, starts[i]):
                items[end] = items[j]
                end += 1
        start, starts[i] = starts[i], end
