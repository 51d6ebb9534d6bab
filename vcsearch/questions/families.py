"""Is there a family with these properties, and how large can it be?"""

import random
import threading
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import count

from vcsearch.certificates.families import ceiling, check_family, check_proof, cnf
from vcsearch.engines import sat
from vcsearch.model import bounds
from vcsearch.model.answers import noting
from vcsearch.model.properties import FamilyResult, Properties, parse_permutations, points_of
from vcsearch.model.result import Refutation
from vcsearch.model.run import Run
from vcsearch.model.watch import OnProgress, Stopped, Watch
from vcsearch.questions.asking import Job, Question, ask
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.integers import require_integer
from vcsearch.support.spelling import option
from vcsearch.support.threads import thread_count

FEW_POINTS = 5  # the solver alone settles these at once
FIRST_GROUPS = 40  # for the tabu search, before the solver starts
SECONDS_PER_GROUP = 2  # for the solver; each later group gets a tenth of this more


class _Until(Watch):
    """Stops with its parent, after some seconds, or when its work is no longer needed."""

    def __init__(self, parent: Watch, is_needless: Callable[[], bool], seconds: float | None = None) -> None:
        super().__init__(seconds)
        self._parent, self._is_needless = parent, is_needless

    def check(self) -> None:
        self._parent.check()
        super().check()
        if self._is_needless():
            raise Stopped("it is no longer needed")


class _Finder:
    """One thread asks the solver about the next size. The others hunt among the families of random groups."""

    def __init__(self, job: Job, wanted: int | None) -> None:
        asked = self._asked = job.problem
        self._job, self._lock, self._is_over = job, threading.Lock(), False
        # On few points a proof is quick, so no theorem needs to be trusted.
        upper, evidence, reason = ceiling(
            asked if asked.points > FEW_POINTS else replace(asked, vc_at_most=None)
        )
        self._notes = ["this is only about the families that are invariant"] * bool(asked.invariant)
        self._known = FamilyResult(
            0, upper, asked, (), None, (evidence,), quantity=job.quantity, wanted=wanted
        )
        self._reason, job.watch.bounds = reason, self._known

    def solve(self) -> FamilyResult:
        asked, watch = self._asked, self._job.watch
        hunts = asked.points > FEW_POINTS and not self._is_settled()
        with ThreadPoolExecutor(threads := thread_count(self._job.run.threads)) as pool:
            hunters = [pool.submit(self._hunt, seed, count()) for seed in range(1, threads if hunts else 1)]
            try:
                if hunts:
                    self._warm_up()
                self._climb()
            except (Stopped, LimitError) as reason:
                watch.check()
                self._notes.append(f"the solver stopped: {reason}")
                if watch.seconds_left() < float("inf"):
                    self._hunt(threads, count())
                else:
                    self._notes.append(f"to look longer for a family, give {option('time_limit')}")
            finally:
                self._is_over = True
        for hunter in hunters:
            hunter.result()
        return self.so_far()

    def so_far(self) -> FamilyResult:
        known, notes = self._known, self._notes
        if known.status not in ("found", "unknown") and known.evidence == ("theorem",):
            notes = [*notes, f"the upper bound is {self._reason}"]
        if known.status == "unknown" and known.lower:
            notes = [*notes, f"the largest that was found has {known.lower}"]
        # Every family and every proof has passed the checker.
        return noting(known, *notes, evidence=(*known.evidence, "checker"))

    def _is_settled(self) -> bool:
        return self._is_over or self._known.status not in ("unknown", "bounds")

    def _next_size(self) -> int:
        return self._known.wanted or self._known.lower + 1

    def _warm_up(self) -> None:
        from vcsearch.engines.families import tabu

        if tabu.applies(asked := self._asked):
            self._hunt(0, range(FIRST_GROUPS))
        elif asked.vc_at_most is not None:
            with suppress(CheckError):  # the small sets may lack another property
                self._accept([one for one in asked.candidates() if one.bit_count() <= asked.vc_at_most])

    def _climb(self) -> None:
        while not self._is_settled():
            size = self._next_size()
            try:
                answer = self._decide(self._asked, size, None)
            except Stopped:
                if self._known.lower < size:
                    raise
                continue
            if isinstance(answer, Refutation):
                check_proof(self._asked, size, answer.proof, self._job.watch)
                self._update(upper=size - 1, evidence=("drup",), refutation=answer)
            else:
                self._accept(answer)

    def _decide(self, asked: Properties, size: int, seconds: float | None) -> list[int] | Refutation:
        watch = _Until(self._job.watch, lambda: self._is_settled() or self._known.lower >= size, seconds)
        formula = cnf.Formula(asked, size, watch)
        answer = sat.solve_clauses(formula.clauses, size, cnf.ENCODING, watch)
        if isinstance(answer, Refutation):
            return answer
        return [one for one, variable in formula.member.items() if variable in answer]

    def _hunt(self, seed: int, rounds: Iterable[int]) -> None:
        from vcsearch.engines.families import tabu

        asked, rng = self._asked, random.Random(seed)
        for number in rounds if tabu.applies(asked) or not asked.invariant else ():
            if self._is_settled() or self._job.watch.is_over():
                return
            group = asked.invariant or tuple(map(tuple, tabu.random_group(asked.points, rng)))
            with suppress(Stopped, LimitError):
                if tabu.applies(asked):
                    self._accept(tabu.large_family(asked, group, rng.getrandbits(31)))
                    continue
                seconds = SECONDS_PER_GROUP * (1 + number / 10)
                answer = self._decide(replace(asked, invariant=group), self._next_size(), seconds)
                self._accept([] if isinstance(answer, Refutation) else answer)

    def _accept(self, family: Collection[int]) -> None:
        if not self._asked.teaching_at_least and not self._asked.invariant:
            family = sorted(family)[: self._known.wanted]  # the other properties hold for any part
        if len(family) > self._known.lower:
            check_family(self._asked, set(family), self._job.watch)
            self._update(lower=len(family), witness=tuple(sorted(map(points_of, family))))

    def _update(self, **changes: object) -> None:
        with self._lock:
            known = replace(self._known, **changes)  # type: ignore[arg-type]
            if known.lower > (known.upper or 0):
                raise CheckError(f"a family has {known.lower} sets, past the upper bound {known.upper}")
            if known.lower >= self._known.lower:
                self._job.watch.bounds = self._known = known


FAMILY = Question(bounds.FAMILY, "the most sets", lambda properties: properties, _Finder)


def find_family(
    points: int,
    *,
    uniform: int | None = None,
    vc_at_most: int | None = None,
    teaching_at_least: int | None = None,
    antichain: bool = False,
    intersecting: bool = False,
    invariant: str | Iterable[str] | None = None,
    sets: int | None = None,
    largest: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> FamilyResult:
    """A family of subsets of `range(points)` with these properties, or a checked proof that there is none.

    Args:
        uniform: Every set has this many points.
        teaching_at_least: Every set needs this many points to tell it from the others.
        antichain: No set lies within another.
        intersecting: No set is empty, and every two share a point.
        invariant: Permutations that keep the family, in cycles, such as "(0 1 2)(3 4), (0 1)".
        sets: It has at least this many sets; by default, one.
        largest: It has as many sets as it can.

    >>> find_family(6, uniform=3, vc_at_most=2, largest=True).family
    <SetSystem: 13 sets on 6 points>
    """
    if largest and sets is not None:
        raise InputError(f"give {option('sets')} or {option('largest')}, and not both")
    wanted = None if largest else require_integer("sets", 1 if sets is None else sets, 1)
    asked = Properties(points, uniform, vc_at_most, teaching_at_least, antichain, intersecting)
    if invariant is not None:
        asked = replace(asked, invariant=parse_permutations(invariant, asked.points))
    return ask(
        FAMILY.given(wanted=wanted), asked, Run(threads=threads, time_limit=time_limit, progress=progress)
    )
