"""The kernel of the teaching dimensions: a few examples of one set that rule out all its rivals."""

from typing import NamedTuple

import numpy as np

from vcsearch.engines.measures.bitsets import (
    any_fitting,
    copy,
    count_fitting,
    discard,
    first,
    keep_fitting,
    size_of,
)
from vcsearch.engines.search.distinct import Reduced
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Pointer, Words, int64, read_flag, row

IMPOSSIBLE, UNDECIDED = -1, -2
MAX_COMPARED = 64
MAX_PACKED = 1000  # a rival that differs at more points is dear to pack, and leaves few others


class Classroom(NamedTuple):
    reduced: Reduced
    columns: Words
    rivals: Words  # row i: the other sets that fit the first i chosen examples
    spare: Words  # two bitsets
    chosen: Words
    parting: Words  # two lists of examples
    banned: Words  # for each point, whether an earlier branch has covered all lessons with it


@kernel
def teach_each(
    reduced: Reduced,
    columns: Words,
    present: Words,
    targets: Words,
    most: int,
    patience: int,
    peeling: bool,
    stop: Words,
) -> tuple[Words, Words]:
    """The size of a teaching set of at most `most` points for each target in turn, and all their points.

    A size is IMPOSSIBLE, or UNDECIDED after `patience` branches. If `peeling`, a target that is taught
    leaves the sets `present`; if not, the first target that is not taught ends the work.
    """
    room, sizes, points = _classroom(reduced, columns), np.full(len(targets), UNDECIDED), [int64(0)][:0]
    for i, target in enumerate(targets):
        copy(row(room.rivals, 0), row(present, 0), len(present))
        discard(row(room.rivals, 0), target)
        sizes[i] = _teach(room, target, most, patience, stop)
        for level in range(sizes[i]):
            points.append(int64(reduced.points[room.chosen[level] >> 1]))
        if peeling and sizes[i] >= 0:
            discard(row(present, 0), target)
        if (not peeling and sizes[i] < 0) or read_flag(row(stop, 0)):
            break
    return sizes, np.array(points)


@helper
def _classroom(reduced: Reduced, columns: Words) -> Classroom:
    points, words = columns.shape
    longest = min(points, len(reduced.sets))
    rivals = np.empty((longest + 1, words), np.int64)  # rows that are never reached cost no memory
    spare, parting = np.empty((2, words), np.int64), np.empty((2, points), np.int64)
    return Classroom(
        reduced, columns, rivals, spare, np.empty(longest, np.int64), parting, np.zeros(points, np.int64)
    )


@helper
def _teach(room: Classroom, target: int, most: int, patience: int, stop: Words) -> int:
    columns, rivals, parting, banned = room.columns, room.rivals, room.parting, room.banned
    level, outcome = int64(0), UNDECIDED
    todo, bans = [(level, level)][:0], [(level, level)][:0]
    while patience and not read_flag(row(stop, 0)):
        if first(row(rivals, level), columns.shape[1]) < 0:
            outcome = level
            break
        for i in range(_branches(room, target, row(rivals, level), most - level)):
            todo.append((level, parting[0, i]))
        if not todo:
            outcome = IMPOSSIBLE
            break
        level, example = todo.pop()
        while bans and bans[-1][0] > level:
            banned[bans.pop()[1]] = 0
        bans.append((level, example >> 1))
        banned[example >> 1], room.chosen[level] = 1, example
        keep_fitting(row(rivals, level + 1), row(rivals, level), columns, example)
        level, patience = level + 1, patience - 1
    for _, point in bans:
        banned[point] = 0
    return outcome


@helper
def _branches(room: Classroom, target: int, rivals: Pointer, left: int) -> int:
    """List in `parting[0]` examples of which any `left` that rule out the rivals hold one; the best last."""
    columns, words = room.columns, room.columns.shape[1]
    branches, others, unpacked = row(room.parting, 0), row(room.parting, 1), row(room.spare, 0)
    if left == 1:
        for i in range(_part(room, target, first(rivals, words), branches, len(columns))):
            if not any_fitting(rivals, columns, branches[i]):
                branches[0] = branches[i]
                return 1
    if left <= 1:
        return 0
    # Rivals that differ from the target on disjoint points need an example each.
    copy(unpacked, rivals, words)
    count, fewest = len(columns) + 1, size_of(rivals, words)
    rounds, packed = left + 1 if fewest > left else 1, 0
    for _ in range(rounds):
        if first(unpacked, words) < 0:
            break
        rival = _near(room, target, unpacked)
        # With a point to spare for each rival, no choice can fail. So the end of a long list will do.
        length = _part(room, target, rival, others, MAX_PACKED) if fewest <= left else 0
        length = length or _part(room, target, rival, others, len(columns))
        if packed == left or not length:
            return 0
        discard(unpacked, rival)
        is_packed = rounds > 1 and length <= MAX_PACKED
        packed += is_packed
        for i in range(length if is_packed else 0):
            keep_fitting(unpacked, unpacked, columns, others[i])
        if length < count:
            count = length
            copy(branches, others, length)
    for i in range(count - 1, -1, -1):
        # The rival's points are in rising order of their sets, so lacking an early one rules out little.
        if branches[i] & 1 and i < count - MAX_COMPARED:
            continue
        remaining = count_fitting(rivals, columns, branches[i])
        if remaining < fewest:
            fewest, branches[i], branches[count - 1] = remaining, branches[count - 1], branches[i]
    return count


@helper
def _near(room: Classroom, target: int, rivals: Pointer) -> int:
    """A rival much like the target: the smallest of those that share its rarest points."""
    reduced, columns, near = room.reduced, room.columns, row(room.spare, 1)
    copy(near, rivals, columns.shape[1])
    for i in range(reduced.starts[target], reduced.starts[target + 1]):
        if any_fitting(near, columns, 2 * reduced.members[i]):
            keep_fitting(near, near, columns, 2 * reduced.members[i])
    return first(near, columns.shape[1])


@helper
def _part(room: Classroom, target: int, rival: int, examples: Pointer, last: int) -> int:
    """List and count the target's unbanned examples that rule out the rival, from its `last` points on."""
    starts, members, banned, end = room.reduced.starts, room.reduced.members, room.banned, len(room.banned)
    i, j, count = starts[target], max(starts[rival], starts[rival + 1] - last), 0
    while j > starts[rival] and i < starts[target + 1] and members[i] <= members[j - 1]:
        i += 1
    while i < starts[target + 1] or j < starts[rival + 1]:
        mine = members[i] if i < starts[target + 1] else end
        theirs = members[j] if j < starts[rival + 1] else end
        if mine != theirs and not banned[min(mine, theirs)]:
            examples[count] = 2 * mine if mine < theirs else 2 * theirs + 1
            count += 1
        i, j = i + (mine <= theirs), j + (theirs <= mine)
    return count
