"""Branch and bound for the growth function: the most patterns that a given number of points show."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vcsearch.engines.search.core import arrange, numbered, rows_of
from vcsearch.engines.search.sparse import Lists, occurrences
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Words, int64

SPELL = 20_000_000
_POINT = 2**32 - 1  # a candidate is the word point - gain * 2^32, so that sorting puts the best first


class _State(NamedTuple):
    """A chosen point moves its rows out of each cell into a new one, numbered after all older cells."""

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


class TraceSearch:
    """The search of one system, for one number of points after another."""

    def __init__(self, system: SetSystem) -> None:
        rows = rows_of(system)
        # Twins add no pattern, and nor do points in all sets or in none.
        self._order, (self._columns, _), _ = arrange(rows, occurrences(rows), numbered(rows.bound), 1)
        self.distinct_sets = self._columns.bound

    def most_traces(self, ceilings: list[int], floor: int) -> Iterator[tuple[int, list[int]]]:
        """Yields the most traces so far and the indices of the points that show them, several times a second.

        No m points show more than `ceilings[m]` traces, and the last such m is the number of points allowed.
        Only counts above `floor` come with points. When it ends, the last count is the maximum.
        """
        size = len(ceilings) - 1
        state, depth, best = _first_state(self._columns, size), 0, floor
        while depth >= 0 and best < ceilings[size]:
            depth, best = _advance(self._columns, np.array(ceilings, np.int64), state, depth, best, SPELL)
            yield best, self._order[state.best_points[state.best_points >= 0]].tolist()


def _first_state(columns: Lists, size: int) -> _State:
    point_count, cell_room = len(columns.starts) - 1, 1 + int(np.sort(np.diff(columns.starts))[-size:].sum())
    depths = size + 1
    shapes = [columns.bound, *[cell_room] * 3, depths, depths, (depths, point_count), depths, depths, size]
    state = _State(*(np.zeros(shape, np.int64) for shape in shapes))
    state.sizes[0], state.cell_counts[0], state.traces[0], state.cursors[0] = columns.bound, 1, 1, -1
    state.candidates[0], state.lengths[0], state.best_points[:] = np.arange(point_count), point_count, -1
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
    cell_of, sizes, parents, children, cell_counts, traces, candidates, lengths, cursors, best_points = state
    size, work = len(best_points), 0
    while work < budget and best < ceilings[size]:
        left = size - depth
        if cursors[depth] < 0:
            work += _rank(columns, state, depth, ceilings[left - 1], best)
        cursor, possible = cursors[depth], traces[depth]
        for i in range(cursor, min(cursor + left, lengths[depth])):
            possible -= candidates[depth, i] >> 32
        if possible > best:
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
        else:
            depth -= 1
            if depth < 0:
                break
            x = candidates[depth, cursors[depth] - 1] & _POINT
            for j in range(starts[x], starts[x + 1]):
                cell = cell_of[rows[j]]
                cell_of[rows[j]] = parents[cell]
                sizes[cell] -= 1
                sizes[parents[cell]] += 1
    return depth, best
