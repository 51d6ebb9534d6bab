"""Which two columns hold the ends of the edges, or the sets and their points."""

from itertools import combinations, groupby

import numpy as np

from vcsearch.formats.guessing.columns import Columns, Pair
from vcsearch.formats.guessing.evidence import (
    all_distinct,
    all_numbers,
    doubt,
    has_digit,
    rises,
    sample_column,
)
from vcsearch.formats.guessing.headers import has_index, named_ends
from vcsearch.formats.table import Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

_FIRST_TWO = (0, 1)


def as_option(pair: Pair) -> str:
    return f"{pair[0] + 1},{pair[1] + 1}"


def of_edges(table: Table, header: list[str]) -> Pair:
    """`table` is the rows below the header."""
    shift = _has_row_names(table, header)
    named = named_ends(header)
    # A header that is too short lacks either the name of a weight or that of the row numbers.
    aligned = shift or len(header) >= table.widths[0]
    if named and (aligned or (sorted(named) == [0, 1] and not _counts(table))):
        return named[0] + shift, named[1] + shift
    if table.width < 3 or _has_remarks(table, header):
        return _FIRST_TWO
    columns, first = Columns(table), int(shift or has_index(table, header))
    candidates = [column for column in range(first, len(columns.kinds)) if not columns.is_filler(column)]
    pair = (candidates[0], candidates[1]) if len(candidates) > 1 else _FIRST_TWO
    if rivals := [one for one in combinations(candidates, 2) if one != pair and columns.rivals(one, pair)]:
        rival = min(rivals, key=lambda one: (columns.loops(one), one[1] - one[0], -columns.overlap(one)))
        readings = {
            option("columns", as_option(one)): f"if the ends are {_show(table, one)}" for one in (rival, pair)
        }
        raise doubt(table, 0, "may have its ends in other columns than the first two", readings)
    return pair


def of_memberships(table: Table, header: list[str]) -> Pair:
    """The first two columns, if the others can only be weights or times."""
    first = int(_has_row_names(table, header) or has_index(table, header))
    pair = (first, first + 1)
    if table.width < 2:
        raise table.error(f"{table.show(0)} is not a set and a point; is {option('delimiter')} needed?", 0)
    _refuse_exchanged(table, pair)
    if table.width < first + 3 or table.named:
        return pair
    columns = Columns(table)
    others = set(columns.kinds[first + 2 :])
    names_sets = columns.kinds[first] in ("integer", "word") and not all_distinct(table, first)
    is_flag = set(sample_column(table, first + 2)) == {"0", "1"}
    if names_sets and others <= {"integer", "fraction", "time"} and not is_flag and table.is_rectangular:
        return pair
    readings = {option("columns"): "to name their columns"}
    if not table.is_rectangular:
        readings = {option("format", "sets"): "if a line lists a whole set"} | readings
    elif not names_sets:
        readings = {option("columns", as_option((first + 1, first + 2))): "if those are the two"} | readings
    suspicion = "has more than a set and a point" + ", and a row with 0 beside them would count too" * is_flag
    raise doubt(table, int(table.widths.argmax()), suspicion, readings)


def _refuse_exchanged(table: Table, pair: Pair) -> None:
    names, points = (sample_column(table, column) for column in pair)
    if _are_ids(points) and not any(map(has_digit, names)) and _count_runs(names) > len(set(names)):
        exchanged, usual = (option("columns", as_option(one)) for one in ((pair[1], pair[0]), pair))
        suspicion = "may have the point first, and the name of the set second"
        raise doubt(table, 0, suspicion, {exchanged: "if so", usual: "if not"})


def _are_ids(labels: list[str]) -> bool:
    """Whether they have digits, and equal ones stand together, as the rows of one set mostly do."""
    return all(map(has_digit, labels)) and _count_runs(labels) == len(set(labels)) < len(labels)


def _count_runs(labels: list[str]) -> int:
    return len(list(groupby(labels)))


def _show(table: Table, pair: Pair) -> str:
    return " and ".join(repr(sample_column(table, column)[0][:20]) for column in pair)


def _counts(table: Table) -> bool:
    return table.width > 2 and len(table) > 1 and rises(sample_column(table, 0))


def _has_row_names(table: Table, header: list[str]) -> bool:
    """R quotes the numbers of the rows, and writes no cell above them."""
    if len(header) + 1 != table.width or table.width < 3 or not table.is_rectangular:
        return False
    line = table.document.text.split(b"\n", int(table.lines[0]))[-2]
    return line.startswith(b'"') and all_distinct(table, 0) and all_numbers(sample_column(table, 0))


def _has_remarks(table: Table, header: list[str]) -> bool:
    """Whether a dict or a remark follows the ends. Otherwise, rows of unequal length are refused."""
    if table.is_rectangular and not any(label.startswith(("{", "#")) for label in sample_column(table, 2)):
        return False
    # networkx writes a dict after each edge, and people write remarks. Both may have spaces in them.
    remarks = table.per_label(lambda label: label.startswith(("{", "#")), bool)[table.column(2)]
    widths = np.where(remarks, 2, table.widths)
    if len(header) < widths.max() and (uneven := widths != widths[0]).any():
        raise _uneven(table, int(uneven.argmax()))
    return bool(widths.max() < 3)


def _uneven(table: Table, row: int) -> InputError:
    suspicion = "has more or fewer cells than the first row"
    if (table.widths[1:] == table.widths[-1]).all() and len(table) > 3:
        skip = option("skip_lines", int(table.lines[0]) + table.document.skipped)
        return doubt(
            table, row, suspicion, {skip: "if that is a title", option("columns"): "to name the ends"}
        )
    lists = {option("format", "adjacency"): "if a line is a vertex and its neighbours"}
    pairs = {option("columns", "1,2"): "if the cells after the second are data about one edge"}
    spaced = {option("delimiter"): "if labels have spaces in them"} if table.document.delimiter == " " else {}
    own_rows = len(table) > 2 and all_distinct(table, 0)
    return doubt(table, row, suspicion, lists if own_rows else pairs | lists | spaced)
