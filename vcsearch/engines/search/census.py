"""Counts and lists the shattered sets of one size."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.core import by_balance, core_of, numbered, rows_of
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Piece, share_done
from vcsearch.engines.search.sparse import Indices, occurrences
from vcsearch.engines.search.symmetry import orbit_pieces
from vcsearch.engines.search.workers import Workers, work_through
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.groups import Map, Orbit, orbits
from vcsearch.support.machine import Words


class _StartAgain(Exception):
    """New symmetries have been found."""


class Census:
    """The shattered sets of one system, for one size after another."""

    def __init__(self, system: SetSystem, workers: Workers, symmetries: Automorphisms, watch: Watch) -> None:
        self._system, self._workers, self._symmetries, self._watch = system, workers, symmetries, watch
        self._rows = rows_of(system)
        self._degrees = occurrences(self._rows)

    def count(self, size: int) -> int:
        """How many sets of `size` >= 1 points are shattered."""
        if size > self._system.counting_bound():
            return 0
        order, core, maps = self._prepare(size)
        try:
            total = sum(
                weight * sum(count for count, _ in self._search(core, [piece], Goal(size, True, 0)))
                for weight, piece in _weighted(maps, (), numbered(len(order)), size)
            )
        except _StartAgain:
            return self.count(size)
        return int(total)

    def collect(self, size: int, limit: int, found: list[Words]) -> bool:
        """Add the shattered sets of `size` >= 1 to `found`, as indices. False if they pass `limit`."""
        if size > self._system.counting_bound():
            return True
        order, core, maps = self._prepare(size)
        pieces, total = orbit_pieces(maps, len(order), size, tuning.FIRST_BRANCHES), 0
        try:
            for count, sets in self._search(core, pieces, Goal(size, True, limit)):
                found.append(order[sets].astype(np.int64))
                if (total := total + count) > limit:
                    return False
        except _StartAgain:
            found.clear()
            return self.collect(size, limit, found)
        return not maps or self._add_images(found, limit)

    def _prepare(self, size: int) -> tuple[Indices, Core, list[Map]]:
        order, generators = (
            by_balance(self._degrees, self._system.set_count, size),
            self._symmetries.generators,
        )
        if generators:
            # Degrees count repeated sets, so a symmetry need not preserve points that were chosen by degree.
            order = np.concatenate([order, np.setdiff1d(numbered(self._rows.bound), order)])
        places = np.argsort(order)
        return order, core_of(self._rows, self._degrees, order, size), [places[g[order]] for g in generators]

    def _search(self, core: Core, pieces: Sequence[Piece], goal: Goal) -> Iterator[tuple[int, Words]]:
        todo = tuple(piece for piece in pieces if len(piece.leads))
        for left, outcome in work_through(todo, lambda: (core, goal), self._workers):
            if outcome:
                yield outcome.count, outcome.sets
            self._watch.done = share_done(left)
            self._watch.check()
            if self._symmetries.have_grown(outcome.work if outcome else 0, self._watch):
                raise _StartAgain

    def _add_images(self, found: list[Words], limit: int) -> bool:
        """The pieces hold only some sets of each orbit."""
        fresh = np.sort(np.concatenate(found), axis=1)
        seen = set(map(tuple, fresh.tolist()))
        while len(fresh) and len(seen) <= limit:
            new: list[tuple[int, ...]] = []
            for images in self._symmetries.generators:
                self._watch.check()
                unseen = set(map(tuple, np.sort(images[fresh], axis=1).tolist())) - seen
                seen |= unseen
                new += unseen
            found.append(fresh := np.array(new, np.int64).reshape(-1, fresh.shape[1]))
        return len(seen) <= limit


def _weighted(
    generators: Sequence[Map], chosen: tuple[int, ...], points: Indices, wanted: int
) -> Iterator[tuple[Fraction, Piece]]:
    """Pieces whose weighted counts add up to the count of the sets made of `chosen` and `wanted` points.

    Counting the sets through each point counts every set `wanted` times, and an orbit's points count alike.
    """
    firsts, sizes = (
        np.unique(orbits(generators, len(generators[0]))[points], return_counts=True)
        if generators
        else ((), ())
    )
    if not generators or wanted < 3 or len(firsts) > min(len(points) / wanted / 2, tuning.MAX_ORBITS):
        yield Fraction(1), Piece(chosen, points, np.arange(len(points)), 1.0)
        return
    for x, size in zip(map(int, firsts), map(int, sizes), strict=True):
        for weight, piece in _weighted(
            Orbit(generators, x).stabiliser(), (*chosen, x), points[points != x], wanted - 1
        ):
            yield weight * size / wanted, piece
