"""Asks "is there a mistake tree of depth d?" for d = 1, 2, ...

A subclass is a stretch of one array of sets, and is split in place. Most subclasses are a tiny part of a
large input, so reading their own lists costs far less than a pass over bitsets of all the points.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vcsearch.engines.measures.bitsets import run
from vcsearch.engines.measures.findings import Finding, Witness
from vcsearch.engines.measures.forms import Forms
from vcsearch.engines.search.distinct import Reduced
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.integers import floor_log2
from vcsearch.support.machine import GOLDEN, Words, int64, read_flag, row

SLOTS = 2**20
POOL = 2**23  # words for the subclasses that failed; when they are used up, all are forgotten
LEAST_REMEMBERED = 3  # one count decides a shallower tree
NOTHING = (0, 0, 0)

Root = tuple[int, int, int]  # the size of the smaller side, the point, and the number of sets that list it


class Failures(NamedTuple):
    """Subclasses with no tree of some depth. Each is stored in full, so a clash of hashes does no harm."""

    slots: Words  # by hash, where a record starts in the pool; 0 for none
    pool: Words  # how much is used, then records: hash, depth, size, sets
    marked: Words  # scratch, a 0 for each set


def findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    # A path asks about only so many points, and any unasked point of a group is as good as another.
    reduced = forms.with_few_alike(forms.system.set_count.bit_length())
    count = len(reduced.sets)
    ceiling = min(floor_log2(max(count, 1)), len(reduced.points))
    yield Refutation(ceiling + 1, "counting")
    room = count**3 + 1
    failures = Failures(*(np.zeros(size, np.int64) for size in (min(SLOTS, room), min(POOL, room), count)))
    sketches = _sketches(reduced)
    for depth in range(1, ceiling + 1):
        tree = np.zeros(2 ** (depth + 1), np.int64)
        if not run(_grow, watch, reduced, sketches, failures, depth, tree):
            yield Refutation(depth, "search")
            return
        yield Witness(reduced.points[tree[1 : 2**depth]].tolist(), reduced.sets[tree[2**depth :]].tolist())


@kernel
def _sketches(reduced: Reduced) -> Words:
    """The points of each set modulo 64. One look at this word mostly shows that the set lacks a point."""
    sketches = np.zeros(len(reduced.sets), np.int64)
    for one in range(len(sketches)):
        for point in reduced.members[reduced.starts[one] : reduced.starts[one + 1]]:
            sketches[one] |= 1 << (point & 63)
    return sketches


@kernel
def _grow(
    reduced: Reduced, sketches: Words, failures: Failures, depth: int, tree: Words, stop: Words
) -> bool:
    """Fill in a tree, if there is one. Node i has the children 2i (no) and 2i + 1 (yes). Leaves are sets."""
    order, counts = np.arange(len(reduced.sets)), np.zeros(len(reduced.points) + 1, np.int64)
    # By the depth that is left: a node and its stretch; the same for its second child; its untried points.
    path, waiting = [(int64(1), int64(0), len(order))] * (depth + 1), [NOTHING] * (depth + 1)
    untried, bases = [NOTHING][:0], np.zeros(depth + 1, np.int64)
    left = depth
    while not read_flag(row(stop, 0)):
        node, low, high = path[left]
        if not left:
            tree[node] = order[low]
            # Every node above whose second child this leaf completes is done.
            while left < depth and waiting[left + 1] == NOTHING:
                left += 1
            if left == depth:
                return True
            if left:
                del untried[bases[left] :]
            path[left], waiting[left + 1] = waiting[left + 1], NOTHING
            continue
        bases[left], fresh = len(untried), left
        if left >= LEAST_REMEMBERED and _has_failed(failures, order[low:high], left):
            left += 1
        else:
            # Any two sets make a tree of depth 1.
            _list_roots(reduced, order[low : high if left > 1 else low + 2], left, counts, untried)
        while left <= depth:
            node, low, high = path[left]
            if left > fresh and len(untried) > bases[left]:
                failed = order[path[left - 1][1] : path[left - 1][2]]
                _drop_hopeless(reduced, failed, high - low, counts, untried, bases[left])
            if len(untried) > bases[left]:
                break
            if left >= LEAST_REMEMBERED:
                _remember(failures, order[low:high], left)
            left += 1
        if left > depth:
            return False
        tree[node] = point = _pop_largest(untried, bases[left])[1]
        middle = low + _split(reduced, sketches, order[low:high], point)
        child = 2 * node + 1 - reduced.flipped[point]
        front, back = (child, low, middle), (child ^ 1, middle, high)
        # The smaller side is the likelier to fail, so it comes first.
        path[left - 1], waiting[left] = (front, back) if middle - low <= high - middle else (back, front)
        left -= 1
    return False


@helper
def _count(reduced: Reduced, sets: Words, counts: Words, need: int, roots: list[Root]) -> int:
    """Count the sets that list each point, and add to `roots` the points whose count reaches `need`.

    The counts start from a zero, which is returned. It is above all earlier counts, so none needs clearing.
    """
    starts, members, tally, zero = reduced.starts, reduced.members, row(counts, 0), counts[-1]
    counts[-1] += len(sets)
    for one in sets:
        for point in members[starts[one] : starts[one + 1]]:
            tally[point] = max(tally[point], zero) + 1
            if tally[point] == zero + need:
                roots.append((need, int64(point), need))
    return zero


@helper
def _list_roots(reduced: Reduced, sets: Words, depth: int, counts: Words, roots: list[Root]) -> None:
    """Add each point that has 2^(depth - 1) sets on both sides."""
    need, base = 1 << (depth - 1), len(roots)
    zero = _count(reduced, sets, counts, need, roots)
    for i in range(len(roots) - 1, base - 1, -1):
        listed = counts[roots[i][1]] - zero
        roots[i] = min(listed, len(sets) - listed), roots[i][1], listed
        if roots[i][0] < need:
            roots[i] = roots[-1]
            roots.pop()


@helper
def _drop_hopeless(
    reduced: Reduced, failed: Words, total: int, counts: Words, roots: list[Root], base: int
) -> None:
    """A root fails if one of its sides lies within a side that has failed. The node has `total` sets."""
    zero = _count(reduced, failed, counts, int64(0), roots)
    for i in range(len(roots) - 1, base - 1, -1):
        _, point, listed = roots[i]
        within = max(counts[point] - zero, 0)
        if within == listed or len(failed) - within == total - listed:
            roots[i] = roots[-1]
            roots.pop()


@helper
def _pop_largest(values: list[Root], base: int) -> Root:
    for i in range(base, len(values) - 1):
        if values[i] > values[-1]:
            values[i], values[-1] = values[-1], values[i]
    return values.pop()


@helper
def _split(reduced: Reduced, sketches: Words, sets: Words, point: int) -> int:
    """Bring the sets that list the point to the front, and count them."""
    starts, members, count = reduced.starts, reduced.members, 0
    for i in range(len(sets)):
        if not sketches[sets[i]] >> (point & 63) & 1:
            continue
        low, high = starts[sets[i]], starts[sets[i] + 1]
        while high - low > 1:
            middle = (low + high) >> 1
            low, high = (middle, high) if members[middle] <= point else (low, middle)
        if members[low] == point:
            sets[i], sets[count] = sets[count], sets[i]
            count += 1
    return count


@helper
def _hash(sets: Words, depth: int) -> int:
    value = depth
    for one in sets:
        value ^= ((one + 1) * GOLDEN >> 16) ** 2 & 2**62 - 1  # a random word for each set
    return value


@helper
def _has_failed(failures: Failures, sets: Words, depth: int) -> bool:
    slots, pool, marked = failures
    key = _hash(sets, depth)
    at = slots[key % len(slots)]
    if not at or pool[at] != key or pool[at + 1] != depth or pool[at + 2] != len(sets):
        return False
    shared = 0
    for one in sets:
        marked[one] = 1
    for one in pool[at + 3 : at + 3 + len(sets)]:
        shared += marked[one]
    for one in sets:
        marked[one] = 0
    return shared == len(sets)


@helper
def _remember(failures: Failures, sets: Words, depth: int) -> None:
    slots, pool, _ = failures
    length = 3 + len(sets)
    if length >= len(pool):
        return
    if pool[0] + length >= len(pool):
        slots[:], pool[0] = 0, 0
    key, at = _hash(sets, depth), pool[0] + 1
    slots[key % len(slots)], pool[at], pool[at + 1], pool[at + 2] = at, key, depth, len(sets)
    for i in range(len(sets)):
        pool[at + 3 + i] = sets[i]
    pool[0] += length
