"""Writes the cases and trees that check_m3_8.py describes."""

import gzip
from collections.abc import Iterator

from check_m3_8 import CASES, IMAGES, PAIRS, SETS, branches, images, members

from vcsearch.support.files import write_atomically


def cases() -> list[int]:
    """The least of each orbit, one more pair at a time."""
    found = {0}
    for _ in range(PAIRS):
        smaller, found = found, set()
        for case in smaller:
            moved = images(case)
            found |= {int((moved + IMAGES[i]).min()) for i in range(35) if not case >> i & 1}
    return sorted(found)


def tree(known: int, ruled_out: int = 0) -> Iterator[int]:
    """Each node is the one whose branches leave the least room."""
    nodes = sorted(range(len(SETS)), key=lambda node: not known >> node & 1)
    for some in (nodes[: 2 * PAIRS], nodes):
        options = {node: branches(node, known, ruled_out) for node in some}
        if useful := [node for node in some if ruled_out not in options[node]]:
            yield (node := min(useful, key=lambda n: sum(0.7 ** sets.bit_count() for sets in options[n])))
            for grown in options[node]:
                yield from tree(known, grown)
            return
    raise SystemExit(f"the sets outside {ruled_out:#x} form a larger family")


if __name__ == "__main__":
    text = "".join(" ".join(map(str, [case, *tree(members(case))])) + "\n" for case in cases())
    write_atomically(CASES, gzip.compress(text.encode(), mtime=0))
