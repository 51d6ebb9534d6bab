"""The bounds that the paper gives (Thomas, arXiv:2208.06442)."""

from vcsearch.support.integers import ceil_log2, floor_log2, require_integer
from vcsearch.support.primes import prime_count


def paper_bounds(k: int) -> tuple[int | None, int]:
    """Proposition 3.2's lower bound on VCdim(H'_k) and upper bound on VCdim(H_k).

    The lower bound is None for k < 16, where its formula takes the logarithm of 0.

    >>> paper_bounds(12), paper_bounds(10**100)
    ((None, 5), (5, 334))
    """
    k = require_integer("k", k, 2)
    primes = prime_count(floor_log2(k) // 2)
    return floor_log2(primes) if primes else None, ceil_log2(k - 1) + 1
