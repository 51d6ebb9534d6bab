"""Uses automorphisms to search only one first point, second point, ... of each orbit."""

from collections.abc import Iterator, Sequence

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.core import numbered
from vcsearch.engines.search.pieces import Piece
from vcsearch.engines.search.sparse import Indices
from vcsearch.support.groups import Map, orbits, stabiliser


def on_places(symmetries: Sequence[Map], order: Indices, stand_ins: Map) -> list[Map]:
    """A symmetry maps twins to twins and hopeless points to hopeless ones, so it acts on the order."""
    maps = (stand_ins[symmetry[order]] for symmetry in symmetries)
    return [images for images in maps if (images != np.arange(len(order))).any()]


def orbit_pieces(generators: Sequence[Map], count: int, size: int, stabilisers: float) -> list[Piece]:
    """Pieces that hold an image of every set of at least `size` >= 1 of `count` points.

    About `stabilisers` stabilisers are computed, and the largest branches get the most.
    """
    if not generators:
        return [Piece.whole(count)]
    return list(_pieces(generators, (), numbered(count), size, stabilisers, 1.0))


def _pieces(
    generators: Sequence[Map],
    chosen: tuple[int, ...],
    points: Indices,
    wanted: int,
    effort: float,
    share: float,
) -> Iterator[Piece]:
    """The generators fix `chosen`, and map `points` onto itself.

    List the points orbit by orbit. A symmetry moves any set so that it holds the last point of the last orbit
    that it meets, so only those points need to lead.
    """
    _, first, which = np.unique(
        orbits(generators, len(generators[0]))[points], return_index=True, return_inverse=True
    )
    order = np.argsort(first[which], kind="stable")
    candidates, leads = points[order], np.flatnonzero(np.diff(which[order], append=-1))
    weights = ((leads + 1.0) / len(points)) ** 3
    weights /= weights.sum()
    plain = np.ones(len(leads), bool)
    if wanted > 1 and len(leads) <= tuning.MAX_ORBITS:
        for i in np.flatnonzero((effort * weights >= 1) & (leads > 0)).tolist():
            x = int(candidates[leads[i]])
            if fixing := stabiliser(generators, x):
                plain[i], below = False, candidates[: leads[i]]
                yield from _pieces(
                    fixing, (*chosen, x), below, wanted - 1, effort * weights[i] - 1, share * weights[i]
                )
    if plain.any():
        yield Piece(chosen, candidates, leads[plain], float(share * weights[plain].sum()))
