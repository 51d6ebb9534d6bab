"""Runs the rules on a set system: as plain Python while that is quick, and otherwise compiled, on threads."""

from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from vcsearch.certificates.refuter import rules
from vcsearch.certificates.refuter.orbits import Case, Hint, cases
from vcsearch.certificates.refuter.rules import Cells, Members
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Stopped, Watch

MAX_INTERPRETED = 3_000  # memberships
INTERPRETED_SECONDS = 0.5
PARTS_PER_THREAD = 50
# A search for more points than this gains from merging the sets of each branch, unless most sets are full.
SHALLOW, DEEP_ADVANTAGE = 3, 32


class Kernels(NamedTuple):
    simplify: Callable[..., Cells]
    branch: Callable[..., bool]


INTERPRETED = Kernels(rules.simplify, rules.branch)


def find_shattered(system: SetSystem, size: int, hint: Hint, threads: int, watch: Watch) -> list[int] | None:
    """The indices of `size` shattered points, or None if there are none. It raises Stopped if time runs out.

    >>> square = SetSystem.from_sets([[], [1], [2], [1, 2]])
    >>> find_shattered(square, 2, Hint(), 1, Watch()), find_shattered(square, 3, Hint(), 1, Watch())
    ([0, 1], None)
    """
    todo = list(cases(system, hint, Case((), np.arange(len(system.points))), size))
    if len(system.members) <= MAX_INTERPRETED:
        with suppress(Stopped):
            brief = Watch(min(INTERPRETED_SECONDS, watch.seconds_left()))
            return try_cases(system, size, todo, INTERPRETED, 1, brief)
    watch.check()
    return try_cases(system, size, todo, compiled(), threads, watch)


def try_cases(
    system: SetSystem, size: int, todo: list[Case], kernels: Kernels, threads: int, watch: Watch
) -> list[int] | None:
    if system.set_count.bit_length() <= size:
        return None
    # The work grows steeply with the candidates. This guess serves only the progress bar.
    weights = np.array([len(one.candidates) + 1.0 for one in todo]) ** 4
    watch.done = 0.0
    for (chosen, candidates), share in zip(todo, weights / weights.sum(), strict=True):
        watch.check()
        if len(candidates) >= (wanted := size - len(chosen)):
            cells = _cells(system, chosen, candidates)
            if (found := _refute(cells, wanted, kernels, threads, watch, share)) is not None:
                return sorted([*chosen, *found])
    return None


def _cells(system: SetSystem, chosen: tuple[int, ...], candidates: Any) -> Cells:
    from scipy.sparse import csr_array

    shape = system.set_count, len(system.points)
    columns = csr_array((np.ones(len(system.members), bool), system.members, system.starts), shape).tocsc()
    cell_of = np.zeros(system.set_count, np.uint32)
    for j, x in enumerate(chosen):
        cell_of[columns.indices[columns.indptr[x] : columns.indptr[x + 1]]] |= 1 << j
    return _from_columns(columns[:, candidates], candidates, cell_of, 1 << len(chosen))


def _from_columns(columns: Any, points: Any, cell_of: Any, count: int) -> Cells:
    starts, holders = columns.indptr.astype(np.int64), columns.indices.astype(np.uint32)
    return Cells(points.astype(np.uint32), starts, holders, cell_of, count)


def _refute(
    cells: Cells, wanted: int, kernels: Kernels, threads: int, watch: Watch, share: float
) -> list[int] | None:
    if not wanted:
        return [] if len(np.unique(cells.cell_of)) == cells.cell_count else None
    cells = kernels.simplify(cells, wanted)
    if len(cells.points) < wanted:
        return None
    if wanted == 1:
        return [int(cells.points[0])]
    cells, members = _most_balanced_first(cells)
    points, cells = cells.points, cells._replace(points=np.arange(len(cells.points), dtype=np.uint32))
    by_bits = _prefers_bits(members, len(points), wanted)
    stop, parts = np.zeros(1, np.int64), min(threads if by_bits else PARTS_PER_THREAD * threads, len(points))

    def branch(part: int) -> list[int] | None:
        found = np.zeros(wanted, np.int64)
        is_found = kernels.branch(cells, members, (part, parts), by_bits, found, stop)
        return points[found].tolist() if is_found else None

    with futures.ThreadPoolExecutor(threads) as pool:
        running = {pool.submit(branch, part) for part in range(parts)}
        try:
            while running:
                watch.check()
                finished, running = futures.wait(running, 0.05, futures.FIRST_COMPLETED)
                watch.done = (watch.done or 0) + share * len(finished) / parts
                if found := next(filter(None, (future.result() for future in finished)), None):
                    return found
        finally:
            # Only here is the flag set, after the last answer that counts.
            stop[0] = 1
    return None


def _prefers_bits(members: Members, candidates: int, wanted: int) -> bool:
    """Whether walking each set once for each of its points takes longer than comparing all pairs as bits."""
    sizes = np.diff(members.starts)
    steps, words = np.square(sizes, dtype=float).sum(), candidates**2 * (len(sizes) / 64 + 1)
    return bool(steps > words * (1 if wanted <= SHALLOW else DEEP_ADVANTAGE))


def _most_balanced_first(cells: Cells) -> tuple[Cells, Members]:
    from scipy.sparse import csc_array

    points, starts, holders, cell_of, count = cells
    order = np.argsort(-np.minimum(np.diff(starts), len(cell_of) - np.diff(starts)), kind="stable")
    entries = np.ones(starts[-1], bool), holders[: starts[-1]], starts
    columns = csc_array(entries, (len(cell_of), len(points)))[:, order]
    rows = columns.tocsr().sorted_indices()
    members = Members(rows.indptr.astype(np.int64), rows.indices.astype(np.uint32))
    return _from_columns(columns, points[order], cell_of, count), members


@cache
def compiled() -> Kernels:
    from vcsearch.support.compiling import checked_kernels

    return Kernels(*checked_kernels(INTERPRETED, rules.INNER, rules.popcount))
