"""The first five rules, on arrays. They run as plain Python, or compiled with every index checked."""

from typing import Any, NamedTuple

import numpy as np

Array = Any
Share = tuple[int, int]  # the first candidate, and the step to each next one
WHOLE = (0, 1)
SMALL_SHARE = 4  # Forget is tried on a point that at most a quarter of the sets hold
LARGE_CELL = 8  # Balance may skip a cell with this many times the sets of the smallest
GIANT = 32  # a set this many times the size of all the others together is looked up, not walked


class Cells(NamedTuple):
    """Candidate i is the point `points[i]`, and lies in the sets `holders[starts[i]:starts[i + 1]]`."""

    points: Array
    starts: Array
    holders: Array
    cell_of: Array  # for each set
    cell_count: int


class Members(NamedTuple):
    """The other way round: set s holds the rising candidates `items[starts[s]:starts[s + 1]]`."""

    starts: Array
    items: Array


def popcount(word: Any) -> int:
    return int(word).bit_count()


def merge(cells: Cells) -> tuple[Array, Array]:
    """The cell of each distinct set, and for each set its number among those, or -1 for a repeat."""
    points, starts, holders, cell_of, kinds = cells
    # Sets start with their cell as their kind. Each candidate moves its holders to new kinds.
    kind, moved_to = cell_of.copy(), np.zeros(kinds + starts[-1], np.uint32)
    for i in range(len(points)):
        first_new = kinds
        for s in holders[starts[i] : starts[i + 1]]:
            is_first = moved_to[kind[s]] < first_new
            moved_to[kind[s]] = kind[s] = kinds if is_first else moved_to[kind[s]]
            kinds += int(is_first)
    seen, numbers, kept = np.zeros(kinds, np.bool_), np.empty(len(kind), np.int32), 0
    for s in range(len(kind)):
        is_first = not seen[kind[s]]
        seen[kind[s]], numbers[s], kind[kept] = True, kept if is_first else -1, cell_of[s]
        kept += int(is_first)
    return kind[:kept], numbers


def sizes_of(cell_of: Array, count: int) -> Array:
    sizes = np.zeros(count, np.int64)
    for cell in cell_of:
        sizes[cell] += 1
    return sizes


def simplify(cells: Cells, wanted: int) -> Cells:
    """Merge and Balance, until less than a tenth of the candidates go. It overwrites `cells`."""
    half = 1 << (wanted - 1)
    while True:
        points, starts, holders, _, count = cells
        cell_of, numbers = merge(cells)
        sizes, inside = sizes_of(cell_of, count), np.zeros(count, np.int64)
        kept, start = 0, starts[0]
        for i in range(len(points)):
            end = starts[kept]
            for s in holders[start : starts[i + 1]]:
                holders[end] = max(numbers[s], 0)
                end += int(numbers[s] >= 0)
            if count > 1:
                for s in holders[starts[kept] : end]:
                    inside[cell_of[s]] += 1
            else:
                inside[0] = end - starts[kept]
            start, is_balanced = starts[i + 1], True
            for cell in range(count):
                is_balanced &= half <= inside[cell] <= sizes[cell] - half
                inside[cell] = 0
            if is_balanced:
                points[kept], starts[kept + 1] = points[i], end
                kept += 1
        cells = Cells(points[:kept], starts[: kept + 1], holders, cell_of, count)
        if kept < wanted or 10 * kept > 9 * len(points):
            return cells


def branch(cells: Cells, members: Members, share: Share, by_bits: bool, found: Array, stop: Array) -> bool:
    """Branch on a share of the candidates, each with those before it, for `len(found)` >= 2 points.

    True means that `found` holds candidates that every cell shatters. Setting `stop[0]` voids the answer.
    """
    if by_bits:
        return _branch_on_bits(cells, share, found, stop)
    wanted, set_count = len(found) - 1, len(cells.cell_of)
    shared, numbers = np.zeros(len(cells.points), np.int64), np.zeros(set_count, np.uint32)
    sizes = sizes_of(cells.cell_of, cells.cell_count)
    for x in range(share[0], len(cells.points), share[1]):
        if stop[0]:
            break
        found[wanted] = x
        alone = _sets_with(cells, members, x, 1 << (wanted - 1), shared)
        if len(alone.points) < wanted:
            continue
        # Forget the sets without x, if they are the most. The few others often refute by themselves.
        is_few = SMALL_SHARE * len(alone.cell_of) <= set_count
        alone = simplify(alone, wanted)
        if len(alone.points) < wanted or (is_few and not _branch_on_bits(alone, WHOLE, found[:wanted], stop)):
            continue
        both = simplify(_split(cells, sizes, x, alone.points, numbers), wanted)
        if len(both.points) >= wanted and _branch_on_bits(both, WHOLE, found[:wanted], stop):
            return True
    return False


def _sets_with(cells: Cells, members: Members, x: int, half: int, shared: Array) -> Cells:
    """The sets with x, on the earlier candidates that lie in `half` of them. `shared` is zero scratch."""
    sets, total = cells.holders[cells.starts[x] : cells.starts[x + 1]], 0
    for s in sets:
        total += members.starts[s + 1] - members.starts[s]
    met, ends, length = np.empty(total, np.uint32), np.zeros(len(sets) + 1, np.int64), 0
    partners, kept = np.empty(total // half + 1, np.uint32), 0
    sets, walked = _giants_last(sets, members, half)
    for row in range(len(sets)):
        items = members.items[members.starts[sets[row]] : members.starts[sets[row] + 1]]
        # Fewer than `half` sets are giants, so every point that counts has been met in another.
        for y in items if row < walked else _among(items, met[: ends[walked]]):
            if y >= x:
                break
            met[length] = partners[kept] = y
            shared[y] += 1
            length, kept = length + 1, kept + int(shared[y] == half)
        ends[row + 1] = length
    points, starts = np.sort(partners[:kept]), np.zeros(kept + 1, np.int64)
    for i in range(kept):
        starts[i + 1] = starts[i] + shared[points[i]]
    # From here on `shared` holds the next free place of a kept candidate, counted down from -1.
    for i in range(kept):
        shared[points[i]] = -1 - starts[i]
    holders, cell_of = np.empty(starts[kept], np.uint32), np.empty(len(sets), np.uint32)
    for row in range(len(sets)):
        cell_of[row] = cells.cell_of[sets[row]]
        for y in met[ends[row] : ends[row + 1]]:
            if shared[y] < 0:
                holders[-1 - shared[y]] = row
                shared[y] -= 1
    for y in met[:length]:
        shared[y] = 0
    return Cells(points, starts, holders, cell_of, cells.cell_count)


def _giants_last(sets: Array, members: Members, half: int) -> tuple[Array, int]:
    """The sets, with fewer than `half` giants at the end, and how many come before those."""
    largest = rest = 0
    for s in sets:
        largest = max(largest, members.starts[s + 1] - members.starts[s])
    ordered, front, back = np.empty_like(sets), 0, len(sets)
    for s in sets:
        size = members.starts[s + 1] - members.starts[s]
        if GIANT * size > largest:
            back -= 1
            ordered[back] = s
        else:
            ordered[front], front, rest = s, front + 1, rest + size
    return (ordered, front) if len(sets) - front < half and GIANT * rest < largest else (sets, len(sets))


def _among(items: Array, points: Array) -> Array:
    """Those of the rising items that are among the points, by bisection."""
    common, count, low = np.sort(points), 0, 0
    for y in common:
        high = len(items)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if items[middle] < y else (low, middle)
        if low < len(items) and items[low] == y:
            common[count], count, low = y, count + 1, low + 1
    return common[:count]


def _split(cells: Cells, sizes: Array, x: int, points: Array, numbers: Array) -> Cells:
    """Cell c becomes 2c without x and 2c + 1 with it, on the candidates `points`. `numbers` is zero scratch.

    The sets that hold none of these points are not visited: each cell keeps one of them, if it has any.
    """
    starts = np.zeros(len(points) + 1, np.int64)
    for i in range(len(points)):
        starts[i + 1] = starts[i] + cells.starts[points[i] + 1] - cells.starts[points[i]]
    with_x = cells.holders[cells.starts[x] : cells.starts[x + 1]]
    holders, visited = np.empty(starts[-1], np.uint32), np.empty(len(with_x) + starts[-1] + 1, np.uint32)
    count = end = 0
    for s in with_x:
        visited[count], numbers[s] = s, count + 1
        count += 1
    for y in points:
        for s in cells.holders[cells.starts[y] : cells.starts[y + 1]]:
            is_new = numbers[s] == 0
            visited[count], numbers[s] = s, count + 1 if is_new else numbers[s]
            holders[end] = numbers[s] - 1
            count, end = count + int(is_new), end + 1
    cell_of, unvisited = np.empty(count + cells.cell_count, np.uint32), sizes.copy()
    for row in range(count):
        cell = cells.cell_of[visited[row]]
        cell_of[row], numbers[visited[row]] = 2 * cell + (row < len(with_x)), 0
        unvisited[cell] -= 1
    for cell in range(cells.cell_count):
        cell_of[count] = 2 * cell
        count += int(unvisited[cell] > 0)
    return Cells(points, starts, holders, cell_of[:count], 2 * cells.cell_count)


def _as_bits(cells: Cells) -> tuple[Array, Array]:
    """A column of bits for each candidate, with each cell in words of its own; and the cells' sizes."""
    sizes = sizes_of(cells.cell_of, cells.cell_count)
    free, places = np.zeros(cells.cell_count + 1, np.int64), np.empty(len(cells.cell_of), np.uint64)
    for cell in range(cells.cell_count):
        free[cell + 1] = free[cell] + 64 * ((sizes[cell] + 63) // 64)
    for s in range(len(places)):
        places[s] = free[cells.cell_of[s]]
        free[cells.cell_of[s]] += 1
    columns = np.zeros((free[-1] // 64, len(cells.points)), np.uint64)
    for i in range(len(cells.points)):
        for s in cells.holders[cells.starts[i] : cells.starts[i + 1]]:
            columns[places[s] >> np.uint64(6), i] |= np.uint64(1) << (places[s] & np.uint64(63))
    return columns, sizes


def _branch_on_bits(cells: Cells, share: Share, found: Array, stop: Array) -> bool:
    """Branch and Balance, depth first, on at least `len(found)` candidates that have passed Balance.

    Cell c is the sets of `masks[k]` in word `words[k]`, for k from `first[c]` to `end[c]`. It splits into the
    cells 2c and 2c + 1, so those at a depth are numbered from `cells.cell_count << depth` on.
    """
    columns, root_sizes = _as_bits(cells)
    wanted, width = len(found), len(cells.points)
    room = wanted * len(cells.cell_of) + 1
    words, masks = np.empty(room, np.uint32), np.empty(room, np.uint64)
    first, end, sizes, order = np.empty((4, cells.cell_count << wanted), np.int64)
    top, length, cursor = np.zeros((3, wanted), np.int64)
    candidates, ones = np.empty((wanted, width), np.uint32), np.zeros(width, np.int64)
    for cell in range(cells.cell_count):
        c = order[cells.cell_count + cell] = cells.cell_count + cell
        first[c], sizes[c] = top[0], root_sizes[cell]
        for left in range(sizes[c], 0, -64):
            words[top[0]], masks[top[0]] = top[0], ~np.uint64(0) >> np.uint64(max(64 - left, 0))
            top[0] += 1
        end[c] = top[0]
    for i in range(width):
        candidates[0, i] = i
    depth, length[0], cursor[0] = 0, width, wanted - 1 + share[0]
    while depth >= 0 and not stop[0]:
        if cursor[depth] >= length[depth]:
            depth -= 1
            continue
        x, count, left = candidates[depth, cursor[depth]], cursor[depth], wanted - depth - 1
        found[depth], cursor[depth] = cells.points[x], count + (1 if depth else share[1])
        if left == 0:
            return True
        for i in range(count):
            candidates[depth + 1, i] = candidates[depth, i]
        parents, free, half = cells.cell_count << depth, top[depth], 1 << (left - 1)
        # The smaller halves come first, and a cell is split only if its turn comes.
        for turn in range(2 * parents):
            if turn < parents:
                parent = order[parents + turn]
                for c in range(2 * parent, 2 * parent + 2):
                    flip, size, first[c] = np.uint64(0) if c & 1 else ~np.uint64(0), 0, free
                    for k in range(first[parent], end[parent]):
                        words[free], masks[free] = words[k], masks[k] & (columns[words[k], x] ^ flip)
                        size, free = size + popcount(masks[free]), free + int(masks[free] != 0)
                    sizes[c], end[c] = size, free
                smaller = 2 * parent + int(sizes[2 * parent + 1] < sizes[2 * parent])
                order[2 * parents + turn], order[3 * parents + turn] = smaller, smaller ^ 1
            c = order[2 * parents + turn]
            if left > 1 and sizes[c] > LARGE_CELL * max(sizes[order[2 * parents]], 8):
                continue
            for k in range(first[c], end[c] - 1):
                word, mask = words[k], masks[k]
                for i in range(count):
                    ones[i] += popcount(columns[word, candidates[depth + 1, i]] & mask)
            kept, most, word, mask = 0, sizes[c] - half, words[end[c] - 1], masks[end[c] - 1]
            for i in range(count):
                y = candidates[depth + 1, kept] = candidates[depth + 1, i]
                inside, ones[i] = ones[i] + popcount(columns[word, y] & mask), 0
                kept += int((half <= inside) & (inside <= most))
            if (count := kept) < left:
                break
        else:
            depth += 1
            top[depth], length[depth], cursor[depth] = free, count, left - 1
            for i in range(2 * parents + 1, 4 * parents):
                c, j = order[i], i
                while j > 2 * parents and sizes[order[j - 1]] > sizes[c]:
                    order[j], j = order[j - 1], j - 1
                order[j] = c
    return False


INNER = (merge, sizes_of, simplify, _sets_with, _giants_last, _among, _split, _as_bits, _branch_on_bits)
