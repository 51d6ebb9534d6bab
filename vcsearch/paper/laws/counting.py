"""floor(log2 pi(n)), which is the dimension of H'_{<=n} by Corollary 1.3."""

import math
from bisect import bisect_right
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from vcsearch.support.integers import floor_log2
from vcsearch.support.primes import MAX_COUNTED, is_prime, prime_count

ALWAYS_COUNTED = 10**5
BLOCK = 1000
_PRECISION = Context(prec=30)


def prime_count_bounds(n: int) -> tuple[int, int]:
    """Bounds on pi(n) for n >= 10^5, from Theorem 6.9 of Dusart, arXiv:1002.0442."""
    # The decimal module rounds logarithms correctly, so the neighbours of its result enclose the true value.
    log = Decimal(n).ln(_PRECISION)
    low, high = Fraction(log.next_minus(_PRECISION)), Fraction(log.next_plus(_PRECISION))
    at_least = (high * (high + 1) + 2) / high**3
    if n >= 3 * 10**9:
        at_most = (low * (low + 1) + Fraction(2334, 1000)) / low**3
    else:
        at_most = 1 / (low - Fraction(11, 10))
    return math.ceil(n * at_least), math.floor(n * at_most)


def primes_available(n: int) -> tuple[int, int]:
    """Bounds on pi(n) that settle floor(log2 pi(n)), unless that takes a count past MAX_COUNTED."""
    if n > ALWAYS_COUNTED:
        low, high = prime_count_bounds(n)
        if floor_log2(low) == floor_log2(high) or n > MAX_COUNTED:
            return low, high
    before, primes = _block(n - n % BLOCK)
    count = before + bisect_right(primes, n)
    return count, count


@lru_cache(maxsize=16)
def _block(start: int) -> tuple[int, list[int]]:
    """pi(start) and the primes just after it, so that a sweep counts once for many values."""
    return prime_count(start), list(filter(is_prime, range(start + 1, start + BLOCK)))
