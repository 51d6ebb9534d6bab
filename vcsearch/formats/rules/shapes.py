"""Files whose rows have the shape of another format."""

import re
from collections.abc import Callable
from dataclasses import replace

from vcsearch.formats import matrix, metis
from vcsearch.formats.ambiguity import Reading
from vcsearch.formats.labels import MISSING, VALUE_PAIRS, entry
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import AS_TYPED, TIDIED
from vcsearch.formats.rules import matrices
from vcsearch.formats.table import NOT_A_NUMBER, Table, naturals
from vcsearch.support.errors import InputError


def refuse_other_formats(table: Table, layout: Layout, format: str) -> None:
    document = table.document
    if format == "edges" and document.options.skip_lines is None and re.match(rb"% *bip\s", document.text):
        cause = "KONECT numbers each side of a bipartite graph from 1, so two vertices share each label"
        raise document.doubt(cause, 1, {"each vertex of the first side is a set": {"format": "memberships"}})
    if document.options.labels != AS_TYPED and (format == "sets" or not layout.columns):
        _refuse_matrix(table, layout, format)
    if layout.notation == "plain" and not layout.columns and document.options.skip_lines is None:
        refuse_metis(table)
        if format == "sets" and _is_set_cover(table):
            cause = "starts an OR-Library instance of set cover, which is not read; write one set a line"
            raise table.error(f"{table.show(0)} {cause}", 0)


def _parses(table: Table, parse: Callable[[Table], object]) -> bool:
    try:
        parse(replace(table, document=replace(table.document, notes=[])))
    except InputError:
        return False
    return True


def _refuse_matrix(table: Table, layout: Layout, format: str) -> None:
    """A list names no member twice, and a row of a matrix can hardly avoid it."""
    row = int(table.widths[1:].argmax()) + 1 if len(table) > 1 else 0
    labels = list(filter(None, table.row(row)))
    values = set(map(entry, labels[1:]))
    repeats = len(set(labels)) < len(labels)
    entries = len(labels) > 2 and any(values <= set(pair.split("/")) for pair in VALUE_PAIRS)
    packed = len(table) > 1 and table.width == 1 and len(labels[0]) > 1 and matrices.is_packed(table)
    as_matrix = {"format": "matrix"} | (
        {} if format in ("sets", "memberships") else {"neighbourhoods": "closed"}
    )
    readings: dict[str, Reading] = {"the file is a matrix": as_matrix}
    if (packed or entries) and _parses(table, lambda one: matrix.parse(one, matrices.settle(one, layout))):
        if format != "sets" or not repeats:
            readings["the cells are labels"] = {"labels": AS_TYPED}
        raise table.doubt(row, "may be a row of a matrix", readings)
    # The data beside a pair may repeat its labels too, so there only a square table is suspect.
    suspect = format == "sets" or (table.width > 4 and len(table) - table.width in (0, 1))
    suspect = suspect and not set(labels) & set(MISSING)  # which has a rule of its own
    if suspect and repeats and table.is_rectangular and table.width > 2 and not table.document.options.labels:
        readings["the cells are labels"] = {"labels": AS_TYPED}
        readings["the repeated label is padding"] = {"labels": TIDIED}
        raise table.doubt(row, "repeats a label, as a row of values does", readings)


def refuse_metis(table: Table) -> None:
    counts = naturals(table.row(0)).tolist()
    if table.document.options.skip_lines is not None or len(table) < 3 or NOT_A_NUMBER in counts:
        return
    fits = 2 <= len(counts) <= 4 and len(table) - 1 <= counts[0] and 2 * counts[1] < len(table.cells)
    if fits and _parses(table, lambda one: metis.parse(one, Layout())):
        readings: dict[str, Reading] = {
            "the file is such a graph": {"format": "metis"},
            "there is no header": {"skip_lines": 0},
        }
        raise table.doubt(0, "may be the header of a METIS graph", readings)


def _is_set_cover(table: Table) -> bool:
    """The numbers of rows and columns, a cost for each column, and then each row after its length."""
    counts = naturals(table.row(0)).tolist()
    if len(counts) != 2 or min(counts) < 2 or sum(counts) > len(table.cells):
        return False
    place = 2 + counts[1]
    for _ in range(counts[0]):
        row = table.row_of(place)
        if row >= len(table) or table.starts[row + 1] != place + 1 or table.starts[row] != place:
            return False
        place += 1 + int(table.naturals[table.cells[place]])
    return place == len(table.cells)
