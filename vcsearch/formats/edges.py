"""Edge lists: one edge a line, perhaps with weights or other data beside it."""

import numpy as np

from vcsearch.formats import cells
from vcsearch.formats.building import from_edges
from vcsearch.formats.layout import Layout
from vcsearch.formats.table import EMPTY, Table
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.spelling import option
from vcsearch.support.text import counted


def parse(whole: Table, layout: Layout) -> SetSystem:
    table, columns = cells.body(whole, layout), cells.pair(whole, layout.columns)
    if table is whole and table.width == 2 and table.is_rectangular:
        vertices, ends = table.labels, table.cells.reshape(-1, 2)
    else:
        vertices, ends = table.used_labels(np.column_stack([table.column(column) for column in columns]))
    if layout.padding:
        # A vertex with no partner is isolated, as one with only a loop is.
        ends = np.where(ends == EMPTY, ends[:, ::-1], ends)
    if len(table) and ends.min() == EMPTY:
        advice = f"skip a title with {option('skip_lines')}, or give {option('delimiter')}"
        cause = f"is not a pair of vertices; write a lone vertex twice, {advice}"
        table.refuse_rows((ends == EMPTY).any(axis=1), cause)
    if table.width > 2:
        table.document.notes.append(_other_columns_note(table, columns))
    return from_edges(
        vertices, ends, table.document.options.neighbourhoods, ["each line is an undirected edge"]
    )


def _other_columns_note(table: Table, columns: list[int]) -> str:
    note = f"the ends are in columns {columns[0] + 1} and {columns[1] + 1}; other columns are ignored"
    zeros = [table.labels.index(zero) for zero in ("0", "0.0") if table.has(zero)]
    if 2 not in columns and (weightless := int(np.isin(table.column(2), zeros).sum())):
        note += f", so an edge with 0 in column 3 counts ({counted(weightless, 'line')})"
    return note
