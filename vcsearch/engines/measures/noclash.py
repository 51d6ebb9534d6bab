"""The no-clash dimension: a teaching plan from above, counting from below, and CaDiCaL between them.

Stored proofs fit one exact formula, so the encoding is frozen: docs/measures.md specifies it.
"""

from collections.abc import Iterator
from itertools import compress, count, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines import sat
from vcsearch.engines.cnf import MAX_CLAUSES
from vcsearch.engines.measures import teaching
from vcsearch.engines.measures.findings import Finding, Witness
from vcsearch.engines.measures.forms import Forms
from vcsearch.engines.search.distinct import Reduced
from vcsearch.model.result import Refutation
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Stopped, Watch

ENCODING = "no-clash-1"
MAX_LITERALS = 30_000_000


def findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    reduced = forms.reduced()
    lower = _counting_bound(reduced, watch)
    yield Refutation(lower - 1, "counting")
    # A recursive plan has no clash: of two sets, the lesson of the earlier rules out the later.
    yield (plan := next(one for one in teaching.recursive_findings(forms, watch) if isinstance(one, Witness)))
    upper = max(map(len, plan.positions), default=0)
    sets, points = np.sort(reduced.sets), np.sort(reduced.points)
    # From above, since the solver finds lessons far more easily than it refutes them.
    while lower < upper:
        answer = _solve(reduced, upper - 1, watch)
        if isinstance(answer, Refutation):
            yield answer
            return
        shown = np.isin(_shows(reduced), list(answer), kind="table")
        yield Witness([points[lesson].tolist() for lesson in shown], sets.tolist())
        upper = int(shown.sum(axis=1).max())


def _counting_bound(reduced: Reduced, watch: Watch) -> int:
    """Solvers are very slow to see either of these two arguments."""
    set_count, point_count = len(reduced.sets), len(reduced.points)
    # Lessons can be padded to k points, and then no two sets have the same labelled lesson.
    by_lessons = next(k for k in count() if 2**k * comb(point_count, k) >= set_count)
    # If two sets differ in one point only, one of their lessons has it.
    members = reduced.members.tolist()
    sets = {tuple(members[start:stop]) for start, stop in pairwise(reduced.starts.tolist())}
    sizes = set(map(len, sets))
    smaller = (one[:i] + one[i + 1 :] for one in sets if len(one) - 1 in sizes for i in range(len(one)))
    neighbours = sum(map(sets.__contains__, watched(smaller, watch)))
    return max(by_lessons, -(-neighbours // max(set_count, 1)))


def _shows(reduced: Reduced) -> NDArray[np.int64]:
    """The variables for: the lesson of this set has this point. Both are in the user's order."""
    return 1 + np.arange(len(reduced.sets) * len(reduced.points)).reshape(len(reduced.sets), -1)


def _solve(reduced: Reduced, most: int, watch: Watch) -> set[int] | Refutation:
    """Whether lessons of at most `most` points suffice."""
    set_count, point_count = len(reduced.sets), len(reduced.points)
    degrees = np.bincount(reduced.members)
    clause_count = comb(set_count, 2) + set_count * point_count * (2 * most + 1)
    if clause_count > MAX_CLAUSES or 2 * degrees @ (set_count - degrees) > MAX_LITERALS:
        raise Stopped(
            f"the formula is past the limit of {MAX_CLAUSES:,} clauses or {MAX_LITERALS:,} literals"
        )
    return sat.solve_clauses(_clauses(reduced, most), most, ENCODING, watch)


def _clauses(reduced: Reduced, most: int) -> Iterator[list[int]]:
    shows = _shows(reduced)
    table = np.zeros(shows.shape, bool)
    table[reduced.owners(), reduced.members] = True
    table = table[np.argsort(reduced.sets)][:, np.argsort(reduced.points)]
    lessons = shows.tolist()
    for a, lesson in enumerate(lessons):
        for other, differ in zip(lessons[a + 1 :], (table[a + 1 :] != table[a]).tolist(), strict=True):
            yield [*compress(lesson, differ), *compress(other, differ)]
    # Sinz's counter. `shown + j * layer` says that the lesson has at least j points up to this one.
    layer = shows.size
    for lesson in lessons:
        yield from ([-shown, shown + layer] for shown in lesson)
        for before, shown in pairwise(lesson):
            for j in range(1, most + 1):
                yield [-(before + j * layer), shown + j * layer]
                yield [-shown, -(before + j * layer)] + [shown + (j + 1) * layer] * (j < most)
