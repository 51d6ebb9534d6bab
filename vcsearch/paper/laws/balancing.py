"""Good assignments for sizes that no complete search reaches. Floats guide; the caller judges in integers."""

import numpy as np
from numpy.typing import NDArray

from vcsearch.support.primes import first_primes

SWAPS_AT_ONCE = 30
PASSES = 3


def balanced_assignment(size: int, attempts: int) -> list[int]:
    """An assignment whose cofactors have the least possible product and are nearly equal.

    Swapping the primes of A + {i} and A + {j} keeps that product, and changes only the points i and j.
    So one subset-sum problem after another brings each point to the geometric mean.
    """
    random = np.random.default_rng(size)
    subsets = np.arange(2**size)
    members = subsets >> np.arange(size)[:, None] & 1
    log_primes = np.log(first_primes(2**size))

    def attempt() -> NDArray[np.float64]:
        """The logarithm of each subset's prime."""
        logs = np.empty(2**size)
        logs[sorted(random.permutation(subsets).tolist(), key=int.bit_count, reverse=True)] = log_primes
        for i in list(range(size - 1)) * PASSES:
            j = random.integers(i + 1, size)
            with_i = random.permutation(np.flatnonzero(members[i] > members[j]))[:SWAPS_AT_ONCE]
            with_j = with_i ^ (1 << i | 1 << j)
            points = members @ logs
            chosen = _nearest_subset_sum(logs[with_j] - logs[with_i], points.mean() - points[i])
            logs[with_i[chosen]], logs[with_j[chosen]] = logs[with_j[chosen]], logs[with_i[chosen]]
        return logs

    best = min((attempt() for _ in range(attempts)), key=lambda logs: (members @ logs).max())
    return list(np.argsort(best)[:-1].tolist())


def _nearest_subset_sum(terms: NDArray[np.float64], target: float) -> NDArray[np.bool_]:
    """Which terms to add so as to come closest to the target, by meeting in the middle."""

    def sums(part: NDArray[np.float64]) -> NDArray[np.float64]:
        found = np.zeros(1)
        for term in part:
            found = np.concatenate([found, found + term])
        return found

    half = len(terms) // 2
    low, wanted = sums(terms[:half]), target - sums(terms[half:])
    order = np.argsort(low)
    midpoints = (low[order[1:]] + low[order[:-1]]) / 2
    nearest = order[np.searchsorted(midpoints, wanted)]
    high = np.abs(low[nearest] - wanted).argmin()
    return np.asarray((high << half | nearest[high]) >> np.arange(len(terms)) & 1, dtype=bool)
