"""The pair test: which two candidates can still lie in one shattered set.

A node of the search has `count` candidates, a bitset `alive` of those still in play, and a graph `links`
with one bitset per candidate. The points still wanted must form a clique in that graph.
"""

from vcsearch.support.compiling import helper
from vcsearch.support.machine import (
    LANES,
    Pointer,
    below,
    compress,
    count_common,
    load,
    lowest_bit,
    minus,
    plus,
    popcount,
    read_flag,
    shift,
    spread,
    store,
)


@helper
def revive(alive: Pointer, count: int) -> None:
    for word in range((count + 63) >> 6):
        alive[word] = -1 if count >= 64 * word + 64 else ~(-1 << (count & 63))


@helper
def peel(links: Pointer, alive: Pointer, count: int, wanted: int) -> int:
    """Drop candidates with too few neighbours for a clique of `wanted`. Returns how many are left."""
    words = (count + 63) >> 6
    while True:
        left = dropped = 0
        for word in range(words):
            todo = alive[word]
            while todo:
                bit = lowest_bit(todo)
                todo &= todo - 1
                neighbours = shift(links, (64 * word + bit) * words)
                degree = popcount(neighbours[0] & alive[0])
                for other in range(1, words):
                    degree += popcount(neighbours[other] & alive[other])
                weak = degree < wanted - 1
                alive[word] ^= weak << bit
                dropped += weak
            left += popcount(alive[word])
        if not dropped or left < wanted:
            return left


@helper
def keep_only(
    alive: Pointer,
    count: int,
    points: Pointer,
    links: Pointer,
    new_points: Pointer,
    new_links: Pointer,
    living: int,
) -> None:
    """Renumber the living candidates from 0. The new arrays may be the old ones."""
    words, new_words, new = (count + 63) >> 6, (living + 63) >> 6, 0
    for word in range(words):
        todo = alive[word]
        while todo:
            old = 64 * word + lowest_bit(todo)
            todo &= todo - 1
            new_points[new] = points[old]
            target, packed, used = new * new_words, 0, 0
            for other in range(words):
                bits, size = compress(links[old * words + other], alive[other]), popcount(alive[other])
                packed |= bits << used
                used += size
                if used >= 64:
                    new_links[target] = packed
                    target, used = target + 1, used - 64
                    packed = compress(bits, -1 << size - used) if used else 0
            if used:
                new_links[target] = packed
            new += 1


@helper
def order_by_degree(
    links: Pointer, alive: Pointer, count: int, as_given: bool, keys: Pointer, order: Pointer
) -> None:
    """List the living candidates by falling degree: promising ones come first, and each has few partners."""
    words, living = (count + 63) >> 6, 0
    for word in range(words):
        todo = alive[word]
        while todo:
            x = 64 * word + lowest_bit(todo)
            todo &= todo - 1
            degree = 0
            for other in range(0 if as_given else words):
                degree += popcount(links[x * words + other] & alive[other])
            keys[living] = (count - degree) << 32 | x
            living += 1
    # Counting the smaller keys sorts a few dozen faster than comparing and swapping does.
    store(shift(keys, living), spread(-1))
    for i in range(living):
        rank = 0
        for j in range(0, living, LANES):
            rank += popcount(below(load(keys, j), spread(keys[i])))
        order[rank] = keys[i] & 0xFFFFFFFF


@helper
def test_pairs(
    packed: Pointer,
    depth: int,
    size: int,
    ones: Pointer,
    links: Pointer,
    alive: Pointer,
    count: int,
    wanted: int,
    stop: Pointer,
) -> int:
    """Unlink the pairs that one packed cell of `size` rows rules out. Returns how many candidates are left.

    The cell must show all 2^wanted patterns on the wanted points, so any two of them cut it into four
    parts of at least 2^(wanted - 2) rows.
    """
    need, words, left = 1 << wanted - 2, (count + 63) >> 6, 0
    for i in range(0, count, LANES):
        total = count_common(load(packed, i), spread(-1))
        for w in range(1, depth):
            total = plus(total, count_common(load(packed, w * count + i), spread(-1)))
        store(shift(ones, i), total)
    for word in range(words):
        balanced = 0
        for i in range(64 * word, min(count, 64 * word + 64), LANES):
            balanced |= below(
                minus(load(ones, i), spread(2 * need)), spread(max(size - 4 * need + 1, 0))
            ) << (i & 63)
        alive[word] &= balanced
        left += popcount(alive[word])
    for word in range(words):
        todo = alive[word]
        while todo:
            if left < wanted or read_flag(stop):
                return 0
            bit = lowest_bit(todo)
            todo &= todo - 1
            x, degree = 64 * word + bit, 0
            # Each side of x must split into need <= part <= side - need, so 0 <= part - need < slack.
            slack_inside, slack_outside = ones[x] - 2 * need + 1, size - ones[x] - 2 * need + 1
            for other in range(words):
                neighbours = links[x * words + other] & alive[other]
                if neighbours:
                    passed = 0
                    for y in range(64 * other, min(count, 64 * other + 64), LANES):
                        both = count_common(load(packed, y), spread(packed[x]))
                        for w in range(1, depth):
                            both = plus(
                                both, count_common(load(packed, w * count + y), spread(packed[w * count + x]))
                            )
                        inside = below(minus(both, spread(need)), spread(slack_inside))
                        outside = below(
                            minus(minus(load(ones, y), both), spread(need)), spread(slack_outside)
                        )
                        passed |= (inside & outside) << (y & 63)
                    neighbours &= passed
                links[x * words + other] = neighbours
                degree += popcount(neighbours)
            weak = degree < wanted - 1
            alive[word] ^= weak << bit
            left -= weak
    return left
