"""The formula `family-1`. docs/families.md says why it is sound.

Stored proofs fit one exact formula, so the numbers of its variables are frozen.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, count

from vcsearch.certificates.rup import MAX_CLAUSES
from vcsearch.model.properties import Properties, points_of, subsets
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.support.errors import LimitError

ENCODING = "family-1"


def image(mask: int, images: Sequence[int]) -> int:
    return sum(1 << images[x] for x in points_of(mask))


class Formula:
    """Satisfiable if and only if some family with the properties has `size` >= 1 sets or more.

    `member` has the variable of each candidate. Those of an orbit share one.
    """

    def __init__(self, asked: Properties, size: int, watch: Watch) -> None:
        self.clauses: list[list[int]] = []
        self.member: dict[int, int] = {}
        self._asked, self._watch, self._new = asked, watch, count(1).__next__
        self._some, self._traces = cache(self._define_some), cache(self._define_traces)
        orbits = list(self._number_orbits())
        at_least = self._count(orbits, size) if orbits else []
        self._add([[at_least[size - 1]]] if size <= len(at_least) else [[1], [-1]])
        self._add(self._exclude_pairs())
        if asked.vc_at_most is not None:
            self._add(self._shatter_none(asked.vc_at_most + 1))
        if asked.teaching_at_least:
            self._add(self._teach_none(min(asked.teaching_at_least - 1, asked.points)))
        if not asked.invariant:
            self._break_symmetry()

    def _add(self, clauses: Iterable[list[int]]) -> None:
        for clause in clauses:
            self.clauses.append(clause)
            if len(self.clauses) > MAX_CLAUSES:
                raise LimitError(f"the formula is past the limit of {MAX_CLAUSES:,} clauses")
        self._watch.check()

    def _number_orbits(self) -> Iterator[list[int]]:
        """For each orbit, its variable as many times as it has members."""
        for first in self._asked.candidates():
            if first not in self.member:
                self.member[first], orbit = self._new(), [first]
                for one in orbit:
                    for moved in (image(one, images) for images in self._asked.invariant):
                        if moved not in self.member:
                            self.member[moved] = self.member[first]
                            orbit.append(moved)
                yield [self.member[first]] * len(orbit)

    def _count(self, orbits: list[list[int]], most: int) -> list[int]:
        """Entry i implies that these orbits give more than i members (Bailleux and Boufkhad, 2003)."""
        if len(orbits) == 1:
            return orbits[0][:most]
        half = len(orbits) // 2
        left, right = self._count(orbits[:half], most), self._count(orbits[half:], most)
        total = [self._new() for _ in range(min(len(left) + len(right), most))]
        for i in range(len(left) + 1):
            splits = range(min(len(right) + 1, len(total) - i))
            self._add([-total[i + j], *left[i : i + 1], *right[j : j + 1]] for j in splits)
        return total

    def _exclude_pairs(self) -> Iterator[list[int]]:
        asked, excluded = self._asked, set[tuple[int, int]]()
        if asked.antichain or asked.intersecting:
            for a, b in watched(combinations_with_replacement(sorted(self.member), 2), self._watch):
                if (asked.antichain and a & b == a != b) or (asked.intersecting and not a & b):
                    excluded.add((self.member[a], self.member[b]))
        return ([-a, -b] for a, b in sorted(excluded))

    def _define_some(self, variables: frozenset[int]) -> int:
        """A variable that says that one of these is true. Only teaching needs it to be false otherwise."""
        if len(variables) == 1:
            return min(variables)
        some = self._new()
        self._add([some, -one] for one in sorted(variables))
        if self._asked.teaching_at_least:
            self._add([[-some, *sorted(variables)]])
        return some

    def _define_traces(self, part: int) -> dict[int, int]:
        """For each trace that a candidate has on these points, the variable that says that it occurs."""
        cells = defaultdict(set)
        for one, variable in self.member.items():
            cells[one & part].add(variable)
        self._watch.check()
        return {trace: self._some(frozenset(cells[trace])) for trace in sorted(cells)}

    def _shatter_none(self, size: int) -> Iterator[list[int]]:
        for part in subsets(self._asked.points, size):
            if len(traces := self._traces(part)) == 2**size:
                yield [-occurs for occurs in traces.values()]

    def _teach_none(self, size: int) -> Iterator[list[int]]:
        """A trace that occurs has two members, so it occurs both with and without some other point."""
        both = cache(self._define_both)
        for part in subsets(self._asked.points, size):
            finer = {1 << x: self._traces(part | 1 << x) for x in range(self._asked.points) if ~part >> x & 1}
            for trace, occurs in self._traces(part).items():
                halves = ({traces.get(trace), traces.get(trace | x)} for x, traces in finer.items())
                yield [-occurs, *(both(frozenset(pair)) for pair in halves if None not in pair)]

    def _define_both(self, variables: frozenset[int]) -> int:
        both = self._new()
        self._add([-both, one] for one in sorted(variables))
        return both

    def _break_symmetry(self) -> None:
        """No swap of two points, and no flip of one, makes the list of traces less."""
        asked, n = self._asked, self._asked.points
        # For teaching, the solver is quicker with small traces than with the members, which are those on all.
        size = asked.vc_at_most + 1 if asked.teaching_at_least and asked.vc_at_most is not None else n
        places = [(part, trace) for part in subsets(n, size) for trace in self._traces(part)]
        for x, y in combinations(range(n), 2):
            swap = [{x: y, y: x}.get(z, z) for z in range(n)]
            self._add(self._no_less({(s, t): (image(s, swap), image(t, swap)) for s, t in places}))
        if asked.uniform is None and not asked.antichain and not asked.intersecting:
            for x in range(n):
                self._add(self._no_less({(s, t): (s, t ^ (s & 1 << x)) for s, t in places}))

    def _no_less(self, moves: dict[tuple[int, int], tuple[int, int]]) -> Iterator[list[int]]:
        """At the first place where the list and its image differ, the list has false."""
        differ_earlier: list[int] = []
        for place, moved in moves.items():
            # A move is its own inverse, so the later place of a pair is never the first to differ.
            if place < moved:
                own, other = (self._traces(part)[trace] for part, trace in (place, moved))
                equal = self._new()
                yield [*differ_earlier, -own, other]
                yield [*differ_earlier, -own, equal]
                yield [*differ_earlier, other, equal]
                differ_earlier = [-equal]
