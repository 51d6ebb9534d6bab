"""Bounds on P(d_S != 2) for m uniform draws from 2..n: the paper's, and ones that are proved.

docs/errata-section-2.md has the proofs. The arithmetic is in intervals, so rounding decides nothing.
"""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpz_poly

from vcsearch.learning.population import Population
from vcsearch.support.integers import require_integer
from vcsearch.support.primes import primes_up_to

CUT = Fraction(5, 12)  # between the shares that h_3 and h_2 reject
_SUMMED_PRIMES = 1_000
_MAX_EXACT_STEPS = 1_000
_SMALLEST = 1e-300  # A bound that underflowed to zero would be false.


def ball(number: Fraction) -> arb:
    """An interval around the number. A comparison of two is true only if it is certain."""
    return arb(number.numerator) / number.denominator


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

    def hoeffding(self, steps: int) -> arb:
        """Hoeffding's bound on that probability, for a mean of at least zero."""
        return ball(-steps * self.mean**2 / 2).exp()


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
    """exp(-m mu^2 / 2). It bounds P(T < 0), and for large n also P(d_S != 2), as the paper says.

    >>> round(paper_bound(100, 100), 4)
    0.0529
    """
    return _rounded_up(parity_walk(n).hoeffding(require_integer("m", m, 1)))


def paper_bound_holds(n: int, m: int, exact: Fraction | None = None) -> bool | None:
    """Whether P(d_S != 2) is at most the paper's bound at this n and m; None if nothing here proves either.

    `exact` is that probability, if it is known.

    >>> paper_bound_holds(10**6, 2637), paper_bound_holds(9, 249), paper_bound_holds(10**6, 10)
    (True, False, None)
    """
    m = require_integer("m", m, 1)
    claimed = parity_walk(n).hoeffding(m)
    above = [union_bound(n, m), cut_bound(n, m)] if exact is None else [ball(exact)]
    if any(bound <= claimed for bound in above):
        return True
    if exact is None and m > _MAX_EXACT_STEPS:
        return None
    below = lead_walk(n, 3).below_zero(m) if exact is None else exact
    return False if ball(below) > claimed else None


def repaired_bound(n: int, m: int) -> float:
    """A proved bound on P(d_S != 2): the better of `union_bound` and `cut_bound`.

    >>> round(repaired_bound(10**6, 400), 5)
    0.00616
    """
    m = require_integer("m", m, 1)
    return min(1.0, _rounded_up(union_bound(n, m)), _rounded_up(cut_bound(n, m)))


def union_bound(n: int, m: int) -> arb:
    """pi(n) exp(-m g^2 / 2), where g is the mean lead of h_2 over its closest rival, h_3."""
    return Population(n).primes * lead_walk(n, 3).hoeffding(m)


def cut_bound(n: int, m: int) -> arb:
    """Chernoff's bounds on h_2 rejecting under 5/12 of the sample, or some odd prime over 5/12."""
    population = Population(n)
    even = Fraction(population.rejected_by(2), population.size)
    if even <= CUT or m * CUT <= 1:
        return arb(1)
    shares = [even, *(Fraction(1, p) for p in primes_up_to(_SUMMED_PRIMES)[1:])]
    return sum(((-m * _divergence(CUT, share)).exp() for share in shares), _tail(m))


def _tail(m: int) -> arb:
    """The terms of the primes that are not summed. Each is at most (2 / p^CUT)^m; this is their integral."""
    return arb(2) ** m * arb(_SUMMED_PRIMES) ** ball(1 - m * CUT) / ball(m * CUT - 1)


def _divergence(a: Fraction, b: Fraction) -> arb:
    """Kullback and Leibler's, between two coins."""
    return ball(a) * ball(a / b).log() + ball(1 - a) * ball((1 - a) / (1 - b)).log()


def _rounded_up(bound: arb) -> float:
    return max(float(bound.upper()), _SMALLEST)
