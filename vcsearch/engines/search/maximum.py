"""Finds a largest shattered set."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from math import inf

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.core import (
    by_balance,
    core_of,
    numbered,
    rows_of,
)
from vcsearch.engines.search.frontier import Frontier, first_frontier, saves_enough
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Shattering, share_done
from vcsearch.engines.search.sparse import Indices, Lists, occurrences
from vcsearch.engines.search.swaps import find_by_swaps
from vcsearch.engines.search.workers import Inline, Workers, work_through
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch


def larger_and_larger(
    system: SetSystem,
    workers: Workers,
    symmetries: Automorphisms,
    watch: Watch,
    checkpoint: Checkpoint | None = None,
) -> Iterator[tuple[int, ...]]:
    """Yields the largest shattered set so far, as point indices. If it ends, no larger one exists."""
    rows = rows_of(system)
    degrees = occurrences(rows)
    if checkpoint:
        checkpoint.open(system)
    if start := checkpoint.frontier() if checkpoint else None:
        core = core_of(rows, degrees, start.order, start.target)
        # The pieces may rest on symmetries that an earlier run found, and the checker will need them too.
        symmetries.look_soon()
    else:
        start, core = yield from _warm_start(system, rows, degrees)
    frontier, steps = start, _climb(start, core, workers)
    patience = tuning.LATER_WORK + tuning.LATER_PASSES * len(core.rows.items) if system.symmetries else inf
    try:
        while step := next(steps, None):
            frontier, work = step
            yield frontier.witness
            watch.done = share_done(frontier.pieces)
            if checkpoint and checkpoint.is_due():
                checkpoint.save(frontier)
            if frontier.pieces:
                watch.check()
            patience -= work
            if (symmetries.have_grown(work, watch, frontier.order) or patience < 0) and frontier.pieces:
                patience, generators = inf, symmetries.generators
                again, core = first_frontier(
                    rows, degrees, start.order, frontier.witness, generators, tuning.LATER_BRANCHES
                )
                if saves_enough(start, frontier, again, frontier.target):
                    steps = _climb(again, core, workers)
    finally:
        if checkpoint:
            checkpoint.save(frontier)


def _warm_start(
    system: SetSystem, rows: Lists, degrees: Indices
) -> Generator[tuple[int, ...], None, tuple[Frontier, Core]]:
    """A good first witness makes most of a system hopeless, and its most balanced points give one fast."""
    best = by_balance(degrees, system.set_count, 1)[: tuning.WARM_POINTS]
    start, core = first_frontier(rows, degrees, best, tuple(best[:1].tolist()))
    allowance = tuning.WARM_WORK + tuning.WARM_PASSES * len(core.rows.items)
    for frontier, work in _climb(start, core, Inline()):
        yield frontier.witness
        if (allowance := allowance - work) < 0:
            break
    points = by_balance(degrees, system.set_count, frontier.target)
    if len(points) <= len(best) and not frontier.pieces:
        return frontier, core
    return first_frontier(rows, degrees, points, frontier.witness, system.symmetries, tuning.FIRST_BRANCHES)


def _climb(frontier: Frontier, core: Core, workers: Workers) -> Iterator[tuple[Frontier, int]]:
    """Yields the frontier and the work since the last one, until no piece is left."""

    def current_task() -> tuple[Core, Goal]:
        return core, Shattering(frontier.target)

    def narrows() -> bool:
        return frontier.reach() < core.rows.bound

    total, core_target, tried = 0, frontier.target, (0, 0)
    # If a piece stops short of the last places, the core can narrow once the other pieces are done.
    can_narrow = any(
        not piece.chosen and len(piece.candidates) < core.rows.bound for piece in frontier.pieces
    )
    yield frontier, 0
    for pieces, outcome in work_through(frontier.pieces, current_task, workers):
        frontier, found = replace(frontier, pieces=pieces), None
        total += (work := outcome.work if outcome else 0)
        if outcome and outcome.count and len(outcome.sets[0]) == frontier.target:
            found = outcome.sets[0]
        elif outcome and pieces and (core_target < frontier.target or (can_narrow and narrows())):
            # Witnesses come in runs, so the core shrinks only once a run has ended.
            core_target, can_narrow = frontier.target, can_narrow and not narrows()
            core = core_of(core.rows, np.diff(core.columns.starts), numbered(frontier.reach()), core_target)
            if not core.columns.starts[-1]:  # every point is hopeless
                yield replace(frontier, pieces=()), work
                return
        elif pieces and (walk := _affordable_walk(frontier.target, total, core)) > tried:
            tried, found = walk, find_by_swaps(core.columns, *walk)
        if found is not None:
            frontier = replace(frontier, witness=tuple(frontier.order[found].tolist()))
        yield frontier, work


def _affordable_walk(size: int, work: int, core: Core) -> tuple[int, int]:
    """The size and the swaps of the longest local search that adds little to this much work, or (0, 0)."""
    steps = work // (tuning.STEP_DELAY * len(core.rows.items) + 1)
    return max(((size, swaps) for swaps in (0, tuning.SWAPS) if size + swaps <= steps), default=(0, 0))
