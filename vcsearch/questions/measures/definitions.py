"""One function for each dimension. Their source and options are those of `vc_dimension`."""

from collections.abc import Callable
from typing import Unpack

from vcsearch.formats.objects import Source
from vcsearch.model import bounds
from vcsearch.model.measurements import MistakeTree, Pattern, TeachingPlan
from vcsearch.model.result import Result
from vcsearch.questions.dimension import vc_dimension
from vcsearch.questions.measures.solving import Options, ask


def littlestone_dimension(source: Source, **options: Unpack[Options]) -> MistakeTree:
    """The greatest depth of a complete binary tree of points in which each path is followed by some set.

    It is the fewest mistakes that an online learner can guarantee (Littlestone, 1988).

    >>> littlestone_dimension([range(n) for n in range(8)]).dimension
    3
    """
    return ask(bounds.LITTLESTONE, MistakeTree, source, **options)


def teaching_dimension(source: Source, **options: Unpack[Options]) -> TeachingPlan:
    """The least k for which each set has k points on which no other set agrees with it.

    Such points are a *teaching set* (Goldman and Kearns, 1995).

    >>> teaching_dimension([[], ["a"], ["b"], ["c"]]).lessons[0]
    ('a', 'b', 'c')
    """
    return ask(bounds.TEACHING, TeachingPlan, source, **options)


def recursive_teaching_dimension(source: Source, **options: Unpack[Options]) -> TeachingPlan:
    """The largest size met if the sets with the smallest teaching sets are removed, again and again.

    It is due to Zilles, Lange, Holte and Zinkevich (2011).

    >>> recursive_teaching_dimension([[], ["a"], ["b"], ["c"]]).dimension
    1
    """
    return ask(bounds.RECURSIVE_TEACHING, TeachingPlan, source, **options)


def no_clash_dimension(source: Source, **options: Unpack[Options]) -> TeachingPlan:
    """The least k for which each set c can get k points T(c), and no c and c' agree on both T(c) and T(c').

    It is due to Kirkpatrick, Simon and Zilles (2019).

    >>> no_clash_dimension([[], ["a"], ["b"], ["a", "b"]]).dimension
    1
    """
    return ask(bounds.NO_CLASH, TeachingPlan, source, **options)


def star_number(source: Source, **options: Unpack[Options]) -> Pattern:
    """The most points on which some trace occurs, and so does each that differs from it at one point.

    It governs active learning (Hanneke and Yang, 2015).

    >>> star_number([[], ["a"], ["b"], ["c"]]).witness
    ('a', 'b', 'c')
    """
    return ask(bounds.STAR, Pattern, source, **options)


def threshold_dimension(source: Source, **options: Unpack[Options]) -> Pattern:
    """The most points x_1, ..., x_d on which all d + 1 initial segments, the empty one too, are traces.

    Some authors leave out the empty one; see Alon, Livni, Malliaris and Moran (2019).

    >>> threshold_dimension([[], ["b"], ["a", "b"], ["c"]]).witness
    ('b', 'a')
    """
    return ask(bounds.THRESHOLD, Pattern, source, **options)


MEASURES: dict[str, Callable[..., Result]] = {
    bounds.VC_DIMENSION.key: vc_dimension,
    bounds.LITTLESTONE.key: littlestone_dimension,
    bounds.TEACHING.key: teaching_dimension,
    bounds.RECURSIVE_TEACHING.key: recursive_teaching_dimension,
    bounds.NO_CLASH.key: no_clash_dimension,
    bounds.STAR.key: star_number,
    bounds.THRESHOLD.key: threshold_dimension,
}
