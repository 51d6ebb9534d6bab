"""Systems whose sets each fit in a word. They go straight to the matrix search, many in one call."""

from typing import NamedTuple

import numpy as np

from vcsearch.engines.search import tuning
from vcsearch.engines.search.explore import Allowance, search_rows
from vcsearch.engines.search.tree import FOUND, Tally
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.errors import CheckError
from vcsearch.support.machine import Words, int64

MAX_POINTS = 63
GAVE_UP, NOT_SHATTERED = -1, -2  # in place of a witness


class Settled(NamedTuple):
    """A largest shattered set, and the first set for each of its patterns."""

    witness: list[int]
    hypotheses: list[int]


def settle(system: SetSystem) -> Settled | None:
    """The answer for a small system, unless it takes long. The witness has been checked."""
    # Claimed symmetries must be checked, which the full search does.
    if len(system.points) > MAX_POINTS or not 0 < system.set_count <= tuning.SMALL_SETS or system.symmetries:
        return None
    witnesses, hypotheses = _settle(as_words(system.starts, system.members), len(system.points))
    if (witness := int(witnesses[0])) < 0:
        _require_checked(witnesses)
        return None
    return Settled(points_of(witness), hypotheses[: 1 << witness.bit_count()].tolist())


def settle_all(systems: Words, point_count: int) -> Words:
    """For each row of sets, a checked witness as a word, or GAVE_UP."""
    witnesses, _ = _settle(systems, point_count)
    _require_checked(witnesses)
    return witnesses


def points_of(word: int) -> list[int]:
    return [x for x in range(word.bit_length()) if word >> x & 1]


def _require_checked(witnesses: Words) -> None:
    if (witnesses == NOT_SHATTERED).any():
        raise CheckError("the search returned a set that is not shattered")


@kernel
def as_words(starts: Words, members: np.ndarray) -> Words:
    sets = np.zeros((1, len(starts) - 1), np.int64)
    for s in range(len(starts) - 1):
        for j in range(starts[s], starts[s + 1]):
            sets[0, s] |= 1 << int64(members[j])
    return sets


@kernel
def _settle(systems: Words, point_count: int) -> tuple[Words, Words]:
    """The witnesses, and the hypotheses of the last one."""
    witnesses, hypotheses = np.empty(len(systems), np.int64), np.empty(systems.shape[1], np.int64)
    points = np.empty(point_count, np.uint32)
    for x in range(point_count):
        points[x] = x
    for i in range(len(systems)):
        witness = _largest(systems[i], points)
        witnesses[i] = (
            witness if witness < 0 or _shows_every_pattern(systems[i], witness, hypotheses) else NOT_SHATTERED
        )
    return witnesses, hypotheses


@helper
def _largest(sets: Words, points: np.ndarray) -> int:
    """Sizes are tried from the counting bound down, since those that are too large fail at once."""
    size = int64(0)
    while 2 << size <= len(sets) and size < len(points):
        size += 1
    allowed, any_point = Allowance(int64(tuning.SMALL_WORK), int64(MAX_POINTS)), np.zeros(0, np.bool_)
    while size:
        rows, cell_of = np.empty((len(sets), 1), np.int64), np.zeros(len(sets), np.uint32)
        for s in range(len(sets)):
            rows[s, 0] = sets[s]
        found, path, stop = np.empty((1, size), np.int64), np.empty(size, np.int64), np.zeros(1, np.int64)
        tally = Tally(np.zeros(2, np.int64), found, path, False, stop)
        trail = search_rows(rows, cell_of, int64(1), points, size, any_point, tally, allowed)
        if tally.totals[FOUND]:
            witness = 0
            for x in found[0]:
                witness |= 1 << x
            return witness
        if trail.levels:
            return 1 << trail.branches[0, 0] if size == 1 else GAVE_UP
        size -= 1
    return 0


@helper
def _shows_every_pattern(sets: Words, witness: int, hypotheses: Words) -> bool:
    """The definition, with none of the search's rules. It fills in the first set for each pattern."""
    subset = pattern = 0
    while True:
        s = 0
        while s < len(sets) and sets[s] & witness != subset:
            s += 1
        if s == len(sets):
            return False
        hypotheses[pattern] = s
        if subset == witness:
            return True
        subset, pattern = (subset - witness) & witness, pattern + 1  # the next subset, in rising order
