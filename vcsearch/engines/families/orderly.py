"""Every class on a few points, one for each orbit, by orderly generation (Read, 1978).

A class is a word, whose bit m says whether the set with the bit mask m is a member. Of two classes, the
*greater* has the lowest bit at which they differ. Only the greatest of an orbit is kept. It stays so when its
last member goes, so adding later and later members reaches them all.
"""

from collections.abc import Iterator

import numpy as np

from vcsearch.support.compiling import inlined, kernel
from vcsearch.support.machine import Pointer, Words, popcount, row

BLOCK = 2**15
WORD, AUTOMORPHISMS, DIMENSION, SIZE, SHATTERED = range(5)  # the columns of a block
# For each point, the sets that lack it.
_LACKING = np.array([sum(1 << m for m in range(64) if not m >> x & 1) for x in range(6)], np.int64)


def blocks(points: int, most: int, flips: bool) -> Iterator[Words]:
    """The classes of VC-dimension at most `most` that have a member."""
    # Row i has a class of i members and the members that are still to be tried on it.
    path, depth, memory = np.zeros((65, 2), np.int64), 0, np.zeros((4, 64), np.int64)
    path[0, 1] = full = -1 if points == 6 else 2**2**points - 1
    while depth >= 0:
        block = np.empty((BLOCK, 5), np.int64)
        filled, depth = _fill(block, path, depth, memory, points, most, full, full if flips else 1)
        yield block[:filled]


@kernel
def _fill(
    block: Words, path: Words, depth: int, memory: Words, points: int, most: int, full: int, origins: int
) -> tuple[int, int]:
    filled = 0
    while filled < len(block) and depth >= 0:
        untried = path[depth, 1]
        if not untried:
            depth -= 1
            continue
        word, later = path[depth, 0] | untried & -untried, untried & untried - 1
        path[depth, 1] = later
        automorphisms = _automorphisms(word, points, origins, memory)
        if automorphisms:
            dimension, shattered, barred = _shattered(word, points, most, full, row(memory, 0))
            depth += 1
            path[depth, 0], path[depth, 1] = word, later & ~barred
            for column, value in enumerate((word, automorphisms, dimension, depth, shattered)):
                block[filled, column] = value
            filled += 1
    return filled, depth


@inlined
def _flipped(word: int, x: int) -> int:
    return (word & _LACKING[x]) << (1 << x) | word >> (1 << x) & _LACKING[x]


@inlined
def _shattered(word: int, points: int, most: int, full: int, blurred: Pointer) -> tuple[int, int, int]:
    """The VC-dimension, how many sets are shattered, and the members that would take it past `most`.

    A set is shattered if changing the members in every way outside it gives all sets.
    """
    blurred[0] = word
    for x in range(points):
        for outside in range(1 << x):
            blurred[outside | 1 << x] = blurred[outside] | _flipped(blurred[outside], x)
    dimension = count = barred = 0
    for outside in range(1 << points):
        missing, size = full & ~blurred[outside], points - popcount(outside)
        if not missing:
            dimension, count = max(dimension, size), count + 1
        if size > most and popcount(missing) == 1 << points - size:  # just one trace
            barred |= missing
    return dimension, count, barred


@inlined
def _automorphisms(word: int, points: int, origins: int, memory: Words) -> int:
    """How many symmetries keep the class, or 0 if one makes it greater.

    A symmetry flips some set, its *origin*, to the empty one, and puts the points in some order. The first k
    points settle the first 2^k bits of the image. Those are compared for all origins at once.
    """
    flipped, source, tied, untried = row(memory, 0), row(memory, 1), row(memory, 2), row(memory, 3)
    flipped[0], everything = word, (1 << points) - 1
    for x in range(points):
        for m in range(1 << x):
            flipped[m | 1 << x] = _flipped(flipped[m], x)
    if origins & word and not word & 1:
        return 0
    tied[0], untried[0] = origins & word if word & 1 else origins, everything
    count = k = 0
    while k >= 0:
        if not untried[k]:
            count += popcount(tied[k]) if k == points else 0
            k -= 1
            continue
        point, still, greater = untried[k] & -untried[k], tied[k], 0
        untried[k] ^= point
        for m in range(1 << k, 2 << k):
            # Bit v of `image` is bit m of the image with the origin v.
            source[m] = source[m ^ 1 << k] | point
            image, own = flipped[source[m]], -(word >> m & 1)
            greater, still = greater | still & image & ~own, still & ~(image ^ own)
        if greater:
            return 0
        if still:
            k += 1
            tied[k], untried[k] = still, everything ^ source[(1 << k) - 1]
    return count
