"""The splits of a table: at one point, a test that some values pass, some fail, and the rest leave open."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from vcsearch.support.integers import to_text


class Labels(NamedTuple):
    point: Hashable
    low: Hashable
    high: Hashable

    def __str__(self) -> str:
        return f"f({to_text(self.point)}) = {to_text(self.low)} or {to_text(self.high)}"


class Level(NamedTuple):
    point: Hashable
    level: Fraction

    def __str__(self) -> str:
        return f"f({to_text(self.point)}) about {self.level}"


# The values of a point are sorted if they are numbers. Each side of a split is a run of them.
Split = tuple[range, range]
# From the values, how many rows have each, the number of points to shatter, and the margin.
Splits = Callable[[Sequence[Any], Iterable[int], int, Any], Iterator[Split]]


def zero_and_one(values: Sequence[Any], counts: Iterable[int], size: int, margin: None) -> Iterator[Split]:
    if 0 in values and 1 in values:
        yield _only(values.index(0)), _only(values.index(1))


def two_labels(values: Sequence[Any], counts: Iterable[int], size: int, margin: None) -> Iterator[Split]:
    common = [_only(i) for i, count in enumerate(counts) if count >= 2 ** (size - 1)]
    return combinations(common if size > 1 else common[:2], 2)  # any pair shatters one point


def levels(values: Sequence[Any], counts: Iterable[int], size: int, margin: Fraction) -> Iterator[Split]:
    """A level can sink until some value lies just the margin below it, and lose no row."""
    # Of the splits with the same high side, the last has the largest low side.
    stops = {bisect_left(values, value + 2 * margin): i + 1 for i, value in enumerate(values)}
    return ((range(stop), range(start, len(values))) for start, stop in stops.items() if start < len(values))


def _only(index: int) -> range:
    return range(index, index + 1)
