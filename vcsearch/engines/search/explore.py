"""The kernel that works on one piece: it cuts small matrices out of the core, and searches them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.compiling import helper, kernel
from vcsearch.engines.search.machine import int64, read_flag, row
from vcsearch.engines.search.sparse import Indices, Lists, simplify
from vcsearch.engines.search.tree import FOUND, WORK, Tally, Words, new_stack, record, walk

SPARSE_COST = 8  # units of work to carry one membership into a matrix; a unit is about a nanosecond


class Core(NamedTuple):
    """A system both ways round: the sets that hold each point, and the rising points of each set."""

    columns: Lists
    rows: Lists


class Trail(NamedTuple):
    """The unfinished nodes of a search, from the top down."""

    levels: int
    branches: Words  # the points that each node branches on, in order
    lengths: Words  # how many those are
    cursors: Words  # how many of them have begun


@helper
def _inside(
    core: Core,
    x: int,
    lead: int,
    reach: int,
    target: int,
    positions: Indices,
    counts: Indices,
    touched: Indices,
    totals: Words,
) -> tuple[Lists, Indices]:
    """The partners of x among the first `lead` candidates, with their columns on the sets that hold x.

    Two points of a shattered set cut the sets into four parts of at least 2^(target - 2). So a partner shares
    sets with x, and walking those sets finds them all. No candidate is above `reach`.
    """
    (starts, sets, set_count), (row_starts, members, _) = core
    need, degree = 1 << target - 2, int64(starts[x + 1] - starts[x])
    touched_count = 0
    for j in range(starts[x], starts[x + 1]):
        for i in range(row_starts[sets[j]], row_starts[sets[j] + 1]):
            y = members[i]
            if y > reach:
                break
            touched[touched_count] = y
            touched_count += counts[y] == 0
            counts[y] += 1
    partners, new_starts, kept = np.empty(touched_count, np.uint32), np.zeros(touched_count + 1, np.uint32), 0
    for i in range(touched_count):
        y = touched[i]
        both, other = int64(counts[y]), int64(starts[y + 1] - starts[y])
        counts[y] = 0
        totals[WORK] += 2 * both + 4
        if (
            min(both, degree - both, other - both, set_count - degree - other + both) >= need
            and positions[y] < lead
        ):
            partners[kept], new_starts[kept + 1] = y, new_starts[kept] + both
            kept += 1
    # From here `counts` holds each partner's next slot plus one; other points write to a spare slot.
    items = np.empty(new_starts[kept] + 1, np.uint32)
    for i in range(kept):
        counts[partners[i]] = new_starts[i] + 1
    for j in range(starts[x], starts[x + 1] if kept else starts[x]):
        for i in range(row_starts[sets[j]], row_starts[sets[j] + 1]):
            y = members[i]
            if y > reach:
                break
            items[counts[y]] = j - starts[x]
            counts[y] += counts[y] != 0
    for i in range(kept):
        counts[partners[i]] = 0
    return Lists(new_starts[: kept + 1], items[1:], degree), partners[:kept]


@helper
def _around(
    core: Core, chosen: Words, candidates: Indices, numbers: Indices, touched: Indices
) -> tuple[Lists, Indices]:
    """The candidates' columns on all sets, and the pattern of each set on the chosen points.

    One row stands for all the sets that hold none of these points.
    """
    starts, sets, set_count = core.columns
    new_starts, size = np.zeros(len(candidates) + 1, np.uint32), 1
    for i in range(len(candidates)):
        new_starts[i + 1] = new_starts[i] + starts[candidates[i] + 1] - starts[candidates[i]]
    for x in chosen:
        size += int64(starts[x + 1] - starts[x])
    items = np.empty(new_starts[-1], np.uint32)
    cells = np.zeros(min(size + new_starts[-1], set_count + 1), np.uint32)
    row_count = end = 0
    for i in range(-len(chosen), len(candidates)):
        x = chosen[i] if i < 0 else int64(candidates[i])
        for j in range(starts[x], starts[x + 1]):
            # `numbers` holds each set's row plus one.
            is_new = numbers[sets[j]] == 0
            touched[row_count] = sets[j]
            row_count += is_new
            numbers[sets[j]] = number = np.uint32(row_count) if is_new else numbers[sets[j]]
            if i < 0:
                cells[number - 1] |= 1 << -1 - i
            else:
                items[end] = number - 1
                end += 1
    for r in range(row_count):
        numbers[touched[r]] = 0
    return Lists(new_starts, items, min(row_count + 1, set_count)), cells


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
        trail = Trail(
            int64(count >= wanted),
            np.empty((1, count), np.int64),
            np.zeros(1, np.int64),
            np.zeros(1, np.int64),
        )
        trail.lengths[0] = count
        for i in range(count):
            trail.branches[0, i] = points[i]
        return trail
    matrix, stack, packed = new_stack(columns, cells, cell_count, wanted)
    levels = walk(matrix, stack, packed, points, is_lead, cell_count, wanted, tally, budget)
    for level in range(levels):
        for i in range(stack.lengths[level]):
            stack.order[level, i] = points[stack.points[level, stack.order[level, i]]]
    return Trail(levels, stack.order, stack.lengths, stack.cursors)


@kernel
def explore(
    core: Core, chosen: Words, candidates: Indices, leads: Words, max_width: int, tally: Tally, budget: int
) -> tuple[int, Trail]:
    """Work on a piece until it is done, a set is found or the budget is spent.

    With nothing chosen, or too many candidates for one matrix, each lead gets a matrix of its own, and the
    result is the number of leads finished and the trail below the next. Otherwise it is -1 and the trail.
    """
    totals, path = tally.totals, tally.path
    target, point_count, set_count = len(path), core.rows.bound, core.columns.bound
    by_lead = target - len(chosen) > 1 and (len(chosen) == 0 or len(candidates) > max_width)
    fixed = len(chosen) + by_lead
    wanted = target - fixed
    for i in range(len(chosen)):
        path[i] = chosen[i]
    positions, is_lead = np.empty(point_count, np.uint32), np.zeros(0 if by_lead else point_count, np.bool_)
    for point in range(point_count):
        positions[point] = point_count
    for i in range(len(candidates)):
        positions[candidates[i]] = i
    for i in range(0 if by_lead else len(leads)):
        is_lead[candidates[leads[i]]] = True
    marks = np.zeros(max(point_count, set_count), np.uint32)
    touched = np.empty(len(marks) + 1, np.uint32)
    trial = Tally(np.zeros(2, np.int64), tally.sets[:0], path, False, tally.stop)
    nothing = Trail(int64(0), trial.sets, totals, totals)

    reach = passed = int64(0)
    for done in range(len(leads) if by_lead else 1):
        if totals[WORK] + trial.totals[WORK] > budget or read_flag(row(tally.stop, 0)):
            return done, nothing
        if by_lead:
            while passed < leads[done]:
                reach, passed = max(reach, int64(candidates[passed])), passed + 1
            x = path[fixed - 1] = int64(candidates[leads[done]])
            if core.columns.starts[x] == core.columns.starts[x + 1]:
                continue
            columns, points = _inside(core, x, leads[done], reach, target, positions, marks, touched, totals)
            if len(points) < wanted:
                continue
            # The sets that hold x must shatter the other points by themselves. They are few and mostly fail,
            # so try them alone, for about as long as it would take to gather the rest.
            cost = int64(0)
            for y in points:
                cost += SPARSE_COST * int64(core.columns.starts[y + 1] - core.columns.starts[y])
            cells = np.zeros(columns.bound, np.uint32)
            trail = _search(
                columns, points, cells, int64(1), wanted, is_lead, max_width, trial, cost // wanted
            )
            if not trail.levels:
                continue
            points = points[: trail.lengths[0]]
            for i in range(len(points)):
                points[i] = trail.branches[0, i]
        else:
            points = np.empty(len(candidates), np.uint32)
            for i in range(len(points)):
                points[i] = candidates[i]
        columns, cells = _around(core, path[:fixed], points, marks, touched)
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
