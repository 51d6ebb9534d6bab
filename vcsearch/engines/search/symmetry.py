"""Uses automorphisms to search only one set of each orbit, as far as its first few points tell.

A set of points is *covered* once the pieces so far hold an image of each of its supersets. Then so is each of
its own images, and later pieces leave out the points that would complete one.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.pieces import Piece
from vcsearch.engines.search.sparse import Indices
from vcsearch.support.groups import Map, Orbit, orbits


def on_places(symmetries: Sequence[Map], order: Indices, stand_ins: Map) -> list[Map]:
    """A symmetry maps twins to twins and hopeless points to hopeless ones, so it acts on the order."""
    maps = (stand_ins[symmetry[order]] for symmetry in symmetries)
    return [images for images in maps if (images != np.arange(len(order))).any()]


def orbit_pieces(generators: Sequence[Map], points: Indices, size: int, branches: float) -> list[Piece]:
    """Pieces that hold an image of every set of at least `size` >= 1 points. `points` has all, in any order.

    There are about `branches` pieces at most. Those with the fewest candidates come first.
    """
    if len(points) < size:
        return []
    if not generators:
        return [Piece((), points, np.arange(len(points)), 1.0)]
    branches = min(branches, max(tuning.FIRST_BRANCHES, tuning.BRANCH_POINTS / len(points)))
    return list(_pieces(_Cover(generators, len(points)), (), points, size, branches, 1.0))[::-1]


class _Prefix:
    """Some points in order, which stand for all their images. The generators fix each of them."""

    def __init__(self, generators: Sequence[Map], count: int) -> None:
        self.generators, self.least = generators, orbits(generators, count)
        self.is_covered = np.zeros(count, bool)  # with one more point, the least of its orbit
        self._longer: dict[int, tuple[Orbit, _Prefix]] = {}

    def followed_by(self, point: int) -> tuple[Orbit, "_Prefix"]:
        if (x := int(self.least[point])) not in self._longer:
            orbit = Orbit(self.generators, x)
            self._longer[x] = orbit, _Prefix(orbit.stabiliser(), len(self.least))
        return self._longer[x]


class _Cover:
    """The covered sets of a few points."""

    def __init__(self, generators: Sequence[Map], count: int) -> None:
        self._root, self._identity = _Prefix(generators, count), np.arange(count)

    def locate(self, points: Sequence[int]) -> tuple[_Prefix, Map]:
        """The prefix that stands for these points, and for each further point the orbit that it goes to."""
        prefix = self._root
        images: Map = self._identity
        for point in points:
            orbit, prefix = prefix.followed_by(images[point])
            images = orbit.homed(images, point)
        return prefix, prefix.least[images]

    def add(self, points: Sequence[int]) -> None:
        if len(points) <= tuning.COVERED_POINTS:
            for *others, last in permutations(points):
                prefix, orbit_of = self.locate(others)
                prefix.is_covered[orbit_of[last]] = True

    def uncovered(self, chosen: Sequence[int], points: Indices) -> Indices:
        """The points that make no covered set with some of the chosen ones."""
        for size in range(tuning.COVERED_POINTS):
            for some in combinations(chosen, size):
                prefix, orbit_of = self.locate(some)
                points = points[~prefix.is_covered[orbit_of[points]]]
        return points


def _pieces(
    cover: _Cover, chosen: tuple[int, ...], points: Indices, wanted: int, branches: float, share: float
) -> Iterator[Piece]:
    """Cover `chosen`, given that it is covered with any further point but these.

    List the points orbit by orbit. A symmetry that fixes `chosen` moves any set so that it holds the last
    point of the last orbit that it meets, so only those points need to lead.
    """
    _, orbit_of = cover.locate(chosen)
    while len(points := cover.uncovered(chosen, points)) >= wanted:
        _, first, which = np.unique(orbit_of[points], return_index=True, return_inverse=True)
        order = np.argsort(first[which], kind="stable")
        points, leads = points[order], np.flatnonzero(np.diff(which[order], append=-1))
        earlier = int(leads[-2]) + 1 if len(leads) > 1 else 0
        part = 1 - (earlier / len(points)) ** 3  # a guess at the last lead's part of the work
        if wanted == 1 or branches * part < 1 or (not chosen and len(leads) > tuning.MAX_ORBITS):
            yield Piece(chosen, points, leads, share)
            return
        longer = (*chosen, int(points[-1]))
        yield from _pieces(cover, longer, points[:-1], wanted - 1, branches * part - 1, share * part)
        cover.add(longer)
        points, branches, share = points[:earlier], branches * (1 - part), share * (1 - part)
