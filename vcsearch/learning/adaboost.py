"""AdaBoost with the hypotheses h_d, as Thomas (arXiv:2208.06442, Section 2) defines it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Literal

import numpy as np

from vcsearch.learning import minimiser
from vcsearch.learning.cells import PRIMES, Array, Cells
from vcsearch.learning.population import Population
from vcsearch.learning.sample import OnProgress, Sample, as_sample
from vcsearch.learning.weights import ExactWeights, FloatWeights
from vcsearch.paper.multiples import H
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer

BASES = minimiser.BASES | {"with-constant": "H' and the constant"}
MAX_ROUNDS = 1_000_000

Hypothesis = int | Literal["constant"]
Ending = Literal["completed", "stalled", "zero-error", "learned", "limit", "interrupted"]


@dataclass(frozen=True)
class Round:
    """The hypothesis chosen (d for h_d), its weighted error, and its weight W in the vote.

    `vote_error` is the share of the data, by its starting weights, on which the vote so far is wrong or tied.
    """

    hypothesis: Hypothesis
    error: Fraction | float
    weight: float
    vote_error: Fraction

    @property
    def exact(self) -> bool:
        """Whether the round was decided in exact arithmetic, rather than in floats."""
        return isinstance(self.error, Fraction)


@dataclass(frozen=True)
class Run:
    """The rounds of one run, and why there are no more.

    - "completed": all rounds were run.
    - "stalled": an error was 1/2, so the weights stopped changing. That round is repeated to the end.
    - "zero-error": the first hypothesis makes no mistake. Its weight is infinite, and it is the whole vote.
    - "learned": the vote makes no mistake, and `stop_at_zero` was set.
    - "limit": the next round needs too many divisibility patterns.
    - "interrupted": by Ctrl-C.
    """

    base: str
    ending: Ending
    rounds: tuple[Round, ...] = field(repr=False)

    @property
    def exact_rounds(self) -> int:
        """How many rounds, from the first, are exact."""
        return sum(one.exact for one in self.rounds)

    @property
    def first_perfect_round(self) -> int | None:
        """The first round, counting from 1, after which the vote makes no mistake."""
        return next((t for t, one in enumerate(self.rounds, 1) if not one.vote_error), None)

    @property
    def stalled_at(self) -> int | None:
        """The first round with error 1/2."""
        return next((t for t, one in enumerate(self.rounds, 1) if _stalls(one)), None)

    def score(self, x: int) -> float:
        """The sum of W_t h_t(x), with labels +1 and -1. The vote calls x prime if this is positive."""
        x = require_integer("x", x, 2)
        return math.fsum(
            -one.weight if one.hypothesis == "constant" or H().rejects(one.hypothesis, x) else one.weight
            for one in self.rounds
        )


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `boost`. `run` holds the rounds that were done."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run


def boost(
    data: Population | Sample | Iterable[int],
    rounds: int = 10,
    base: str = "primes",
    *,
    stop_at_zero: bool = False,
    progress: OnProgress | None = None,
) -> Run:
    """Boost H' ("primes"), H ("integers"), or H' and the hypothesis "composite" ("with-constant").

    Ties go to the least divisor, and the constant loses them. H and H' give the same run, since a prime
    factor of d rejects all that d rejects.

    >>> [str(one.error) for one in boost(Population(1073), 3).rounds]
    ['357/1072', '1/2', '1/2']
    """
    minimiser.require_base(base, BASES)
    rounds = require_integer("the number of rounds", rounds, 1, MAX_ROUNDS)
    cells = data.cells() if isinstance(data, Population) else as_sample(data).cells(progress)
    done: list[Round] = []
    try:
        for latest in islice(_rounds(cells, base == "with-constant"), rounds):
            done.append(latest)
            if not latest.error and latest.exact:
                return Run(base, "zero-error", tuple(done))
            if stop_at_zero and not latest.vote_error:
                return Run(base, "learned", tuple(done))
            if _stalls(latest):
                return Run(base, "stalled", (*done, *[latest] * (rounds - len(done))))
            if progress:
                progress(len(done) / rounds, "Boosting")
    except LimitError:
        return Run(base, "limit", tuple(done))
    except KeyboardInterrupt:
        raise Interrupted(Run(base, "interrupted", tuple(done))) from None
    return Run(base, "completed", tuple(done))


def _stalls(one: Round) -> bool:
    return 2 * one.error == 1


def mistakes(cells: Cells, hypothesis: Hypothesis) -> Array:
    """For each cell, whether the hypothesis is wrong on it."""
    is_prime = np.arange(len(cells.sizes)) == PRIMES
    if hypothesis == "constant":
        return is_prime
    wrong = ~is_prime
    wrong[cells.rejected_cells(hypothesis)] = False
    return wrong


def _rounds(cells: Cells, with_constant: bool) -> Iterator[Round]:
    weights: ExactWeights | FloatWeights = ExactWeights(cells)
    total = int(cells.sizes.sum())
    while True:
        prime = weights.best_prime()
        weights.inherit(cells.split(prime))
        chosen: Hypothesis = prime
        error, weight = weights.measure(mistakes(cells, prime))
        if with_constant:
            rival_error, rival_weight = weights.measure(mistakes(cells, "constant"))
            if weights.beats(rival_error, error):
                chosen, error, weight = "constant", rival_error, rival_weight
        if weight == math.inf:
            yield Round(chosen, error, weight, Fraction(0))
            return
        weights.update(mistakes(cells, chosen))
        yield Round(chosen, error, weight, Fraction(int(cells.sizes[weights.misjudged()].sum()), total))
        weights = weights.affordable()
