"""Learning the primes from divisibility: ERM and AdaBoost (Thomas, arXiv:2208.06442, Section 2).

>>> from vcsearch.learning import Population, boost, erm
>>> erm([6, 6, 9]).divisor
3
>>> boost(Population(30), 10, base="with-constant").first_perfect_round
10
"""

from vcsearch.learning.adaboost import Interrupted, Round, Run, boost
from vcsearch.learning.bounds import paper_bound, paper_bound_holds, repaired_bound
from vcsearch.learning.experiments import Experiment, experiment
from vcsearch.learning.minimiser import Choice, coverage, erm, risk
from vcsearch.learning.plots import plot_all, plot_error, plot_rounds, plot_weights
from vcsearch.learning.population import Population, generalisation_error
from vcsearch.learning.probability import Probability, p_not_two
from vcsearch.learning.reading import read_sample
from vcsearch.learning.sample import Sample

__all__ = [
    "Choice",
    "Experiment",
    "Interrupted",
    "Population",
    "Probability",
    "Round",
    "Run",
    "Sample",
    "boost",
    "coverage",
    "erm",
    "experiment",
    "generalisation_error",
    "p_not_two",
    "paper_bound",
    "paper_bound_holds",
    "plot_all",
    "plot_error",
    "plot_rounds",
    "plot_weights",
    "read_sample",
    "repaired_bound",
    "risk",
]
