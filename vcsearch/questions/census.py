"""Every class on a few points, and two kinds of class that are asked about often."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import factorial
from typing import Any, Literal, Unpack

import numpy as np

from vcsearch.formats.objects import Source
from vcsearch.model import bounds
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.surveys import sauer_shelah
from vcsearch.questions.asking import Question, finite_class
from vcsearch.questions.dimension import VC
from vcsearch.questions.keywords import Reading
from vcsearch.questions.shattering import SHATTERED_COUNTS, whole
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.spelling import either, option

MAX_POINTS = 6
HAVING = ("maximum", "ample")
_NO_FLIPS = {"command": "--no-flips", "python": "flips=False"}


@dataclass(frozen=True)
class Census:
    points: int
    vc_at_most: int | None = None
    flips: bool = True
    having: str | None = None

    def __post_init__(self) -> None:
        points = vars(self)["points"] = require_integer("points", self.points, 0, MAX_POINTS)
        most = points if self.vc_at_most is None else require_integer("vc_at_most", self.vc_at_most, 0)
        vars(self).update(vc_at_most=min(most, points), flips=bool(self.flips))
        if self.having not in (None, *HAVING):
            raise InputError(f"having must be maximum or ample, not {abridge(repr(self.having))}")
        if points == MAX_POINTS and most > 1 + self.flips:
            raise LimitError(
                f"on {points} points there are too many classes, unless with {option('vc_at_most', 2)} "
                f"or less; with {either(**_NO_FLIPS)}, 1 or less"
            )

    def blocks(self) -> Iterator[np.ndarray]:
        """Rows as in `orderly`."""
        from vcsearch.engines.families.orderly import DIMENSION, SHATTERED, SIZE, blocks

        if not self.having:
            yield np.array([[0, self.symmetries, 0, 0, 0]])
        most_sets = np.array([sauer_shelah(self.points, d) for d in range(self.points + 1)])
        for block in blocks(self.points, self.vc_at_most or 0, self.flips):
            needed = most_sets[block[:, DIMENSION]] if self.having == "maximum" else block[:, SHATTERED]
            yield block[block[:, SIZE] == needed] if self.having else block

    @property
    def symmetries(self) -> int:
        return factorial(self.points) << self.points * self.flips

    def systems(self, block: np.ndarray) -> Iterator[SetSystem]:
        from vcsearch.engines.families.orderly import WORD

        points, masks = range(self.points), np.arange(2**self.points)
        holds = (masks[:, None] >> np.arange(self.points) & 1).astype(bool)
        for word in block[:, WORD].tolist():
            owners, members = holds[word >> masks & 1 == 1].nonzero()
            starts = owners.searchsorted(np.arange((word % 2**64).bit_count() + 1))
            yield SetSystem(points, starts, members.astype(np.int32), trusted=True)

    def tally(
        self, questions: Sequence[Question[Result]], report: Callable[[int], object]
    ) -> dict[tuple[int, ...], tuple[int, int]]:
        """For each tuple of these dimensions, how many classes have it: up to symmetry, and labelled."""
        from vcsearch.engines.families.orderly import AUTOMORPHISMS, DIMENSION

        if self.flips and any(question.quantity == bounds.THRESHOLD for question in questions):
            raise InputError(f"a flip can change the threshold dimension, so give {either(**_NO_FLIPS)}")
        classes, labelled = Counter[Any](), Counter[Any]()
        for many in self.blocks():
            is_slow = any(question is not VC for question in questions)
            for block in np.array_split(many, len(many) // 100 + 1) if is_slow else [many]:
                # The values are below 8, so they fit in the digits of one number.
                keys = np.zeros(len(block), np.int64)
                for question in questions:
                    values = block[:, DIMENSION] if question is VC else list(self._values(question, block))
                    keys = keys * 8 + np.array(values, np.int64)
                for key in np.unique(keys).tolist():
                    orbit_sizes = self.symmetries // block[keys == key, AUTOMORPHISMS]
                    classes[key] += len(orbit_sizes)
                    labelled[key] += int(orbit_sizes.sum())
                report(classes.total())
        places = range(len(questions))[::-1]
        return {tuple(k // 8**i % 8 for i in places): (classes[k], labelled[k]) for k in sorted(classes)}

    def _values(self, question: Question[Result], block: np.ndarray) -> Iterator[int]:
        for system in self.systems(block):
            if (value := question(system).dimension) is None:
                raise CheckError(f"the {question.quantity.title} of {list(system)} was not settled")
            yield value


def census(
    points: int,
    *,
    vc_at_most: int | None = None,
    flips: bool = True,
    having: Literal["maximum", "ample"] | None = None,
) -> Iterator[SetSystem]:
    """Every class on the points 0, 1, ..., one for each orbit. The class with no sets comes first.

    Args:
        flips: Whether complementing a point in every set counts as a symmetry, besides permuting the points.
        having: Only the classes of this kind.

    >>> sum(1 for _ in census(3)), [len(one) for one in census(3, vc_at_most=1, having="maximum")]
    (22, [1, 4, 4])
    """
    asked = Census(points, vc_at_most, flips, having)
    return (system for block in asked.blocks() for system in asked.systems(block))


def is_maximum(source: Source, **reading: Unpack[Reading]) -> bool:
    """Whether it has as many sets as the Sauer-Shelah lemma allows for its points and its VC-dimension.

    >>> is_maximum([[], [1], [2]]), is_maximum([[], [1, 2]])
    (True, False)
    """
    system = finite_class(source, **reading)
    sets, points = system.distinct_set_count, len(system.points)
    # Only one dimension fits this many sets.
    fitting = next(d for d in range(points + 1) if sauer_shelah(points, d) >= sets)
    return sauer_shelah(points, fitting) == sets and _dimension_if_ample(system) == fitting


def is_ample(source: Source, **reading: Unpack[Reading]) -> bool:
    """Whether it has a set, and shatters just as many sets as it has. No class shatters fewer (Pajor, 1985).

    >>> is_ample([[], [1], [2], [3], [1, 2]]), is_ample([[], [1, 2]])
    (True, False)
    """
    return _dimension_if_ample(finite_class(source, **reading)) is not None


def _dimension_if_ample(system: SetSystem) -> int | None:
    sets = system.distinct_set_count
    counts = whole(SHATTERED_COUNTS.given(enough=sets + 1)(system))
    return len(counts) - 1 if sum(counts) == sets > 0 else None
