"""Dimensions that theorems give without a search. docs/mathematics.md has the proofs."""

from vcsearch.paper.laws.answers import by_theorem, shattered_by_primes
from vcsearch.paper.laws.paper import paper_bounds
from vcsearch.paper.laws.thresholds import threshold

__all__ = ["by_theorem", "paper_bounds", "shattered_by_primes", "threshold"]
