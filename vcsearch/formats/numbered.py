"""What the formats with declared counts and numbered vertices share."""

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.building import HYPEREDGES, from_rows
from vcsearch.formats.table import EMPTY_SET, NOT_A_NUMBER, Table, naturals
from vcsearch.model.setsystem import SetSystem


def declared_counts(table: Table, form: str, words: int = 0) -> list[int]:
    """The numbers in the first row, after its words. The row must be like `form`, less any [option]."""
    if not len(table):
        raise table.document.error(f"the header '{form}' is missing")
    counts: list[int] = naturals(table.row(0)[words:]).tolist()
    most = len(form.split()) - words
    if NOT_A_NUMBER in counts or not most - form.count("[") <= len(counts) <= most:
        raise table.error(f"expected the header '{form}', not {table.show(0)}", 0)
    return counts


def require_rows(header: Table, found: int, declared: int, what: str) -> None:
    if found != declared:
        raise header.error(f"the header declares {declared:,} {what}, but the file has {found:,}", 0)


def indices(table: Table, column: int, count: int, what: str) -> NDArray[np.int32]:
    """A column of ids from 1 to `count`, as indices from 0."""
    ids = table.naturals[table.column(column)]
    table.refuse_rows((ids < 1) | (ids > count), f"has a {what} that is not a number from 1 to {count:,}")
    return (ids - 1).astype(np.int32)


def hyperedges(table: Table, vertices: int, weighted: bool = False) -> SetSystem:
    """One set a row, of vertices from 1 to `vertices`, after a weight if `weighted`."""
    ids = table.naturals[table.cells]
    skipped = np.zeros(len(ids), bool)
    if weighted:
        skipped[table.starts[:-1]] = True
        table.refuse_cells(skipped & (ids == NOT_A_NUMBER), "is not a weight")
    elif EMPTY_SET in table.labels:
        skipped[table.starts[:-1]] = (table.widths == 1) & (table.column(0) == table.labels.index(EMPTY_SET))
    table.refuse_cells(~skipped & ((ids < 1) | (ids > vertices)), f"is not a vertex from 1 to {vertices:,}")
    return from_rows(
        range(1, vertices + 1), table.starts, np.where(skipped, -1, ids - 1), notes=(HYPEREDGES,)
    )
