"""The law for H_k: its dimension rises by one at each product of the first primes."""

import math
from bisect import bisect_right
from functools import cache
from itertools import accumulate, takewhile
from operator import mul

from vcsearch.support.integers import ceil_log2
from vcsearch.support.primes import first_primes

EXCEPTIONS = {2: 1, 6: 2, 7: 2}
# The general construction reaches 2 points only at k = 4, and 3 points only at k = 9.
EARLY_WITNESSES = {3: ([12, 18], [2, 4, 9, 6]), 8: ([30, 40, 60], [2, 6, 8, 5, 12, 15, 20, 10])}


def hk_dimension(k: int) -> int:
    """1 + the largest r for which the first r primes multiply to at most k; one less at k = 2, 6 and 7.

    >>> [hk_dimension(k) for k in (2, 3, 7, 8, 29, 30, 10**100)]
    [1, 2, 2, 3, 3, 4, 54]
    """
    return EXCEPTIONS.get(k) or 1 + bisect_right(_primorials(2 ** ceil_log2(k.bit_length())), k)


@cache
def _primorials(bits: int) -> list[int]:
    """2, 6, 30, 210, ..., as far as they fit in this many bits."""
    return list(takewhile(lambda product: product.bit_length() <= bits, accumulate(first_primes(bits), mul)))


def hk_witness(k: int) -> tuple[list[int], list[int]]:
    """A largest set that H_k shatters, and a hypothesis for each pattern on it.

    The points are one multiple of P/p for each prime p of a primorial P, and of P itself.

    >>> hk_witness(30)[0]
    [453600, 756000, 1134000, 2268000]
    """
    if k in EARLY_WITNESSES:
        return EARLY_WITNESSES[k]
    *primes, next_prime = first_primes(hk_dimension(k))
    primorial = math.prod(primes)
    omitted = [*reversed(primes), 1]  # point j is primorial / omitted[j], so that the points rise

    def fraction(pattern: int) -> tuple[int, int]:
        """The u/v that rejects these points. No other point but the primorial is a multiple of u."""
        u = math.prod(p for j, p in enumerate(omitted) if not pattern >> j & 1)
        q = next(p for p in (*primes, next_prime) if u % p)
        if pattern >> len(primes):
            # If u is itself a point, then v = 1 would give it the multiplier 1.
            return u, q if primorial // u in omitted else 1
        v = q
        while v * primorial <= k * u:
            v *= q
        return u, v

    fractions = [fraction(pattern) for pattern in range(1, 2 ** len(omitted))]
    scale = math.lcm(*(v for _, v in fractions))
    if (1, scale) in fractions:  # that hypothesis would be d = 1
        scale *= 2
    points = [scale * primorial // p for p in omitted]
    return points, [points[-1], *(scale * u // v for u, v in fractions)]
