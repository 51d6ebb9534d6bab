"""Which other two columns may hold the ends of the edges, and which are ruled out."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.table import NOT_A_NUMBER, Table, real


class _Column:
    def __init__(self, table: Table, place: int) -> None:
        self.table = table
        self.cells = np.ascontiguousarray(table.column(place))
        self.present = table.presence(self.cells)

    @cached_property
    def values(self) -> NDArray[np.float64]:
        return self.table.numbers[self.present]

    @cached_property
    def by_row(self) -> NDArray[np.float64]:
        return self.table.numbers.take(self.cells)

    @cached_property
    def is_whole(self) -> bool:
        """Two quick tests come first, because a million weights are slow to convert."""
        if not real(self.table.label(int(self.present.argmax()))).is_integer():
            return False
        return NOT_A_NUMBER not in self.table.naturals[self.present] or self.kind == "whole"

    @cached_property
    def kind(self) -> str:
        if not np.isfinite(self.values).all():
            return "text"
        return "fraction" if np.modf(self.values)[0].any() else "whole"


Two = tuple[_Column, ...]


def rivals(table: Table, usual: Sequence[int], others: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Those of the other pairs of columns that nothing rules out, the likeliest first."""
    column = cache(partial(_Column, table))
    ends, pairs = tuple(map(column, usual)), {pair: tuple(map(column, pair)) for pair in others}
    left = [pair for pair in others if not _is_ruled_out(pairs[pair], ends)]
    return sorted(left, key=lambda pair: _shared(*pairs[pair]), reverse=True)


def _is_ruled_out(rival: Two, usual: Two) -> bool:
    theirs, ours = _shared(*rival), _shared(*usual)
    # Beside the first end, a rating up to 10 shares all its values.
    if theirs > 2 * ours + (10 if usual[0] in rival else 2):
        return False
    if rival[0].is_whole != rival[1].is_whole or rival[0].kind != rival[1].kind:
        return True
    if usual[0].kind != usual[1].kind:
        return False
    if any(sign(*rival) and not sign(*usual) for sign in (_has_loop, _lie_apart)):
        return True
    if "text" in (rival[0].kind, usual[0].kind):
        return ours > 2 * theirs
    if ours > theirs + 1 and _is_ordered(*usual) and not _is_ordered(*rival):
        return True
    # Small numbers are shared by chance, and a clock or an index passes through them all.
    steps = np.diff(usual[0].by_row)
    if (steps >= 0).all():
        return int((steps == 0).sum()) > 6 and _is_sorted(*usual) and not _is_sorted(*rival)
    return ours > 2 * theirs + 2 and (_has_repeat(*rival) or not _has_repeat(*usual))


def _shared(first: _Column, second: _Column) -> int:
    return int(np.count_nonzero(first.present & second.present))


def _has_loop(first: _Column, second: _Column) -> bool:
    return bool((first.cells == second.cells).any())


def _has_repeat(first: _Column, second: _Column) -> bool:
    rows = first.cells.astype(np.int64) << 32 | second.cells
    # A tenth of the rows mostly shows one, and is quicker to sort.
    return not all(np.diff(np.sort(some)).all() for some in (rows[: len(rows) // 10], rows))


def _lie_apart(*pair: _Column) -> bool:
    """As ids do from years, times and signs."""
    low, high = sorted((column.values for column in pair), key=np.min)
    return bool(low.min() < 0 or high.min() > 2 * low.max() + 2)


def _is_ordered(first: _Column, second: _Column) -> bool:
    """Whether the smaller end is always on one side."""
    return bool((first.by_row < second.by_row).all() or (first.by_row > second.by_row).all())


def _is_sorted(first: _Column, second: _Column) -> bool:
    major, minor = np.diff(first.by_row), np.diff(second.by_row)
    return bool((major >= 0).all() and (minor[major == 0] > 0).all())
