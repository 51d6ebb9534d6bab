"""The checker's own searches for l points that H'_k shatters. docs/mathematics.md shows them complete.

Each gives the points of an assignment whose cofactors are at most k, or None if there is none.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from vcsearch.model.watch import Watch
from vcsearch.support.errors import LimitError
from vcsearch.support.primes import first_primes

MAX_SIZE = 6
MAX_CANDIDATES = 200_000
ERROR = 1e-11  # far above the rounding error of any sum of logarithms here


def shattered_points(size: int, k: int, watch: Watch) -> list[int] | None:
    subsets = sorted(range(1, 2**size), key=int.bit_count, reverse=True)
    if size <= 4:
        return _by_branching(first_primes(len(subsets))[1:], subsets[1:], [1] * size, k, watch)
    return _by_layers(size, k, watch)


def _by_branching(
    primes: list[int], subsets: list[int], cofactors: list[int], k: int, watch: Watch
) -> list[int] | None:
    """The full set has the prime 2. The next prime goes to each of the subsets that are left, in turn."""
    watch.check()
    least_rest = math.prod(p ** subset.bit_count() for p, subset in zip(primes, subsets, strict=True))
    if max(cofactors) > k or math.prod(cofactors) * least_rest > k ** len(cofactors):
        return None
    # While the points are alike, renumbering them turns any subset into 1, 11, 111, ... in binary.
    for subset in (one for one in subsets if max(cofactors) > 1 or not one & one + 1):
        grown = [c * primes[0] if subset >> i & 1 else c for i, c in enumerate(cofactors)]
        if points := _by_branching(primes[1:], [one for one in subsets if one != subset], grown, k, watch):
            return points
    return None if subsets else [2 * c for c in cofactors]


def _by_layers(size: int, k: int, watch: Watch) -> list[int] | None:
    """So close to the mean, the primes of a *layer* go to the subsets of one size."""
    primes, layers, start = first_primes(2**size - 1)[1:], {}, 0
    for members in range(size - 1, 0, -1):
        layers[members] = range(start, start := start + math.comb(size, members))
    product = math.prod(primes[j] ** members for members, layer in layers.items() for j in layer)
    if any(product * primes[j] <= k**size * primes[j - 1] for j, *_ in list(layers.values())[1:]):
        raise LimitError(f"k is too far above K_{size} for the checker's search")
    # The cofactors multiply to `product`, so their shortfalls from log k add up to the budget.
    budget = size * math.log(k) - math.log(product) + ERROR
    cofactors = _cofactors(primes, layers, k, budget, watch)
    # Each point lacks another prime of the first layer, so point i may lack prime i.
    masks = sorted(cofactors, key=lambda mask: ~mask % 2**size)
    shortfalls = np.array([math.log(k) - math.log(cofactors[mask]) for mask in masks])
    # Column m >= 1 says how many primes of a layer m points share.
    rules = [
        [
            sum(1 << j for j in layer),
            *(math.comb(size - m, s - m) if m <= s else 0 for m in range(1, size + 1)),
        ]
        for s, layer in sorted(layers.items(), key=lambda item: -len(item[1]))
    ]
    lists, chosen = np.zeros((size, len(masks)), np.int32), np.zeros(size, np.int64)
    arrays = np.array(masks, np.uint64), shortfalls, np.array(rules, np.uint64), lists, chosen
    lists[0] = range(len(masks))
    for first in (i for i, mask in enumerate(masks) if not mask & 1):
        watch.check()
        if _compiled()(*arrays, first, budget):
            return [2 * cofactors[masks[i]] for i in chosen]
    return None


def _cofactors(
    primes: list[int], layers: dict[int, range], k: int, budget: float, watch: Watch
) -> dict[int, int]:
    """Every cofactor up to k that is within the budget of it, by the bit mask of its primes."""

    def products(sizes: Sequence[int]) -> tuple[Any, Any]:
        masks, logs = np.zeros(1, np.int64), np.zeros(1)
        for s in sizes:
            picks = np.array(list(combinations(layers[s], math.comb(len(layers), s - 1))))
            masks = np.add.outer(masks, (1 << picks).sum(axis=1)).ravel()
            logs = np.add.outer(logs, np.log(primes)[picks].sum(axis=1)).ravel()
        watch.check()
        return masks[order := np.argsort(logs)], logs[order]

    (masks, logs), (other_masks, other_logs) = products(list(layers)[::2]), products(list(layers)[1::2])
    starts = np.searchsorted(other_logs, math.log(k) - budget - ERROR - logs)
    stops = np.searchsorted(other_logs, math.log(k) + ERROR - logs)
    if (stops - starts).sum() > MAX_CANDIDATES:
        raise LimitError(f"k is too far above K_{len(layers) + 1} for the checker's search")
    found = (masks[i] | other_masks[starts[i] : stops[i]] for i in np.flatnonzero(starts < stops))
    exact = {
        m: math.prod(p for j, p in enumerate(primes) if m >> j & 1) for some in found for m in some.tolist()
    }
    return {mask: cofactor for mask, cofactor in exact.items() if cofactor <= k}


@cache
def _compiled() -> Callable[..., bool]:
    from vcsearch.support.compiling import checked_kernels

    return checked_kernels([_completes], [], _popcount)[0]


def _popcount(word: Any) -> int:
    return int(word).bit_count()


def _completes(
    masks: Any, shortfalls: Any, rules: Any, lists: Any, chosen: Any, first: int, budget: float
) -> bool:
    """Whether the candidate `first` is point 0 of an assignment.

    List i has the candidates that fit the first i points.
    """
    size, one = len(chosen), np.uint64(1)
    places, counts, left = np.full(size, first), np.full(size, len(masks)), np.full(size + 1, budget)
    common = np.full(2**size, ~np.uint64(0))  # the primes that each subset of the chosen points shares
    i = 0
    while i > 0 or places[0] == first:
        if places[i] == counts[i] or masks[lists[i, places[i]]] >> np.uint64(i) & one:
            i -= 1  # the candidates for point i lead the list, and are all tried
            continue
        chosen[i] = lists[i, places[i]]
        places[i] += 1
        if i == size - 1:
            return True
        left[i + 1], count = left[i] - shortfalls[chosen[i]], 0
        for candidate in lists[i, places[i] : counts[i]]:
            lists[i + 1, count] = candidate
            count += (shortfalls[candidate] <= left[i + 1]) & (masks[candidate] >> np.uint64(i) & one == one)
        for subset in range(2**i, 2 ** (i + 1)):
            common[subset] = common[subset - 2**i] & masks[chosen[i]]
            for rule in range(len(rules) if count else 0):
                among, shared = common[subset] & rules[rule, 0], rules[rule, _popcount(np.uint64(subset)) + 1]
                before, count = count, 0
                for n in range(before):
                    lists[i + 1, count] = lists[i + 1, n]
                    count += _popcount(masks[lists[i + 1, n]] & among) == np.int64(shared)
        i += 1
        places[i], counts[i] = 0, count
    return False
