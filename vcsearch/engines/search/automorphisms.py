"""Finds the symmetries of a system, unasked. The search checks each one before it uses it."""

import importlib.util
import io
import logging
import subprocess
import sys
from concurrent import futures
from contextlib import ExitStack
from functools import cache, cached_property

import numpy as np

from vcsearch.engines.search import bliss, tuning
from vcsearch.engines.search.core import numbered, preserves, require_automorphisms, rows_of
from vcsearch.engines.search.sparse import Indices, Lists, first_twins, occurrences, transpose
from vcsearch.model.alike import MAX_MEMBERSHIPS, Groups, seemingly_alike
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import kernel
from vcsearch.support.groups import Map
from vcsearch.support.machine import GOLDEN, Words

WAIT_SECONDS = 2
ROUNDS = 3
SAMPLES = 6


class Automorphisms(ExitStack):
    """The checked automorphisms of a system: those that it came with, and any that are found for it."""

    def __init__(self, system: SetSystem) -> None:
        super().__init__()
        self.generators: list[Map] = list(system.symmetries)
        self._system, self._rows = system, rows_of(system)
        require_automorphisms(self._rows, self.generators)
        delay = tuning.LOOK_WORK * (tuning.LOOK_AGAIN if self.generators else 1)
        self._work_before_looking = delay + tuning.LOOK_PASSES * len(system.members)
        self._has_looked = len(system.members) > MAX_MEMBERSHIPS
        self._has_alike = False
        self._coming: futures.Future[list[Map]] | None = None

    @cached_property
    def alike(self) -> Groups:
        """Groups of points within which every permutation is an automorphism."""
        system, groups = self._system, seemingly_alike(self._system)
        if not groups.ranks.any():
            return groups
        # The two rotations turn all groups at once. That tests each alone, if no set cuts two groups.
        owners, firsts = system.owners().astype(np.int64), groups.firsts[system.members]
        parts, counts = np.unique(owners << 32 | firsts, return_counts=True)
        cuts = parts[counts < groups.sizes()[parts & 0xFFFFFFFF]]
        tangled = cuts[np.bincount(cuts >> 32)[cuts >> 32] > 1] & 0xFFFFFFFF
        points = np.arange(len(system.points))
        groups = Groups.by(np.where(np.isin(groups.firsts, tangled), points, groups.firsts))
        holds = all(preserves(self._rows, images) for images in (groups.rotation(), groups.rotation(2)))
        return groups if holds else Groups.by(points)

    def look_soon(self) -> None:
        if not self.generators:
            self._work_before_looking = -1

    def have_grown(self, work: int, watch: Watch, points: Indices | None = None) -> bool:
        """Count this much more work of a search, and look for symmetries of `points` once it proves long."""
        self._work_before_looking -= work
        known = len(self.generators)
        if self._work_before_looking < 0 and not self._has_looked:
            self._has_looked = True
            self._look(numbered(self._rows.bound) if points is None else points, watch)
        if self._coming and self._coming.done():
            found = [images for images in self._coming.result() if preserves(self._rows, images)]
            self.generators, self._coming = [*self.generators, *found], None
        return len(self.generators) > known

    def add_alike(self) -> None:
        """Two generators permute the points that are alike in every way."""
        if not self._has_alike and self.alike.ranks.max(initial=0) >= tuning.MIN_ALIKE:
            self.generators = [*self.generators, self.alike.rotation(), self.alike.rotation(2)]
            self._has_alike = True

    def _look(self, points: Indices, watch: Watch) -> None:
        """bliss would give a generator for each point of a large group, so it gets those told apart."""
        rows, alike = _distinct(self._rows), self.alike
        ranks = np.where(alike.sizes() > tuning.MIN_ALIKE, alike.ranks, 0)
        if len(others := points[ranks[points] == 0]) < len(points):
            self.add_alike()
        if tuning.MIN_ALIKE * len(others) < len(points) or not (
            _look_symmetric(rows, others) and _has_igraph()
        ):
            return
        pool, pipe = self.enter_context(futures.ThreadPoolExecutor(1)), subprocess.PIPE
        process = subprocess.Popen(
            [sys.executable, "-P", bliss.__file__], stdin=pipe, stdout=pipe, stderr=pipe
        )
        self.callback(process.kill)
        self._coming = pool.submit(_generators, process, rows, first_twins(rows), ranks)
        # Waiting a moment keeps the path of one thread the same in every run. Past that, the search goes on.
        for _ in range(WAIT_SECONDS * 20):
            if futures.wait([self._coming], 0.05).done or watch.is_over():
                break


@cache
def _has_igraph() -> bool:
    if not (found := importlib.util.find_spec("igraph") is not None):
        logging.getLogger("vcsearch").warning(
            "This system looks symmetric, which can speed the search up a thousandfold. "
            "For that, run pip install igraph."
        )
    return found


def _distinct(rows: Lists) -> Lists:
    columns = transpose(rows, occurrences(rows), numbered(rows.bound))
    kept = np.flatnonzero(first_twins(columns) == numbered(columns.bound)).astype(np.uint32)
    return transpose(columns, np.diff(rows.starts), kept)


def _look_symmetric(rows: Lists, points: Indices) -> bool:
    """Colour refinement, and again with one point marked. Points of one orbit always come out the same."""
    colours = _refined(rows, -1)[points]
    values, counts = np.unique(colours, return_counts=True)
    if 4 * len(values) >= 3 * len(points):
        return False
    alike = points[colours == values[counts.argmax()]]
    samples = np.random.default_rng(0).choice(alike, min(SAMPLES, len(alike)), replace=False).tolist()
    return len({int(_refined(rows, x).sum()) for x in samples}) < len(samples)


@kernel
def _refined(rows: Lists, marked: int) -> Words:
    """A hash of each point's surroundings."""
    starts, items, count = rows
    colours = np.ones(count, np.int64)
    if marked >= 0:
        colours[marked] = 2
    for _ in range(ROUNDS):
        sums = np.zeros(count, np.int64)
        for s in range(len(starts) - 1):
            total = 0
            for j in range(starts[s], starts[s + 1]):
                total += colours[items[j]]
            total = (total * GOLDEN ^ total * GOLDEN >> 29) * GOLDEN
            for j in range(starts[s], starts[s + 1]):
                sums[items[j]] += total ^ total >> 32
        for x in range(count):
            mixed = (colours[x] + sums[x]) * GOLDEN
            colours[x] = mixed ^ mixed >> 29
    return colours


def _generators(process: "subprocess.Popen[bytes]", rows: Lists, twins: Indices, ranks: Map) -> list[Map]:
    """bliss gets the incidence graph. Twins are one point there, coloured by their number or its rank."""
    leaders, group, sizes = np.unique(twins, return_inverse=True, return_counts=True)
    set_count, items = len(rows.starts) - 1, rows.items[: rows.starts[-1]]
    owners, is_first = np.repeat(np.arange(set_count), np.diff(rows.starts)), twins[items] == items
    edges = np.column_stack([group[items[is_first]], len(sizes) + owners[is_first]])
    colours = np.pad(np.where(sizes > 1, -sizes, ranks[leaders] + 1), (0, set_count)) + sizes.max()
    np.savez(graph := io.BytesIO(), edges=edges, colours=colours, point_count=len(sizes))
    output, _ = process.communicate(graph.getvalue())
    if process.returncode:
        return []
    # The i-th twin of a group goes to the i-th twin of the group's image.
    by_group, firsts = np.argsort(group, kind="stable"), np.cumsum(sizes) - sizes
    rank = np.argsort(by_group) - firsts[group]
    maps = np.frombuffer(output, np.int32).reshape(-1, len(sizes))
    return [by_group[firsts[images[group]] + rank].astype(np.int32) for images in maps]
