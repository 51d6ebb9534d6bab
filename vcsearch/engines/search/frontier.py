"""The state of a search for a largest shattered set."""

from dataclasses import dataclass

from vcsearch.engines.search.pieces import Piece
from vcsearch.engines.search.sparse import Indices


@dataclass(frozen=True)
class Frontier:
    """If any shattered set is larger than `witness`, then one of `pieces` holds such a set.

    The witness holds indices of the system's points, and the pieces hold places in `order`.
    """

    witness: tuple[int, ...]
    order: Indices
    pieces: tuple[Piece, ...]

    @property
    def target(self) -> int:
        return len(self.witness) + 1
