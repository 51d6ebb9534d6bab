"""Each witness, held against its definition. Each gives the bound that it shows, or raises CheckError."""

from collections.abc import Iterator, Sequence

from vcsearch.certificates.measures.concepts import Concepts, elements
from vcsearch.model.waiting import watched
from vcsearch.support.errors import CheckError

Numbers = Sequence[int]


def tree(concepts: Concepts, positions: Numbers, leaves: Numbers) -> int:
    depth = len(positions).bit_length()
    if len(positions) != 2**depth - 1 or len(leaves) != 2**depth:
        raise CheckError(f"{len(positions)} points and {len(leaves)} sets do not make a complete tree")
    for leaf, index in watched(enumerate(leaves), concepts.watch):
        members, node = concepts.members(index), len(positions) + leaf
        while node:
            node, answer = divmod(node - 1, 2)
            if (positions[node] in members) != answer:
                raise CheckError(f"set {index}, at leaf {leaf}, gives the wrong answer at node {node}")
    return depth


def star(concepts: Concepts, positions: Numbers, sets: Numbers) -> int:
    traces = _traces(concepts, positions, sets)
    centre = next(traces)
    for j, trace in enumerate(traces):
        if trace ^ centre != {positions[j]}:
            raise CheckError(f"set {sets[j + 1]} does not differ from set {sets[0]} at just point {j}")
    return len(positions)


def chain(concepts: Concepts, positions: Numbers, sets: Numbers) -> int:
    for j, trace in enumerate(_traces(concepts, positions, sets)):
        if trace != set(positions[:j]):
            raise CheckError(f"set {sets[j]} does not hold just the first {j} points of the chain")
    return len(positions)


def _traces(concepts: Concepts, positions: Numbers, sets: Numbers) -> Iterator[frozenset[int]]:
    points = frozenset(positions)
    if not len(points) == len(positions) == len(sets) - 1:
        raise CheckError("the witness must have distinct points, and one set more than points")
    return (concepts.members(index) & points for index in watched(sets, concepts.watch))


def teaching_sets(concepts: Concepts, lessons: Sequence[Numbers], sets: Numbers) -> int:
    _places(concepts, lessons, sets)
    for index, lesson in zip(sets, lessons, strict=True):
        if _fitting(concepts, index, lesson).bit_count() > 1:
            raise CheckError(f"another set agrees with set {index} on its teaching set")
    return max(map(len, lessons), default=0)


def plan(concepts: Concepts, lessons: Sequence[Numbers], sets: Numbers) -> int:
    for earlier, later in _confusions(concepts, lessons, sets):
        raise CheckError(f"the later set {sets[later]} agrees with set {sets[earlier]} on its teaching set")
    return max(map(len, lessons), default=0)


def no_clash_map(concepts: Concepts, lessons: Sequence[Numbers], sets: Numbers) -> int:
    for earlier, later in _confusions(concepts, lessons, sets):
        if (concepts.members(sets[earlier]) ^ concepts.members(sets[later])).isdisjoint(lessons[later]):
            raise CheckError(f"the sets {sets[earlier]} and {sets[later]} clash")
    return max(map(len, lessons), default=0)


def _confusions(concepts: Concepts, lessons: Sequence[Numbers], sets: Numbers) -> Iterator[tuple[int, int]]:
    """The places i < j at which set j agrees with set i on lesson i."""
    places, later = _places(concepts, lessons, sets), concepts.everyone
    for number, place in places.items():
        later ^= 1 << number
        for other in elements(_fitting(concepts, sets[place], lessons[place]) & later):
            yield place, places[other]


def _places(concepts: Concepts, lessons: Sequence[Numbers], sets: Numbers) -> dict[int, int]:
    """Where each distinct set is listed."""
    places = {concepts.numbers[concepts.members(index)]: place for place, index in enumerate(sets)}
    if not len(places) == len(sets) == len(lessons) == concepts.count:
        raise CheckError(f"the witness must teach each of the {concepts.count} distinct sets once")
    return places


def _fitting(concepts: Concepts, index: int, lesson: Numbers) -> int:
    """The sets that agree with this one on the lesson."""
    concepts.watch.check()
    members, fitting, column = concepts.members(index), concepts.everyone, concepts.column
    for position in lesson:
        holding = fitting & column(position)
        fitting = holding if position in members else fitting ^ holding
    return fitting
