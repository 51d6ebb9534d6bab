"""Checks that a 4-uniform family on 8 points, of VC-dimension at most 3, has at most 45 sets.

The 70 possible members form 35 complementary pairs, so 46 members fill at least 11 pairs. Each line of
m3-8-cases.txt.gz holds a choice of 11 pairs, as a bit mask, and then a tree in preorder. A node names a set
of 4 points. It is not shattered, so one of its 16 traces is missing, which rules out the sets that have that
trace. A branch ends once it rules out one of the 22 known members, or more than 24 sets.
"""

import gzip
from collections.abc import Iterator
from itertools import combinations, permutations
from math import comb, factorial
from pathlib import Path

import numpy as np

CASES = Path(__file__).with_name("m3-8-cases.txt.gz")
MEMBERS, PAIRS = 46, 11
# The first 35 sets hold the point 0, and set 69 - i is the complement of set i.
SETS = [frozenset(one) for one in combinations(range(8), 4)]
PAIR = {one: min(i, 69 - i) for i, one in enumerate(SETS)}
# For each set and each of its traces, the sets that have that trace, as a bit mask.
WITH_TRACE = [
    [sum(1 << i for i, other in enumerate(SETS) if other & one == trace) for trace in {one & o for o in SETS}]
    for one in SETS
]
# For each pair, the bit of its image under each permutation of the points.
IMAGES = np.array(
    [[1 << PAIR[frozenset(p[x] for x in one)] for p in permutations(range(8))] for one in SETS[:35]], np.int64
)


def images(case: int) -> np.ndarray:
    return sum((IMAGES[i] for i in range(35) if case >> i & 1), np.zeros_like(IMAGES[0]))


def members(case: int) -> int:
    return sum(1 << i | 1 << 69 - i for i in range(35) if case >> i & 1)


def branches(node: int, known: int, ruled_out: int) -> list[int]:
    """What is ruled out in each branch that does not end here."""
    grown = (ruled_out | sets for sets in sorted(WITH_TRACE[node]) if not sets & known)
    return [sets for sets in grown if sets.bit_count() <= len(SETS) - MEMBERS]


def replay(tree: Iterator[int], known: int, ruled_out: int = 0) -> None:
    if (node := next(tree, None)) is None:
        raise SystemExit("a tree leaves a branch open")
    for grown in branches(node, known, ruled_out):
        replay(tree, known, grown)


def check(lines: list[str]) -> str:
    trees = {case: tree for case, *tree in (map(int, line.split()) for line in lines)}
    choices = 0
    for case, tree in trees.items():
        replay(iter(tree), members(case))
        # Each case is the least of its orbit, so no orbit is counted twice.
        if case.bit_count() != PAIRS or (moved := images(case)).min() != case:
            raise SystemExit(f"{case} is not the least of an orbit of {PAIRS} pairs")
        choices += factorial(8) // int(np.count_nonzero(moved == case))
    if choices != comb(35, PAIRS) or any(len(traces) != 16 for traces in WITH_TRACE):
        raise SystemExit(f"the cases cover {choices:,} of {comb(35, PAIRS):,} choices")
    return f"M_3(8) <= {MEMBERS - 1}: {len(trees):,} cases, and {sum(map(len, trees.values())):,} nodes"


if __name__ == "__main__":
    print(check(gzip.decompress(CASES.read_bytes()).decode().splitlines()))
