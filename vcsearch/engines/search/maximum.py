"""Finds a largest shattered set."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.core import arrange, by_balance, core_of, numbered, preserves, rows_of
from vcsearch.engines.search.frontier import Frontier
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Piece, share_done
from vcsearch.engines.search.sparse import Indices, Lists, occurrences
from vcsearch.engines.search.swaps import STEPS, find_by_swaps
from vcsearch.engines.search.workers import Inline, Workers, work_through
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.errors import InputError

WARM_POINTS = 64
WARM_WORK = 2_000_000
WARM_PASSES = 50  # more work for each membership, since one step on a tall system costs more
SWAP_DELAY = 20 * STEPS  # work for each membership before a local search, which then adds at most a tenth


def larger_and_larger(
    system: SetSystem, workers: Workers, watch: Watch, checkpoint: Checkpoint | None = None
) -> Iterator[tuple[int, ...]]:
    """Yields the largest shattered set so far, as point indices. If it ends, no larger one exists."""
    rows = rows_of(system)
    for number, symmetry in enumerate(system.symmetries, 1):
        if not preserves(rows, symmetry):
            raise InputError(f"symmetry {number} is not an automorphism: it maps a set out of the system")
    if start := checkpoint.open(system) if checkpoint else None:
        core = core_of(rows, occurrences(rows), start.order, start.target)
    else:
        start, core = yield from _warm_start(system, rows)
    frontier = start
    try:
        for frontier, _ in _climb(start, core, workers):
            yield frontier.witness
            watch.done = share_done(frontier.pieces)
            if checkpoint:
                checkpoint.save_if_due(frontier)
            if frontier.pieces:
                watch.check()
    finally:
        if checkpoint:
            checkpoint.save(frontier)


def _warm_start(system: SetSystem, rows: Lists) -> Generator[tuple[int, ...], None, tuple[Frontier, Core]]:
    """A good first witness makes most of a system hopeless, and its most balanced points give one fast."""
    degrees = occurrences(rows)
    best = by_balance(degrees, system.set_count, 1)[:WARM_POINTS]
    start, core = _start(rows, degrees, best, tuple(best[:1].tolist()), [])
    for frontier, work in _climb(start, core, Inline()):
        yield frontier.witness
        if work > WARM_WORK + WARM_PASSES * len(core.rows.items):
            break
    points = by_balance(degrees, system.set_count, frontier.target)
    if len(points) <= len(best) and not frontier.pieces:
        return frontier, core
    if system.symmetries:
        # Degrees count repeated sets, so a symmetry need not keep them.
        points = numbered(rows.bound)
    return _start(rows, degrees, points, frontier.witness, system.symmetries)


def _start(
    rows: Lists,
    degrees: Indices,
    points: Indices,
    witness: tuple[int, ...],
    symmetries: Sequence[NDArray[np.int32]],
) -> tuple[Frontier, Core]:
    order, core, stand_ins = arrange(rows, degrees, points, len(witness) + 1)
    # A symmetry maps twins to twins and hopeless points to hopeless ones, so it acts on the order.
    generators = [stand_ins[symmetry[order]] for symmetry in symmetries]
    generators = [generator for generator in generators if (generator != np.arange(len(order))).any()]
    if len(order) <= len(witness):
        pieces = []
    elif generators:
        from vcsearch.engines.search.symmetry import orbit_pieces

        pieces = orbit_pieces(generators, max_chosen=len(witness))
    else:
        pieces = [Piece.whole(len(order))]
    return Frontier(witness, order, tuple(pieces)), core


def _climb(frontier: Frontier, core: Core, workers: Workers) -> Iterator[tuple[Frontier, int]]:
    """Yields the frontier and the work so far, until no piece is left."""

    def current_task() -> tuple[Core, Goal]:
        return core, Goal(frontier.target)

    work, core_target, swapped_target = 0, frontier.target, 0
    yield frontier, work
    for pieces, outcome in work_through(frontier.pieces, current_task, workers):
        frontier = replace(frontier, pieces=pieces)
        work += outcome.work if outcome else 0
        found = None
        if outcome and outcome.count and len(outcome.sets[0]) == frontier.target:
            found = outcome.sets[0]
        elif outcome and pieces and core_target < frontier.target:
            # Witnesses come in runs, so the core shrinks only once a run has ended.
            core_target = frontier.target
            core = core_of(
                core.rows, np.diff(core.columns.starts), numbered(len(frontier.order)), core_target
            )
            if not core.columns.starts[-1]:  # every point is hopeless
                yield replace(frontier, pieces=()), work
                return
        elif (
            outcome
            and pieces
            and swapped_target < frontier.target
            and work > SWAP_DELAY * len(core.rows.items)
        ):
            swapped_target = frontier.target
            found = find_by_swaps(core.columns, swapped_target)
        if found is not None:
            frontier = replace(frontier, witness=tuple(frontier.order[found].tolist()))
        yield frontier, work
