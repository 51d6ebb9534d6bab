"""Branch and bound for the growth function: the most patterns that a given number of points show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search import tuning
from vcsearch.engines.search.core import arrange, cells_of, core_of, numbered
from vcsearch.engines.search.frontier import Stage
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Outcome, Piece
from vcsearch.engines.search.sparse import Lists
from vcsearch.engines.search.stages import Setting, StagedSearch
from vcsearch.engines.search.symmetry import on_places, orbit_pieces
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Words, int64, read_flag, row

_POINT = 2**32 - 1  # a candidate is the word point - gain * 2^32, so that sorting puts the best first
_UNRANKED = -1  # in place of a cursor


class Tracing(StagedSearch):
    """The search of one system, for one number of points after another."""

    question = "growth"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        # Twins add no pattern, and nor do points in all sets or in none.
        points = numbered(self._rows.bound)
        self._order, self._whole, self._stand_ins = arrange(self._rows, self._degrees, points, 1)
        self.distinct_sets = self._whole.columns.bound

    def most_traces(self, ceilings: list[int], floor: int) -> Iterator[tuple[int, list[int]]]:
        """Yields the most traces so far and the indices of the points that show them, several times a second.

        No m points show more than `ceilings[m]` traces, and the last such m is the number of points allowed.
        Fewer points show at most `floor`, and only larger counts come with points. The last is the maximum.
        """
        self._ceilings = np.array(ceilings, np.int64)
        for stage in self._steps(Stage(len(ceilings) - 1, count=floor)):
            yield stage.count, stage.sets[0][0].tolist() if stage.sets else []

    def _planned(self, stage: Stage) -> Stage:
        maps = on_places(self._setting.symmetries.generators, self._order, self._stand_ins)
        # The most balanced points lead, and the largest pieces come first, so that a high count comes early.
        pieces = orbit_pieces(maps, numbered(len(self._order))[::-1], stage.size, tuning.FIRST_BRANCHES)
        return replace(stage, order=self._order, pieces=tuple(pieces[::-1]))

    def _core(self, stage: Stage) -> Core:
        is_own = stage.order is self._order  # and not from a checkpoint
        return self._whole if is_own else core_of(self._rows, self._degrees, stage.order, 1)

    def _goal(self, stage: Stage) -> "MoreTraces":
        return MoreTraces(self._ceilings, stage.count)

    def _after(self, stage: Stage, outcome: Outcome) -> Stage:
        if outcome.count > stage.count:
            stage = replace(stage, count=outcome.count, sets=(stage.order[outcome.sets].astype(np.int64),))
        return stage if stage.count < self._ceilings[-1] else replace(stage, pieces=())


class _State(NamedTuple):
    """A chosen point moves its rows out of each cell into a new one, numbered after all older cells."""

    is_lead: NDArray[np.bool_]  # for each point; empty if every candidate leads
    cell_of: Words  # for each row
    sizes: Words  # for each cell, as are the next two
    parents: Words
    spare: Words  # all 0 between steps
    cell_counts: Words  # for each depth, as are the rest
    traces: Words
    candidates: Words  # each goes with those after it, so they are a piece's in reverse
    lengths: Words
    cursors: Words
    best_points: Words


@dataclass(frozen=True)
class MoreTraces:
    """Find the most traces above `best`. The ceilings are those of `most_traces`."""

    ceilings: Words
    best: int

    def work_on(self, core: Core, piece: Piece, budget: int, stop: Words | None = None) -> Outcome:
        state = _first_state(core.columns, piece, len(self.ceilings) - 1 - len(piece.chosen))
        stop = np.zeros(1, np.int64) if stop is None else stop
        depth, best, work = _advance(core.columns, self.ceilings, state, self.best, budget, stop)
        points = np.array([[*piece.chosen, *state.best_points]])
        return Outcome(best, points[: best > self.best], _unfinished(piece, state, depth), work)


def _first_state(columns: Lists, piece: Piece, size: int) -> _State:
    cell_of, candidates = cells_of(columns, piece.chosen), piece.candidates[: piece.leads[-1] + 1]
    sizes, is_lead = np.bincount(cell_of), np.zeros(0, bool)
    if len(piece.leads) < len(candidates):
        is_lead = np.bincount(candidates[piece.leads], minlength=len(columns.starts)) > 0
    room, depths = len(sizes) + int(np.sort(np.diff(columns.starts)[candidates])[-size:].sum()), size + 1
    shapes = [room, room, room, depths, depths, (depths, len(candidates)), depths, depths, size]
    state = _State(is_lead, cell_of, *(np.zeros(shape, np.int64) for shape in shapes))
    state.sizes[: len(sizes)], state.cell_counts[0], state.traces[0] = sizes, len(sizes), len(sizes)
    state.candidates[0], state.lengths[0], state.cursors[0] = candidates[::-1], len(candidates), _UNRANKED
    return state


def _unfinished(piece: Piece, state: _State, depth: int) -> list[Piece]:
    """What is left of the nodes down to `depth`, the deepest first."""
    rest, chosen, share = list[Piece](), piece.chosen, piece.share
    for level in range(min(depth + 1, len(state.best_points))):
        points, begun = state.candidates[level, : state.lengths[level]] & _POINT, max(state.cursors[level], 0)
        left = points[begun:][::-1].astype(np.uint32)
        all_lead = level or not len(state.is_lead)
        if len(leads := np.arange(len(left)) if all_lead else np.flatnonzero(state.is_lead[left])):
            rest.append(Piece(chosen, left, leads, share * len(left) / len(points)))
        if begun:
            chosen, share = (*chosen, int(points[begun - 1])), share / len(points)
    return rest[::-1]


@helper
def _rank(columns: Lists, state: _State, depth: int, parts: int, best: int) -> int:
    """Keep a node's useful candidates, by falling gain. Returns the work done.

    The other points cut a cell, or either side of it, into at most `parts` parts. That bounds the traces of
    any set with this candidate. And it splits only parts with a row on each side, which bounds its gain.
    """
    (starts, rows, _), cell_of, sizes, ones = columns, state.cell_of, state.sizes, state.spare
    candidates, kept, work, without = state.candidates[depth], 0, state.cell_counts[depth], 0
    for cell in range(state.cell_counts[depth]):
        without += min(sizes[cell], parts)
    for i in range(state.lengths[depth]):
        x, gain, possible = candidates[i] & _POINT, 0, without
        for j in range(starts[x], starts[x + 1]):
            ones[cell_of[rows[j]]] += 1
        for j in range(starts[x], starts[x + 1]):
            cell = cell_of[rows[j]]
            inside, outside = min(ones[cell], parts), min(sizes[cell] - ones[cell], parts)
            gain += min(inside, outside)
            possible += inside + outside - min(sizes[cell], parts)
            ones[cell] = 0
        work += 4 * int64(starts[x + 1] - starts[x]) + 20
        if gain and possible > best:
            candidates[kept] = x - (gain << 32)
            kept += 1
    if depth or not len(state.is_lead):
        candidates[:kept].sort()
    else:
        # The leads depend on the order. So the gains are raised until they fall, which keeps them bounds.
        for i in range(kept - 2, -1, -1):
            candidates[i] = min(candidates[i], candidates[i + 1]) & ~_POINT | candidates[i] & _POINT
    state.lengths[depth], state.cursors[depth] = kept, 0
    return work


@kernel
def _advance(
    columns: Lists, ceilings: Words, state: _State, best: int, budget: int, stop: Words
) -> tuple[int, int, int]:
    """Search for `budget` units of work. Returns the depth, or -1 at the end, the best count and the work."""
    (starts, rows, _), (is_lead, cell_of, sizes, parents, children) = columns, state[:5]
    cell_counts, traces, candidates, lengths, cursors, best_points = state[5:]
    size, depth, work = len(best_points), 0, 0
    while (work <= budget or not depth) and best < ceilings[-1] and not read_flag(row(stop, 0)):
        left = size - depth
        if cursors[depth] == _UNRANKED:
            work += _rank(columns, state, depth, ceilings[left - 1], best)
        cursor, possible = cursors[depth], traces[depth]
        for i in range(cursor, min(cursor + left, lengths[depth])):
            possible -= candidates[depth, i] >> 32
        if possible <= best or cursor == lengths[depth] or not left:
            depth -= 1
            if depth < 0:
                break
            x = candidates[depth, cursors[depth] - 1] & _POINT
            for j in range(starts[x], starts[x + 1]):
                cell = cell_of[rows[j]]
                cell_of[rows[j]] = parents[cell]
                sizes[cell] -= 1
                sizes[parents[cell]] += 1
        elif not depth and len(is_lead) and not is_lead[candidates[0, cursor] & _POINT]:
            cursors[0] += 1
        else:
            x, count, shown = candidates[depth, cursor] & _POINT, cell_counts[depth], traces[depth]
            for j in range(starts[x], starts[x + 1]):
                cell = cell_of[rows[j]]
                if not children[cell]:
                    children[cell], parents[count] = count, cell
                    count += 1
                cell_of[rows[j]] = children[cell]
                sizes[cell] -= 1
                sizes[children[cell]] += 1
            for cell in range(cell_counts[depth], count):
                shown += sizes[parents[cell]] > 0
                children[parents[cell]] = 0
            cursors[depth] += 1
            for i in range(cursor + 1, lengths[depth]):
                candidates[depth + 1, i - cursor - 1] = candidates[depth, i]
            depth += 1
            cell_counts[depth], traces[depth], lengths[depth] = count, shown, lengths[depth - 1] - cursor - 1
            cursors[depth] = _UNRANKED if depth < size else 0
            if depth == size and shown > best:
                best = shown
                for i in range(size):
                    best_points[i] = candidates[i, cursors[i] - 1] & _POINT
    return depth, best, work
