"""Which two columns hold the ends of the edges, or the sets and their points."""

import re
from itertools import chain, combinations, groupby
from math import log, log1p, prod

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.guessing.evidence import (
    NUMERIC,
    all_distinct,
    doubt,
    has_digit,
    kinds,
    rises,
    skipping,
    whether,
)
from vcsearch.formats.guessing.headers import has_index, named_ends
from vcsearch.formats.table import Table
from vcsearch.support.spelling import option

Pair = tuple[int, int]

_COLUMNS_COMPARED, _ROWS_COMPARED = 8, 5000
_SERIAL = re.compile(r"(?:[^\W\d]+|(-))?([0-9]{1,18})(?:\.0*)?")  # 7, -7 or n7

# What each sign adds to the logarithm of the odds that two columns are the ends. A sign is a share, or grows
# with the surprise of a pattern. After changing a weight, count the outcomes with tests/exports.py.
_WEIGHTS = {
    "one set of labels": 3.5,
    "words in common": 6.0,  # weights and times are no words
    "sparse ids in common": 6.0,  # and seldom hit such ids by chance
    "no loops": 2.0,
    "no repeats": 3.5,
    "smaller end first": 1.8,
    "sorted": 1.9,
    "loops as by chance": -1.7,
    "spelled unlike": -5.5,
    "a time or a fraction": -4.5,
    "both rise": -3.0,  # as a clock does beside sorted vertices
    "row numbers": -4.0,
    "two ranges": -1.3,
    "two sizes": -2.3,
    "the weight 1": -4.0,  # as KONECT writes before a time
}
_AGAINST_SHIFTED, _AGAINST_SCATTERED = 2.8, 4.5  # ends in columns 2 and 3, and anywhere else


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
        numbered = len(table) > 1 and rises(table.sample_column(0))
        if shift or len(header) >= table.widths[0] or (sorted(named) == [0, 1] and not numbered):
            return named[0] + shift, named[1] + shift
    if table.width < 3 or _has_remarks(table, header):
        return 0, 1
    columns = [_Column(table, column) for column in range(min(table.width, _COLUMNS_COMPARED))]
    candidates = [column for column in range(first, len(columns)) if not _is_filler(columns, column)]
    usual, *others = list(combinations(candidates, 2)) or [(0, 1)]
    if not others:
        return usual

    def odds(pair: Pair) -> float:
        shifted = pair == (usual[1], usual[1] + 1)
        place = 0 if pair == usual else _AGAINST_SHIFTED if shifted else _AGAINST_SCATTERED
        signs = _signs(columns[pair[0]], columns[pair[1]])
        return sum(_WEIGHTS[sign] * strength for sign, strength in signs.items()) - place

    if (best := max(usual, *others, key=odds)) != usual:
        shown = " and ".join(repr(table.sample_column(column)[0][:20]) for column in best)
        raise whether(table, 0, f"may be an edge between {shown}", _choosing(best), _choosing(usual))
    return usual


class _Column:
    """One column of a table, in rows from all over it."""

    def __init__(self, table: Table, column: int) -> None:
        self.kinds = kinds(table.sample_column(column))
        self.present = table.presence(table.column(column))
        self.size = int(np.count_nonzero(self.present))
        stride = 1 + len(table) // _ROWS_COMPARED
        self.cells = table.column(column)[::stride]
        self.numbers = _serial_numbers(list(map(table.label, self.cells.tolist())))
        self.counts = self.ticks = False
        if self.numbers is not None:
            steps = np.diff(self.numbers)
            self.counts = self.numbers[0] in (0, 1) and bool((steps == stride).all())
            # A clock rises in round steps.
            rises_twice = (steps >= 0).all() and np.count_nonzero(steps) > 1
            self.ticks = bool(rises_twice and not self.counts and not (self.numbers % 5).any())

    def shared(self, other: "_Column") -> int:
        return int(np.count_nonzero(self.present & other.present))


def _serial_numbers(labels: list[str]) -> NDArray[np.int64] | None:
    matches = list(filter(None, map(_SERIAL.fullmatch, labels)))
    return np.array([int((m[1] or "") + m[2]) for m in matches]) if len(matches) == len(labels) else None


def _is_filler(columns: list[_Column], index: int) -> bool:
    """Whether the column is empty, or like the -- of `1 -- 2` or the e of `e 1 2`."""
    column, (one, other, *_) = columns[index], columns[:index] + columns[index + 1 :]
    if column.kinds <= {"mark"}:
        return not column.shared(one)
    # A hub is constant too, but then the other columns have no labels in common.
    constant = column.size == 1 < len(column.cells) and not column.kinds & NUMERIC
    return constant and index < 2 and one.shared(other) > 0


def _signs(one: _Column, other: _Column) -> dict[str, float]:
    """Ends come from one set of labels. Beyond chance, they avoid loops and repeats, or keep an order."""
    rows, shared = len(one.cells), one.shared(other)
    loops = int(np.count_nonzero(one.cells == other.cells))
    simple = len(set(zip(one.cells.tolist(), other.cells.tolist(), strict=True))) == rows
    chance_loops = _matches(one.cells, other.cells) / rows
    chance_repeats = prod(_matches(cells, cells) / rows - 1 for cells in (one.cells, other.cells)) / 2
    spellings, (few, many) = one.kinds | other.kinds, sorted((one.size, other.size))
    measures = bool(spellings & {"time", "fraction"})
    signs: dict[str, float] = {
        "one set of labels": shared / max(few + many - shared, 1),
        "words in common": shared > 0 and not spellings & NUMERIC,
        "no loops": log1p(chance_loops) * (not loops),
        "no repeats": log1p(chance_repeats) * simple,
        "loops as by chance": log1p(min(loops, chance_loops)),
        "spelled unlike": one.kinds.isdisjoint(other.kinds),
        "a time or a fraction": one.ticks or other.ticks or (measures and not shared),
        "row numbers": one.counts or other.counts,
        "two sizes": min(log(many / few), 1) if few > 1 else 0,  # a star has one hub
    }
    if one.numbers is None or other.numbers is None:
        return signs
    signs["the weight 1"] = bool((other.numbers == 1).all()) and other.kinds == {"integer"}
    low, high = sorted((one.numbers, other.numbers), key=np.mean)
    if (low < high).all():
        signs["smaller end first"] = 1 + log1p(-rows * log(np.searchsorted(np.sort(low), high).mean() / rows))
    steps, other_steps = np.diff(one.numbers), np.diff(other.numbers)
    if (steps >= 0).all():
        signs["sorted"] = log1p(np.count_nonzero(steps == 0)) * (other_steps[steps == 0] > 0).all()
        signs["both rise"] = bool((other_steps >= 0).all() and few > 1 and not simple)
    if spellings == {"integer"}:
        together = _density(np.concatenate([low, high]))
        apart = max((_density(ids) for ids in (low, high) if np.ptp(ids)), default=together)
        signs["sparse ids in common"] = signs["one set of labels"] * (1 - together)
        signs["two ranges"] = np.clip(log(apart / together), 0, 3)
        if simple and not shared:
            # The sides of a star or a bipartite graph share no ids, but together they fill a range.
            signs["one set of labels"] = together
    return signs


def _density(numbers: NDArray[np.int64]) -> float:
    """The share of their range that these numbers fill."""
    return len(np.unique(numbers)) / (float(np.ptp(numbers)) + 1)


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
    names_sets = not kinds(names) & {"time", "fraction"} and not all_distinct(table, first)
    are_data = kinds(chain(*others)) <= NUMERIC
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
