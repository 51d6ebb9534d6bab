"""Dimensions that theorems give without a search. docs/mathematics.md has the proofs."""

from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.paper.laws.paper import paper_bounds
from vcsearch.paper.laws.statements import any_size
from vcsearch.paper.laws.thresholds import threshold
from vcsearch.questions.laws import by_theorem, from_law
from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer

__all__ = ["by_theorem", "paper_bounds", "shattered_by_primes", "threshold"]


def shattered_by_primes(cls: HypothesisClass, size: int) -> Result:
    """Theorem 1.1: a set of any size that H' shatters, and so H too.

    >>> from vcsearch import HPrime
    >>> shattered_by_primes(HPrime(), 2).witness
    (6, 10)
    """
    if not by_theorem(cls, witness=False).infinite:
        raise InputError(f"{cls} has finite VC-dimension; only H and H' shatter a set of every size")
    return from_law(cls, any_size(require_integer("size", size, 0)))
