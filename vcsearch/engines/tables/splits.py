"""Shattering by *splits*: tests that put some rows on one side, some on the other, and the rest on neither.

Two splits of one point never show all four patterns, so nothing needs to keep them apart.
"""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.measures.bitsets import everything, run
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.compiling import inlined, kernel
from vcsearch.support.machine import Pointer, Words, popcount, read_flag, row

MAX_SPLITS = 2_000_000
MAX_BITS = 2**33  # rows times sides

Split = tuple[int, range, range]  # a point, and the numbers of its values on the low and the high side


def shattered(
    labels: Words, given: Iterable[Split], size: int, watch: Watch
) -> tuple[list[int], list[int]] | None:
    """`size` points, and a row for each pattern. `labels[x, i]` numbers the value of row i at x."""
    splits = list(watched(islice(given, MAX_SPLITS + 1), watch))
    numbers: dict[tuple[int, range], int] = {}
    pairs = [numbers.setdefault((x, side), len(numbers)) for x, *both in splits for side in both]
    if len(splits) > MAX_SPLITS or len(numbers) * labels.shape[1] > MAX_BITS:
        raise Stopped(f"the splits are past the limit of {MAX_SPLITS:,}, or of {MAX_BITS:,} bits")
    sides = np.zeros((len(numbers), (labels.shape[1] + 63) // 64), np.int64)
    for (x, side), number in watched(numbers.items(), watch):
        packed = np.packbits(_within(labels[x], side), bitorder="little")
        sides[number].view(np.uint8)[: len(packed)] = packed
    chosen = [splits[i] for i in _choose(sides, np.reshape(pairs, (-1, 2)), labels.shape[1], size, watch)]
    if not chosen:
        return None
    is_low = np.array([_within(labels[x], low) for x, low, _ in chosen])
    is_high = np.array([_within(labels[x], high) for x, _, high in chosen])
    patterns = np.where((is_low | is_high).all(axis=0), (1 << np.arange(size)) @ is_high, 2**size)
    return [x for x, _, _ in chosen], np.unique(patterns, return_index=True)[1][: 2**size].tolist()


def _within(column: Words, side: range) -> NDArray[np.bool_]:
    return (side.start <= column) & (column < side.stop)


def _choose(sides: Words, splits: Words, rows: int, size: int, watch: Watch) -> list[int]:
    """The rising indices of shattered splits, or none. A split is two indices into the bitsets `sides`."""
    splits = splits.astype(np.int64)
    smaller_side = np.bitwise_count(sides.view(np.uint64)).sum(axis=1, dtype=np.int64)[splits].min(axis=1)
    # The most balanced come first, as they are the likeliest to be in a witness.
    order = np.argsort(-smaller_side, kind="stable")[: np.count_nonzero(smaller_side >= 2 ** (size - 1))]
    candidates, cells = np.empty((size, len(order)), np.int64), np.empty((2**size, sides.shape[1]), np.int64)
    candidates[0], cells[1], chosen = order, everything(rows), np.zeros(size, np.int64)
    return sorted(chosen.tolist()) if run(_search, watch, sides, splits, candidates, cells, chosen) else []


@kernel
def _search(sides: Words, splits: Words, candidates: Words, cells: Words, chosen: Words, flag: Words) -> bool:
    """With k splits chosen, cells 2^k to 2^(k+1) - 1 hold the rows of each pattern."""
    size, words = len(chosen), sides.shape[1]
    counts, places = np.zeros(size, np.int64), np.zeros(size, np.int64)
    counts[0], places[0], k = candidates.shape[1], size - 1, 0
    while k >= 0 and not read_flag(row(flag, 0)):
        # The chosen split is the last of those that are still wanted, so the others come before it.
        place, wanted = places[k], size - k - 1
        if place >= counts[k]:
            k -= 1
            continue
        chosen[k], places[k] = candidates[k, place], place + 1
        if not wanted:
            return True
        for child in range(2 << k, 4 << k):
            side = row(sides, splits[chosen[k], child & 1])
            for w in range(words):
                cells[child, w] = cells[child >> 1, w] & side[w]
        kept, failing = 0, 2 << k
        for split in candidates[k, :place]:
            low, high = row(sides, splits[split, 0]), row(sides, splits[split, 1])
            # The cell that failed the last candidate is small, and is likely to fail this one too.
            if _is_balanced(row(cells, failing), low, high, words, wanted):
                cell = 2 << k
                while cell < 4 << k and _is_balanced(row(cells, cell), low, high, words, wanted):
                    cell += 1
                if cell < 4 << k:
                    failing = cell
                else:
                    candidates[k + 1, kept], kept = split, kept + 1
        k += 1
        counts[k], places[k] = kept, wanted - 1
    return False


@inlined
def _is_balanced(cell: Pointer, low: Pointer, high: Pointer, words: int, wanted: int) -> bool:
    """Half of the patterns on the wanted splits lie on each side of one of them."""
    on_low = on_high = 0
    for w in range(words):
        on_low += popcount(cell[w] & low[w])
        on_high += popcount(cell[w] & high[w])
    return min(on_low, on_high) >= 1 << wanted - 1
