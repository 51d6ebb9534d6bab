"""The kernel that works on one piece: it cuts small matrices out of the core, and searches them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.compiling import helper, kernel
from vcsearch.engines.search.local import Core, around, inside, new_scratch
from vcsearch.engines.search.machine import Words, int64, read_flag, row
from vcsearch.engines.search.sparse import Indices, Lists, simplify
from vcsearch.engines.search.tree import FOUND, WORK, Tally, new_tree, record, walk

SPARSE_COST = 8  # units of work to carry one membership into a matrix


class Trail(NamedTuple):
    """The unfinished nodes of a search, from the top down."""

    levels: int
    branches: Words  # the points that each node branches on, in order
    lengths: Words  # how many those are
    cursors: Words  # how many of them have begun


@helper
def _search(
    columns: Lists,
    points: Indices,
    cells: Indices,
    cell_count: int,
    wanted: int,
    is_lead: NDArray[np.bool_],
    max_width: int,
    tally: Tally,
    budget: int,
) -> Trail:
    """Look for `wanted` of the points that every cell shatters."""
    tally.totals[WORK] += SPARSE_COST * int64(columns.starts[-1]) + 200
    if len(points) >= wanted:
        columns, points, cells = simplify(columns, points, cells, cell_count, wanted)
    count = len(points)
    if count < wanted or wanted == 1 or count > max_width:
        # No matrix is needed, or it would be too large: hand back the points as one node yet to begin.
        branches, lengths = np.empty((1, count), np.int64), np.empty(1, np.int64)
        lengths[0] = count
        for i in range(count):
            branches[0, i] = points[i]
        return Trail(int64(count >= wanted), branches, lengths, np.zeros(1, np.int64))
    tree = new_tree(columns, cells, cell_count, wanted)
    levels = walk(tree, points, is_lead, cell_count, wanted, tally, budget)
    for level in range(levels):
        for i in range(tree.lengths[level]):
            tree.order[level, i] = points[tree.points[level, tree.order[level, i]]]
    return Trail(levels, tree.order, tree.lengths, tree.cursors)


@kernel
def explore(
    core: Core, chosen: Words, candidates: Indices, leads: Words, max_width: int, tally: Tally, budget: int
) -> tuple[int, Trail]:
    """Work on a piece until it is done, a set is found or the budget is spent.

    With nothing chosen, or too many candidates for one matrix, each lead gets a matrix of its own, and the
    result is the number of leads finished and the trail below the next. Otherwise it is -1 and the trail.
    """
    totals, path, starts, point_count = tally.totals, tally.path, core.columns.starts, core.rows.bound
    by_lead = len(path) - len(chosen) > 1 and (len(chosen) == 0 or len(candidates) > max_width)
    fixed = len(chosen) + by_lead
    wanted = len(path) - fixed
    for i in range(len(chosen)):
        path[i] = chosen[i]
    positions, is_lead = np.empty(point_count, np.uint32), np.zeros(0 if by_lead else point_count, np.bool_)
    for point in range(point_count):
        positions[point] = point_count
    for i in range(len(candidates)):
        positions[candidates[i]] = i
    for i in range(0 if by_lead else len(leads)):
        is_lead[candidates[leads[i]]] = True
    scratch = new_scratch(core)
    trial = Tally(np.zeros(2, np.int64), tally.sets[:0], path, False, tally.stop)
    nothing = Trail(int64(0), trial.sets, totals, totals)

    reach = passed = int64(0)
    for done in range(len(leads) if by_lead else 1):
        if totals[WORK] > budget or read_flag(row(tally.stop, 0)):
            return done, nothing
        if by_lead:
            while passed < leads[done]:
                reach, passed = max(reach, int64(candidates[passed])), passed + 1
            x = path[fixed - 1] = int64(candidates[leads[done]])
            if starts[x] == starts[x + 1]:
                continue
            columns, points, steps = inside(core, x, len(path), positions, leads[done], reach, scratch)
            totals[WORK] += 4 * steps + 200
            if len(points) < wanted:
                continue
            # The sets that hold x must shatter the other points by themselves. They are few and mostly fail,
            # so try them alone, for about as long as it would take to gather the rest.
            cost = trial.totals[WORK] = int64(0)
            for y in points:
                cost += SPARSE_COST * int64(starts[y + 1] - starts[y])
            cells = np.zeros(columns.bound, np.uint32)
            trail = _search(
                columns, points, cells, int64(1), wanted, is_lead, max_width, trial, cost // wanted
            )
            totals[WORK] += trial.totals[WORK]
            if not trail.levels:
                continue
            points = points[: trail.lengths[0]]
            for i in range(len(points)):
                points[i] = trail.branches[0, i]
        else:
            points = np.empty(len(candidates), np.uint32)
            for i in range(len(points)):
                points[i] = candidates[i]
        columns, cells = around(core, path[:fixed], points, scratch)
        trail = _search(columns, points, cells, 1 << fixed, wanted, is_lead, max_width, tally, budget)
        if wanted == 1:
            for i in range(trail.lengths[0]):
                path[-1] = trail.branches[0, i]
                if by_lead or is_lead[path[-1]]:
                    record(tally)
            trail = nothing
        if trail.levels or not by_lead or (totals[FOUND] and not tally.find_all):
            return done if by_lead else -1, trail
    return len(leads), nothing
