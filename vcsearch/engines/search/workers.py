"""Runs pieces side by side, and keeps track of what is left."""

from collections.abc import Callable, Collection, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Outcome, Piece

POLL_SECONDS = 0.05


class Workers(Protocol):
    """Threads, or the workers of a cluster."""

    @property
    def slots(self) -> int:
        """How many pieces to keep under way."""

    @property
    def budgets(self) -> tuple[int, int]:
        """The least and the most work to ask for in one go."""

    def submit(self, core: Core, piece: Piece, goal: Goal, budget: int) -> "futures.Future[Outcome]": ...


@dataclass
class Inline:
    """The calling thread, for work too short to hand out."""

    slots: int = 1
    budgets: tuple[int, int] = tuning.INLINE_SPELL

    def submit(self, core: Core, piece: Piece, goal: Goal, budget: int) -> "futures.Future[Outcome]":
        future: futures.Future[Outcome] = futures.Future()
        future.set_result(goal.work_on(core, piece, budget))
        return future


@dataclass
class _Threads:
    pool: futures.ThreadPoolExecutor
    stop: Any
    slots: int
    budgets: tuple[int, int]

    def submit(self, core: Core, piece: Piece, goal: Goal, budget: int) -> "futures.Future[Outcome]":
        return self.pool.submit(goal.work_on, core, piece, budget, self.stop)


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    """A pool of threads, whose kernels are stopped on the way out."""
    stop = np.zeros(1, np.int64)
    with futures.ThreadPoolExecutor(count) as pool:
        try:
            yield _Threads(pool, stop, count, tuning.THREAD_SPELL)
        finally:
            stop[0] = 1


def work_through(
    pieces: tuple[Piece, ...], task: Callable[[], tuple[Core, Goal]], workers: Workers
) -> Iterator[tuple[tuple[Piece, ...], Outcome | None]]:
    """Finish the pieces. Yields those that are left, running or not, after each outcome and while waiting.

    `task` gives the current core and goal. With one slot the order of work is always the same.
    """
    running: dict[futures.Future[Outcome], Piece] = {}
    work = 0
    while pieces:
        pieces = _with_spares(pieces, running.values(), workers.slots)
        # Short spells at first spread the work quickly; long ones later cost less to hand out.
        budget = int(np.clip(work // tuning.SPELL_SHARE, *workers.budgets))
        for piece in [piece for piece in pieces if piece not in running.values()][
            : max(workers.slots - len(running), 0)
        ]:
            core, goal = task()
            running[workers.submit(core, piece, goal, budget)] = piece
        finished, _ = futures.wait(running, POLL_SECONDS, futures.FIRST_COMPLETED)
        for future in finished:
            outcome = future.result()
            pieces = _replaced(pieces, running.pop(future), outcome.rest)
            work += outcome.work
            yield pieces, outcome
        if not finished:
            yield pieces, None


def _with_spares(pieces: tuple[Piece, ...], running: Collection[Piece], slots: int) -> tuple[Piece, ...]:
    """Split waiting pieces until a worker that finishes finds another."""
    while len(pieces) < 2 * slots - 1:
        divisible = [piece for piece in pieces if len(piece.leads) > 1 and piece not in running]
        if not divisible:
            break
        largest = max(divisible, key=lambda piece: piece.share)
        pieces = _replaced(pieces, largest, largest.halves())
    return pieces


def _replaced(pieces: tuple[Piece, ...], old: Piece, new: Collection[Piece]) -> tuple[Piece, ...]:
    place = pieces.index(old)
    return (*pieces[:place], *new, *pieces[place + 1 :])
