"""Pieces of a search: the unit of work for threads and machines, and what a checkpoint stores."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.core import numbered
from vcsearch.engines.search.explore import Allowance, Pause, explore
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.sparse import Indices
from vcsearch.engines.search.tree import FOUND, WORK, Tally
from vcsearch.engines.search.wide import hopeless_leads
from vcsearch.support.machine import Words


@dataclass(frozen=True, eq=False)
class Piece:
    """The sets made of `chosen`, one lead, and any candidates before that lead.

    `leads` holds rising positions in `candidates`. A piece does not name a size, and what is ruled out at
    one size is ruled out at all larger ones, so pieces stay valid as the lower bound rises.
    """

    chosen: tuple[int, ...]
    candidates: Indices
    leads: Words
    share: float  # a guess at its part of the whole search
    weight: int = 1  # how many times each of its sets is counted

    @classmethod
    def whole(cls, point_count: int) -> "Piece":
        return cls((), numbered(point_count), np.arange(point_count), 1.0)

    def halves(self) -> list["Piece"]:
        """Alternate leads, so that the halves are alike in cost and in promise."""
        weights = (self.leads + 1.0) ** 4
        shares = self.share * weights / weights.sum()
        return [replace(self, leads=self.leads[i::2].copy(), share=float(shares[i::2].sum())) for i in (0, 1)]


def share_done(pieces: tuple[Piece, ...]) -> float:
    return max(0.0, 1 - sum(piece.share for piece in pieces))


@dataclass(frozen=True)
class Outcome:
    """What a spell of work on a piece found, and the pieces that are left of it, most urgent first."""

    count: int
    sets: Words
    rest: list[Piece]
    work: int


class Goal(Protocol):
    """What a search looks for."""

    def work_on(self, core: Core, piece: Piece, budget: int, stop: Words | None = None) -> Outcome:
        """Search a piece for about `budget` units of work, or until `stop[0]` is set."""


@dataclass(frozen=True)
class Shattering:
    """Find shattered sets of `size` points: one, or all. Up to `room` of them are listed."""

    size: int
    find_all: bool = False
    room: int = 1

    def work_on(self, core: Core, piece: Piece, budget: int, stop: Words | None = None) -> Outcome:
        tally = Tally(
            np.zeros(2, np.int64),
            np.empty((self.room, self.size), np.int64),
            np.zeros(self.size, np.int64),
            self.find_all,
            np.zeros(1, np.int64) if stop is None else stop,
        )
        width = min(tuning.MAX_WIDTH, max(64, tuning.MAX_MATRIX_BITS // max(core.columns.bound, 1)))
        by_lead = self.size - len(piece.chosen) > 1 and (not piece.chosen or len(piece.candidates) > width)
        if by_lead and piece.chosen:
            hopeless = hopeless_leads(core, piece.chosen, piece.candidates, self.size - len(piece.chosen))
            piece = replace(piece, leads=piece.leads[~np.isin(piece.candidates[piece.leads], hopeless)])
            if not len(piece.leads):
                return Outcome(0, tally.sets[:0], [], 0)
        chosen = np.array(piece.chosen, np.int64)
        pause = explore(core, chosen, piece.candidates, piece.leads, by_lead, tally, Allowance(budget, width))
        count = int(tally.totals[FOUND])
        if tally.stop[0]:
            return Outcome(0, tally.sets[:0], [piece], 0)
        if count and not self.find_all:
            # The lead that gave this set may give a larger one too.
            rest = _remainder(core, piece, pause.finished_leads, self.size)[0]
        else:
            rest = _unfinished(core, piece, by_lead, pause, tally.path.tolist())
        return Outcome(count * piece.weight, tally.sets[:count].copy(), rest, int(tally.totals[WORK]))


def _remainder(core: Core, piece: Piece, begun: int, size: int) -> tuple[list[Piece], float]:
    """The piece without its first `begun` leads, if any are left, and the share of the last of those."""
    # A lead's work grows steeply with its partners. Those come before it, and are a few for each set.
    points, starts = piece.candidates[piece.leads], core.columns.starts
    partners = np.minimum(piece.leads, 4.0 * (starts[points + 1] - starts[points])) + 1.0
    weights = partners ** min(size - len(piece.chosen) - 1, 6)
    shares = piece.share * weights / weights.sum()
    rest = replace(piece, leads=piece.leads[begun:], share=float(shares[begun:].sum()))
    return [rest] if len(rest.leads) else [], float(shares[begun - 1])


def _unfinished(core: Core, piece: Piece, by_lead: bool, pause: Pause, path: list[int]) -> list[Piece]:
    rest: list[Piece] = []
    depth, share, trail = len(piece.chosen), piece.share, pause.trail
    if by_lead:
        rest, share = _remainder(core, piece, pause.finished_leads + (trail.levels > 0), len(path))
        depth += 1
    for level in range(trail.levels):
        candidates = trail.branches[level, : trail.lengths[level]].astype(np.uint32)
        leads = np.arange(len(candidates))
        if not by_lead and level == 0:
            leads = leads[np.isin(candidates, piece.candidates[piece.leads])]
        if len(leads):
            node = Piece(tuple(path[: depth + level]), candidates, leads, share, piece.weight)
            left, share = _remainder(core, node, int(np.searchsorted(leads, trail.cursors[level])), len(path))
            rest = left + rest
    return rest
