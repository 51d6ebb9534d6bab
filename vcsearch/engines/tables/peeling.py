"""The DS dimension. In a *pseudo-cube*, each row has for each point a neighbour that differs there alone.

A pseudo-cube stays one on fewer points, and so do those of its rows that agree on some points, on the
others. So rows that are peeled off never return, and a trace needs 2^r rows if r more points are wanted.
"""

import numpy as np

from vcsearch.engines.measures.bitsets import run
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Pointer, Words, read_flag, row


def pseudo_cube(labels: Words, size: int, watch: Watch) -> tuple[list[int], list[int]] | None:
    """`size` points and the rows of a pseudo-cube on them. `labels[x, i]` numbers the value of row i at x."""
    order = np.argsort(labels, axis=1, kind="stable")
    # With k points chosen, classes[k, 0] numbers the rows' traces, or is -1 for a row that is peeled off.
    # classes[k, j] numbers their traces without the j-th point.
    classes, chosen = np.zeros((size + 1, size + 1, labels.shape[1]), np.int64), np.zeros(size, np.int64)
    if not run(_search, watch, labels, order, classes, np.empty((3, labels.shape[1]), np.int64), chosen):
        return None
    traces, rows = np.unique(classes[size, 0], return_index=True)
    return sorted(chosen.tolist()), sorted(rows[traces >= 0].tolist())


@kernel
def _search(labels: Words, order: Words, classes: Words, memory: Words, chosen: Words, flag: Words) -> bool:
    size, (points, count) = len(chosen), labels.shape
    alive, first, second = row(memory, 0), row(memory, 1), row(memory, 2)
    chosen[0], k = size - 2, 0
    while 0 <= k < size and not read_flag(row(flag, 0)):
        chosen[k] += 1
        if chosen[k] == (chosen[k - 1] if k else points):
            k -= 1
            continue
        old, new, label = classes[k], classes[k + 1], row(labels, chosen[k])
        left, cell = 0, row(new, 0)
        for i in order[chosen[k]]:
            cell[i], alive[left] = -1, i
            left += old[0, i] >= 0
        _refine(row(old, 0), cell, label, alive, left, first)
        left = _drop_rare(cell, 1 << size - k - 1, alive, left, first)
        if left >> size:
            for j in range(1, k + 1):
                _refine(row(old, j), row(new, j), label, alive, left, first)
            for i in range(count):
                new[k + 1, i] = old[0, i]
        before = left + 1
        while 1 << size <= left < before and not read_flag(row(flag, 0)):
            before = left
            for j in range(1, k + 2):
                left = _drop_lonely(cell, row(new, j), alive, left, first, second)
            left = _drop_rare(cell, 1 << size - k - 1, alive, left, first)
        if left >> size:
            k += 1
            if k < size:
                chosen[k] = size - k - 2
    return k == size


@helper
def _refine(old: Pointer, new: Pointer, label: Pointer, alive: Pointer, left: int, head: Pointer) -> None:
    """Split the classes by the label, by which `alive` is sorted. A class is numbered by one of its rows."""
    for n in range(left):
        head[old[alive[n]]] = -1
    for n in range(left):
        i = alive[n]
        if head[old[i]] < 0 or label[head[old[i]]] != label[i]:
            head[old[i]] = i
        new[i] = head[old[i]]


@helper
def _drop_rare(cell: Pointer, needed: int, alive: Pointer, left: int, sizes: Pointer) -> int:
    """Peel off the traces that have too few rows. Gives how many rows are left."""
    for n in range(left):
        sizes[cell[alive[n]]] = 0
    for n in range(left):
        sizes[cell[alive[n]]] += 1
    kept = 0
    for n in range(left):
        i = alive[kept] = alive[n]
        stays = sizes[cell[i]] >= needed
        cell[i], kept = cell[i] if stays else -1, kept + stays
    return kept


@helper
def _drop_lonely(
    cell: Pointer, line: Pointer, alive: Pointer, left: int, one: Pointer, mixed: Pointer
) -> int:
    """Peel off the rows whose line holds no other trace."""
    for n in range(left):
        one[line[alive[n]]], mixed[line[alive[n]]] = cell[alive[n]], 0
    for n in range(left):
        mixed[line[alive[n]]] |= one[line[alive[n]]] != cell[alive[n]]
    kept = 0
    for n in range(left):
        i = alive[kept] = alive[n]
        cell[i], kept = cell[i] if mixed[line[i]] else -1, kept + mixed[line[i]]
    return kept
