"""The kernel that works on one piece: it cuts small matrices out of the core, and searches them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.dense import condense
from vcsearch.engines.search.local import Core, around, find_partners, inside, memberships, new_scratch
from vcsearch.engines.search.sparse import Indices
from vcsearch.engines.search.tree import FOUND, WORK, Tally, new_tree, record, walk
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Words, int64, read_flag, row

SPARSE_COST = 3  # units of work to carry one membership into a matrix
DENSE_COST = 20  # and to condense one word of it
PATIENCE = 48  # units that a trial may take, for each membership that it can save gathering


class Trail(NamedTuple):
    """The unfinished nodes of a search, from the top down."""

    levels: int
    branches: Words  # the points that each node branches on, in order
    lengths: Words  # how many those are
    cursors: Words  # how many of them have begun


@helper
def _node_to_begin(points: Indices, wanted: int) -> Trail:
    branches, lengths = np.empty((1, len(points)), np.int64), np.empty(1, np.int64)
    lengths[0] = len(points)
    for i in range(len(points)):
        branches[0, i] = points[i]
    return Trail(int64(len(points) >= wanted), branches, lengths, np.zeros(1, np.int64))


@helper
def _search(
    rows: Words,
    cell_of: Indices,
    cell_count: int,
    points: Indices,
    wanted: int,
    is_lead: NDArray[np.bool_],
    max_width: int,
    tally: Tally,
    budget: int,
) -> Trail:
    """Look for `wanted` of the points that every cell shatters."""
    tally.totals[WORK] += DENSE_COST * rows.size + 20 * len(points) + 500
    matrix = condense(rows, cell_of, cell_count, len(points), wanted)
    if not 1 < wanted <= len(matrix.useful) <= max_width:
        # No tree is needed, or it would be too large.
        useful = np.empty(len(matrix.useful), np.uint32)
        for i in range(len(useful)):
            useful[i] = points[matrix.useful[i]]
        return _node_to_begin(useful, wanted)
    tree = new_tree(matrix, wanted)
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
    totals, path, point_count = tally.totals, tally.path, core.rows.bound
    starts, _, set_count = core.columns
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
        points = candidates
        if by_lead:
            while passed < leads[done]:
                reach, passed = max(reach, int64(candidates[passed])), passed + 1
            x = path[fixed - 1] = int64(candidates[leads[done]])
            degree = int64(starts[x + 1] - starts[x])
            if not degree:
                continue
            points, steps = find_partners(core, x, len(path), positions, leads[done], reach, scratch)
            totals[WORK] += SPARSE_COST * (steps + 4 * degree) + 200
            if len(points) < wanted:
                continue
            if wanted > 1 and degree * len(points) <= max_width * set_count:
                # The sets that hold x must shatter the other points by themselves. They are few and mostly
                # fail, so try them alone, for about as long as it would take to gather the rest.
                rows, cell_of = inside(points, degree, scratch), np.zeros(degree, np.uint32)
                trial.totals[WORK], patience = 0, PATIENCE * memberships(core, points) // wanted
                trail = _search(rows, cell_of, int64(1), points, wanted, is_lead, max_width, trial, patience)
                totals[WORK] += trial.totals[WORK]
                if not trail.levels:
                    continue
                points = points[: trail.lengths[0]]
                for i in range(len(points)):
                    points[i] = trail.branches[0, i]
            if wanted > 1 and len(points) > max_width:
                return done, _node_to_begin(points, wanted)
        # Only a search for one last point can have too many for a matrix, and it takes them batch by batch.
        trail = nothing
        for first in range(0, len(points), max_width):
            batch = points[first : first + max_width]
            rows, cell_of = around(core, path[:fixed], batch, scratch)
            totals[WORK] += SPARSE_COST * memberships(core, batch)
            trail = _search(rows, cell_of, 1 << fixed, batch, wanted, is_lead, max_width, tally, budget)
            if wanted == 1:
                for i in range(trail.lengths[0]):
                    path[-1] = trail.branches[0, i]
                    if by_lead or is_lead[path[-1]]:
                        record(tally)
                trail = nothing
        if trail.levels or not by_lead or (totals[FOUND] and not tally.find_all):
            return done if by_lead else -1, trail
    return len(leads), nothing
