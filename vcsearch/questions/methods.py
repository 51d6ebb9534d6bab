"""Drives each engine over a problem, and writes down what it has established so far."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from vcsearch.engines import sat, smt
from vcsearch.model.result import Evidence, Refutation
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.paper import encodings
from vcsearch.paper.multiples import HPrimeUpTo
from vcsearch.registry import Problem
from vcsearch.support.files import FilePath

UNREDUCED = " over all the integers, with no reduction"
MAX_UNREDUCED_K = 30  # past this, z3 gets the reduction of H_k instead


@dataclass
class Attempt:
    """One method at work. `found` is its best shattered set; `lift` turns that into points of the problem."""

    name: str
    evidence: Evidence
    scope: str
    lift: Callable[[Sequence[int]], Sequence[Hashable]]
    found: tuple[int, ...] = ()
    upper: int | None = None  # set only by a complete refutation
    refutation: Refutation | None = None


@dataclass
class Job:
    """A problem, the counting bound on its dimension, and the attempts on it."""

    problem: Problem
    ceiling: int
    watch: Watch
    attempts: list[Attempt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def _finite(self) -> tuple[SetSystem, str, Callable[[Sequence[int]], Sequence[Hashable]]]:
        if isinstance(self.problem, SetSystem):
            points = self.problem.points
            return self.problem, "", lambda indices: [points[i] for i in sorted(indices)]
        reduction = self.problem.reduction()
        return (
            reduction.system,
            f" on a complete reduction to {reduction.system}",
            lambda found: sorted(reduction.lift(found)),
        )

    @property
    def system(self) -> SetSystem:
        return self._finite[0]

    def search(self, threads: int, scheduler: Any, checkpoint_path: FilePath | None) -> None:
        from vcsearch.engines.search import cluster, workers
        from vcsearch.engines.search.checkpoint import Checkpoint
        from vcsearch.engines.search.maximum import largest_shattered

        checkpoint = None if checkpoint_path is None else Checkpoint(checkpoint_path, self.system)
        if checkpoint and checkpoint.resumed:
            self.notes.append("the search resumed from a checkpoint, and trusts the work recorded there")
        attempt = self._begin(Attempt("search", "search", *self._finite[1:]))
        pool: AbstractContextManager[workers.Workers]
        pool = workers.threads(threads) if scheduler is None else cluster.cluster(scheduler)
        try:
            with pool as hands:
                largest_shattered(
                    self.system, hands, self.watch, lambda found: self._improve(attempt, found), checkpoint
                )
                attempt.upper = len(attempt.found)
        finally:
            if checkpoint and checkpoint.failure:
                self.notes.append(f"the checkpoint was not saved: {checkpoint.failure}")

    def sat(self) -> None:
        attempt = self._begin(Attempt("CaDiCaL", "drup", *self._finite[1:]))
        self._climb(attempt, lambda size: sat.find_shattered(self.system, size, self.watch), count(1))

    def z3(self) -> None:
        unreduced = encodings.applies_to(self.problem) and getattr(self.problem, "k", 0) <= MAX_UNREDUCED_K
        self._z3(unreduced, first_size=1)

    def z3_if_quick(self) -> None:
        """Ask z3 the two questions that confirm the dimension that the search found."""
        size = len(self.attempts[0].found)
        hardest = size if isinstance(self.problem, HPrimeUpTo) else size + 1
        unreduced = not isinstance(self.problem, SetSystem) and encodings.is_quick(self.problem, hardest)
        if unreduced or all(smt.is_quick(self.system, each) for each in (size + 1, max(size, 1))):
            self._z3(unreduced, first_size=max(size, 1))
        else:
            self.notes.append("z3 did not run, as it is slow at this size")

    def _z3(self, unreduced: bool, first_size: int) -> None:
        if not unreduced or isinstance(cls := self.problem, SetSystem):
            attempt = self._begin(Attempt("z3", "z3", *self._finite[1:]))
            self._climb(
                attempt, lambda size: smt.find_shattered(self.system, size, self.watch), count(first_size)
            )
            return
        sizes: Iterable[int] = count(first_size)
        if isinstance(cls, HPrimeUpTo) and not encodings.is_quick(cls, self.ceiling + 1):
            # Past the counting bound a refutation is a pigeonhole problem, which no solver does quickly.
            sizes = range(first_size, self.ceiling + 1)
        scope = " on divisibility types" if isinstance(cls, HPrimeUpTo) else UNREDUCED
        attempt = self._begin(Attempt("z3", "z3", scope, sorted))
        self._climb(attempt, lambda size: encodings.find_shattered(cls, size, self.watch), sizes)

    def _climb(
        self,
        attempt: Attempt,
        find: Callable[[int], tuple[int, ...] | Refutation | None],
        sizes: Iterable[int],
    ) -> None:
        for size in sizes:
            answer = find(size)
            if not isinstance(answer, tuple):
                attempt.refutation, attempt.upper = answer, size - 1
                return
            self._improve(attempt, answer)

    def _begin(self, attempt: Attempt) -> Attempt:
        self.attempts.append(attempt)
        self.watch.progress.done = None
        return attempt

    def _improve(self, attempt: Attempt, found: tuple[int, ...]) -> None:
        attempt.found = found
        self.watch.progress.lower = max(self.watch.progress.lower, len(found))
