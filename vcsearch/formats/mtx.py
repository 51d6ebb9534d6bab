"""Matrix Market files. Every entry other than 0 is a membership.

SciPy's reader ignores text after an entry, and reads 0.5 as 0 in a matrix declared as integer.
"""

import math
import re

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import numbered
from vcsearch.formats.building import from_entries
from vcsearch.formats.document import Document
from vcsearch.formats.table import Table, tokenise
from vcsearch.model.setsystem import SetSystem, require_size

_BANNER = re.compile(
    rb"\s*%%?MatrixMarket[ \t]+matrix[ \t]+(coordinate|array)[ \t]+(real|double|integer|complex|pattern)"
    rb"[ \t]+(general|symmetric|skew-symmetric|hermitian)[ \t]*\n",
    re.IGNORECASE,
)


def parse(document: Document) -> SetSystem:
    banner = _BANNER.match(document.text)
    if not banner or (banner[1] + banner[2]).lower() == b"arraypattern":
        raise document.error("expected a banner like '%%MatrixMarket matrix coordinate pattern general'", 1)
    layout, field, symmetry = (word.decode().lower() for word in banner.groups())
    document.skip(banner[0].count(b"\n"))
    table = tokenise(document)
    sparse = layout == "coordinate"
    height, width, *declared = numbered.declared_counts(table, "ROWS COLUMNS" + " ENTRIES" * sparse)
    require_size(width, height)
    if symmetry != "general" and height != width:
        raise table.error(f"a {symmetry} matrix must be square, not {height:,} by {width:,}", 0)

    body = table.rows(1)
    value_columns = range(2 * sparse, 2 * sparse + {"pattern": 0, "complex": 2}.get(field, 1))
    body.refuse_rows(body.widths != value_columns.stop, f"is not an entry of a {field} {layout} matrix")
    if sparse:
        numbered.require_rows(table, len(body), declared[0], "entries")
        numbers = table.per_label(numbered.natural, np.int64)
        rows = numbered.indices(body, numbers, 0, height, "row")
        columns = numbered.indices(body, numbers, 1, width, "column")
    else:
        rows, columns = _array_positions(table, height, width, symmetry)
    if value_columns:
        present = _nonzero(body, value_columns)
        rows, columns = rows[present], columns[present]
    if symmetry != "general":
        rows, columns = np.append(rows, columns[rows != columns]), np.append(columns, rows[rows != columns])
    labels = range(1, height + 1), range(1, width + 1)
    return from_entries(labels, (rows, columns), document.options.neighbourhoods)


def _array_positions(table: Table, height: int, width: int, symmetry: str) -> tuple[NDArray, NDArray]:
    """An array goes column by column. With a symmetry it has only the lower triangle."""
    gap = int(symmetry == "skew-symmetric")
    entries = height * width if symmetry == "general" else (height - gap) * (height - gap + 1) // 2
    numbered.require_rows(table, len(table) - 1, entries, "entries")
    if symmetry == "general":
        columns, rows = np.divmod(np.arange(entries), max(height, 1))
    else:
        columns, rows = np.triu_indices(height, gap)
    return rows, columns


def _nonzero(body: Table, columns: range) -> NDArray[np.bool_]:
    values = body.per_label(_value, float)[np.array([body.column(column) for column in columns])]
    body.refuse_rows(np.isnan(values).any(axis=0), "has a value that is not a number")
    if ((values != 0) & (values != 1)).any():
        body.document.notes.append("every entry other than 0 counts as 1")
    return np.asarray(values.any(axis=0))


def _value(label: str) -> float:
    try:
        return float(label)
    except ValueError:
        return math.nan
