"""Branch and bound for the growth function: the most patterns that a given number of points show."""

from collections.abc import Iterator
from concurrent import futures
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.core import arrange, numbered, patterns_on, rows_of
from vcsearch.engines.search.sparse import Indices, Lists, occurrences
from vcsearch.engines.search.symmetry import on_places, orbit_pieces
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Words, int64

_POINT = 2**32 - 1  # a candidate is the word point - gain * 2^32, so that sorting puts the best first


class _State(NamedTuple):
    """A chosen point moves its rows out of each cell into a new one, numbered after all older cells."""

    turn: int  # the first point x must have x % turns == turn
    turns: int
    cell_of: Words  # for each row
    sizes: Words  # for each cell, as are the next two
    parents: Words
    spare: Words  # all 0 between steps
    cell_counts: Words  # for each depth, as are the rest
    traces: Words
    candidates: Words
    lengths: Words
    cursors: Words
    best_points: Words


class _Part(NamedTuple):
    """The sets of points that hold `chosen`, and the state of their search."""

    chosen: tuple[int, ...]
    state: _State


class TraceSearch:
    """The search of one system, for one number of points after another."""

    def __init__(self, system: SetSystem, symmetries: Automorphisms, threads: int, watch: Watch) -> None:
        rows, self._symmetries, self._threads, self._watch = rows_of(system), symmetries, threads, watch
        # Twins add no pattern, and nor do points in all sets or in none.
        self._order, core, self._stand_ins = arrange(rows, occurrences(rows), numbered(rows.bound), 1)
        self._columns, self.distinct_sets = core.columns, core.columns.bound

    def most_traces(self, ceilings: list[int], floor: int) -> Iterator[tuple[int, list[int]]]:
        """Yields the most traces so far and the indices of the points that show them, several times a second.

        No m points show more than `ceilings[m]` traces, and the last such m is the number of points allowed.
        Fewer points show at most `floor`, and only larger counts come with points. The last is the maximum.
        """
        best, points, limits = floor, list[int](), np.array(ceilings, np.int64)
        waiting, running = self._parts(len(ceilings) - 1), dict[futures.Future[tuple[int, int]], _Part]()
        with futures.ThreadPoolExecutor(self._threads) as pool:

            def resume(part: _Part, depth: int) -> None:
                running[
                    pool.submit(_advance, self._columns, limits, part.state, depth, best, tuning.TRACE_SPELL)
                ] = part

            yield best, points
            while best < ceilings[-1]:
                for part in islice(waiting, self._threads - len(running)):
                    resume(part, 0)
                if not running:
                    break
                finished = next(futures.as_completed(running))
                part, (depth, count) = running.pop(finished), finished.result()
                if count > best:
                    places = [*part.chosen, *part.state.best_points[part.state.best_points >= 0]]
                    best, points = count, self._order[places].tolist()
                yield best, points
                if depth >= 0:
                    resume(part, depth)
                    if self._symmetries.have_grown(tuning.TRACE_SPELL, self._watch, self._order):
                        waiting, running = self._parts(len(ceilings) - 1), {}

    def _parts(self, size: int) -> Iterator[_Part]:
        """They hold an image of every set of at most `size` points, or of a superset."""
        count, maps = len(self._order), on_places(self._symmetries.generators, self._order, self._stand_ins)
        for piece in orbit_pieces(maps if 1 < size <= count else [], count, size - 1, tuning.FIRST_BRANCHES):
            cases = [(piece.chosen, piece.candidates)]
            if maps and 1 < size <= count and len(piece.leads) <= tuning.MAX_ORBITS:
                cases = [
                    ((*piece.chosen, piece.candidates[lead]), piece.candidates[:lead]) for lead in piece.leads
                ]
            for (chosen, candidates), turn in product(cases, range(self._threads)):
                yield _Part(
                    chosen,
                    _first_state(self._columns, chosen, candidates, size - len(chosen), turn, self._threads),
                )


def _first_state(
    columns: Lists, chosen: tuple[int, ...], candidates: Indices, size: int, turn: int, turns: int
) -> _State:
    _, cell_of, sizes = np.unique(patterns_on(columns, chosen), return_inverse=True, return_counts=True)
    room, depths = len(sizes) + int(np.sort(np.diff(columns.starts))[-size:].sum()), size + 1
    shapes = [room, room, room, depths, depths, (depths, len(candidates)), depths, depths, size]
    state = _State(turn, turns, cell_of, *(np.zeros(shape, np.int64) for shape in shapes))
    state.sizes[: len(sizes)], state.cell_counts[0], state.traces[0] = sizes, len(sizes), len(sizes)
    state.candidates[0], state.lengths[0], state.cursors[0], state.best_points[:] = (
        candidates,
        len(candidates),
        -1,
        -1,
    )
    return state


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
    candidates[:kept].sort()
    state.lengths[depth], state.cursors[depth] = kept, 0
    return work


@kernel
def _advance(
    columns: Lists, ceilings: Words, state: _State, depth: int, best: int, budget: int
) -> tuple[int, int]:
    """Search on for `budget` units of work. Returns the new depth, or -1 at the end, and the best count."""
    starts, rows, _ = columns
    cell_of, sizes, parents, children, cell_counts, traces, candidates, lengths, cursors, best_points = state[
        2:
    ]
    size, work = len(best_points), 0
    while work < budget and best < ceilings[-1]:
        left = size - depth
        if cursors[depth] < 0:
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
        elif not depth and (candidates[0, cursor] & _POINT) % state.turns != state.turn:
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
            cursors[depth] = -1 if depth < size else 0
            if shown > best:
                best = shown
                for i in range(size):
                    best_points[i] = candidates[i, cursors[i] - 1] & _POINT if i < depth else -1
    return depth, best
