"""'Some `size` points are shattered' as a formula in conjunctive normal form.

Stored proofs fit one exact formula, so this encoding is frozen: docs/certificates.md specifies it, and the
checker builds it again with its own code. A different encoding needs a different name.
"""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count, pairwise
from math import comb

from vcsearch.model.classes import Reduction
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.spelling import option

ENCODING = "slots-1"
MAX_ENTRIES = 2_000_000  # points, sets and memberships of the system, together
MAX_CLAUSES = 1_000_000
MAX_SIZE = 64
FALSE = 1  # the first clause forces this variable to be false


@dataclass(frozen=True)
class Cnf:
    """The chosen points fill `size` slots in rising order, and some set cuts out each pattern on the slots.

    `points` are the indices that survive pruning. `sets` are the distinct traces, as places in `points`.
    """

    size: int
    points: list[int]
    sets: list[tuple[int, ...]]

    def at(self, slot: int, place: int) -> int:
        """The variable for: this slot holds this point."""
        return 2 + slot * len(self.points) + place

    def up_to(self, slot: int, place: int) -> int:
        """The variable for: this slot holds this point or an earlier one."""
        return self.at(self.size + slot, place) if place >= 0 else FALSE

    def inside(self, row: int, slot: int) -> int:
        """The variable for: this set holds the point in this slot."""
        return self.at(2 * self.size, 0) + row * self.size + slot

    def rows_for(self, held: int) -> list[int]:
        """The sets with room for `held` of the chosen points inside, and for the others outside."""
        most = len(self.points) - self.size + held
        return [row for row, one in enumerate(self.sets) if held <= len(one) <= most]

    def counts(self) -> tuple[int, int]:
        """The numbers of variables and of clauses."""
        if not self.points:
            return 1, 2
        size, places = self.size, len(self.points)
        cuts = sum(comb(size, held) * len(self.rows_for(held)) for held in range(size + 1))
        for_slots = size + (5 * size - 1) * places
        for_sets = size * (len(self.sets) + sum(map(len, self.sets)))
        return self.inside(len(self.sets), 0) - 1 + cuts, 1 + for_slots + for_sets + 2**size + size * cuts

    def chosen(self, is_true: Callable[[int], bool]) -> tuple[int, ...]:
        """The indices of the points that a satisfying assignment puts in the slots."""

        def place_in(slot: int) -> int:
            return bisect_left(range(len(self.points)), True, key=lambda p: is_true(self.up_to(slot, p)))

        return tuple(self.points[place_in(slot)] for slot in range(self.size))

    def clauses(self) -> Iterator[list[int]]:
        yield [-FALSE]
        if not self.points:
            yield [FALSE]
            return
        slots, places = range(self.size), range(len(self.points))
        for slot in slots:
            yield [self.at(slot, place) for place in places]
            for place in places:
                here, so_far, before = (
                    self.at(slot, place),
                    self.up_to(slot, place),
                    self.up_to(slot, place - 1),
                )
                yield from ([-here, so_far], [-here, -before], [-before, so_far], [-so_far, before, here])
                if slot:
                    yield [-so_far, self.up_to(slot - 1, place - 1)]
        for row, one in enumerate(self.sets):
            for slot in slots:
                inside = self.inside(row, slot)
                members = [self.at(slot, place) for place in one]
                yield [-inside, *members]
                yield from ([-member, inside] for member in members)
        fresh = count(self.inside(len(self.sets), 0))
        for pattern in range(2**self.size):
            cuts = {row: next(fresh) for row in self.rows_for(pattern.bit_count())}
            yield list(cuts.values()) or [FALSE]
            for row, cut in cuts.items():
                for slot in slots:
                    yield [-cut, self.inside(row, slot) * (1 if pattern >> slot & 1 else -1)]


def encode(system: SetSystem, size: int, watch: Watch) -> Cnf:
    """The formula that is satisfiable exactly when `system` shatters some `size` points.

    >>> encode(SetSystem.from_sets([[], [1], [2], [1, 2]]), 2, Watch()).counts()
    (23, 53)
    """
    size = require_integer("the size", size, 1, MAX_SIZE)
    if entries(system) > MAX_ENTRIES:
        raise LimitError(
            f"{system} are too large for z3 or SAT: the limit is {MAX_ENTRIES:,} points, sets "
            f"and memberships in all; use {option('method', 'search')}"
        )
    members, bounds = system.members.tolist(), pairwise(system.starts.tolist())
    sets = {tuple(sorted(members[start:stop])) for start, stop in watched(bounds, watch)}
    points = list(range(len(system.points)))
    # Tiny problems are left whole, so that their proofs rest on no counting argument.
    if size > 4 or len(points) > 32:
        # A shattered point lies in half of the 2^size traces. Solvers are very slow to see that.
        half, degree = 2 ** (size - 1), Counter(chain.from_iterable(watched(sets, watch)))
        points = sorted(point for point in degree if half <= degree[point] <= len(sets) - half)
        place = {point: i for i, point in enumerate(points)}
        sets = {tuple([place[point] for point in one if point in place]) for one in watched(sets, watch)}
    formula = Cnf(size, points, list(sets))
    if (clauses := formula.counts()[1]) > MAX_CLAUSES:
        raise LimitError(
            f"the formula for {size} points has {clauses:,} clauses, past the limit of {MAX_CLAUSES:,} "
            f"for z3 and SAT; use {option('method', 'search')}"
        )
    formula.sets.sort()
    return formula


def entries(system: SetSystem) -> int:
    """What MAX_ENTRIES limits."""
    return len(system.points) + system.set_count + len(system.members)


def dimacs(formula: Cnf, watch: Watch) -> str:
    """The formula in the DIMACS format, with no comments."""
    lines = (" ".join(map(str, clause)) + " 0\n" for clause in watched(formula.clauses(), watch))
    return "p cnf {} {}\n".format(*formula.counts()) + "".join(lines)


def legend(formula: Cnf, reduction: Reduction) -> Iterator[str]:
    """Comments that tell which variable puts which point in which slot."""
    points = reduction.system.points
    where = ", on the finite reduction of the class" if reduction.lift else ""
    yield f"Encoding {ENCODING} of vcsearch{where}."
    yield f"Counting rules out {len(points) - len(formula.points)} of the {len(points)} points."
    for place, index in enumerate(formula.points):
        variables = " ".join(str(formula.at(slot, place)) for slot in range(formula.size))
        yield f"Point {one_line(points[index])} is chosen by variables {variables}"


def one_line(label: object) -> str:
    """JSON keeps any label on one line of ASCII."""
    return json.dumps(abridge(label, 200))
