"""AdaBoost with the hypotheses h_d, as Thomas (arXiv:2208.06442, Section 2) defines it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Literal

from vcsearch.learning import minimiser
from vcsearch.learning.cells import Cells, Hypothesis
from vcsearch.learning.population import Population
from vcsearch.learning.sample import OnProgress, Sample, as_sample
from vcsearch.learning.vote import Vote
from vcsearch.learning.weights import ExactWeights, FloatWeights
from vcsearch.model import watch
from vcsearch.paper.multiples import H
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import require_integer

BASES = minimiser.BASES | {"with-constant": "H' and the constant"}
MAX_ROUNDS = 1_000_000

Ending = Literal["completed", "stalled", "zero-error", "learned", "limit", "interrupted"]


@dataclass(frozen=True)
class Round:
    """The hypothesis chosen (d for h_d), its weighted error, and its weight W in the vote.

    `vote_error` is the share of the data, by its starting weights, on which the vote so far is wrong or tied.
    `generalisation_error` is that share of all of 2..n. It is None if a sample was boosted without `n`, or
    once the vote has too many divisibility patterns.
    """

    hypothesis: Hypothesis
    error: Fraction | float
    weight: float
    vote_error: Fraction
    generalisation_error: Fraction | None = None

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

    `n` is set if the vote was learned on a sample, and measured on 2..n too.
    """

    base: str
    ending: Ending
    rounds: tuple[Round, ...] = field(repr=False)
    n: int | None = None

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


class Interrupted(watch.Interrupted):
    """Ctrl-C during `boost`. `run`, like `result`, holds the rounds that were done."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run


def boost(
    data: Population | Sample | Iterable[int],
    rounds: int = 10,
    base: str = "primes",
    *,
    n: int | None = None,
    stop_at_zero: bool = False,
    progress: OnProgress | None = None,
) -> Run:
    """Boost H' ("primes"), H ("integers"), or H' and the hypothesis "composite" ("with-constant").

    Ties go to the least divisor, and the constant loses them. H and H' give the same run, since a prime
    factor of d rejects all that d rejects. With a sample and `n`, each vote is also measured on all of 2..n.

    >>> [str(one.error) for one in boost(Population(1073), 3).rounds]
    ['357/1072', '1/2', '1/2']
    """
    minimiser.require_base(base, BASES)
    rounds = require_integer("rounds", rounds, 1, MAX_ROUNDS)
    upcoming = _measured_rounds(data, n, base == "with-constant", progress)
    done: list[Round] = []

    def ended(ending: Ending) -> Run:
        return Run(base, ending, tuple(done), n)

    try:
        for latest in islice(upcoming, rounds):
            done.append(latest)
            if not latest.error and latest.exact:
                return ended("zero-error")
            if stop_at_zero and not latest.vote_error:
                return ended("learned")
            if _stalls(latest):
                done += [latest] * (rounds - len(done))
                return ended("stalled")
            if progress:
                progress(len(done) / rounds, "Boosting")
    except LimitError:
        return ended("limit")
    except KeyboardInterrupt:
        raise Interrupted(ended("interrupted")) from None
    return ended("completed")


def _stalls(one: Round) -> bool:
    return 2 * one.error == 1


def _measured_rounds(
    data: Population | Sample | Iterable[int], n: int | None, with_constant: bool, progress: OnProgress | None
) -> Iterator[Round]:
    """The rounds, each with its vote's error on 2..n where there is an n."""
    if isinstance(data, Population):
        if n is not None:
            raise InputError("n goes with a sample; a Population has its own")
        return (
            replace(one, generalisation_error=one.vote_error) for one in _rounds(data.cells(), with_constant)
        )
    sample = as_sample(data)
    if n is None:
        return _rounds(sample.cells(progress), with_constant)
    sample.require_within(Population(n))
    vote = Vote(Population(n))
    return (
        replace(one, generalisation_error=vote.add(one.hypothesis, one.error, one.weight))
        for one in _rounds(sample.cells(progress), with_constant)
    )


def _rounds(cells: Cells, with_constant: bool) -> Iterator[Round]:
    weights: ExactWeights | FloatWeights = ExactWeights(cells)
    total = int(cells.sizes.sum())
    while True:
        prime = weights.best_prime()
        weights.inherit(cells.split(prime))
        chosen: Hypothesis = prime
        error, weight = weights.measure(cells.mistakes(prime))
        if with_constant:
            rival_error, rival_weight = weights.measure(cells.mistakes("constant"))
            if weights.beats(rival_error, error):
                chosen, error, weight = "constant", rival_error, rival_weight
        if weight == math.inf:
            yield Round(chosen, error, weight, Fraction(0))
            return
        weights.update(cells.mistakes(chosen))
        yield Round(chosen, error, weight, Fraction(int(cells.sizes[weights.misjudged()].sum()), total))
        weights = weights.affordable()
