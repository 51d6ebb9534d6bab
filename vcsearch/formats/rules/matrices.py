"""A matrix has one pair of values. A first row or column with anything else holds names."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import matrix
from vcsearch.formats.labels import VALUE_PAIRS, all_numbers, entry
from vcsearch.formats.layout import Layout
from vcsearch.formats.matrix import OTHER
from vcsearch.formats.options import AS_TYPED, UNDEFINED, parse_columns
from vcsearch.formats.rules import headers
from vcsearch.formats.table import EMPTY, Table

Bits = NDArray[np.int8]


def settle(whole: Table, layout: Layout) -> Layout:
    options = whole.document.options
    packed = not options.nonzero and is_packed(whole)
    table = matrix.unpacked(whole) if packed else whole
    values = Layout.values if options.nonzero else _values(table, layout.columns)
    bits = matrix.bits(table, values)
    top, names = (_above_crosses if values.endswith("/") else _above_entries)(table, bits)
    column = _name_column(table.rows(top), bits, names) if top < len(table) else 0
    blanks_count = (values.endswith("/") or options.missing == "0") and not column
    if blanks_count and (blank := re.search(rb"(?m)^ *[\t,;|]+$", table.document.text)):
        cause = "a row of empty cells may be the empty set or padding; write {} in it, or delete it"
        raise table.document.error(cause, table.document.line_at(blank.start()))
    layout = replace(layout, packed=packed, values=values, header_rows=top, column_names=bool(names))
    layout = replace(layout, name_column=column)
    if options.neighbourhoods and names and column and options.labels != AS_TYPED:
        # Rows with other names may come in another order. Symmetry shows that they do not.
        (rows, points), entries = matrix.labelled_entries(whole, layout)
        unmatched = len(rows) == len(points) and set(rows) != set(points) and not headers.rise(map(str, rows))
        if unmatched and (entries != entries.T).any():
            same_order = {"row i and column i are one vertex": {"labels": AS_TYPED}}
            raise table.doubt(top - 1, "names the columns otherwise than the rows are named", same_order)
    return layout


def is_packed(table: Table) -> bool:
    """Whether the rows are written like 0110, perhaps after a name."""
    if table.width > 2 or not table.is_rectangular:
        return False
    rows = table.labels_in(table.column(table.width - 1))
    pattern = r"[01]+|[xX.]+|[-+]+" + "|[01?*]+" * (table.document.options.missing == UNDEFINED)
    return all(re.fullmatch(pattern, row) and len(row) >= table.width for row in rows)


def _values(table: Table, columns: str) -> str:
    """The pair that most cells have. The first row and column may be names, and only break ties."""
    chosen = table.only(parse_columns(columns, table.width)) if columns else table
    below = chosen.rows(min(1, len(table) - 1))
    inner = below.occurrences - below.columns([0]).occurrences
    entries = table.per_label(entry, object)

    def cover(*values: str) -> tuple[int, int]:
        marked = np.isin(entries, values)
        return inner[marked].sum(), below.occurrences[marked].sum()

    member, other = max((pair.split("/") for pair in VALUE_PAIRS), key=lambda pair: cover(*pair))
    # An empty cell is a value if no other is written.
    has_gaps = below.widths.min() < table.width or (inner[EMPTY] > 0 and not columns)
    crosses = table.document.delimiter != " " and has_gaps and cover(member)[1]
    missing = table.document.options.missing
    written = missing == UNDEFINED or cover(other)[bool(missing)]
    return f"{member}/{'' if crosses and not written else other}"


def _above_crosses(table: Table, bits: Bits) -> tuple[int, list[str]]:
    """A row with a name and no cross is the empty set, and so no title."""
    row = int((table.widths > 1).argmax())
    if (bits[table.row_cells(row)[1:]] == OTHER).any():
        return row + 1, table.row(row)
    if row and bits[table.cells[0]] == OTHER and table.document.options.skip_lines is None:
        raise headers.doubt(table, [row - 1])
    return 0, []


def _above_entries(table: Table, bits: Bits) -> tuple[int, list[str]]:
    """How many rows stand above the entries, and the names of the columns if the last of them has those."""
    options, last = table.document.options, table.row(len(table) - 1)
    for top in range(min(len(table), headers.MAX_HEADER_ROWS)):
        corner, *others = labels = table.row(top)
        below_names = top > 0 and table.widths[top - 1] >= len(labels) - 1 > 0
        numbers = labels if corner.isdecimal() else others
        cells = table.row_cells(top)
        if not below_names and len(numbers) > 1 and headers.rise(numbers):
            if (last[0] and not corner) or (bits[cells[-len(numbers) :]] == OTHER).any():
                continue
            may_be_from_pandas = options.nonzero or table.document.delimiter in (",", ";")
            if corner and may_be_from_pandas and options.skip_lines is None:
                raise headers.doubt(table, [top])
        is_title = len(labels) != len(last) and corner[:1].isalpha() and all_numbers(last) and not below_names
        is_bare_name = options.missing and top and table.widths[top - 1] > 1
        only_gaps = (others or is_bare_name) and set(others) <= set(matrix.GAPS)
        if not is_title and (only_gaps or (bits[cells[cells != EMPTY]] != OTHER).any()):
            break
    else:
        raise table.error(f"expected a matrix of two values, such as 0s and 1s, not {table.show(0)}", 0)
    names, width = table.row(top - 1) if top else [], table.widths[top]
    if len(names) == width - 1 > 0 and (
        (bits[table.column(0)[top:]] == OTHER).any() or headers.has_index(table, top - 1)
    ):
        return top, ["", *names]  # R writes no cell above the names of the rows.
    if len(names) == width or (len(names) > width and table.document.delimiter != " "):
        return top, names
    if top > 1 and table.widths[top - 2] == width:
        raise table.error(f"{table.show(top - 1)} below the header has no entries", top - 1)
    return top, []


def _name_column(body: Table, bits: Bits, names: list[str]) -> int:
    """The column that names the rows, from 1: the first that is not empty, or the last. 0 if none does."""
    first = next(column for column in range(body.width) if (body.column(column) != EMPTY).any())
    for column in (first, body.width - 1):
        labels, distinct = body.labels_in(body.column(column)), body.all_differ(column)
        foreign = bits[body.presence(body.column(column))] == OTHER
        words = not any(all_numbers([label]) for label in labels)
        is_corner = column < len(names) and names[column].lower() in ("", "id", "index")
        if distinct and (is_corner or (words and foreign.mean() > 0.5)):
            return column + 1
        # Two words that repeat, such as yes and no, are entries. Three numbers may be a typing error.
        are_names = foreign.all() and len(labels) > 2 if words else distinct and len(labels) > 3
        if column == first and are_names and foreign.any():
            return column + 1
    options, heads = body.document.options, map(body.label, body.column(first))
    if options.nonzero and not options.columns and len(body) > 2 and headers.rise(heads):
        readings = {"rows are numbered": {"columns": f"{first + 2}.."}, "all are entries": {"columns": "1.."}}
        raise body.doubt(0, "may start with the number of the row", readings)
    return 0
