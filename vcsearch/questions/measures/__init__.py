"""The dimensions next to VC. Equal sets count once, and a class with at most one set has 0 for each."""

from vcsearch.questions.measures.definitions import (
    MEASURES,
    littlestone_dimension,
    no_clash_dimension,
    recursive_teaching_dimension,
    star_number,
    teaching_dimension,
    threshold_dimension,
)
from vcsearch.questions.measures.drawing import plot_tree
from vcsearch.questions.measures.together import measure

__all__ = [
    "MEASURES",
    "littlestone_dimension",
    "measure",
    "no_clash_dimension",
    "plot_tree",
    "recursive_teaching_dimension",
    "star_number",
    "teaching_dimension",
    "threshold_dimension",
]
