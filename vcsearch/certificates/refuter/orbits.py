"""The rule Orbit. Hints say where to use it, and each of their maps is tested before it is used."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError

Points = NDArray[np.integer]


class Hint(NamedTuple):
    """Maps of the points, and the points to branch on, each with the hint for its branch."""

    maps: tuple[Points, ...] = ()
    branches: tuple[tuple[int, "Hint"], ...] = ()


class Case(NamedTuple):
    """The sets of points that hold all of `chosen`, and otherwise only `candidates`."""

    chosen: tuple[int, ...]
    candidates: Points


def cases(system: SetSystem, hint: Hint, whole: Case, size: int) -> Iterator[Case]:
    """If `whole` holds a shattered set of `size` points, then so does one of these."""
    chosen, is_left = list(whole.chosen), np.zeros(len(system.points), bool)
    is_left[whole.candidates] = True
    for images in hint.maps:
        # An automorphism that fixes the chosen points preserves each cell.
        require_automorphism(system, images)
        if (images[chosen] != chosen).any() or (is_left[images] != is_left).any():
            raise CheckError("a map in the hints moves a chosen point, or does not preserve the candidates")
    for x, child in hint.branches:
        if len(chosen) < size and is_left[x]:
            is_left[x] = False
            yield from cases(system, child, Case((*chosen, x), np.flatnonzero(is_left)), size)
            orbit = [x]
            for point in orbit:
                for images in hint.maps:
                    if is_left[images[point]]:
                        is_left[images[point]] = False
                        orbit.append(images[point])
    yield Case(whole.chosen, np.flatnonzero(is_left))


def require_automorphism(system: SetSystem, images: Points) -> None:
    points = np.arange(len(system.points))
    if not np.array_equal(np.sort(images), points):
        raise CheckError("a symmetry is not a permutation of the points")
    if _family(system, images) != _family(system, points):
        raise CheckError("a symmetry is not an automorphism: it maps a set out of the system")


def _family(system: SetSystem, images: Points) -> set[bytes]:
    """The image of each set, as the bytes of its rising points."""
    offsets = system.owners().astype(np.int64) * len(images)
    text = (np.sort(offsets + images[system.members]) - offsets).astype(np.int32).tobytes()
    ends = (4 * system.starts).tolist()
    return set(map(text.__getitem__, map(slice, ends, ends[1:])))
