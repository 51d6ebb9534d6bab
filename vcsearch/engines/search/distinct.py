"""A system without its repeated sets and points, as the other dimensions search it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.sparse import Indices, Lists, first_twins, flip_dense, occurrences, transpose
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Words, int64


class Reduced(NamedTuple):
    """The distinct sets, smallest first, on the distinct points that part some of them, rarest first.

    A point that most sets hold is `flipped`: it is listed in the sets that lack it. So every list is short.
    """

    sets: Indices  # the index of each in the user's system
    points: Indices
    flipped: NDArray[np.bool_]
    starts: Words  # set i lists members[starts[i]:starts[i + 1]], rising
    members: NDArray[np.int32]

    def owners(self) -> Words:
        return np.repeat(np.arange(len(self.sets)), np.diff(self.starts))


@kernel
def reduce(rows: Lists, kept: Indices) -> Reduced:
    """On the `kept` points. It is one kernel, as calls of NumPy would be most of a tiny class's time."""
    columns = transpose(rows, occurrences(rows), kept)
    twins = first_twins(columns)
    for one in range(len(twins)):
        twins[one] = twins[one] == one
    sets = _by_rising(twins, int64(1))
    rows = transpose(columns, occurrences(columns), sets)
    degrees, rarer = occurrences(rows), first_twins(rows)
    for x in range(len(rarer)):
        rarer[x] = min(int64(degrees[x]), len(sets) - degrees[x]) * (rarer[x] == x)
    points = _by_rising(rarer, int64(1))
    columns = transpose(rows, degrees, points)
    flipped = flip_dense(columns)
    sizes = occurrences(columns)
    by_size = _by_rising(sizes, int64(0))
    rows = transpose(columns, sizes, by_size)
    starts = np.empty(len(rows.starts), np.int64)
    for one in range(len(starts)):
        starts[one] = rows.starts[one]
    members = rows.items[:-1].view(np.int32)
    return Reduced(_picked(sets, by_size), _picked(kept, points), flipped, starts, members)


@helper
def _by_rising(keys: Indices, least: int) -> Indices:
    """The places of the keys from `least` on, by a stable counting sort."""
    bound = least
    for key in keys:
        bound = max(bound, key + 1)
    singles = Lists(_between(int64(0), len(keys) + 1), keys, bound)
    return transpose(singles, occurrences(singles), _between(least, bound)).items[:-1]


@helper
def _between(start: int, stop: int) -> Indices:
    numbers = np.empty(stop - start, np.uint32)
    for i in range(len(numbers)):
        numbers[i] = start + i
    return numbers


@helper
def _picked(values: Indices, places: Indices) -> Indices:
    """In place of `places`. Numba is slow to compile `values[places]`."""
    for i in range(len(places)):
        places[i] = values[places[i]]
    return places
