"""The error on all of 2..n of a vote that was learned on a sample."""

import math
from collections import defaultdict
from fractions import Fraction

import numpy as np

from vcsearch.learning.cells import Array, Hypothesis
from vcsearch.learning.population import Population
from vcsearch.learning.weights import DOUBTFUL_MARGIN
from vcsearch.support.errors import LimitError


class Vote:
    """Grows by one voter a round. It counts 2..n by divisibility pattern, so n may be large."""

    def __init__(self, population: Population) -> None:
        self._size = population.size
        self._cells = population.cells()
        self._margins = np.zeros(len(self._cells.sizes))  # positive where the vote is right
        # exp(2W) for the total weight W of each voter. It is a fraction as long as the errors are.
        self._odds: defaultdict[Hypothesis, Fraction] = defaultdict(lambda: Fraction(1))
        self._exact = True
        self._past_limit = False

    def add(self, hypothesis: Hypothesis, error: Fraction | float, weight: float) -> Fraction | None:
        """The share of 2..n on which the vote is now wrong or tied; None once it has too many patterns."""
        if hypothesis != "constant" and not self._past_limit:
            try:
                self._margins = np.append(self._margins, self._margins[self._cells.split(hypothesis)])
            except LimitError:
                self._past_limit = True
        if self._past_limit:
            return None
        self._margins += np.where(self._cells.mistakes(hypothesis), -weight, weight)
        if isinstance(error, Fraction) and error:
            self._odds[hypothesis] *= 1 / error - 1
        else:
            self._exact = False
        return Fraction(int(self._cells.sizes[self._misjudged()].sum()), self._size)

    def _misjudged(self) -> Array:
        misjudged = self._margins <= DOUBTFUL_MARGIN
        if self._exact and len(doubtful := np.flatnonzero(abs(self._margins) <= DOUBTFUL_MARGIN)):
            voters = [(odds, self._cells.mistakes(one)) for one, odds in self._odds.items()]
            for cell in doubtful:
                misjudged[cell] = math.prod(1 / odds if wrong[cell] else odds for odds, wrong in voters) <= 1
        return misjudged
