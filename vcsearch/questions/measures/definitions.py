"""A question and a function for each dimension. Their source and options are those of `vc_dimension`."""

from functools import partial
from typing import Unpack

from vcsearch.formats.objects import Source
from vcsearch.model import bounds
from vcsearch.model.measurements import MistakeTree, Pattern, TeachingPlan
from vcsearch.questions.asking import Question, finite_class
from vcsearch.questions.keywords import Keywords
from vcsearch.questions.measures.solving import Kind, MeasureSolver, tiny_result

REFUSED = {
    "method": "it has only one method",
    "symmetries": "its search makes no use of them",
    "checkpoint": "its search cannot be saved",
    "scheduler": "its search cannot be shared among machines",
}


def _measure(
    quantity: bounds.Quantity, convention: str, kind: type[Kind], engine: str, is_logarithmic: bool = False
) -> Question[Kind]:
    solver = partial(MeasureSolver, kind=kind, engine=engine, is_logarithmic=is_logarithmic)
    return Question(quantity, convention, finite_class, solver, REFUSED, partial(tiny_result, solver))


LITTLESTONE = _measure(
    bounds.LITTLESTONE,
    "the depth of a tree; 1 for a single question",
    MistakeTree,
    "littlestone.findings",
    is_logarithmic=True,
)
TEACHING = _measure(bounds.TEACHING, "the most points that one set needs", TeachingPlan, "teaching.findings")
RECURSIVE_TEACHING = _measure(
    bounds.RECURSIVE_TEACHING,
    "the same, with the easiest sets removed first",
    TeachingPlan,
    "teaching.recursive_findings",
    is_logarithmic=True,
)
NO_CLASH = _measure(
    bounds.NO_CLASH, "with examples of both labels", TeachingPlan, "noclash.findings", is_logarithmic=True
)
STAR = _measure(
    bounds.STAR, "the most points; the centre may be any trace", Pattern, "patterns.star_findings"
)
THRESHOLD = _measure(
    bounds.THRESHOLD, "d points with d + 1 nested traces", Pattern, "patterns.threshold_findings"
)


def littlestone_dimension(source: Source, **options: Unpack[Keywords]) -> MistakeTree:
    """The greatest depth of a complete binary tree of points in which each path is followed by some set.

    It is the fewest mistakes that an online learner can guarantee (Littlestone, 1988).

    >>> littlestone_dimension([range(n) for n in range(8)]).dimension
    3
    """
    return LITTLESTONE(source, **options)


def teaching_dimension(source: Source, **options: Unpack[Keywords]) -> TeachingPlan:
    """The least k for which each set has k points on which no other set agrees with it.

    Such points are a *teaching set* (Goldman and Kearns, 1995).

    >>> teaching_dimension([[], ["a"], ["b"], ["c"]]).lessons[0]
    ('a', 'b', 'c')
    """
    return TEACHING(source, **options)


def recursive_teaching_dimension(source: Source, **options: Unpack[Keywords]) -> TeachingPlan:
    """The largest size met if the sets with the smallest teaching sets are removed, again and again.

    It is due to Zilles, Lange, Holte and Zinkevich (2011).

    >>> recursive_teaching_dimension([[], ["a"], ["b"], ["c"]]).dimension
    1
    """
    return RECURSIVE_TEACHING(source, **options)


def no_clash_dimension(source: Source, **options: Unpack[Keywords]) -> TeachingPlan:
    """The least k for which each set c can get k points T(c), and no c and c' agree on both T(c) and T(c').

    It is due to Kirkpatrick, Simon and Zilles (2019).

    >>> no_clash_dimension([[], ["a"], ["b"], ["a", "b"]]).dimension
    1
    """
    return NO_CLASH(source, **options)


def star_number(source: Source, **options: Unpack[Keywords]) -> Pattern:
    """The most points on which some trace occurs, and so does each that differs from it at one point.

    It governs active learning (Hanneke and Yang, 2015).

    >>> star_number([[], ["a"], ["b"], ["c"]]).witness
    ('a', 'b', 'c')
    """
    return STAR(source, **options)


def threshold_dimension(source: Source, **options: Unpack[Keywords]) -> Pattern:
    """The most points x_1, ..., x_d on which all d + 1 initial segments, the empty one too, are traces.

    Some authors leave out the empty one; see Alon, Livni, Malliaris and Moran (2019).

    >>> threshold_dimension([[], ["b"], ["a", "b"], ["c"]]).witness
    ('b', 'a')
    """
    return THRESHOLD(source, **options)
