"""Finds the symmetries of a system, unasked. The search checks each one before it uses it."""

import importlib.util
import io
import logging
import subprocess
import sys
from concurrent import futures
from contextlib import ExitStack
from functools import cache

import numpy as np

from vcsearch.engines.search import bliss, tuning
from vcsearch.engines.search.core import numbered, preserves, require_automorphisms, rows_of
from vcsearch.engines.search.sparse import Indices, Lists, first_twins, occurrences, transpose
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import kernel
from vcsearch.support.groups import Map
from vcsearch.support.machine import GOLDEN, Words

MAX_MEMBERSHIPS = 20_000_000
WAIT_SECONDS = 2
ROUNDS = 3
SAMPLES = 6


class Automorphisms(ExitStack):
    """The checked automorphisms of a system: those that it came with, and any that are found for it."""

    def __init__(self, system: SetSystem) -> None:
        super().__init__()
        self.generators: list[Map] = list(system.symmetries)
        self._rows = rows_of(system)
        require_automorphisms(self._rows, self.generators)
        delay = tuning.LOOK_WORK * (tuning.LOOK_AGAIN if self.generators else 1)
        self._work_before_looking = delay + tuning.LOOK_PASSES * len(system.members)
        self._has_looked = len(system.members) > MAX_MEMBERSHIPS
        self._coming: futures.Future[list[Map]] | None = None

    def look_soon(self) -> None:
        if not self.generators:
            self._work_before_looking = -1

    def have_grown(self, work: int, watch: Watch, points: Indices | None = None) -> bool:
        """Count this much more work of a search, and look for symmetries of `points` once it proves long."""
        self._work_before_looking -= work
        if self._work_before_looking < 0 and not self._has_looked:
            self._has_looked = True
            self._look(numbered(self._rows.bound) if points is None else points, watch)
        if not (self._coming and self._coming.done()):
            return False
        found, self._coming = (
            [images for images in self._coming.result() if preserves(self._rows, images)],
            None,
        )
        self.generators = [*self.generators, *found]
        return bool(found)

    def _look(self, points: Indices, watch: Watch) -> None:
        rows = _distinct(self._rows)
        if not (_look_alike(rows, points) and _has_igraph()):
            return
        pool, pipe = self.enter_context(futures.ThreadPoolExecutor(1)), subprocess.PIPE
        process = subprocess.Popen(
            [sys.executable, "-P", bliss.__file__], stdin=pipe, stdout=pipe, stderr=pipe
        )
        self.callback(process.kill)
        self._coming = pool.submit(_generators, process, rows, first_twins(rows))
        # Waiting a moment keeps the path of one thread the same in every run. Past that, the search goes on.
        for _ in range(WAIT_SECONDS * 20):
            if futures.wait([self._coming], 0.05).done or watch.is_over():
                break


@cache
def _has_igraph() -> bool:
    if not (found := importlib.util.find_spec("igraph") is not None):
        logging.getLogger("vcsearch").warning(
            "This system looks symmetric, which can speed the search up a thousandfold. "
            'For that, run pip install ".[symmetry]" in the checkout, or pip install igraph.'
        )
    return found


def _distinct(rows: Lists) -> Lists:
    columns = transpose(rows, occurrences(rows), numbered(rows.bound))
    kept = np.flatnonzero(first_twins(columns) == numbered(columns.bound)).astype(np.uint32)
    return transpose(columns, np.diff(rows.starts), kept)


def _look_alike(rows: Lists, points: Indices) -> bool:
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


def _generators(process: "subprocess.Popen[bytes]", rows: Lists, twins: Indices) -> list[Map]:
    """bliss gets the incidence graph. Each group of twins is one point there, coloured by its size."""
    _, group, sizes = np.unique(twins, return_inverse=True, return_counts=True)
    set_count, items = len(rows.starts) - 1, rows.items[: rows.starts[-1]]
    owners, is_first = np.repeat(np.arange(set_count), np.diff(rows.starts)), twins[items] == items
    edges = np.column_stack([group[items[is_first]], len(sizes) + owners[is_first]])
    np.savez(
        graph := io.BytesIO(), edges=edges, colours=np.pad(sizes, (0, set_count)), point_count=len(sizes)
    )
    output, _ = process.communicate(graph.getvalue())
    if process.returncode:
        return []
    # The i-th twin of a group goes to the i-th twin of the group's image.
    by_group, firsts = np.argsort(group, kind="stable"), np.cumsum(sizes) - sizes
    rank = np.argsort(by_group) - firsts[group]
    maps = np.frombuffer(output, np.int32).reshape(-1, len(sizes))
    return [by_group[firsts[images[group]] + rank].astype(np.int32) for images in maps]
