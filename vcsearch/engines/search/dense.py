"""Small dense matrices: they shrink by the same two rules as the core, but 64 entries at a time."""

from typing import NamedTuple

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.cells import CELL, FIRST, LENGTH, SIZE, first_cells
from vcsearch.engines.search.sparse import Indices
from vcsearch.support.compiling import helper
from vcsearch.support.machine import GOLDEN, Pointer, Words, int64, popcount, row, shift


class Matrix(NamedTuple):
    """Distinct rows, sorted by cell, and the points that split every cell well enough."""

    bits: Words  # one column per point, 64 rows to a word
    useful: Words  # columns
    row_count: int
    cells: Words
    chunks: Words


@helper
def _merge_rows(rows: Words, cell_of: Indices, count: int, mask: Words) -> int:
    """Keep the masked columns, and move one of each distinct row of each cell to the front."""
    unused, kept = 60, 0  # the bits of a hash that do not pick its slot
    while 1 << 64 - unused < 2 * count:
        unused -= 1
    slots = np.zeros(1 << 64 - unused, np.uint32)  # a kept row plus one
    for r in range(count):
        new, code = row(rows, kept), int64(cell_of[r])
        cell_of[kept] = cell_of[r]
        for w in range(len(mask)):
            new[w] = rows[r, w] & mask[w]
            code = (code ^ code >> 32 ^ new[w] ^ new[w] >> 32) * GOLDEN + new[w]
        slot = code * GOLDEN >> unused & len(slots) - 1
        while slots[slot]:
            old, difference = row(rows, slots[slot] - 1), int64(cell_of[slots[slot] - 1] != cell_of[kept])
            for w in range(len(mask)):
                difference |= old[w] ^ new[w]
            if not difference:
                break
            slot = slot + 1 & len(slots) - 1
        if not slots[slot]:
            kept += 1
            slots[slot] = kept
    return kept


@helper
def _transpose(block: Pointer) -> None:
    """Transpose 64 words as a square of bits, by swapping ever smaller off-diagonal squares."""
    size, mask = 32, 0xFFFFFFFF
    for _ in range(6):
        for corner in range(0, 64, 2 * size):
            for i in range(corner, corner + size):
                swapped = (block[i] >> size ^ block[i + size]) & mask
                block[i] ^= swapped << size
                block[i + size] ^= swapped
        size >>= 1
        mask ^= mask << size


@helper
def condense(rows: Words, cell_of: Indices, cell_count: int, point_count: int, wanted: int) -> Matrix:
    """Merge equal rows and drop hopeless points until little changes. `rows` and `cell_of` are overwritten.

    The aim is `wanted` points that every cell shatters. Equal rows of a cell add nothing to that. Each of
    those points lies in half of the 2^wanted patterns, so it has that many rows on both sides in every cell.
    """
    need, (count, words) = 1 << wanted - 1, rows.shape
    useful, mask, cells = (
        np.empty(point_count, np.int64),
        np.empty(words, np.int64),
        np.zeros(CELL * cell_count, np.int64),
    )
    for i in range(point_count):
        useful[i] = i
    while True:
        for w in range(words):
            mask[w] = 0
        for x in useful:
            mask[x >> 6] |= 1 << (x & 63)
        count = _merge_rows(rows, cell_of, count, mask)
        depth, places = (count + 63) >> 6, np.zeros(cell_count + 1, np.int64)
        for r in range(count):
            places[cell_of[r] + 1] += 1
        bits, chunks = np.zeros((depth, 64 * words), np.int64), np.empty(2 * (depth + cell_count), np.int64)
        for cell in range(cell_count):
            if places[cell + 1] < 2 * need:
                return Matrix(bits, useful[:0], count, cells, chunks)
            places[cell + 1] += places[cell]
        first_cells(row(places, 0), cell_count, row(cells, 0), row(chunks, 0))
        for r in range(count):
            place = places[cell_of[r]]
            places[cell_of[r]] += 1
            for w in range(words):
                bits[place >> 6, 64 * w + (place & 63)] = rows[r, w]
        for block in range(depth * words):
            if mask[block % words]:
                _transpose(shift(row(bits, 0), 64 * block))

        kept = 0
        for x in useful:
            splits_all = True
            for cell in range(0, len(cells), CELL):
                ones = 0
                for chunk in range(cells[cell + FIRST], cells[cell + FIRST] + cells[cell + LENGTH]):
                    ones += popcount(bits[chunks[2 * chunk], x] & chunks[2 * chunk + 1])
                splits_all &= need <= ones <= cells[cell + SIZE] - need
            useful[kept] = x
            kept += splits_all
        if kept > tuning.KEPT_SHARE * len(useful) or kept < wanted:
            return Matrix(bits, useful[:kept], count, cells, chunks)
        useful = useful[:kept]
