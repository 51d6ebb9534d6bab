"""The teaching dimension and the recursive teaching dimension."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from vcsearch.engines.measures.bitsets import elements, everything, run
from vcsearch.engines.measures.findings import Finding, Witness
from vcsearch.engines.measures.forms import Forms
from vcsearch.engines.measures.lessons import IMPOSSIBLE, UNDECIDED, teach_each
from vcsearch.engines.search.distinct import Reduced
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.machine import Words

ENDLESS = 2**62
PATIENCE = 30  # branches for each set in the first plan; each later plan gets so many times more

# For each reduced set, in the order of teaching, the user's points that teach it.
Lessons = dict[int, list[int]]


def findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    """Teach each set greedily. Then, longest first, shorten each lesson to the lower bound or raise that."""
    reduced = forms.reduced()
    present = everything(total := len(reduced.sets))
    # With a point to spare for each rival, the first branch never fails.
    lessons, _ = _teach(forms, present, reduced.sets.argsort(), total, ENDLESS, False, watch)
    yield _witness(reduced, lessons)
    lower, upper, batch, stride = 0, _longest(lessons), 1, 0
    targets = sorted(lessons, key=lambda one: -len(lessons[one]))
    # Often the longest lesson cannot be shortened, and a few branches show it.
    longest = np.array(targets[:1])
    if upper and IMPOSSIBLE in _teach(forms, present, longest, upper - 1, PATIENCE, False, watch)[1]:
        yield Refutation(upper - 1, "search", hardest=(int(reduced.sets[targets[0]]),))
        return
    while targets := [one for one in targets if len(lessons[one]) > lower]:
        most = min(lower + stride, len(lessons[targets[0]]) - 1)
        asked = np.array(targets[: 1 if stride else batch])
        shorter, sizes = _teach(forms, present, asked, most, ENDLESS, False, watch)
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
    lower, upper, hardest = 0, ENDLESS, everything(len(reduced.sets))
    settled: Lessons = {}
    for attempt in count(1):
        most, present, plan = lower, hardest.copy(), dict(settled)
        patience = min(PATIENCE**attempt, ENDLESS)
        while most < upper and len(plan) < len(reduced.sets):
            targets = elements(present)  # large sets tend to be the easy ones
            lessons, sizes = _teach(forms, present, targets, most, patience + most, True, watch)
            plan |= lessons
            if not lessons:
                most += 1
                if UNDECIDED not in sizes:
                    lower, hardest, settled = most, present.copy(), dict(plan)
                    sets = sorted(reduced.sets[targets].tolist())
                    yield Refutation(lower - 1, "search", hardest=tuple(sets))
        if len(plan) == len(reduced.sets):
            upper = _longest(plan)
            yield _witness(reduced, plan)
        if lower == upper:
            return


def _teach(
    forms: Forms, present: Words, targets: Words, most: int, patience: int, peeling: bool, watch: Watch
) -> tuple[Lessons, list[int]]:
    reduced, columns = forms.reduced(), forms.columns()
    found = run(teach_each, watch, reduced, columns, present, targets, most, patience, peeling)
    sizes, points = found[0].tolist(), iter(found[1].tolist())
    taught = zip(targets.tolist(), sizes, strict=True)
    return {target: sorted(islice(points, size)) for target, size in taught if size >= 0}, sizes


def _longest(lessons: Lessons) -> int:
    return max(map(len, lessons.values()), default=0)


def _witness(reduced: Reduced, lessons: Lessons) -> Witness:
    return Witness(list(lessons.values()), reduced.sets.take(list(lessons)).tolist())
