"""A complete search for K_l, for l up to 6. docs/mathematics.md proves that it misses nothing.

A *candidate* is a possible point, as a mask in which bit j stands for the j-th odd prime. Logarithms are
integers, each within 1 of the true value times SCALE. They only rule out what misses by more than SLACK.
"""

import math
from decimal import Context, Decimal
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

import numpy as np

from vcsearch.paper.laws.assignments import least_product, root_bound
from vcsearch.support.compiling import inlined, kernel
from vcsearch.support.machine import Words, popcount, row
from vcsearch.support.primes import first_primes

SCALE = 2**50
SLACK = 1000  # no sum has this many logarithms
LEADS_PER_CALL = 50  # Ctrl-C is noticed between calls


class _Block(NamedTuple):
    """Primes that go to the subsets of some sizes, in some order. m points share `shared[m]` of them."""

    positions: range
    shared: list[int]


def optimal_assignment(size: int) -> list[int]:
    """An assignment that attains K_size.

    >>> optimal_assignment(2)
    [3, 1, 2]
    """
    if size == 1:
        return [1]
    bound = root_bound(size)
    margin = bound // 10**10 + 1
    while not (points := _best_under(size, bound + margin)):
        margin *= 2
    odd = [sum((mask >> j & 1) << i for i, mask in enumerate(points)) for j in range(2**size - 2)]
    return [2**size - 1, *odd]


def _log(number: int) -> int:
    context = Context(prec=40)
    return round(context.multiply(Decimal(number).ln(context), SCALE))


def _best_under(size: int, ceiling: int) -> list[int]:
    """The points whose largest cofactor is least, if that is at most the ceiling."""
    primes, product = first_primes(2**size - 1)[1:], least_product(size)
    blocks = _blocks(size, primes, ceiling)
    near = _within(blocks, primes, _log(product) - (size - 1) * _log(ceiling), _log(ceiling))
    exact = sorted(
        (math.prod(p for j, p in enumerate(primes) if mask >> j & 1), mask, log) for mask, log in near
    )
    # Row 0 has the candidates by rising cofactor, and each later row those that fit the chosen points.
    masks, logs = np.zeros((2, size, sum(one[0] <= ceiling for one in exact)), np.int64)
    for i, (_, mask, log) in enumerate(exact[: masks.shape[1]]):
        masks[0, i], logs[0, i] = mask, log
    # Large blocks rule out the most, so they come first.
    blocks.sort(key=lambda block: -len(block.positions))
    rules = np.array(
        [[sum(1 << j for j in block.positions), *block.shared[1:]] for block in blocks], np.int64
    )
    chosen = np.zeros(size, np.int64)
    for lead in range(0, masks.shape[1], LEADS_PER_CALL):
        stop = min(lead + LEADS_PER_CALL, masks.shape[1])
        if _choose(masks, logs, rules, _log(product) - SLACK, lead, stop, chosen):
            return chosen[::-1].tolist()
    return []


def _blocks(size: int, primes: list[int], ceiling: int) -> list[_Block]:
    """Two sizes of subset are apart if a prime that crosses between them would cost too much."""
    sizes = range(size - 1, 0, -1)
    starts = [0, *accumulate(math.comb(size, one) for one in sizes)]
    product, power = least_product(size), ceiling**size
    cuts = [i for i in range(1, size - 1) if product * primes[starts[i]] > power * primes[starts[i] - 1]]
    return [
        _Block(
            range(starts[a], starts[b]),
            [sum(math.comb(size - m, one - m) for one in sizes[a:b] if one >= m) for m in range(size + 1)],
        )
        for a, b in pairwise([0, *cuts, size - 1])
    ]


def _within(blocks: list[_Block], primes: list[int], low: int, high: int) -> list[tuple[int, int]]:
    """The mask and logarithm of every candidate between these logarithms, by meeting in the middle."""
    own = np.array([[1 << j, _log(p)] for j, p in enumerate(primes)], np.int64)
    choices = [own[list(combinations(block.positions, block.shared[1]))].sum(axis=1) for block in blocks]
    halves = [np.zeros((1, 2), np.int64)] * 2
    for more in sorted(choices, key=len, reverse=True):
        smaller, larger = sorted(halves, key=len)
        halves = [(smaller[:, None] + more).reshape(-1, 2), larger]
    left, right = (half[np.argsort(half[:, 1])] for half in halves)
    starts, stops = (
        np.searchsorted(right[:, 1].copy(), end - left[:, 1]) for end in (low - SLACK, high + SLACK)
    )
    pairs = ((i, j) for i in np.flatnonzero(starts < stops) for j in range(starts[i], stops[i]))
    return [tuple((left[i] + right[j]).tolist()) for i, j in pairs]


@kernel
def _choose(masks: Words, logs: Words, rules: Words, least: int, lead: int, stop: int, chosen: Words) -> bool:
    """Choose points from the largest down, with the first among lead..stop - 1, rising."""
    size = len(chosen)
    places, counts, owed = np.full(size, lead), np.full(size, stop), np.full(size, least)
    common = np.full(1 << size, -1)  # for each subset of the chosen points, the primes that they share
    k = 0
    while k >= 0:
        place, wanted = places[k], size - k - 1
        places[k] += 1
        if place >= counts[k]:
            k -= 1
        elif (wanted + 1) * logs[k, place] >= owed[k]:
            chosen[k], log = masks[k, place], logs[k, place]
            if not wanted:
                return True
            first = np.searchsorted(logs[k, :place], owed[k] - wanted * log - SLACK)
            count, source = place - first, k
            for subset in range(1 << k, 2 << k):
                common[subset] = common[subset ^ 1 << k] & chosen[k]
                for rule in range(len(rules)):
                    among, shared = common[subset] & rules[rule, 0], rules[rule, popcount(subset) + 1]
                    count = _keep(masks, logs, source, first, count, k + 1, among, shared)
                    source, first = k + 1, 0
                if count < wanted:
                    break
            if count >= wanted:
                k += 1
                places[k], counts[k], owed[k] = wanted - 1, count, owed[k - 1] - log
    return False


@inlined
def _keep(
    masks: Words, logs: Words, source: int, first: int, count: int, target: int, among: int, shared: int
) -> int:
    """Copy the candidates that have `shared` of the primes `among`, with no branch."""
    old_masks, old_logs, new_masks, new_logs = (
        row(masks, source),
        row(logs, source),
        row(masks, target),
        row(logs, target),
    )
    kept = 0
    for i in range(first, first + count):
        mask = old_masks[i]
        new_masks[kept], new_logs[kept] = mask, old_logs[i]
        kept += popcount(mask & among) == shared
    return kept
