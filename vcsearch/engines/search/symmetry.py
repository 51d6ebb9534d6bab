"""Uses automorphisms to search only one first point, second point, ... of each orbit."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sympy.combinatorics import Permutation, PermutationGroup

from vcsearch.engines.search.core import numbered
from vcsearch.engines.search.pieces import Piece
from vcsearch.engines.search.sparse import Indices

MAX_FIXED = 3  # points chosen by orbit
MAX_BRANCHES = 64  # orbits that get a stabiliser, at each choice
MAX_SCHREIER_WORK = 20_000_000

Map = NDArray[np.integer]


def orbit_pieces(generators: Sequence[Map], max_chosen: int) -> list[Piece]:
    """Pieces that hold an image of every set of more than `max_chosen` points."""
    return list(_pieces(generators, (), numbered(len(generators[0])), min(max_chosen, MAX_FIXED - 1), 1.0))


def _pieces(
    generators: Sequence[Map], chosen: tuple[int, ...], points: Indices, depth: int, share: float
) -> Iterator[Piece]:
    """The generators fix `chosen`, and map `points` onto itself.

    List the points orbit by orbit. A symmetry moves any set so that it holds the last point of the last orbit
    that it meets, so only those points need to lead.
    """
    orbits = _orbits(generators)[points]
    _, first, which = np.unique(orbits, return_index=True, return_inverse=True)
    order = np.argsort(first[which], kind="stable")
    candidates = points[order]
    leads = np.flatnonzero(np.diff(orbits[order], append=-1))
    shares = share * (leads + 1.0) ** 3 / np.sum((leads + 1.0) ** 3)
    plain = np.ones(len(leads), bool)
    for i, lead in enumerate(leads[: MAX_BRANCHES if depth else 0].tolist()):
        x = int(candidates[lead])
        if lead and (stabiliser := _stabiliser(generators, x)):
            plain[i] = False
            yield from _pieces(stabiliser, (*chosen, x), candidates[:lead], depth - 1, float(shares[i]))
    if plain.any():
        yield Piece(chosen, candidates, leads[plain], float(shares[plain].sum()))


def _orbits(generators: Sequence[Map]) -> NDArray[np.int32]:
    count = len(generators[0])
    sources, images = np.tile(np.arange(count), len(generators)), np.concatenate(generators)
    return connected_components(coo_array((np.ones(len(images)), (sources, images)), (count, count)))[1]


def _stabiliser(generators: Sequence[Map], x: int) -> list[Map]:
    """Generators, other than the identity, of the symmetries that fix x. Any subgroup of those is sound."""
    count = len(generators[0])
    if count * count * len(generators) > MAX_SCHREIER_WORK:
        fixing = [generator for generator in generators if generator[x] == x]
    else:
        group = PermutationGroup([Permutation(generator.tolist()) for generator in generators])
        fixing = [np.array(each.array_form) for each in group.stabilizer(x).generators]
    return [generator for generator in fixing if (generator != np.arange(count)).any()]
