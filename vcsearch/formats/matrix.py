"""0/1 matrices as text, with or without names for the rows and columns."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import headers
from vcsearch.formats.building import from_entries
from vcsearch.formats.delimited import NUMBER, read_table
from vcsearch.formats.document import Document, quote
from vcsearch.formats.kernels import Indices
from vcsearch.formats.numbered import NOT_A_NUMBER, natural
from vcsearch.formats.options import parse_columns
from vcsearch.formats.table import EMPTY, Table
from vcsearch.model.setsystem import SetSystem

_OTHER = -1


def parse(document: Document) -> SetSystem:
    options = document.options
    whole = read_table(document, label_columns=0)
    if not len(whole):
        return from_entries(([], []), ([], []), options.neighbourhoods)
    whole = _split_bit_strings(whole)
    bits = whole.per_label(_bit, np.int8)
    top = _count_header_rows(whole)
    table = whole.rows(top)
    width = int(table.widths[0])
    advice = "is a cell empty, or is a title above it (--skip-lines)?"
    table.refuse_rows(table.widths != width, f"does not have the {width:,} cells of the first row; {advice}")
    grid = table.cells.reshape(-1, width)
    names = _column_names(whole, top, width)
    whole.below_header(top - bool(names))

    chosen = parse_columns(options.columns, width) if options.columns else None
    name_column = _name_column(table, grid, bits, names)
    if chosen is None:
        spacers = (grid == EMPTY).all(axis=0)
        chosen = [
            c for c in range(width) if c != name_column and not (spacers[c] and not (names and names[c]))
        ]
    if not chosen:
        raise table.error(f"expected a row of 0s and 1s, not {table.show(0)}", 0)
    entries = bits[grid]
    bad = entries == _OTHER
    bad[:, np.setdiff1d(range(width), chosen)] = False
    advice = "leave out a column with --columns, or a title with --skip-lines"
    table.refuse_cells(bad.ravel(), f"is not 0 or 1; correct it, or {advice}")

    points: Sequence[Hashable] = [column + 1 for column in chosen]
    if names:
        points = _require_distinct(whole, top - 1, [names[column] for column in chosen])
        document.notes.append(f"line {whole.lines[top - 1] + document.skipped} names the columns")
    row_labels: Sequence[Hashable] = range(1, len(grid) + 1)
    if name_column is not None and name_column not in chosen:
        row_labels = [table.label(cell) for cell in grid[:, name_column].tolist()]
        document.notes.append(f"column {name_column + 1} names the rows")
    rows, columns = np.nonzero(entries[:, chosen])
    if options.neighbourhoods and len(row_labels) == len(points) and set(row_labels) == set(points):
        vertex = {point: i for i, point in enumerate(points)}
        rows = np.array([vertex[label] for label in row_labels])[rows]
    return from_entries((row_labels, points), (rows, columns), options.neighbourhoods)


def _split_bit_strings(table: Table) -> Table:
    """Rows that are all written like 0110, as one cell for each digit."""
    if len(table.cells) > len(table) or not all(re.fullmatch("[01]+", label) for label in table.labels):
        return table
    rows = [table.labels[cell] for cell in table.cells.tolist()]
    cells = np.frombuffer("".join(rows).encode(), np.uint8).astype(np.int32) - ord("0")
    return replace(
        table, labels=["0", "1"], cells=cells, starts=np.cumsum([0, *map(len, rows)], dtype=np.int32)
    )


def _bit(label: str) -> int:
    if NUMBER.fullmatch(label) and not re.match("0[0-9]", label):
        return {0.0: 0, 1.0: 1}.get(float(label), _OTHER)
    return {"false": 0, "true": 1}.get(label.lower(), _OTHER)


def _count_header_rows(table: Table) -> int:
    """How many rows come before the first that has entries."""
    last = table.row(len(table) - 1)
    unnamed = all(_bit(cell) != _OTHER for cell in last)
    for row in range(min(len(table), headers.MAX_HEADER_ROWS)):
        cells = table.row(row)
        has_entries = any(_bit(cell) != _OTHER for cell in cells)
        is_title = unnamed and len(cells) != len(last) and cells[0][:1].isalpha()
        below_names = row > 0 and table.widths[row - 1] == len(cells) and all(table.row(row - 1))
        numbering = not below_names and (cells[0] or last[0]) and _numbers_columns(cells)
        if has_entries and not is_title and not numbering:
            return row
    raise table.error(f"expected a matrix of 0s and 1s, not {table.show(0)}; is --delimiter needed?", 0)


def _numbers_columns(cells: list[str]) -> bool:
    """Whether the row holds rising integers after any corner cell, such as pandas's 0, 1, 2."""
    numbers = [natural(cell) for cell in (cells if cells[0].isdecimal() else cells[1:])]
    rising = numbers == sorted(set(numbers)) and NOT_A_NUMBER not in numbers
    return rising and (len(numbers) > 2 or numbers == [1, 2] or headers.names_an_index(cells[0]))


def _column_names(table: Table, top: int, width: int) -> list[str] | None:
    """The name of each column, if the row above the entries has them."""
    if not top:
        return None
    names = table.row(top - 1)
    if len(names) == width:
        return names
    if len(names) == width - 1 and _bit(table.row(top)[-1]) != _OTHER and _starts_with_names(table, top):
        return ["", *names]  # R writes no cell above the names of the rows.
    if table.document.delimiter != " " and sum(map(bool, names)) > 1 and names[1:2] != [""]:
        cause = f"names {len(names)} columns, and the rows have {width}; if it is a title, give --skip-lines"
        raise table.error(f"{table.show(top - 1)} {cause}", top - 1)
    if top > 1 and table.widths[top - 2] == width:
        raise table.error(f"{table.show(top - 1)} below the header has no 0s or 1s", top - 1)
    return None


def _starts_with_names(table: Table, top: int) -> bool:
    return any(_bit(table.label(cell)) == _OTHER for cell in table.column(0)[top : top + 3].tolist())


def _name_column(table: Table, grid: Indices, bits: NDArray[np.int8], names: list[str] | None) -> int | None:
    """The column that names the rows: the first that is not empty, or the last."""
    first = int(np.argmax((grid != EMPTY).any(axis=0)))
    for column in (first, grid.shape[1] - 1):
        cells = np.unique(grid[:, column])
        distinct = len(cells) == len(grid)
        words = all(bits[cell] == _OTHER and not headers.all_numbers([table.label(cell)]) for cell in cells)
        # Two words that repeat, such as yes and no, are entries. Three numbers may be a typing error.
        if words and (distinct or (column == first and len(cells) > 2)):
            return column
        if (
            column == first
            and distinct
            and (len(grid) > 3 or (names and headers.names_an_index(names[first])))
        ):
            return column
    return None


def _require_distinct(table: Table, row: int, names: list[str]) -> list[str]:
    for name, count in Counter(names).items():
        if count > 1 or not name:
            fault = f"{count} columns have the name {quote(name)}" if name else "a column has no name"
            raise table.error(f"{fault}; correct it, or skip the header with --skip-lines", row)
    return names
