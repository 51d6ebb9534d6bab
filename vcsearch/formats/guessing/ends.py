"""Which two columns hold the ends of the edges, or the sets and their points."""

from itertools import combinations, groupby
from math import log

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.guessing.evidence import (
    all_distinct,
    doubt,
    has_digit,
    kind_of,
    rises,
    skipping,
    whether,
)
from vcsearch.formats.guessing.headers import has_index, named_ends
from vcsearch.formats.numbered import real
from vcsearch.formats.table import Table
from vcsearch.support.spelling import option

Pair = tuple[int, int]

_COLUMNS_COMPARED, _ROWS_COMPARED = 8, 5000
# Evidence is the logarithm of odds: a pattern that chance gives one time in twenty counts 3.
_PER_OVERLAP = 8.0
_PER_LOOP, _MOST_FOR_LOOPS = 3.0, 5.0
_AGAINST_SHIFTED, _AGAINST_SCATTERED = 1.5, 4.0  # ends in columns 2 and 3, and anywhere else


def as_columns(pair: Pair) -> str:
    return f"{pair[0] + 1},{pair[1] + 1}"


def _choosing(pair: Pair) -> str:
    return option("columns", as_columns(pair))


def of_edges(table: Table, header: list[str]) -> Pair:
    """The first two columns that can be ends, unless others are likelier. `table` is below the header."""
    first = int(has_index(table, header))
    if named := named_ends(header):
        # A header that is too short lacks either the name of a weight or that of the row numbers.
        shift = first * (len(header) < table.width)
        counts = len(table) > 1 and rises(table.sample_column(0))
        if shift or len(header) >= table.widths[0] or (sorted(named) == [0, 1] and not counts):
            return named[0] + shift, named[1] + shift
    if table.width < 3 or _has_remarks(table, header):
        return 0, 1
    columns = _Columns(table)
    candidates = [column for column in range(first, len(columns.kinds)) if not columns.is_filler(column)]
    pair, *others = list(combinations(candidates, 2)) or [(0, 1)]
    if rivals := [other for other in others if columns.rivals(other, pair)]:
        rival = max(rivals, key=lambda one: columns.evidence(one) - _handicap(one, pair))
        shown = " and ".join(repr(table.sample_column(column)[0][:20]) for column in rival)
        raise whether(table, 0, f"may be an edge between {shown}", _choosing(rival), _choosing(pair))
    return pair


def _handicap(rival: Pair, pair: Pair) -> float:
    return _AGAINST_SHIFTED if rival == (pair[1], pair[1] + 1) else _AGAINST_SCATTERED


class _Columns:
    """The first columns of a table, in rows from all over it."""

    def __init__(self, table: Table) -> None:
        columns = range(min(table.width, _COLUMNS_COMPARED))
        self.kinds = [kind_of(table.sample_column(column)) for column in columns]
        self.present = [table.presence(table.column(column)) for column in columns]
        self.sizes = [int(np.count_nonzero(present)) for present in self.present]
        self.step = 1 + len(table) // _ROWS_COMPARED
        self.cells = [table.column(column)[:: self.step] for column in columns]
        self.numbers = [_numbers(list(map(table.label, cells.tolist()))) for cells in self.cells]

    def shared(self, pair: Pair) -> int:
        return int(np.count_nonzero(self.present[pair[0]] & self.present[pair[1]]))

    def is_filler(self, column: int) -> bool:
        """Whether the column is empty, or like the -- of `1 -- 2` or the e of `e 1 2`."""
        one, other, *_ = (other for other in range(len(self.kinds)) if other != column)
        if self.kinds[column] == "mark":
            return not self.shared((column, one))
        # A hub is constant too, but then the other columns have no labels in common.
        constant = self.kinds[column] == "word" and self.sizes[column] == 1 < len(self.cells[column])
        return constant and column < 2 and self.shared((one, other)) > 0

    def rivals(self, rival: Pair, pair: Pair) -> bool:
        """Whether the case for `rival` is too strong to read `pair` unasked."""
        displaced = [self.kinds[column] for column in pair if column not in rival]
        has_loops = (self.cells[rival[0]] == self.cells[rival[1]]).any()
        if len(displaced) == 2 and (has_loops or self.shared(pair) >= max(self.shared(rival), 1)):
            return False  # two weights, or the classes of the two ends
        kinds = {self.kinds[column] for column in rival}
        if kinds in ({"integer"}, {"word"}) and set(displaced) - kinds - {"word"} and not self.shared(pair):
            return True  # a name may well stand before two numbers, but a time, a fraction or a number hardly
        if kinds == {"word"} and self.shared(rival):
            # Weights and times are no words, so these are vertices too.
            return 2 * self.shared(rival) >= self.shared(pair)
        if kinds == {"integer"} and pair[0] not in rival and self._ticks(rival, pair):
            return True
        is_time = kinds == {"integer"} and _is_sorted(self.numbers[rival[1]])
        likelier = self.evidence(rival) > self.evidence(pair) + _handicap(rival, pair)
        # Real networks have loops, which alone must not hand the ends to a weight that shares a few labels.
        return likelier and not is_time and 10 * self.shared(rival) > self.shared(pair)

    def _ticks(self, rival: Pair, pair: Pair) -> bool:
        """Whether the first column counts the rows, or rises in round steps as a clock does."""
        times, firsts, seconds = (self.numbers[column] for column in (pair[0], *rival))
        if (np.diff(times) == self.step).all():
            # The vertices of a path, a cycle, a star or a list of parents count too, but keep to one side.
            keeps_order = (firsts < times)[1:].all() or (firsts > times)[:-1].all()
            is_tree = keeps_order and (self.shared(pair) or (self.sizes[rival[0]] == 1 and times[0] <= 2))
            return len(times) > 1 and not is_tree and (firsts == seconds).mean() < 0.02
        # A few sorted ids may all be round by chance.
        enough = self.sizes[pair[0]] > (7 if self.shared(pair) else 2)
        return bool(enough and _is_sorted(times) and not (times % 5).any() and (firsts % 5).any())

    def evidence(self, pair: Pair) -> float:
        """Ends share labels. And more than chance allows, they avoid loops and repeats, or keep an order."""
        firsts, seconds = (self.cells[column] for column in pair)
        count, shared = len(firsts), self.shared(pair)
        overlap = shared / max(self.sizes[pair[0]] + self.sizes[pair[1]] - shared, 1)
        chance_loops = _matches(firsts, seconds) / count
        surprise = max(chance_loops - _PER_LOOP * np.count_nonzero(firsts == seconds), -_MOST_FOR_LOOPS)
        simple = len(set(zip(firsts.tolist(), seconds.tolist(), strict=True))) == count
        if simple:
            surprise += (
                (_matches(firsts, firsts) - count) * (_matches(seconds, seconds) - count) / count**2 / 2
            )
        if all(self.kinds[column] == "integer" for column in pair):
            low, high = sorted((self.numbers[column] for column in pair), key=np.sum)
            # A clock keeps ahead of sorted vertices, or behind them. But so do the parents in a tree.
            in_step = _is_sorted(low) and _is_sorted(high) and self.sizes[pair[1]] < count
            if (low <= high).all() and not in_step:
                surprise -= count * log(np.searchsorted(np.sort(low), high, "right").mean() / count)
            if simple and not shared:
                # The sides of a star or a bipartite graph share no ids, but together they fill a range.
                ids = np.union1d(low, high)
                overlap = len(ids) / (ids[-1] - ids[0] + 1)
        return float(_PER_OVERLAP * overlap + surprise)


def _numbers(labels: list[str]) -> NDArray[np.float64]:
    return np.nan_to_num(np.array(list(map(real, labels)))).clip(-1e18, 1e18)


def _is_sorted(numbers: NDArray[np.float64]) -> bool:
    return bool((np.diff(numbers) >= 0).all())


def _matches(cells: NDArray[np.int32], others: NDArray[np.int32]) -> int:
    """In how many ways one of the cells equals one of the others."""
    ordered = np.sort(others)
    return int((np.searchsorted(ordered, cells, "right") - np.searchsorted(ordered, cells, "left")).sum())


def _has_remarks(table: Table, header: list[str]) -> bool:
    """Whether a dict, as networkx writes, or a remark follows the ends. Other uneven rows are refused."""
    if table.is_rectangular and not any(label.startswith(("{", "#")) for label in table.sample_column(2)):
        return False
    remarks = table.per_label(lambda label: label.startswith(("{", "#")), bool)[table.column(2)]
    widths = np.where(remarks, 2, table.widths)
    if len(header) >= widths.max() or (widths == widths[0]).all():
        return bool(widths.max() < 3)
    readings = {option("format", "adjacency"): "if a line is a vertex and its neighbours"}
    if len(table) > 3 and (widths[1:] == widths[-1]).all():
        readings = {skipping(table, 0): "if that is a title or header"} | readings
    elif len(table) < 3 or not all_distinct(table, 0):
        readings = {_choosing((0, 1)): "if the cells after the second are data about one edge"} | readings
        if table.document.delimiter == " ":
            readings[option("delimiter")] = "if labels have spaces in them"
    uneven = int((widths != widths[0]).argmax())
    raise doubt(table, uneven, "has more or fewer cells than the first row", readings)


def of_memberships(table: Table, header: list[str]) -> Pair:
    """The first two columns, if the others can only be weights or times."""
    if table.width < 2:
        raise table.error(f"{table.show(0)} is not a set and a point; is {option('delimiter')} needed?", 0)
    first = int(has_index(table, header))
    pair = (first, first + 1)
    names, points, *others = (table.sample_column(column) for column in range(first, min(table.width, 50)))
    has_ids = all(map(has_digit, points)) and _is_grouped(points) and len(set(points)) < len(points)
    if has_ids and not any(map(has_digit, names)) and not _is_grouped(names):
        suspicion = "may have the point first, and the name of the set second"
        raise whether(table, 0, suspicion, _choosing((first + 1, first)), _choosing(pair))
    if not others or table.named:
        return pair
    names_sets = kind_of(names) in ("integer", "word") and not all_distinct(table, first)
    are_data = set(map(kind_of, others)) <= {"integer", "fraction", "time"}
    is_flag = set(others[0]) == {"0", "1"}
    if names_sets and are_data and not is_flag and table.is_rectangular:
        return pair
    readings = {_choosing(pair): "if those are the two"}
    if not table.is_rectangular:
        readings = {option("format", "sets"): "if a line lists a whole set"} | readings
    elif not names_sets:
        readings = {_choosing((first + 1, first + 2)): "if those are the two"} | readings
    suspicion = "has more than a set and a point" + ", and a row with 0 beside them would count too" * is_flag
    raise doubt(table, int(table.widths.argmax()), suspicion, readings)


def _is_grouped(labels: list[str]) -> bool:
    """Whether equal labels stand together, as the rows of one set mostly do."""
    return len(list(groupby(labels))) == len(set(labels))
