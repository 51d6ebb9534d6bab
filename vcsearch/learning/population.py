"""The uniform distribution on 2..n, counted rather than listed."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np

from vcsearch.learning.cells import Array, Cells, logarithms, near_maximum
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer
from vcsearch.support.primes import MAX_COUNTED, is_prime, prime_count

MAX_N = MAX_COUNTED
MAX_PATTERNS = 2_000_000


@dataclass(frozen=True)
class Population:
    """Every integer from 2 to n, with equal weights.

    >>> Population(100).primes, Population(100).composites, Population(100).rejected_by(7)
    (25, 74, 13)
    """

    n: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", require_integer("n", self.n, 2, MAX_N))

    @property
    def size(self) -> int:
        return self.n - 1

    @property
    def primes(self) -> int:
        return prime_count(self.n)

    @property
    def composites(self) -> int:
        return self.size - self.primes

    def rejected_by(self, d: int) -> int:
        """How many of the integers h_d labels 0."""
        return max(self.n // require_integer("d", d, 2) - 1, 0)

    def cells(self) -> Cells:
        return _PatternCells(self)


def generalisation_error(d: int, n: int) -> Fraction:
    """The share of 2..n on which h_d and primality disagree.

    >>> generalisation_error(2, 100)
    Fraction(25, 99)
    """
    population = Population(n)
    rejected = population.rejected_by(d)
    return Fraction(population.composites - rejected, population.size)


class _PatternCells(Cells):
    """One cell of composites for each product a <= n of primes in use: those that just these primes divide.

    An unused prime q rejects the points kq with 2 <= k <= n/q, and the cell of kq depends on k alone. So the
    least unused prime rejects at least as much of every cell as any later one, and only it can be chosen.
    """

    def __init__(self, population: Population) -> None:
        super().__init__(np.array([population.primes, population.composites]))
        self._n = population.n
        # The cell of the primes has no product. One past n keeps it out of every count.
        self._products = np.array([self._n + 1, 1])
        # For each prime p in use: the cells whose product p divides, and the cells of these products over p.
        self._with: dict[int, Array] = {}
        self._without: dict[int, Array] = {}
        self._prepare(2)

    def _prepare(self, q: int) -> None:
        """Make q, the least unused prime, the next contender."""
        counts = self._rejected_counts(q)
        self._next, self._next_counts, self._next_log_counts = q, counts, logarithms(counts)

    def _rejected_counts(self, q: int) -> Array:
        """Count, by inclusion and exclusion, the points of each cell that an unused prime rejects."""
        counts = self._n // q // self._products
        for p, cells in self._with.items():
            counts[self._without[p]] -= counts[cells]
        counts[1] = max(counts[1] - 1, 0)  # q itself is not rejected
        return counts

    def contenders(self, log_factors: Array, margin: float) -> list[int]:
        log_weights = self.log_sizes + log_factors
        if (scale := log_weights[1:].max()) == -np.inf:
            return [2]
        log_weights[0] = -np.inf
        weights = np.exp(log_weights - scale)
        rejected = [weights[cells].sum() for cells in self._with.values()]
        rejected.append(np.exp(self._next_log_counts + log_factors - scale).sum())
        primes = [*self._with, self._next]
        return [primes[i] for i in near_maximum(np.array(rejected), margin)]

    def rejected_weight(self, p: int, factors: Array) -> int:
        if p == self._next:
            return int(factors @ self._next_counts.astype(object))
        return int(factors[self._with[p]] @ self.sizes[self._with[p]].astype(object))

    def split(self, p: int) -> Array:
        if p in self._with:
            return np.array([], dtype=int)
        parents = np.flatnonzero(self._products <= self._n // p)
        known = len(self.sizes)
        if known + len(parents) > MAX_PATTERNS:
            raise LimitError(f"h_{p} would pass the limit of {MAX_PATTERNS:,} divisibility patterns")
        counts = self._next_counts if p == self._next else self._rejected_counts(p)
        child = np.full(known, -1)
        child[parents] = known + np.arange(len(parents))
        for used, cells in self._with.items():
            fits = child[cells] >= 0
            self._with[used] = np.append(cells, child[cells[fits]])
            self._without[used] = np.append(self._without[used], child[self._without[used][fits]])
        self._with[p], self._without[p] = child[parents], parents
        self._products = np.append(self._products, self._products[parents] * p)
        self._resize(np.append(self.sizes - counts, counts[parents]))
        self._prepare(next(q for q in count(self._next) if q not in self._with and is_prime(q)))
        return parents

    def rejected_cells(self, p: int) -> Array:
        return self._with[p]
