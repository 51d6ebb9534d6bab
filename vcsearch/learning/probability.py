"""P(d_S != 2): how often ERM on m uniform draws from 2..n picks another hypothesis than h_2."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np

from vcsearch.learning.cells import Array
from vcsearch.learning.population import Population, generalisation_error
from vcsearch.learning.sample import MAX_M, OnProgress, draw, generator
from vcsearch.paper.multiples import HPrime
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer

CONFIDENCE = 0.95
MAX_TRIALS = 10**7
MAX_DRAWS = 10**10

_MAX_LISTED_N = 5_000
_MAX_EXACT_STEPS = 500_000
_BATCH_DRAWS = 100_000


@dataclass(frozen=True)
class Probability:
    """An exact fraction, or an estimate from `trials` simulated samples with its 95% confidence interval."""

    value: Fraction | float
    interval: tuple[float, float] | None = None
    trials: int | None = None

    @property
    def exact(self) -> bool:
        return self.trials is None


def p_not_two(
    n: int, m: int, *, trials: int | None = None, seed: int = 0, progress: OnProgress | None = None
) -> Probability:
    """Exact where that is cheap, and otherwise simulated. Giving `trials` asks for a simulation.

    >>> p_not_two(9, 2).value
    Fraction(11, 64)
    """
    population, m, source = Population(n), require_integer("m", m, 1, MAX_M), generator(seed)
    if trials is None:
        if (exact := _exactly(population, m)) is not None:
            return Probability(exact)
        trials = min(max(10**7 // m, 10), 10_000)
    trials = require_integer("trials", trials, 1, MAX_TRIALS)
    if trials * m > MAX_DRAWS:
        raise LimitError(f"{trials:,} trials of {m:,} draws are past the limit of {MAX_DRAWS:,} draws in all")
    batch, hits = max(_BATCH_DRAWS // m, 1), 0
    for done in range(0, trials, batch):
        if progress:
            progress(done / trials, "Simulating")
        hits += int(two_is_beaten(draw(population, (min(batch, trials - done), m), source)).sum())
    return Probability(hits / trials, _clopper_pearson(hits, trials), trials)


def _exactly(population: Population, m: int) -> Fraction | None:
    """Counts samples by how often each kind of point occurs; None if that takes too many steps.

    A kind is a set of rejecting primes. The kinds come by falling largest prime, so that an odd prime can be
    forgotten, but for the record that it may have set, once its own kinds are done.
    """
    if m == 1 or population.n < 9:
        # One draw beats 2 just when it is an odd composite, and below 9 there is none.
        return generalisation_error(2, population.n)
    if population.n > _MAX_LISTED_N or m**2 > _MAX_EXACT_STEPS:
        return None
    kinds = Counter(tuple(HPrime().rejecters(x)) for x in range(2, population.n + 1))
    primes = kinds.pop((), 0)
    # (draws so far, most rejections by a forgotten prime, rejections by each other prime) -> samples
    states: Counter[tuple[int, int, tuple[tuple[int, int], ...]]] = Counter({(0, 0, ()): 1})
    steps = 0
    for kind in sorted(kinds, key=lambda kind: kind[::-1], reverse=True):
        if (steps := steps + sum(m - drawn + 1 for drawn, _, _ in states)) > _MAX_EXACT_STEPS:
            return None
        before, states = states, Counter()
        for (drawn, record, tally), ways in before.items():
            record = max([record, *(count for p, count in tally if p > kind[-1])])
            counts = {p: count for p, count in tally if p <= kind[-1]}
            for more in range(m - drawn + 1):
                orders = math.comb(drawn + more, more) * kinds[kind] ** more
                states[drawn + more, record, tuple(sorted(counts.items()))] += ways * orders
                for p in kind:
                    counts[p] = counts.get(p, 0) + 1
    beaten = sum(
        ways * math.comb(m, drawn) * primes ** (m - drawn)
        for (drawn, record, tally), ways in states.items()
        if record > dict(tally).get(2, 0)
    )
    return Fraction(beaten, population.size**m)


def two_is_beaten(samples: Array) -> Array:
    """For each row, whether an odd prime rejects more of it than 2 does. Most rows need no factoring."""
    twos, *rivals = (((samples % p == 0) & (samples > p)).sum(axis=1) for p in (2, 3, 5, 7))
    beaten = np.max(rivals, axis=0) > twos
    # Cut a row into blocks of four. A prime from 11 divides at most one point a block, and one more for
    # each pair in the block that has it as a common factor.
    blocks, left_over = divmod(samples.shape[1], 4)
    places = [samples[:, i : 4 * blocks : 4] for i in range(4)]
    ceiling = blocks + left_over + sum((np.gcd(a, b) >= 11).sum(axis=1) for a, b in combinations(places, 2))
    rejecters = cache(HPrime().rejecters)
    for row in np.flatnonzero(~beaten & (ceiling > twos)):
        counts = Counter(p for x in samples[row].tolist() for p in rejecters(x))
        beaten[row] = max(counts.values(), default=0) > twos[row]
    return np.asarray(beaten)


def _clopper_pearson(hits: int, trials: int) -> tuple[float, float]:
    from scipy.special import betaincinv

    tail = (1 - CONFIDENCE) / 2
    low = betaincinv(hits, trials - hits + 1, tail) if hits else 0
    high = betaincinv(hits + 1, trials - hits, 1 - tail) if hits < trials else 1
    return float(low), float(high)
