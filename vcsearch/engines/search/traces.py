"""Branch and bound for the growth function: the most patterns that a given number of points show."""

from collections.abc import Iterator

import numpy as np

from vcsearch.compiling import kernel
from vcsearch.engines.search.machine import Words, int64
from vcsearch.engines.search.sparse import Lists

SPELL = 20_000_000


def most_traces(
    columns: Lists, size: int, ceilings: list[int], floor: int
) -> Iterator[tuple[int, list[int]]]:
    """Yields the most traces so far and the points that show them, several times a second.

    The rows must be distinct and the columns sorted by falling length. Only counts above `floor` come with
    points. No m points show more than `ceilings[m]` traces. When it ends, the last count is the maximum.
    """
    path, best = np.zeros(size + 1, np.int64), np.full(size + 1, floor, np.int64)
    depth = 0
    while depth >= 0:
        depth = _advance(columns, np.array(ceilings, np.int64), path, depth, best, SPELL)
        yield int(best[size]), best[:size].tolist()


@kernel
def _advance(columns: Lists, ceilings: Words, path: Words, resumed: int, best: Words, budget: int) -> int:
    """Go on from the node `path[:resumed]` and its next point. Returns the new depth, or -1 at the end."""
    starts, rows, row_count = columns
    size, point_count = len(path) - 1, len(starts) - 1
    # A chosen point moves its rows out of each cell into a new one, numbered after all older cells.
    room = 1 + int64(starts[size])
    cell_of = np.zeros(row_count, np.uint32)
    sizes, parents, children = np.zeros(room, np.int64), np.zeros(room, np.int64), np.zeros(room, np.int64)
    cell_counts = np.ones(size + 1, np.int64)
    sizes[0], depth, work = row_count, 0, 0
    while True:
        x, left = path[depth], size - depth
        traces = possible = 0
        for cell in range(cell_counts[depth]):
            traces += sizes[cell] > 0
            possible += min(sizes[cell], ceilings[left])
        if depth >= resumed:
            resumed = 0
            if not left and traces > best[size]:
                for i in range(size):
                    best[i] = path[i]
                best[size] = traces
            if work > budget:
                return depth
            work += cell_counts[depth] + 10
        # Each cell shows at most `ceilings[left]` patterns, and each point adds at most one trace per row.
        if resumed or (
            left
            and x + left <= point_count
            and min(possible, ceilings[size], traces + int64(starts[x + left] - starts[x])) > best[size]
        ):
            first = count = cell_counts[depth]
            for j in range(starts[x], starts[x + 1]):
                cell = int64(cell_of[rows[j]])
                if not first <= children[cell] < count or parents[children[cell]] != cell:
                    children[cell], parents[count] = count, cell
                    count += 1
                cell_of[rows[j]] = children[cell]
                sizes[cell] -= 1
                sizes[children[cell]] += 1
            depth += 1
            cell_counts[depth] = count
            if not resumed:
                path[depth] = x + 1
                work += 8 * int64(starts[x + 1] - starts[x])
        else:
            depth -= 1
            if depth < 0:
                return -1
            for j in range(starts[path[depth]], starts[path[depth] + 1]):
                cell = int64(cell_of[rows[j]])
                cell_of[rows[j]] = parents[cell]
                sizes[cell] -= 1
                sizes[parents[cell]] += 1
            path[depth] += 1
