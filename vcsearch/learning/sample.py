"""A weighted sample of integers, labelled by primality."""

import math
import numbers
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice

import numpy as np
from flint import fmpz

from vcsearch.learning.cells import PRIMES, Array, Cells, integer_array, logarithms, near_maximum
from vcsearch.learning.population import Population
from vcsearch.paper.multiples import HPrime
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.primes import factorise

MAX_M = 5_000_000
MAX_WEIGHT_DIGITS = 1_000

# Is told the share of the work that is done, and what the work is.
OnProgress = Callable[[float, str], object]

_WEIGHT = re.compile(r"[+-]?(\d+/\d*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)", re.ASCII)


def to_weight(weight: object) -> Fraction:
    """A weight as an exact fraction. A float counts as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(weight, numbers.Rational) and not isinstance(weight, bool):
        exact = Fraction(int(weight.numerator), int(weight.denominator))
    elif isinstance(weight, str | numbers.Real | Decimal) and _WEIGHT.fullmatch(text := str(weight).strip()):
        if len(text) > MAX_WEIGHT_DIGITS:
            raise LimitError(f"the weight {abridge(text)} is past the limit of {MAX_WEIGHT_DIGITS:,} digits")
        exact = Fraction(text)
    else:
        raise InputError(f"{abridge(repr(weight))} is not a weight; write it like 2, 0.25 or 1/4")
    if exact < 0:
        raise InputError(f"a weight must not be negative, but one is {abridge(weight)}")
    return exact


def _listed(name: str, items: Iterable[object]) -> list[object]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list of numbers, not {abridge(repr(items))}")
    listed = list(islice(items, MAX_M + 1))
    if len(listed) > MAX_M:
        raise LimitError(f"the sample is past the limit of {MAX_M:,} values")
    return listed


def _whole_weights(weights: list[object]) -> list[int]:
    """Integers in the same proportions."""
    exact = [to_weight(weight) for weight in weights]
    too_long = LimitError(f"over one denominator, the weights pass the limit of {MAX_WEIGHT_DIGITS:,} digits")
    limit, common = 10**MAX_WEIGHT_DIGITS, 1
    for denominator in {weight.denominator for weight in exact}:
        if (common := math.lcm(common, denominator)) >= limit:
            raise too_long
    whole = [weight.numerator * (common // weight.denominator) for weight in exact]
    if max(whole) >= limit:
        raise too_long
    if not any(whole):
        raise InputError("the weights are all zero; at least one must be positive")
    return whole


@dataclass(frozen=True)
class Factored:
    """The distinct values of positive weight, and which of them each prime rejects."""

    values: list[int]
    weights: Array
    composite: Array
    primes: list[int]
    # primes[i] rejects the values with the indices members[starts[i] : starts[i + 1]].
    members: Array
    starts: Array

    def rejected_by(self, p: int) -> Array:
        """The indices of the values that the prime p rejects."""
        i = bisect_left(self.primes, p)
        found = self.primes[i : i + 1] == [p]
        return self.members[self.starts[i] : self.starts[i + found]]


class Sample:
    """Integers from 2, repeats allowed. The weights are equal unless given, and only their ratios matter.

    `weights` holds them as integers, and `total` is their sum.

    >>> Sample([4, 9, 25], weights=["1/2", 0.25, 0.25]).weights
    (2, 1, 1)
    """

    def __init__(self, values: Iterable[int], weights: Iterable[object] | None = None) -> None:
        self.values = tuple(
            x if type(x) is int and x >= 2 else require_integer("a sample value", x, 2)
            for x in _listed("the sample", values)
        )
        if not self.values:
            raise InputError("the sample is empty")
        given = None if weights is None else _listed("the weights", weights)
        if given is not None and len(given) != len(self):
            raise InputError(f"each value needs one weight, but there are {len(given):,} for {len(self):,}")
        self.weights = (1,) * len(self) if given is None else tuple(_whole_weights(given))
        self.total = sum(self.weights)
        self._factored: Factored | None = None

    @classmethod
    def uniform(cls, n: int, m: int, seed: int = 0) -> "Sample":
        """m independent uniform draws from 2..n."""
        return cls(draw(Population(n), require_integer("m", m, 1, MAX_M), generator(seed)).tolist())

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Sample of {len(self):,} values up to {abridge(max(self.values))}>"

    def require_within(self, population: Population) -> None:
        if (largest := max(self.values)) > population.n:
            raise InputError(f"the sample value {abridge(largest)} is larger than n = {population.n}")

    def factored(self, progress: OnProgress | None = None) -> Factored:
        """Factors the values, on the first call only."""
        if self._factored is None:
            self._factored = _factor(self, progress)
        return self._factored

    def cells(self, progress: OnProgress | None = None) -> Cells:
        return _ListedCells(self.factored(progress))


def as_sample(sample: Sample | Iterable[int]) -> Sample:
    return sample if isinstance(sample, Sample) else Sample(sample)


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(require_integer("seed", seed, 0))


def draw(population: Population, shape: int | tuple[int, int], source: np.random.Generator) -> Array:
    """Independent uniform draws."""
    return source.integers(2, population.n, size=shape, endpoint=True)


def _factor(sample: Sample, progress: OnProgress | None) -> Factored:
    merged: dict[int, int] = {}
    for x, weight in zip(sample.values, sample.weights, strict=True):
        if weight:
            merged[x] = merged.get(x, 0) + weight
    rejects = HPrime().rejects
    rejecters: list[int] = []
    counts, composite = [], []
    for i, x in enumerate(merged):
        if progress and (i % 4096 == 0 or x > 2**64):
            progress(i / len(merged), "Factoring")
        # For machine integers, the care that `factorise` takes costs more than the factoring.
        factors = factorise(x) if x > 2**64 else [int(p) for p, _ in fmpz(x).factor()]
        found = [p for p in factors if rejects(p, x)]
        rejecters += found
        counts.append(len(found))
        composite.append(x not in factors)
    flat = integer_array(rejecters, max(merged))
    order = np.argsort(flat, kind="stable")
    primes, starts = np.unique(flat[order], return_index=True)
    return Factored(
        values=list(merged),
        weights=integer_array(list(merged.values()), sample.total),
        composite=np.array(composite),
        primes=primes.tolist(),
        members=np.repeat(np.arange(len(merged)), counts)[order],
        starts=np.append(starts, len(flat)),
    )


class _ListedCells(Cells):
    """Cells that know their points."""

    def __init__(self, factored: Factored) -> None:
        self._factored = factored
        self._cell_of = factored.composite.astype(np.intp)
        self._log_weights = np.where(factored.composite, logarithms(factored.weights), -np.inf)
        self._used: set[int] = set()
        super().__init__(self._weigh(2))

    def _weigh(self, cells: int) -> Array:
        sizes = np.zeros(cells, dtype=self._factored.weights.dtype)
        np.add.at(sizes, self._cell_of, self._factored.weights)
        return sizes

    def contenders(self, log_factors: Array, margin: float) -> list[int]:
        data = self._factored
        if not self.sizes[PRIMES + 1 :].any():
            return [2]
        log_weights = log_factors.take(self._cell_of)
        log_weights += self._log_weights
        log_weights -= log_weights.max()
        weights = np.exp(log_weights, out=log_weights)
        rejected = np.add.reduceat(weights.take(data.members), data.starts[:-1])
        return [data.primes[i] for i in near_maximum(rejected, margin)]

    def rejected_weight(self, p: int, factors: Array) -> int:
        points = self._factored.rejected_by(p)
        return int(factors[self._cell_of[points]] @ self._factored.weights[points].astype(object))

    def split(self, p: int) -> Array:
        if p in self._used:
            return np.array([], dtype=int)
        self._used.add(p)
        points = self._factored.rejected_by(p)
        known, cells = len(self.sizes), self._cell_of[points]
        inside = np.bincount(cells, minlength=known)
        parents = np.flatnonzero((inside > 0) & (inside < np.bincount(self._cell_of, minlength=known)))
        moved = np.arange(known)
        moved[parents] = known + np.arange(len(parents))
        self._cell_of[points] = moved[cells]
        self._resize(self._weigh(known + len(parents)))
        return parents

    def rejected_cells(self, p: int) -> Array:
        return np.flatnonzero(np.bincount(self._cell_of[self._factored.rejected_by(p)]))
