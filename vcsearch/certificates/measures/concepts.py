"""A finite class as the checker sees it. A Python integer stands for a set, with a bit for each element."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import cached_property, lru_cache
from itertools import pairwise

from vcsearch.model.alike import seemingly_alike
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.errors import CheckError

MAX_CELLS = 2**32  # distinct sets times distinct points, for a recursion
CACHED_COLUMNS = 5000


class Concepts:
    """The distinct sets are numbered in order of first appearance. So are the distinct points that split."""

    def __init__(self, system: SetSystem, watch: Watch) -> None:
        self.system, self.watch = system, watch
        self._members: dict[int, frozenset[int]] = {}

    @cached_property
    def column(self) -> Callable[[int], int]:
        return lru_cache(CACHED_COLUMNS)(self._column)

    @cached_property
    def neighbours(self) -> Callable[[int], frozenset[int]]:
        return lru_cache(CACHED_COLUMNS)(self._neighbours)

    def members(self, index: int) -> frozenset[int]:
        """The positions of the points in a set of the system."""
        if index not in self._members:
            if index >= self.system.set_count:
                raise CheckError(f"the certificate names set {index}, which does not exist")
            start, stop = self.system.starts[index : index + 2].tolist()
            self._members[index] = frozenset(self.system.members[start:stop].tolist())
        return self._members[index]

    @cached_property
    def numbers(self) -> dict[frozenset[int], int]:
        """The number of each distinct set."""
        members, spans = self.system.members, enumerate(pairwise(self.system.starts.tolist()))
        self._members = {
            i: frozenset(members[start:stop].tolist()) for i, (start, stop) in watched(spans, self.watch)
        }
        return {one: number for number, one in enumerate(dict.fromkeys(self._members.values()))}

    @property
    def count(self) -> int:
        return len(self.numbers)

    @cached_property
    def everyone(self) -> int:
        return (1 << self.count) - 1

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        holders = defaultdict(list)
        for one, number in watched(self.numbers.items(), self.watch):
            for position in one:
                holders[position].append(number)
        return dict(holders)

    def _column(self, position: int) -> int:
        """The distinct sets that hold the point at this position."""
        return as_bits(self.holders.get(position, ()), self.count)

    @cached_property
    def positions(self) -> list[int]:
        """The first of each kind of point that some sets hold and others lack."""
        first: dict[tuple[int, ...], int] = {}
        for position, holders in sorted(self.holders.items()):
            if len(holders) < self.count:
                first.setdefault(tuple(holders), position)
        return list(first.values())

    @cached_property
    def columns(self) -> list[int]:
        """For each of `positions`, the sets that hold it."""
        self._require_room(self.positions)
        return list(map(self._column, watched(self.positions, self.watch)))

    @cached_property
    def all_columns(self) -> dict[int, int]:
        """The same by position, for every point that is in some set."""
        self._require_room(self.holders)
        return {position: self._column(position) for position in watched(self.holders, self.watch)}

    @cached_property
    def sets(self) -> list[frozenset[int]]:
        return list(self.numbers)

    def _neighbours(self, position: int) -> frozenset[int]:
        """The points that share a set with this one."""
        return frozenset().union(*(self.sets[number] for number in self.holders[position]))

    @cached_property
    def groups(self) -> dict[int, list[int]]:
        """The points in some set, in groups under their first. Exchanging two of a group keeps the class."""
        groups: dict[int, list[int]] = {}
        guesses = seemingly_alike(self.system).firsts.tolist()
        for x in watched(sorted(self.holders), self.watch):
            first = guesses[x] if guesses[x] in groups else x
            moved = set(self.holders[x]).symmetric_difference(self.holders[first])
            is_alike = all(self.sets[number] ^ {x, first} in self.numbers for number in moved)
            groups.setdefault(first if is_alike else x, []).append(x)
        return groups

    @cached_property
    def rows(self) -> list[int]:
        """For each distinct set, the places in `positions` of its points."""
        self._require_room(self.positions)
        place = {position: i for i, position in enumerate(self.positions)}
        sets = watched(self.numbers, self.watch)
        return [as_bits((place[x] for x in one if x in place), len(place)) for one in sets]

    def _require_room(self, points: Sized) -> None:
        if self.count * len(points) > MAX_CELLS:
            raise Stopped(f"distinct sets times points is past the limit of {MAX_CELLS:,}")


def as_bits(numbers: Iterable[int], limit: int) -> int:
    data = bytearray(limit // 8 + 1)
    for number in numbers:
        data[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(data, "little")


def elements(bits: int) -> Iterator[int]:
    while bits:
        yield (number := bits.bit_length() - 1)
        bits ^= 1 << number
