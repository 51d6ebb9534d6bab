"""The view that AdaBoost takes of its data: groups of points that no hypothesis so far tells apart."""

import math
from abc import ABC, abstractmethod
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Hypothesis = int | Literal["constant"]

PRIMES = 0  # No h_d rejects a prime, so the primes stay together in this cell.

# Floats only draw up a shortlist. This margin is far wider than their rounding errors.
SHORTLIST_MARGIN = 1e-9


class Cells(ABC):
    """A partition of the data. At first there are two cells: the primes, and the composites.

    A boosting round multiplies the weight of all points in a cell by one factor, so a round costs time
    for each cell, not for each point. `sizes` holds each cell's starting weight, as an integer.
    """

    def __init__(self, sizes: Array) -> None:
        self._resize(sizes)

    def _resize(self, sizes: Array) -> None:
        self.sizes = sizes
        self.log_sizes = logarithms(sizes)

    @abstractmethod
    def contenders(self, log_factors: Array, margin: float) -> list[int]:
        """Primes that reject the most weight, to within this relative margin, in rising order."""

    @abstractmethod
    def rejected_weight(self, p: int, factors: Array) -> int:
        """The exact weight that a contender rejects."""

    @abstractmethod
    def split(self, p: int) -> Array:
        """Append cells until the prime p rejects each one wholly or not at all. Returns their parents."""

    @abstractmethod
    def rejected_cells(self, p: int) -> Array:
        """The indices of the cells that h_p rejects, after `split(p)`."""

    def mistakes(self, hypothesis: Hypothesis) -> Array:
        """For each cell, whether the hypothesis is wrong on it."""
        is_prime = np.arange(len(self.sizes)) == PRIMES
        if hypothesis == "constant":
            return is_prime
        wrong = ~is_prime
        wrong[self.rejected_cells(hypothesis)] = False
        return wrong

    def best_primes(self, factors: Array) -> list[int]:
        """The contenders that reject the most weight exactly, in rising order."""
        shortlist = self.contenders(logarithms(factors), SHORTLIST_MARGIN)
        if len(shortlist) == 1:
            return shortlist
        weights = [self.rejected_weight(p, factors) for p in shortlist]
        most = max(weights)
        return [p for p, weight in zip(shortlist, weights, strict=True) if weight == most]


def integer_array(integers: list[int], largest: int) -> Array:
    """Machine integers if every number up to `largest` fits one, and otherwise Python's."""
    return np.array(integers, dtype=np.int64 if largest < 2**63 else object)


def logarithms(integers: Array) -> Array:
    """Natural logarithms of integers of any size, with -inf for 0."""
    if integers.dtype == object:
        return np.array([math.log(value) if value else -math.inf for value in integers])
    with np.errstate(divide="ignore"):
        return np.log(integers)


def near_maximum(values: Array, margin: float) -> Array:
    """The indices of the values within a relative margin of the largest."""
    return np.flatnonzero(values >= values.max() * (1 - margin))
