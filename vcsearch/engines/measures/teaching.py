"""The teaching dimension and the recursive teaching dimension."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from vcsearch.engines.measures.bitsets import elements, everything, run
from vcsearch.engines.measures.findings import Finding, Witness
from vcsearch.engines.measures.forms import Forms, Reduced
from vcsearch.engines.measures.lessons import IMPOSSIBLE, UNDECIDED, Classroom, teach_each
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.machine import Words

ENDLESS = 2**62
PATIENCE = 30  # branches for each set in the first plan; each later plan gets so many times more

Lessons = dict[int, list[int]]  # the teaching set of each set, in the order of teaching


def findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    """Teach each set greedily. Then, longest first, shorten each lesson to the lower bound or raise that."""
    reduced = forms.reduced()
    room, total = Classroom.of(reduced, forms.columns()), len(reduced.sets)
    present = everything(total)
    # With a point to spare for each rival, the first branch never fails.
    lessons, _ = _teach(room, present, reduced.sets.argsort(), total, ENDLESS, False, watch)
    yield _witness(reduced, lessons)
    lower, upper, batch, stride = 0, _longest(lessons), 1, 0
    targets = sorted(lessons, key=lambda one: -len(lessons[one]))
    while targets := [one for one in targets if len(lessons[one]) > lower]:
        most = min(lower + stride, len(lessons[targets[0]]) - 1)
        asked = np.array(targets[: 1 if stride else batch])
        shorter, sizes = _teach(room, present, asked, most, ENDLESS, False, watch)
        lessons |= shorter
        if IMPOSSIBLE in sizes:
            # A long lesson would take too many steps of one.
            lower, stride = most + 1, most // 8
            targets.insert(0, targets.pop(len(shorter)))
            yield Refutation(lower - 1, "search", hardest=(int(reduced.sets[targets[0]]),))
        else:
            batch, stride = min(2 * batch, total), 0
            if _longest(lessons) < upper:
                upper = _longest(lessons)
                yield _witness(reduced, lessons)
    if lower < upper:
        yield _witness(reduced, lessons)


def recursive_findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    """Remove sets that k points teach until none is left, or else raise k.

    A removal only makes the other sets easier, so the order is free. An impatient search gives a plan early.
    """
    reduced = forms.reduced()
    room = Classroom.of(reduced, forms.columns())
    lower, upper, hardest = 0, ENDLESS, everything(len(reduced.sets))
    settled: Lessons = {}
    for attempt in count(1):
        most, present, plan = lower, hardest.copy(), dict(settled)
        while most < upper and present.any():
            # Large sets tend to be the easy ones.
            targets, patience = elements(present)[::-1].copy(), min(PATIENCE**attempt, ENDLESS)
            lessons, sizes = _teach(room, present, targets, most, patience + most, True, watch)
            plan |= lessons
            if not lessons:
                most += 1
                if UNDECIDED not in sizes:
                    lower, hardest, settled = most, present.copy(), dict(plan)
                    sets = np.sort(reduced.sets[targets]).tolist()
                    yield Refutation(lower - 1, "search", hardest=tuple(sets))
        if not present.any():
            upper = _longest(plan)
            yield _witness(reduced, plan)
        if lower == upper:
            return


def _teach(
    room: Classroom, present: Words, targets: Words, most: int, patience: int, peeling: bool, watch: Watch
) -> tuple[Lessons, list[int]]:
    found = run(teach_each, watch, room, present, targets, most, patience, peeling)
    sizes, points = found[0].tolist(), iter(found[1].tolist())
    taught = zip(targets.tolist(), sizes, strict=True)
    return {target: list(islice(points, size)) for target, size in taught if size >= 0}, sizes


def _longest(lessons: Lessons) -> int:
    return max(map(len, lessons.values()), default=0)


def _witness(reduced: Reduced, lessons: Lessons) -> Witness:
    points = reduced.points.tolist()
    positions = [sorted(map(points.__getitem__, lesson)) for lesson in lessons.values()]
    return Witness(positions, reduced.sets[list(lessons)].tolist())
