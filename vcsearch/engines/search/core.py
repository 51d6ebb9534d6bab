"""Shrinks a set system to the core that can still hold a shattered set of a given size."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search import tuning
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.sparse import (
    Indices,
    Lists,
    as_bits,
    first_twins,
    flip_dense,
    occurrences,
    simplify,
    transpose,
)
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError


def rows_of(system: SetSystem) -> Lists:
    members = np.require(system.members, np.int32, ["C", "W"]).view(np.uint32)
    return Lists(system.starts.astype(np.uint32), members, len(system.points))


def numbered(count: int) -> Indices:
    return np.arange(count, dtype=np.uint32)


def by_balance(degrees: NDArray[np.integer], set_count: int, target: int) -> Indices:
    """The points with 2^(target - 1) sets on both sides, those with the most on the smaller side first."""
    balance = np.minimum(degrees, set_count - degrees.astype(np.int64))
    points = np.flatnonzero(balance >= 2 ** (target - 1))
    return points[np.argsort(-balance[points], kind="stable")].astype(np.uint32)


def cells_of(columns: Lists, chosen: Sequence[int]) -> NDArray[np.int64]:
    """For each set, the number of its pattern among those that the chosen points show."""
    lists = [columns.items[columns.starts[x] : columns.starts[x + 1]] for x in chosen]
    starts = np.cumsum([0, *map(len, lists)], dtype=np.uint32)
    twins = first_twins(Lists(starts, np.concatenate([numbered(0), *lists]), columns.bound))
    return (np.cumsum(twins == numbered(columns.bound)) - 1)[twins]


def core_of(rows: Lists, degrees: Indices, order: Indices, target: int) -> Core:
    """The system on the points `order`, numbered by their place in it. Hopeless points are in no set.

    Equal sets add no pattern, and each point of a shattered set lies in half of its 2^target patterns.
    """
    columns = _sparser(transpose(rows, degrees, order))
    before = len(order)
    while True:
        columns = simplify(columns, first_twins(columns), 2 ** (target - 1))
        after = int(np.count_nonzero(np.diff(columns.starts)))
        if after > tuning.KEPT_SHARE * before or not after:
            return _both_ways(_sparser(columns))
        before = after


def _sparser(columns: Lists) -> Lists:
    if 2 * int(np.diff(columns.starts).max(initial=0)) >= columns.bound:
        flip_dense(columns)
    return columns


def walking_steps(rows: Lists) -> float:
    """Walking the sets of every point takes the sum of their squared sizes."""
    return float(np.square(np.diff(rows.starts), dtype=float).sum())


def has_wide_sets(rows: Lists) -> bool:
    """Whether that walk takes far longer than a look for points that are alike."""
    return walking_steps(rows) > tuning.ALIKE_PASSES * int(rows.starts[-1])


def _both_ways(columns: Lists) -> Core:
    rows = transpose(columns, occurrences(columns), numbered(columns.bound))
    words = rows.bound * (columns.bound / 64 + 1)
    fits = rows.bound > tuning.MIN_BITS_POINTS and words < tuning.BITS_WORDS * int(rows.starts[-1])
    is_dense = fits and walking_steps(rows) > tuning.BITS_ADVANTAGE * rows.bound * words
    return Core(columns, rows, as_bits(columns) if is_dense else np.empty((0, 0), np.int64))


def arrange(
    rows: Lists, degrees: Indices, points: Indices, target: int
) -> tuple[Indices, Core, NDArray[np.int64]]:
    """Choose the order in which to search `points`, leaving out all but one of each group of twins.

    Twins lie in the same sets, or in opposite ones. No shattered set holds two, and either can replace the
    other. Returns the order, the core on it, and for each point of `rows` the place in the order of its twin,
    or -1 if it is hopeless.
    """
    columns, smaller, _ = core_of(rows, degrees, points, target)
    twins, degrees = first_twins(smaller), np.diff(columns.starts)
    ranking = by_balance(np.where(twins == numbered(len(points)), degrees, 0), columns.bound, target)
    places = np.full(len(points), -1)
    places[ranking] = np.arange(len(ranking))
    stand_ins = np.full(rows.bound, -1)
    stand_ins[points] = places[twins]
    return points[ranking], _both_ways(transpose(smaller, degrees, ranking)), stand_ins


def require_automorphisms(rows: Lists, symmetries: Sequence[NDArray[np.integer]]) -> None:
    for number, symmetry in enumerate(symmetries, 1):
        if not preserves(rows, symmetry):
            raise InputError(f"symmetry {number} is not an automorphism: it maps a set out of the system")


def preserves(rows: Lists, permutation: NDArray[np.integer]) -> bool:
    """Whether a permutation of the points maps every set to a set."""
    set_count, size = len(rows.starts) - 1, rows.starts[-1]
    starts = np.concatenate([rows.starts, rows.starts[1:] + size])
    items = np.concatenate([rows.items, permutation[rows.items].astype(np.uint32)])
    both = Lists(starts, items, rows.bound)
    twins = first_twins(transpose(both, occurrences(both), numbered(rows.bound)))
    return bool((twins[set_count:] < set_count).all())
