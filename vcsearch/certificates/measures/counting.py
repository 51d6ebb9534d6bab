"""Bounds that need no search. Each function gives its argument in words, or None if it does not apply."""

from math import comb

from vcsearch.certificates.measures.concepts import Concepts
from vcsearch.model.waiting import watched


def too_few_to_halve(concepts: Concepts, size: int) -> str | None:
    """Why the dimension is below `size`, for those that are at most log2 of the number of sets."""
    if concepts.count.bit_length() <= size:
        return f"the number of distinct sets is {concepts.count:,}, and size {size} needs 2^{size}"
    return too_few(concepts, size)


def too_few(concepts: Concepts, size: int) -> str | None:
    """Why the dimension is below `size`."""
    if concepts.count <= size:
        return f"the number of distinct sets is {concepts.count:,}"
    if len(concepts.positions) < size:
        return f"the number of distinct points that part some sets is {len(concepts.positions):,}"
    return None


def too_small_for_a_chain(concepts: Concepts, size: int) -> str | None:
    if all(len(one) < size for one in concepts.numbers):
        return f"no set has size {size}"
    if all(len(concepts.holders[position]) < size for position in concepts.positions):
        return f"no point that parts some sets is in {size} of them"
    return too_few(concepts, size)


def too_many_to_teach(concepts: Concepts, size: int) -> str | None:
    """Why the no-clash dimension, and so each teaching dimension, is at least `size`."""
    if size == 1 and concepts.count > 1:
        return "it takes a point to tell two sets apart"
    points = len(concepts.positions)
    most = min(size - 1, points, concepts.count.bit_length())
    # Lessons can be padded to equal length, and two sets with the same labelled lesson clash.
    if (lessons := 2**most * comb(points, most)) < concepts.count:
        return f"{concepts.count:,} sets outnumber the {lessons:,} labelled lessons of size {most}"
    kept = frozenset(concepts.positions)
    sets = {one & kept for one in concepts.numbers}
    pairs = sum(watched((one - {x} in sets for one in sets for x in one), concepts.watch))
    if pairs > (size - 1) * concepts.count:
        return f"{pairs:,} pairs of the {concepts.count:,} sets differ in one point, so a lesson must hold it"
    return None
