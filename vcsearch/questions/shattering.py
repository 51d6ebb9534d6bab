"""Which sets are shattered, and how many."""

import math
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Unpack

import numpy as np

from vcsearch.formats.objects import Source
from vcsearch.model import bounds
from vcsearch.model.bounds import Bounds
from vcsearch.model.surveys import Entry, Survey
from vcsearch.model.watch import Unfinished
from vcsearch.questions.asking import STOPPED, Job, Question, any_class, finite_class
from vcsearch.questions.keywords import Keywords, Reading
from vcsearch.questions.surveying import ONE_METHOD, Surveyor
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer

MAX_LISTED = 5_000_000

Points = tuple[Hashable, ...]


def missing_pattern(source: Source, points: Iterable[Hashable], **reading: Unpack[Reading]) -> Points | None:
    """A subset of `points` that no set cuts out, or None if they are shattered.

    For a class on the integers it is a subset that no hypothesis rejects exactly.

    >>> missing_pattern([{1}, {1, 2}, set()], [1, 2])
    (2,)
    """
    system = any_class(source, **reading).restrict(points)
    # This many points have more patterns than there are sets, so the others need no look.
    indices = range(min(len(system.points), system.set_count.bit_length()))
    shown = system.realisers(indices)
    pattern = next(pattern for pattern in count() if pattern not in shown)
    if pattern == 2 ** len(indices):
        return None
    return tuple(system.points[j] for j in indices if pattern >> j & 1)


def is_shattered(source: Source, points: Iterable[Hashable], **reading: Unpack[Reading]) -> bool:
    """Whether every subset of `points` is cut out by some set, straight from the definition.

    >>> from vcsearch import Hk
    >>> is_shattered(Hk(3), [12, 18]), is_shattered(Hk(3), [2, 3])
    (True, False)
    """
    return missing_pattern(source, points, **reading) is None


class _Lister(Surveyor):
    def __init__(self, job: Job, size: int | None = None) -> None:
        super().__init__(job)
        self._size = None if size is None else require_integer("size", size, 0)
        self._wants_largest, self._batches = size is None, list[np.ndarray]()

    def solve(self) -> Survey[Points]:
        from vcsearch.engines.search.enumeration import Listing

        size = self._size = self.find_dimension().lower if self._size is None else self._size
        if not size:
            return self._listed([()] * min(self.system.set_count, 1), complete=True)
        self.job.watch.bounds = Bounds(size, None)
        with self.setting() as setting:
            if not Listing(setting, MAX_LISTED).collect(size, self._batches):
                raise LimitError(
                    f"over the limit of {MAX_LISTED:,} sets of size {size} are shattered; count them instead"
                )
        return self._listed(self._labelled(), complete=True)

    def so_far(self) -> Survey[Points]:
        return self._listed(self._labelled(), complete=False)

    def _listed(self, sets: list[Points], complete: bool) -> Survey[Points]:
        largest = self._wants_largest and self._size is not None
        return self.survey(sets, complete, size=self._size, largest=largest)

    def _labelled(self) -> list[Points]:
        if not (batches := self._batches[:]):
            return []
        found = np.sort(np.concatenate(batches), axis=1)
        labels = np.fromiter(self.system.points, object, len(self.system.points))
        return list(map(tuple, labels[found[np.lexsort(found.T[::-1])] if found.size else found].tolist()))


class _Counter(Surveyor):
    """It looks at no larger size once it has counted `enough` sets."""

    def __init__(self, job: Job, enough: float = math.inf) -> None:
        super().__init__(job)
        self._counts, self._enough = [min(self.system.set_count, 1)], enough

    def solve(self) -> Survey[int]:
        from vcsearch.engines.search.enumeration import Counting

        with self.setting() as setting:
            counting = Counting(setting)
            while sum(self._counts) < self._enough and (total := counting.count(len(self._counts))):
                self._counts.append(total)
                self.job.watch.bounds = Bounds(len(self._counts), None)
        return self.survey(self._counts, complete=True)

    def so_far(self) -> Survey[int]:
        return self.survey(self._counts[:], complete=False)


SHATTERED_SETS = Question(bounds.SHATTERED_SETS, "all those of one size", finite_class, _Lister, ONE_METHOD)
SHATTERED_COUNTS = Question(bounds.SHATTERED_COUNTS, "for each size", finite_class, _Counter, ONE_METHOD)


def shattered_sets(source: Source, size: int | None = None, **options: Unpack[Keywords]) -> Survey[Points]:
    """All shattered sets of this size, by default the largest, in the order of the points.

    It takes the options of `vc_dimension`.

    Raises:
        Unfinished: At the time limit. Like `Interrupted`, it holds the sets found so far.

    >>> shattered_sets([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [('a', 'b'), ('a', 'c')]
    """
    return whole(SHATTERED_SETS.given(size=size)(source, **options))


def count_shattered(source: Source, **options: Unpack[Keywords]) -> Survey[int]:
    """The number of shattered sets of each size, from 0 to the VC-dimension.

    It takes the options of `vc_dimension`.

    Raises:
        Unfinished: At the time limit. Like `Interrupted`, it holds the counts of the finished sizes.

    >>> count_shattered([[], ["a"], ["b", "c"], ["a", "b", "c"]])
    [1, 3, 2]
    """
    return whole(SHATTERED_COUNTS(source, **options))


def whole(survey: Survey[Entry]) -> Survey[Entry]:
    """Part of a list would pass for all of it, so only a finished one is returned."""
    if not survey.complete:
        reason = next(note for note in reversed(survey.notes) if note.startswith(STOPPED))
        raise Unfinished(reason.removeprefix(STOPPED), survey)
    return survey
