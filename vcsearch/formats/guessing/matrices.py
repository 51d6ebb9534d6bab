"""The layout of a matrix: its two values, and the names of its rows and columns."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import matrix
from vcsearch.formats.guessing.evidence import (
    all_distinct,
    all_numbers,
    needs_mending,
    rises,
    skipping,
)
from vcsearch.formats.guessing.headers import MAX_HEADER_ROWS, header_doubt
from vcsearch.formats.guessing.shapes import PACKED_ROW
from vcsearch.formats.kernels import Ids
from vcsearch.formats.labels import VALUE_PAIRS, entry
from vcsearch.formats.layout import Layout
from vcsearch.formats.matrix import OTHER
from vcsearch.formats.numbered import NOT_A_NUMBER, natural
from vcsearch.formats.options import AS_TYPED, parse_columns
from vcsearch.formats.table import EMPTY, Table
from vcsearch.support.spelling import option

Bits = NDArray[np.int8]

# Only its name tells a corner cell above 0,1 from the name of a row that holds 0,1.
_CORNER = re.compile(r"(|id|index|idx|row|no|nr|tid|name|(edge|row|set|basket|transaction)[ _]?id)", re.I)


def settle(whole: Table, layout: Layout) -> Layout:
    layout = replace(layout, packed=_is_packed(whole))
    table = matrix.unpacked(whole) if layout.packed else whole
    layout = replace(layout, values=_values(table, layout))
    layout = (_with_blanks if layout.values.endswith("/") else with_names)(table, layout)
    options = whole.document.options
    if options.neighbourhoods and layout.column_names and layout.name_column and options.labels != AS_TYPED:
        _refuse_unmatched_names(whole, layout)
    return layout


def _is_packed(table: Table) -> bool:
    """Whether the rows are written like 0110, perhaps after a name."""
    if table.width > 2 or not table.is_rectangular:
        return False
    rows = table.labels_in(table.column(table.width - 1))
    named = table.width == 2
    return all(map(PACKED_ROW.fullmatch, rows)) and (not named or min(map(len, rows)) > 1)


def _values(table: Table, layout: Layout) -> str:
    """The pair of values that most cells have. The first row may be a header, so it only breaks ties."""
    chosen = table.only(parse_columns(layout.columns, table.width)) if layout.columns else table
    if len(table) > 3 and table.width > 1 and rises(table.sample_column(0)[1:]):
        chosen = chosen.only(range(1, table.width))  # the row numbers 0 and 1 are no entries
    below, everywhere = _count_entries(chosen.rows(min(1, len(table) - 1))), _count_entries(chosen)

    def cover(values: str) -> tuple[int, int]:
        member, other = values.split("/")
        possible = values == Layout.values or (everywhere[member] and (everywhere[other] or not other))
        return (below[member] + below[other], everywhere[member] + everywhere[other]) if possible else (0, 0)

    best = max(VALUE_PAIRS, key=cover)
    crosses = max((values.split("/")[0] + "/" for values in VALUE_PAIRS), key=cover)
    if table.document.delimiter == " " or not cover(crosses)[1] or cover(crosses)[0] < cover(best)[0]:
        return best
    # An empty cell is a value only if no other is written, and if it is no mere margin.
    rows = chosen.sample
    rows = rows if set(map(entry, rows[0])) <= {crosses[:-1], ""} else rows[1:]
    patterns = {tuple(column for column, cell in enumerate(row) if cell) for row in rows}
    return crosses if len(patterns) > 1 or cover(crosses) > cover(best) else best


def _count_entries(table: Table) -> Counter[str]:
    counts: Counter[str] = Counter()
    for cell in np.flatnonzero(table.occurrences[:EMPTY]).tolist():
        counts[entry(table.labels[cell])] += int(table.occurrences[cell])
    return counts


def _with_blanks(table: Table, layout: Layout) -> Layout:
    """A cross table. A row with a name and no cross is the empty set, and so no title."""
    foreign = matrix.bits(table, layout.values) == OTHER
    top = range(min(len(table), MAX_HEADER_ROWS))
    first = next((row for row in top if table.widths[row] > 1 or not foreign[table.row_cells(row)[0]]), 0)
    entries = table.only(parse_columns(layout.columns or "2..", max(table.width, 2)))
    has_names = bool(foreign[entries.row_cells(first)].any())
    if first and not has_names and table.document.options.skip_lines is None:
        raise header_doubt(table, first - 1)
    body = table.rows(first + 1) if has_names else table
    named = bool(foreign[body.column(0)].any())
    if named and not layout.columns and not all_distinct(body, 0):
        body.refuse_rows(~foreign[body.column(0)], "has no name, unlike other rows")
    elif len(body) and not named:
        _refuse_blank_rows(body)
    return replace(
        layout, header_rows=(first + 1) * has_names, column_names=has_names, name_column=int(named)
    )


def _refuse_blank_rows(body: Table) -> None:
    document = body.document
    for blank in re.finditer(
        rb"(?m)^ *%b[\t,;| ]*$" % re.escape(str(document.delimiter).encode()), document.text
    ):
        cause = "a row of empty cells may be the empty set or padding; write {} in it, or delete it"
        raise document.error(cause, document.line_at(blank.start()))


def with_names(table: Table, layout: Layout) -> Layout:
    """The layout with the header and the column of names, for a matrix that spells out both its values."""
    bits = matrix.bits(table, layout.values)
    top = _count_header_rows(table, bits)
    grid = matrix.as_grid(table.rows(top))
    names = _column_names(table, top, grid, bits)
    column = _name_column(table, grid, bits, names)
    return replace(
        layout, header_rows=top, column_names=bool(names), name_column=0 if column is None else column + 1
    )


def _count_header_rows(table: Table, bits: Bits) -> int:
    """How many rows come before the first that has entries."""
    last = table.row(len(table) - 1)
    unnamed = (bits[table.row_cells(len(table) - 1)] != OTHER).all()
    for row in range(min(len(table), MAX_HEADER_ROWS)):
        cells = table.row(row)
        has_entries = (bits[table.row_cells(row)] != OTHER).any()
        is_title = unnamed and len(cells) != len(last) and cells[0][:1].isalpha()
        below_names = row > 0 and table.widths[row - 1] == len(cells) and all(table.row(row - 1))
        numbering = not below_names and (cells[0] or last[0]) and _numbers_columns(cells)
        if has_entries and not is_title and not numbering:
            return row
    cause = f"expected a matrix of two values, such as 0s and 1s, not {table.show(0)}"
    raise table.error(cause + f"; is {option('delimiter')} needed?" * (table.width == 1), 0)


def _numbers_columns(cells: list[str]) -> bool:
    """Whether the row holds rising integers after any corner cell, such as pandas's 0, 1, 2."""
    numbers = [natural(cell) for cell in (cells if cells[0].isdecimal() else cells[1:])]
    rising = numbers == sorted(set(numbers)) and NOT_A_NUMBER not in numbers
    return rising and (len(numbers) > 2 or numbers == [1, 2] or bool(_CORNER.fullmatch(cells[0])))


def _column_names(table: Table, top: int, grid: Ids, bits: Bits) -> list[str] | None:
    """The name of each column, if the row above the entries has them."""
    if not top:
        return None
    names, width = table.row(top - 1), grid.shape[1]
    if len(names) == width:
        return names
    if len(names) == width - 1 and bits[grid[0, -1]] != OTHER and (bits[grid[:3, 0]] == OTHER).any():
        return ["", *names]  # R writes no cell above the names of the rows.
    if table.document.delimiter != " " and sum(map(bool, names)) > 1 and names[1:2] != [""]:
        skip = skipping(table, top - 1)
        cause = f"names {len(names)} columns, and the rows have {width}; if it is a title, give {skip}"
        raise table.error(f"{table.show(top - 1)} {cause}", top - 1)
    if top > 1 and table.widths[top - 2] == width:
        raise table.error(f"{table.show(top - 1)} below the header has no entries", top - 1)
    return None


def _name_column(table: Table, grid: Ids, bits: Bits, names: list[str] | None) -> int | None:
    """The column that names the rows: the first that is not empty, or the last."""
    first = int(np.argmax((grid != EMPTY).any(axis=0)))
    for column in (first, grid.shape[1] - 1):
        cells = np.unique(grid[:, column])
        distinct = len(cells) == len(grid)
        words = all(bits[cell] == OTHER and not all_numbers([table.label(cell)]) for cell in cells)
        # Two words that repeat, such as yes and no, are entries. Three numbers may be a typing error.
        if words and (distinct or (column == first and len(cells) > 2)):
            return column
        if column == first and distinct and (len(grid) > 3 or (names and _CORNER.fullmatch(names[first]))):
            return column
    return None


def _refuse_unmatched_names(table: Table, layout: Layout) -> None:
    """Rows with other names than the columns may come in another order, unless the matrix is symmetric."""
    (rows, columns), entries = matrix.labelled_entries(table, layout)
    unmatched = len(rows) == len(columns) and set(rows) != set(columns) and not rises(list(map(str, rows)))
    if unmatched and (entries != entries.T).any():
        suspicion = "names the columns otherwise than the rows are named"
        raise needs_mending(table, layout.header_rows - 1, suspicion, "give both the same names")
