"""What the checks of Section 2 share: bare definitions, families of samples, and the paper's formulas."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

import z3

from vcsearch.learning import Sample
from vcsearch.paper.claims.registry import Depth
from vcsearch.paper.multiples import H
from vcsearch.support.primes import is_prime, primes_up_to

HALF = Fraction(1, 2)

SMALL_VALUES = (2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 25)
SMALL_SAMPLES = "every sample of up to 3 values from 11 small integers, with equal and with unequal weights"
DIVISORS = range(2, 27)  # No later h_d rejects any of SMALL_VALUES, and neither does the last of these.


def is_wrong(d: int, x: int) -> bool:
    """Whether h_d and primality disagree on x."""
    return H().label(d, x) != is_prime(x)


def counted_risk(sample: Sample, d: int) -> Fraction:
    """The weighted risk of h_d, point by point."""
    pairs = zip(sample.values, sample.weights, strict=True)
    return Fraction(sum(weight for x, weight in pairs if is_wrong(d, x)), sample.total)


def small_samples(depth: Depth, weighted: bool = True) -> Iterator[Sample]:
    for size in range(1, depth.pick(3, 5) + 1):
        for values in combinations_with_replacement(SMALL_VALUES, size):
            yield Sample(values)
            if weighted and size > 1:
                yield Sample(values, range(size, 0, -1))


def log_samples(power: int, count: int, depth: Depth) -> Iterator[tuple[int, list[Sample]]]:
    """For rising n, `count` seeded samples of size (ln n)^power."""
    for n in depth.pick((10**5, 10**7, 10**9), (10**5, 10**7, 10**9, 10**12)):
        yield n, [Sample.uniform(n, math.ceil(math.log(n) ** power), seed) for seed in range(count)]


@dataclass(frozen=True)
class Counts:
    """n, the number t of even integers in 2..n, and pi(n): as fractions, or as unknowns for z3."""

    n: Any
    t: Any
    pi: Any

    @classmethod
    def up_to(cls, limit: int) -> Iterator["Counts"]:
        """Counted one by one, for n = 2..limit."""
        primes, t, pi = set(primes_up_to(limit)), 0, 0
        for n in range(2, limit + 1):
            t, pi = t + (n % 2 == 0), pi + (n in primes)
            yield cls(n, Fraction(t), Fraction(pi))

    @classmethod
    def unknown(cls) -> tuple["Counts", Any]:
        """Unknowns, and what holds of them for every n."""
        n, t, pi = z3.Reals("n t pi")
        return cls(n, t, pi), z3.And(n >= 2, z3.Or(2 * t == n, 2 * t == n - 1), pi >= 1)

    @property
    def h2_error(self) -> Any:
        return 1 - self.pi / (self.n - 1) - (self.t - 1) / (self.n - 1)

    @property
    def up(self) -> Any:
        """P(Y = 1)."""
        return (self.t - 1) / (self.n - 1)

    @property
    def down(self) -> Any:
        """P(Y = -1)."""
        return (self.n - self.t - self.pi) / (self.n - 1)

    @property
    def mu(self) -> Any:
        return (2 * (self.t - 1) + self.pi) / (self.n - 1) - 1
