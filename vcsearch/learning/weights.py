"""AdaBoost's distribution on the cells, in exact arithmetic and in floats.

Both forms hold one factor for each cell. A cell's weight is its size times its factor, up to a common scale.
"""

import math
from fractions import Fraction

import numpy as np

from vcsearch.learning.cells import Array, Cells, logarithms

# Python reads and prints integers of up to 4,300 digits, so every exact error can be passed to `Fraction`.
EXACT_DIGITS = 4_000
_EXACT_BITS = int(EXACT_DIGITS * math.log2(10))
_EXACT_BITS_IN_ALL = 50_000_000

# In floats, two errors this close are a tie, and an error this close to 1/2 is a stall.
TOLERANCE = 1e-12
# A vote's margin this near 0 could have come from rounding.
DOUBTFUL_MARGIN = 1e-9


def vote_weight(error: Fraction) -> float:
    """W = ln(1/error - 1) / 2, accurate also for errors very near 0 or 1/2.

    >>> round(vote_weight(Fraction(25, 99)), 4), vote_weight(Fraction(0))
    (0.5426, inf)
    """
    if error > Fraction(1, 2):
        return -vote_weight(1 - error)
    if error < 1e-300:
        return (math.log(error.denominator) - math.log(error.numerator)) / 2 if error else math.inf
    return math.log1p(1 / error - 2) / 2


class ExactWeights:
    """Integer factors. The update divides by the error or by its complement, so it needs no exponential."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.factors = np.ones(len(cells.sizes), dtype=object)
        # The square of the factor that a cell would have if the votes on it summed to zero.
        self._undecided = Fraction(1)

    def best_prime(self) -> int:
        return self.cells.best_primes(self.factors)[0]

    def inherit(self, parents: Array) -> None:
        self.factors = np.append(self.factors, self.factors[parents])

    def measure(self, wrong: Array) -> tuple[Fraction, float]:
        """The error and the vote weight of a hypothesis that is wrong on these cells."""
        weights = self.factors * self.cells.sizes.astype(object)
        error = Fraction(weights[wrong].sum(), weights.sum())
        return error, vote_weight(error)

    @staticmethod
    def beats(error: Fraction | float, other: Fraction | float) -> bool:
        return error < other

    def update(self, wrong: Array) -> None:
        error, _ = self.measure(wrong)
        up, down = error.denominator - error.numerator, error.numerator
        self.factors[wrong] *= up
        self.factors[~wrong] *= down
        self.factors[self.cells.sizes == 0] = 0
        common = math.gcd(*self.factors)
        self.factors //= common
        self._undecided *= Fraction(up * down, common**2)

    def misjudged(self) -> Array:
        """The cells on which the vote is wrong or undecided."""
        return np.array([factor**2 >= self._undecided for factor in self.factors])

    def affordable(self) -> "ExactWeights | FloatWeights":
        """These weights, in floats once the fractions have grown too long."""
        bits = int(self.factors @ self.cells.sizes.astype(object)).bit_length()
        top, bottom = self._undecided.as_integer_ratio()
        if max(bits, top.bit_length() // 8) <= min(_EXACT_BITS, _EXACT_BITS_IN_ALL // len(self.factors)):
            return self
        return FloatWeights(self.cells, logarithms(self.factors) - (math.log(top) - math.log(bottom)) / 2)


class FloatWeights:
    """Logarithms of the factors, which neither overflow nor vanish. Each is minus the vote's margin."""

    def __init__(self, cells: Cells, log_factors: Array) -> None:
        self.cells = cells
        self.log_factors = log_factors

    def best_prime(self) -> int:
        return self.cells.contenders(self.log_factors, TOLERANCE)[0]

    def inherit(self, parents: Array) -> None:
        self.log_factors = np.append(self.log_factors, self.log_factors[parents])

    def measure(self, wrong: Array) -> tuple[float, float]:
        log_weights = self.cells.log_sizes + self.log_factors
        weight = (_log_sum(log_weights[~wrong]) - _log_sum(log_weights[wrong])) / 2
        if abs(weight) <= 2 * TOLERANCE:
            return 0.5, 0.0
        return math.exp(-np.logaddexp(0, 2 * weight)), weight

    @staticmethod
    def beats(error: Fraction | float, other: Fraction | float) -> bool:
        return error < other * (1 - TOLERANCE)

    def update(self, wrong: Array) -> None:
        _, weight = self.measure(wrong)
        self.log_factors += np.where(wrong, weight, -weight)

    def misjudged(self) -> Array:
        return self.log_factors >= -DOUBTFUL_MARGIN

    def affordable(self) -> "FloatWeights":
        return self


def _log_sum(logs: Array) -> float:
    largest = logs.max(initial=-np.inf)
    return float(largest + np.log(np.exp(logs - largest).sum())) if largest > -np.inf else -math.inf
