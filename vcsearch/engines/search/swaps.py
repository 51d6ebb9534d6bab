"""Local search for a witness. It rules nothing out, but finds some rare sets long before the search does."""

import numpy as np

from vcsearch.engines.search.sparse import Lists
from vcsearch.support.compiling import kernel
from vcsearch.support.machine import Words, int64

_MULTIPLIER = 6364136223846793005  # of a linear congruential generator modulo 2^64


def find_by_swaps(columns: Lists, size: int, steps: int) -> Words | None:
    """`size` shattered columns, if a greedy choice and then this many swaps meet them."""
    if len(columns.starts) <= size or columns.bound < 2**size:
        return None
    chosen = np.full(size, -1)
    return chosen if _walk(columns, chosen, size + steps, size) else None


@kernel
def _walk(columns: Lists, chosen: Words, steps: int, seed: int) -> bool:
    """Fill `chosen`, then replace one point at a time, always by one that shows the most patterns.

    Ties fall at random, and a point that has just left may not return at once, so the walk leaves plateaus.
    """
    (starts, rows, row_count), size = columns, len(chosen)
    patterns, sizes, ones = (
        np.zeros(row_count, np.uint32),
        np.zeros(1 << size, np.int64),
        np.zeros(1 << size, np.int64),
    )
    for step in range(steps):
        seed = seed * _MULTIPLIER + 1
        slot = step if step < size else (seed >> 33 & 0x7FFFFFFF) % size
        for pattern in range(1 << size):
            sizes[pattern] = 0
        for r in range(row_count):
            patterns[r] &= ~(1 << slot)
            sizes[patterns[r]] += 1
        best, leaving = -1, chosen[slot]
        for x in range(len(starts) - 1):
            split = 0
            for j in range(starts[x], starts[x + 1]):
                pattern = patterns[rows[j]]
                ones[pattern] += 1
                split += int64(ones[pattern] == 1) - int64(ones[pattern] == sizes[pattern])
            for j in range(starts[x], starts[x + 1]):
                ones[patterns[rows[j]]] = 0
            seed = seed * _MULTIPLIER + 1
            score = split << 20 | seed >> 40 & 0xFFFFF
            if score > best and (x != leaving or 2 * split == 1 << size):
                best, chosen[slot] = score, x
        if 2 * (best >> 20) == 1 << size:
            return True
        for j in range(starts[chosen[slot]], starts[chosen[slot] + 1]):
            patterns[rows[j]] |= 1 << slot
    return False
