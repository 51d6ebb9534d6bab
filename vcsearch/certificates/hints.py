"""Stores symmetries, and plans where the refuter uses them. It trusts none of this, and tests every map."""

from collections.abc import Sequence

import numpy as np

from vcsearch.certificates.refuter.orbits import Hint
from vcsearch.model.alike import seemingly_alike
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError
from vcsearch.support.groups import Map, Orbit, orbits

MAX_BRANCHES = 64  # at one node; each takes at least that share of the candidates
MAX_NODES = 2_000
MIN_WANTED = 4  # with fewer points left to choose, a case is quicker to refute than to split
MAX_STORED_BYTES = 1_000_000
ALIKE_PASSES = 10  # a case costs about so many steps for each membership
MIN_STEPS = 1_000_000


def as_cycles(generators: Sequence[Map]) -> list[list[list[int]]]:
    """As many of the generators as fit in a certificate, each as its cycles. Fewer only slow the check.

    >>> as_cycles([np.array([2, 1, 0, 4, 3])])
    [[[0, 2], [3, 4]]]
    """
    stored, room = [], MAX_STORED_BYTES - 100
    for images in generators:
        moved = np.flatnonzero(images != np.arange(len(images)))
        if len(moved) and (cost := len(moved) * (len(str(len(images))) + 3) + 4) <= room:
            room -= cost
            image_of = dict(zip(moved.tolist(), images[moved].tolist(), strict=True))
            cycles = []
            for x in filter(image_of.__contains__, moved.tolist()):
                cycles.append(cycle := [x])
                while (y := image_of.pop(cycle[-1])) != x:
                    cycle.append(y)
            stored.append(cycles)
    return stored


def from_cycles(cycles: list[list[int]], point_count: int) -> Map:
    images, listed = np.arange(point_count), [x for cycle in cycles for x in cycle]
    if max(listed, default=-1) >= point_count or len(set(listed)) < len(listed):
        raise CheckError("a symmetry is not a permutation of the points")
    images[listed] = [x for cycle in cycles for x in cycle[1:] + cycle[:1]]
    return images


def plan(generators: Sequence[Map], point_count: int, size: int) -> Hint:
    """Hints for refuting `size` points."""
    return _plan(generators, np.ones(point_count, bool), size, MAX_NODES)


def plan_for_alike(system: SetSystem) -> Hint:
    """The refuter walks a set once for each of its points. Of a large group that is alike, one will do."""
    least, steps = ALIKE_PASSES * len(system.members), np.square(np.diff(system.starts), dtype=float)
    if steps.sum() <= MIN_STEPS or steps.max() <= least:
        return Hint()
    groups = seemingly_alike(system)
    large = np.flatnonzero((groups.ranks == 0) & (groups.sizes() ** 2 > least)).tolist()
    return Hint((groups.rotation(),), tuple((x, Hint()) for x in large)) if large else Hint()


def _plan(generators: Sequence[Map], is_left: Map, wanted: int, nodes: float) -> Hint:
    if not len(generators) or wanted < MIN_WANTED or nodes < 1:
        return Hint()
    maps, least = _those_that_join_orbits(generators)
    is_left, sizes = is_left.copy(), np.bincount(least[is_left], minlength=len(least))
    large = np.flatnonzero((sizes > 1) & (sizes * MAX_BRANCHES >= sizes.sum()))
    branches = []
    for x in sorted(large.tolist(), key=lambda x: -sizes[x]):
        is_left[x] = False
        fixing = Orbit(generators, x).stabiliser()
        branches.append((x, _plan(fixing, is_left, wanted - 1, nodes / len(large) - 1)))
        is_left[least == x] = False
    return Hint(tuple(maps), tuple(branches)) if branches else Hint()


def _those_that_join_orbits(generators: Sequence[Map]) -> tuple[list[Map], Map]:
    """Fewer maps to test, with the same orbits."""
    maps: list[Map] = []
    least: Map = np.arange(len(generators[0]))
    for images in generators:
        if (least[images] != least).any():
            maps.append(images)
            least = orbits(maps, len(least))
    return maps, least
