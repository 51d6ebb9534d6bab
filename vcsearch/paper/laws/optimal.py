"""Two complete searches for K_l, both in integers. docs/mathematics.md proves that they miss nothing."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from vcsearch.paper.laws.assignments import largest_first, least_k, least_product, root_bound
from vcsearch.support.primes import first_primes

Candidate = tuple[int, int]  # a point's cofactor, and its primes as a mask in which bit 0 stands for 2


def optimal_assignment(size: int) -> list[int]:
    """An assignment that attains K_size, for size <= 5, found by choosing whole points.

    The prime 2 may go to the full set. If no cofactor exceeds a ceiling, then none is far below it, because
    their product is at least `least_product`. Few products of primes lie in so narrow a window.

    >>> least_k(optimal_assignment(3))
    385
    """
    if size == 1:
        return [1]
    product, bound = least_product(size), root_bound(size)
    margin = bound // 10**6 + 1
    while True:
        ceiling = bound + margin
        candidates = _candidates(size, product // ceiling ** (size - 1), ceiling)
        if points := _shattered([2**2**size - 1], candidates, size, product):
            return [sum((mask >> j & 1) << i for i, mask in enumerate(points)) for j in range(2**size - 1)]
        margin *= 2


def _candidates(size: int, floor: int, ceiling: int) -> list[Candidate]:
    """Every possible point whose cofactor lies in floor..ceiling, in rising order."""
    primes = first_primes(2**size - 1)
    half = 2 ** (size - 1)  # a point has this many primes, 2 among them

    def products(positions: range) -> list[Candidate]:
        found = [(1, 0)]
        for j in positions:
            found += [(value * primes[j], mask | 1 << j) for value, mask in found]
        return sorted(found)

    by_count = defaultdict(list)
    for value, mask in products(range(half, len(primes))):
        by_count[mask.bit_count()].append((value, mask))
    candidates = []
    for value, mask in products(range(1, half)):
        rests = by_count[half - 1 - mask.bit_count()]
        start = bisect_left(rests, floor, key=lambda rest: rest[0] * value)
        stop = bisect_right(rests, ceiling, key=lambda rest: rest[0] * value)
        candidates += [(value * other, 1 | mask | more) for other, more in rests[start:stop]]
    return sorted(candidates)


def _shattered(cells: list[int], candidates: list[Candidate], wanted: int, product: int) -> list[int] | None:
    """`wanted` candidates that halve the cells down to single primes, and multiply to at least `product`.

    The largest of them is as small as possible.
    """
    if not wanted:
        return []
    half = 2 ** (wanted - 1)
    for cell in cells:
        candidates = [one for one in candidates if (one[1] & cell).bit_count() == half]
    for index, (largest, mask) in enumerate(candidates):
        if largest**wanted >= product:
            halves = [part for cell in cells for part in (cell & mask, cell & ~mask)]
            others = _shattered(halves, candidates[:index], wanted - 1, -(-product // largest))
            if others is not None:
                return [*others, mask]
    return None


def threshold_by_branching(size: int) -> int:
    """K_size for 2 <= size <= 4, by giving out the primes one at a time. The prime 2 may go anywhere.

    >>> threshold_by_branching(3)
    385
    """
    primes = first_primes(2**size - 1)
    best = least_k(largest_first(size))

    def give(subsets: list[int], cofactors: Sequence[int]) -> None:
        """Give the next prime to each subset left. The cofactor 0 marks a point that has no prime yet."""
        nonlocal best
        if max(cofactors) >= best:
            return
        if not subsets:
            best = max(cofactors)
            return
        left = primes[-len(subsets) :]
        rest = math.prod(p ** subset.bit_count() for p, subset in zip(left, subsets, strict=True))
        if math.prod(filter(None, cofactors)) * rest >= best**size * left[0] ** cofactors.count(0):
            return
        # While the points are all alike, renumbering them turns any subset into 1, 11, 111, ... in binary.
        alike = set(cofactors) == {0} or (set(cofactors) == {1} and len(subsets) == len(primes) - 1)
        for subset in subsets:
            if not alike or subset & subset + 1 == 0:
                grown = [(c * left[0] or 1) if subset >> i & 1 else c for i, c in enumerate(cofactors)]
                give([other for other in subsets if other != subset], grown)

    give(largest_first(size), [0] * size)
    return best
