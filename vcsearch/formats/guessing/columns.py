"""The evidence that a column of a table holds vertices, and not times, weights or the numbers of rows.

The two ends share labels more than any other two columns do. A constant column or a row counter is no end.
"""

import re

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.guessing.evidence import rises, sample_column
from vcsearch.formats.labels import NUMBER
from vcsearch.formats.numbered import real
from vcsearch.formats.table import Table

Pair = tuple[int, int]

_COLUMNS_COMPARED = 8
_ROWS_COMPARED = 10_000
_FEW = 3  # labels in a column of types
# Of the labels in either of two columns, the share that is in both.
_MUCH_SHARED, _MOST_SHARED = 0.3, 0.5
_KINDS = {
    "mark": re.compile(r"[\W_]+"),
    "time": re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}\b.*|\d\d?:\d\d\b.*|1\d{9}(?:\d{3})?"),
    "integer": re.compile(r"[-+]?\d+(?:\.0*)?|\d(?:\.\d+)?[eE]\+\d+"),
    "fraction": NUMBER,
}


class Columns:
    """The first columns of a table: the kind of their labels, and which labels each has."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.samples = [sample_column(table, column) for column in range(min(table.width, _COLUMNS_COMPARED))]
        self.kinds = list(map(_kind, self.samples))
        self.present = [table.presence(table.column(column)) for column in range(len(self.samples))]
        self.sizes = [int(np.count_nonzero(present)) for present in self.present]

    def shared(self, pair: Pair) -> int:
        return int(np.count_nonzero(self.present[pair[0]] & self.present[pair[1]]))

    def overlap(self, pair: Pair) -> float:
        shared = self.shared(pair)
        return shared and shared / (self.sizes[pair[0]] + self.sizes[pair[1]] - shared)

    def is_filler(self, column: int) -> bool:
        """Whether the column is empty, or like the -- of `1 -- 2` or the e of `e 1 2`."""
        others = [other for other in range(len(self.kinds)) if other != column]
        if not self.sizes[column] or (self.kinds[column] == "mark" and not self.shared((column, others[0]))):
            return True
        # A hub is constant too, but then the other columns have no labels in common.
        constant = self.kinds[column] == "word" and self.sizes[column] == 1 < len(self.table)
        return constant and column < 2 and self.shared((others[0], others[1])) > 0

    def rivals(self, rival: Pair, pair: Pair) -> bool:
        """Whether the evidence for `rival` is too strong to read `pair` unasked."""
        displaced = [column for column in pair if column not in rival]
        if len(displaced) == 2 and self.shared(pair) >= max(self.shared(rival), 1):
            return False  # as for the classes of the two ends
        kind, other_kind = (self.kinds[column] for column in rival)
        if kind != other_kind or kind not in ("integer", "word"):
            return self.overlap(rival) > max(2 * self.overlap(pair), _MOST_SHARED)
        if any(self._is_no_end(column, rival, pair) for column in displaced):
            return True
        if kind == "word":
            # Weights and times are no words, so these are vertices too, or attributes that share nothing.
            return self.overlap(rival) >= min(self.overlap(pair), _MUCH_SHARED) and self.shared(rival) > 0
        return (pair[0] not in rival and self._counts_rows(rival, pair)) or self._outshares(rival, pair)

    def _is_no_end(self, column: int, rival: Pair, pair: Pair) -> bool:
        """Whether the column is like a time, a weight or the type of an edge."""
        apart = not self.shared(pair)
        if self.sizes[column] <= (_FEW if apart else 1) and self._repeats(pair) > self._repeats(rival) == 0:
            return True
        if self.kinds[column] == self.kinds[rival[0]]:
            return self.kinds[column] == "integer" and self._is_clock(column, rival, pair)
        if not apart:
            return False
        # A name may well stand before two numbers, but a number hardly before two names.
        unlike_weights = self.shared(rival) > 0 and not self.loops(rival)
        return self.kinds[column] != "word" or self.sizes[column] == 1 < len(self.table) or unlike_weights

    def _is_clock(self, column: int, rival: Pair, pair: Pair) -> bool:
        """Whether the column never falls, and goes in round steps or far above the others."""
        times = self._numbers(column)
        if self.sizes[column] < 2 or not self._is_sorted(column):
            return False
        apart = not self.shared(pair)
        # A few sorted ids may all be round by chance.
        round_steps = len(set(times)) > (2 if apart else 7) and not (times % 5).any()
        if round_steps and (self._numbers(rival[0]) % 5).any():
            return True
        above = apart and times[0] > 2 * max(self._numbers(one).max() for one in rival)
        unlike_weights = self.shared(rival) and not self.loops(rival)
        return bool(above and (unlike_weights or self._repeats(pair) > self._repeats(rival) == 0))

    def _counts_rows(self, rival: Pair, pair: Pair) -> bool:
        """Whether the first column numbers the rows. So does that of a path, or of a list of parents."""
        counter, second = (self.samples[column] for column in pair)
        if len(counter) < 2 or not rises(counter) or self.kinds[pair[1]] != "integer":
            return False
        numbers, partners = self._numbers(pair[0]), self._numbers(pair[1])
        if counter[1:] == second[:-1] or ((partners < numbers).all() and self.shared(pair)):
            return False
        if self.loops(rival) > self.loops(pair) + len(self.table) // 20:
            return False
        from_the_start = numbers[0] <= 1 and numbers[-1] - numbers[0] < len(numbers)
        varied = len(counter) > 3 and self.sizes[rival[0]] > 1 and self.sizes[rival[1]] > 2
        outshares = self.overlap(rival) > self.overlap(pair)
        return bool((from_the_start and (varied or outshares)) or (varied and outshares))

    def _outshares(self, rival: Pair, pair: Pair) -> bool:
        """Small weights and times are labels of vertices too, but they often equal an end, as ends do not."""
        mine, theirs = self.overlap(pair), self.overlap(rival)
        leads = pair[0] not in rival  # an integer stands before the ends more often than between them
        is_time = self._is_sorted(rival[1]) and not self._is_sorted(rival[0])
        if is_time or self.shared(rival) < (2 if leads else 4):
            return False
        if self.loops(rival):
            plain = not mine or len(self.table) > 20
            return leads and plain and theirs >= max(2 * mine, _MOST_SHARED) and not self._fills_a_range(pair)
        loops, repeats = self.loops(pair), self._repeats(pair) - self._repeats(rival)
        if 2 * theirs > mine and (loops + repeats > 0 or loops > 1 or (loops and theirs > mine)):
            return True
        return theirs >= max(2 * mine, _MUCH_SHARED) and not self._fills_a_range(pair)

    def _fills_a_range(self, pair: Pair) -> bool:
        """As the ids do of a bipartite graph whose sides are numbered one after the other."""
        ids = [real(label) for label in self.table.marked(self.present[pair[0]] | self.present[pair[1]])]
        return 2 * len(ids) > max(ids) - min(ids) and not self.shared(pair) and not self._repeats(pair)

    def _numbers(self, column: int) -> NDArray[np.float64]:
        return np.nan_to_num(np.array(list(map(real, self.samples[column]))), posinf=0, neginf=0)

    def _is_sorted(self, column: int) -> bool:
        return bool((np.diff(self._numbers(column)) >= 0).all())

    def loops(self, pair: Pair) -> int:
        return int(np.count_nonzero(self.table.column(pair[0]) == self.table.column(pair[1])))

    def _repeats(self, pair: Pair) -> int:
        firsts, seconds = (self.table.head(_ROWS_COMPARED).column(column).tolist() for column in pair)
        return len(firsts) - len(set(zip(firsts, seconds, strict=True)))


def _kind(labels: list[str]) -> str:
    filled = list(filter(None, labels))
    return next((kind for kind, pattern in _KINDS.items() if all(map(pattern.fullmatch, filled))), "word")
