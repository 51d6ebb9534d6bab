"""The compiled loops of reading: cutting text into cells, numbering labels, and grouping members.

A cell is carried as one 64-bit key. A label of up to 7 bytes is its own key, so most cells are compared
without a look at the text. A longer one is copied to `spill` and padded with NULs to whole 64-bit words. Its
key is the bitwise complement of its first word's index. The empty cell has the key 0.
"""

import numpy as np
from numpy.typing import NDArray

from vcsearch.support.compiling import helper, kernel

Bytes = NDArray[np.uint8]
Ids = NDArray[np.int32]
Longs = NDArray[np.int64]

# The roles that a byte can have, as bits.
ENDS_CELL, PADDING, DELIMITER, COMMENT = 1, 2, 4, 8
# The faults that stop `split_cells`.
OPEN_QUOTE, TEXT_AFTER_QUOTE = 1, 2
HUGE = 10**18  # stands for every larger number too

_NEWLINE, _QUOTE = ord("\n"), ord('"')
_SHORT = 7
_BATCH = 256  # at most a quarter of the smallest table, which therefore never fills
_GOLDEN = -0x61C8864680B583EB  # 2^64 divided by the golden ratio, as a signed integer


@kernel
def split_cells(
    text: Bytes, roles: Bytes, keys: Longs, starts: Ids, lines: Ids, spill: Bytes
) -> tuple[int, int, int, int]:
    """Fill `keys` with the cells, and `starts` and `lines` with the first cell and the line of each row.

    Comments, empty cells at the end of a row, and rows left without cells are dropped. The text must end
    with a newline. Returns the numbers of rows, comments and lines, and the fault or 0.
    """
    i = rows = cells = comments = line = top = 0
    starts[0] = 0
    while i < len(text):
        line += 1
        lines[rows] = line
        i = _past_padding(text, roles, i)
        if roles[text[i]] & COMMENT:
            comments += 1
            while text[i] != _NEWLINE:
                i += 1
        filled = cells
        while text[i] != _NEWLINE:
            key = size = 0
            if text[i] == _QUOTE:
                i += 1
                while text[i] != _QUOTE or text[i + 1] == _QUOTE:
                    if i + 1 == len(text):
                        return rows, comments, lines[rows], OPEN_QUOTE
                    line += text[i] == _NEWLINE
                    key, size = _append(text[i], key, size, spill, top)
                    i += 2 if text[i] == _QUOTE else 1
                i += 1
                after = _past_padding(text, roles, i)
                if not (roles[text[i]] | roles[text[after]]) & ENDS_CELL:
                    return rows, comments, lines[rows], TEXT_AFTER_QUOTE
            else:
                while not roles[text[np.uint64(i)]] & ENDS_CELL:
                    key, size = _append(text[np.uint64(i)], key, size, spill, top)
                    i += 1
                while size and roles[spill[np.uint64(top + size - 1)]] & PADDING:
                    size -= 1
            if size > _SHORT:
                keys[cells] = ~(top // 8)
                for place in range(8):
                    spill[np.uint64(top + size + place)] = 0
                top += size // 8 * 8 + 8
            else:
                keys[cells] = key & ((1 << 8 * size) - 1)
            cells += 1
            if size:
                filled = cells
            i = _past_padding(text, roles, i)
            if roles[text[i]] & DELIMITER:
                i = _past_padding(text, roles, i + 1)
        i += 1
        cells = filled
        if cells > starts[rows]:
            rows += 1
            starts[rows] = cells
    return rows, comments, line, 0


@helper
def _past_padding(text: Bytes, roles: Bytes, i: int) -> int:
    while roles[text[np.uint64(i)]] & PADDING:
        i += 1
    return i


@helper
def _append(byte: int, key: int, size: int, spill: Bytes, top: int) -> tuple[int, int]:
    spill[np.uint64(top + size)] = byte
    return key | int(byte) << 8 * (size if size < _SHORT else _SHORT), size + 1


@kernel
def number_keys(keys: Longs, spill: Longs, cells: Ids) -> int:
    """Fill `cells` with the number of each key, in order of first appearance, and -1 for the empty cell.

    The distinct keys move to the front of `keys`. Returns how many there are.
    """
    done = known = 0
    bits = 8
    while done < len(keys):
        # An open-addressed table of label numbers, rebuilt four times as large whenever it is a third full.
        bits += 2
        slots = np.empty(1 << bits, np.int32)
        mask = len(slots) - 1
        for slot in range(len(slots)):
            slots[slot] = -1
        for number in range(known):
            slot = (_hash(keys[number], spill) >> (64 - bits)) & mask
            while slots[slot] >= 0:
                slot = (slot + 1) & mask
            slots[slot] = number
        while done < len(keys) and 3 * known < len(slots):
            stop = min(done + _BATCH, len(keys))
            # Most keys are short and sit in their first slot. With no branch, many are fetched at once.
            for i in range(done, stop):
                key = keys[np.uint64(i)]
                number = slots[(_mix(key) >> (64 - bits)) & mask]
                cells[np.uint64(i)] = number | -np.int32(keys[np.uint64(max(number, 0))] != key)
            for i in range(done, stop):
                if cells[np.uint64(i)] < 0:
                    key = keys[np.uint64(i)]
                    slot = (_hash(key, spill) >> (64 - bits)) & mask
                    number = slots[slot]
                    while number >= 0 and not _same(key, keys[np.uint64(number)], spill):
                        slot = (slot + 1) & mask
                        number = slots[slot]
                    if number < 0 and key != 0:
                        number = slots[slot] = known
                        keys[known] = key
                        known += 1
                    cells[np.uint64(i)] = number
            done = stop
    return known


@helper
def _hash(key: int, spill: Longs) -> int:
    if key < 0:
        word, key = ~key, 0
        while _continues(spill[word]):
            key = _mix(key + spill[word])
            word += 1
        key += spill[word]
    return _mix(key)


@helper
def _mix(word: int) -> int:
    word *= _GOLDEN
    return (word ^ (word >> 32)) * _GOLDEN


@helper
def _continues(word: int) -> bool:
    """Whether the word's last byte is not NUL. Numba runs only on little-endian machines."""
    return word >> 56 != 0


@helper
def _same(first: int, second: int, spill: Longs) -> bool:
    if first >= 0 or second >= 0:
        return first == second
    i, j = ~first, ~second
    while _continues(spill[i]) and spill[i] == spill[j]:
        i += 1
        j += 1
    return bool(spill[i] == spill[j])


@kernel
def spell_keys(keys: Longs, spill: Bytes, spelling: Bytes) -> int:
    """Write out the labels, each ended by a NUL. Returns the length."""
    length = 0
    for key in keys:
        while key > 0:
            spelling[length] = key & 255
            length += 1
            key >>= 8
        offset = 8 * ~key
        while key < 0 and spill[offset]:
            spelling[length] = spill[offset]
            length += 1
            offset += 1
        spelling[length] = 0
        length += 1
    return length


@kernel
def count_cells(cells: Ids, counts: Ids) -> None:
    """Add up how often each label occurs. NumPy would first widen the cells, which takes far longer."""
    for cell in cells:
        counts[cell] += 1


@kernel
def parse_naturals(spelling: Bytes, values: Longs) -> None:
    """Each label ends with a NUL. `values` must hold -1, which stays for those that are not all digits."""
    label = value = 0
    for byte in spelling:
        if not byte:
            label, value = label + 1, 0
        elif value >= 0 and ord("0") <= byte <= ord("9"):
            value = values[label] = min(10 * min(value, HUGE // 10) + byte - ord("0"), HUGE)
        else:
            value = values[label] = -1


@kernel
def group_neighbours(ends: Ids, closed: bool, starts: Longs, members: Ids) -> None:
    """List each vertex's neighbours, by a counting sort of the edges (ends[0], ends[1]), (ends[2], ...

    `starts` must hold zeros. Loops are left out, and repeated edges stay.
    """
    count = len(starts) - 1
    for edge in range(len(ends) // 2):
        u, v = np.uint32(ends[2 * edge]), np.uint32(ends[2 * edge + 1])
        starts[u] += u != v
        starts[v] += u != v
    # Each list is filled from its end, which leaves `starts` at the beginnings.
    total = 0
    for vertex in range(count):
        total += starts[vertex] + closed
        starts[vertex] = total - closed
        if closed:
            members[total - 1] = vertex
    starts[count] = total
    for edge in range(len(ends) // 2):
        u, v = np.uint32(ends[2 * edge]), np.uint32(ends[2 * edge + 1])
        if u != v:
            starts[u] -= 1
            members[np.uint64(starts[u])] = v
            starts[v] -= 1
            members[np.uint64(starts[v])] = u


@kernel
def list_ones(matrix: NDArray[np.bool_], starts: Longs, members: Ids) -> None:
    """List the columns of each row's ones. `members` needs one spare place."""
    end = 0
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            members[np.uint64(end)] = column
            end += matrix[row, column]
        starts[row + 1] = end


@kernel
def merge_repeats(starts: Longs, members: Ids, last_seen: Ids) -> None:
    """Drop, in place, negative members and those that repeat within a set. `last_seen` must hold -1."""
    kept = begin = 0
    for one in range(len(starts) - 1):
        end = starts[one + 1]
        for entry in range(begin, end):
            member = members[np.uint64(entry)]
            if member >= 0:
                members[np.uint64(kept)] = member
                kept += last_seen[np.uint32(member)] != one
                last_seen[np.uint32(member)] = one
        begin = end
        starts[one + 1] = kept
