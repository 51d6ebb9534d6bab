"""Set lists: one set a line."""

import re
from dataclasses import replace

import numpy as np

from vcsearch.formats import headers
from vcsearch.formats.building import from_rows
from vcsearch.formats.delimited import check_labels, read_table
from vcsearch.formats.document import Document
from vcsearch.formats.options import parse_columns
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.model.setsystem import SetSystem

_EMPTY_SETS = (EMPTY_SET, "∅")
_COLUMN_NAME = re.compile(r"(item|member|element|product|column|col|field)(s|\(s\))?[ _.]?[0-9]*", re.I)


def parse(document: Document) -> SetSystem:
    table = whole = read_table(document, label_columns=None)
    options = document.options
    if len(table) > 1 and options.skip_lines is None:
        _refuse_header(table)
    if options.columns and len(table):
        table = _chosen_columns(table, options.columns)
    for sign in _EMPTY_SETS:
        if sign.encode()[0] in document.text and sign in table.labels:
            table = _without_sign(table, sign)
    points, members = (table.labels, table.cells) if table is whole else table.used_labels(table.cells)
    check_labels(table, points)
    if len(table) > 1 and len(table.cells) == len(table) and not options.delimiter:
        joined = table.per_label(lambda label: bool(re.search(r"[,;|\t]", label)), bool)[table.cells]
        if 2 * joined.sum() >= len(table):
            table.refuse_cells(joined, "would be one label, and no line has two; give --delimiter")
    if b"#" in document.text and "#" in points:
        document.notes.append("'#' inside a line is a label: a comment starts only at the start of a line")
    return from_rows(points, table.starts, members, notes=("each line is a set, and {} is the empty set",))


def _refuse_header(table: Table) -> None:
    """Any line can be a set, so a header is never certain, and never skipped unasked."""
    if headers.all_numbers(table.row(0)):
        return
    if headers.is_set_apart(table):
        raise headers.doubt(table, 0)
    last = -1
    while last + 2 < len(table) and last < headers.MAX_HEADER_ROWS and headers.stands_alone(table, last + 1):
        last += 1
    if last < 0:
        return
    names = [name for name in table.row(0) if not headers.names_an_index(name)]
    if names and all(map(_COLUMN_NAME.fullmatch, names)):
        raise headers.doubt(table, 0)
    below, _ = table.used_labels(table.rows(last + 1).cells)
    if headers.all_numbers(below) and below != [EMPTY_SET]:
        raise headers.doubt(table, last)


def _chosen_columns(table: Table, columns: str) -> Table:
    width = int(table.widths.max())
    chosen = np.zeros(width, bool)
    chosen[parse_columns(columns, width)] = True
    column_of_cell = np.arange(len(table.cells), dtype=np.int32) - np.repeat(table.starts[:-1], table.widths)
    return replace(table, cells=np.where(chosen[column_of_cell], table.cells, EMPTY))


def _without_sign(table: Table, sign: str) -> Table:
    """Empty the rows that hold the sign of the empty set."""
    signs = table.cells == table.labels.index(sign)
    cells = np.where(signs, EMPTY, table.cells)
    crowded = table.rows_with(signs) & table.rows_with(cells != EMPTY)
    table.refuse_rows(crowded, f"has other labels beside {sign}, which is the empty set")
    return replace(table, cells=cells)
