"""Empirical risk minimisation over H and H'."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from vcsearch.learning.sample import Factored, OnProgress, Sample, as_sample
from vcsearch.paper.multiples import H
from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer
from vcsearch.support.primes import divisors

BASES = {"primes": "H'", "integers": "H"}


@dataclass(frozen=True)
class Choice:
    """The least minimiser d_S, its risk and D(S, d_S), and every minimiser in the class.

    `minimisers` is None if all hypotheses tie, which they do when only primes have weight.
    """

    divisor: int
    risk: Fraction
    coverage: Fraction
    minimisers: tuple[int, ...] | None


def require_base(base: str, bases: dict[str, str]) -> None:
    if base not in bases:
        raise InputError(f"the base must be one of {', '.join(bases)}, not {base!r}")


def coverage(sample: Sample | Iterable[int], d: int) -> Fraction:
    """D(S, d): the share of the weight that lies on proper multiples of d.

    >>> coverage([2, 4, 9], 2)
    Fraction(1, 3)
    """
    data, d, rejects = as_sample(sample), require_integer("d", d, 2), H().rejects
    rejected = (weight for x, weight in zip(data.values, data.weights, strict=True) if rejects(d, x))
    return Fraction(sum(rejected), data.total)


def risk(sample: Sample | Iterable[int], d: int) -> Fraction:
    """The share of the weight on which h_d and primality disagree.

    >>> risk([2, 4, 9], 2)
    Fraction(1, 3)
    """
    data = as_sample(sample)
    return _composite_share(data) - coverage(data, d)


def _composite_share(sample: Sample) -> Fraction:
    factored = sample.factored()
    return Fraction(int(factored.weights[factored.composite].sum()), sample.total)


def erm(
    sample: Sample | Iterable[int], base: str = "primes", *, progress: OnProgress | None = None
) -> Choice:
    """The hypothesis of least risk in H' ("primes") or H ("integers"); ties go to the least divisor.

    A prime factor of d rejects all that d rejects, so the two classes differ only in their `minimisers`.

    >>> erm([8, 16, 9], "integers").minimisers
    (2, 4)
    """
    require_base(base, BASES)
    data = as_sample(sample)
    best = data.cells(progress).best_primes(np.ones(2, dtype=object))
    if base == "integers":
        best = sorted({d for p in best for d in _equivalents(data.factored(), p)}) or best
    covered = coverage(data, best[0])
    return Choice(best[0], _composite_share(data) - covered, covered, tuple(best) if covered else None)


def _equivalents(factored: Factored, p: int) -> list[int]:
    """The d that reject all that the prime p rejects."""
    points = [factored.values[i] for i in factored.rejected_by(p)]
    least = min(points, default=1)
    return [d for d in divisors(math.gcd(least, *points)) if d >= 2 and H().rejects(d, least)]
