"""Bounds on P(d_S != 2) for m uniform draws from 2..n: the paper's, and ones that are proved.

docs/errata-section-2.md has the proofs.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpz_poly

from vcsearch.learning.population import Population
from vcsearch.support.integers import require_integer
from vcsearch.support.primes import primes_up_to

CUT = Fraction(5, 12)  # between the shares that h_3 and h_2 reject
_SUMMED_PRIMES = 1_000
_SMALLEST = 1e-300  # A bound that underflowed to zero would be false.


@dataclass(frozen=True)
class Walk:
    """A random walk that steps up on `up` of `size` equally likely draws, and down on `down` of them."""

    up: int
    down: int
    size: int

    @property
    def mean(self) -> Fraction:
        return Fraction(self.up - self.down, self.size)

    def below_zero(self, steps: int) -> Fraction:
        """The exact probability that it ends below zero."""
        ways = fmpz_poly([self.down, self.size - self.up - self.down, self.up]).pow_trunc(steps, steps)
        return Fraction(int(ways(1)), self.size**steps)

    def hoeffding(self, steps: int) -> float:
        """Hoeffding's bound on that probability, for a mean of at least zero."""
        return _exp(-steps * self.mean**2 / 2)


def parity_walk(n: int) -> Walk:
    """The paper's walk T: up on an even composite, and down on an odd one."""
    population = Population(n)
    even = population.rejected_by(2)
    return Walk(even, population.composites - even, population.size)


def lead_walk(n: int, p: int) -> Walk:
    """How many more draws h_2 rejects than h_p does, for an odd prime p."""
    population = Population(n)
    both = n // (2 * p)
    return Walk(population.rejected_by(2) - both, population.rejected_by(p) - both, population.size)


def paper_bound(n: int, m: int) -> float:
    """exp(-m mu^2 / 2). It bounds P(T < 0), but not always P(d_S != 2), as the paper takes it to.

    >>> round(paper_bound(100, 100), 4)
    0.0529
    """
    return parity_walk(n).hoeffding(require_integer("m", m, 1))


def repaired_bound(n: int, m: int) -> float:
    """A proved bound on P(d_S != 2): the better of `union_bound` and `cut_bound`.

    >>> round(repaired_bound(10**6, 400), 5)
    0.00616
    """
    m = require_integer("m", m, 1)
    return min(1.0, union_bound(n, m), cut_bound(n, m))


def union_bound(n: int, m: int) -> float:
    """pi(n) exp(-m g^2 / 2), where g is the mean lead of h_2 over its closest rival, h_3."""
    return Population(n).primes * lead_walk(n, 3).hoeffding(m)


def cut_bound(n: int, m: int) -> float:
    """Chernoff's bounds on h_2 rejecting under 5/12 of the sample, or some odd prime over 5/12."""
    population = Population(n)
    even = Fraction(population.rejected_by(2), population.size)
    if even <= CUT or m * CUT <= 1:
        return 1.0
    shares = [even, *(Fraction(1, p) for p in primes_up_to(_SUMMED_PRIMES)[1:])]
    # The term of a larger p is at most (c / p^CUT)^m with c < 2, and an integral bounds their sum.
    tail = _exp(m * math.log(2) + (1 - m * CUT) * math.log(_SUMMED_PRIMES)) / (m * CUT - 1)
    return sum(_exp(-m * _divergence(float(CUT), float(share))) for share in shares) + tail


def _divergence(a: float, b: float) -> float:
    """Kullback and Leibler's, between two coins."""
    return a * math.log(a / b) + (1 - a) * math.log((1 - a) / (1 - b))


def _exp(exponent: float | Fraction) -> float:
    return max(math.exp(exponent), _SMALLEST)
