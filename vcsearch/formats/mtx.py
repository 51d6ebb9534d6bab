"""Matrix Market files. Every entry other than 0 is a membership, unless all entries are +1 or -1.

SciPy's reader ignores text after an entry, and reads 0.5 as 0 in a matrix declared as integer.
"""

import re

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import numbered
from vcsearch.formats.building import from_entries
from vcsearch.formats.document import Document
from vcsearch.formats.table import Table, tokenise
from vcsearch.model.setsystem import SetSystem, require_size

_BANNER = re.compile(
    rb"\s*%%?MatrixMarket[ \t]+matrix[ \t]+(coordinate|array)[ \t]+"
    rb"(real|double|(?:unsigned-)?integer|complex|pattern)[ \t]+"
    rb"(general|symmetric|skew-symmetric|hermitian)[ \t]*\n",
    re.IGNORECASE,
)
_MIRRORS = {"symmetric": np.positive, "skew-symmetric": np.negative, "hermitian": np.conjugate}


def parse(document: Document, entry_by_entry: bool = False) -> SetSystem:
    """`entry_by_entry` is the reading of release 0.1.0, which knew neither sums nor signs."""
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
        rows = numbered.indices(body, 0, height, "row")
        columns = numbered.indices(body, 1, width, "column")
    else:
        rows, columns = _array_positions(table, height, width, symmetry)
    values = _values(body, value_columns)
    if symmetry != "general":
        off = rows != columns
        rows, columns = np.append(rows, columns[off]), np.append(columns, rows[off])
        values = np.append(values, _MIRRORS[symmetry](values[off]))
    present = values != 0
    # Only a negative part can cancel an entry, or be a sign.
    if not entry_by_entry and ((values.real < 0) | (values.imag < 0)).any():
        rows, columns, values = _summed(rows, columns, values, width)
        signs = len(values) == height * width and np.isin(values, (-1, 1)).all()
        present = values == 1 if signs else values != 0
        document.notes += ["+1 is a membership, and -1 is none"] * bool(signs)
    if (values[present] != 1).any():
        document.notes.append("every entry other than 0 counts as 1")
    rows, columns = rows[present], columns[present]
    labels = range(1, height + 1), range(1, width + 1)
    return from_entries(labels, (rows, columns), document.options)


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


def _values(body: Table, columns: range) -> NDArray:
    if not columns:
        return np.ones(len(body), np.int8)
    parts = body.numbers[np.column_stack([body.column(column) for column in columns])]
    body.refuse_rows(np.any(np.isnan(parts), axis=1), "has a value that is not a number")
    return parts.view(complex if len(columns) == 2 else float).ravel()


def _summed(rows: NDArray, columns: NDArray, values: NDArray, width: int) -> tuple[NDArray, NDArray, NDArray]:
    """Entries at the same position add up, as they do in SciPy."""
    positions, which = np.unique(rows.astype(np.int64) * width + columns, return_inverse=True)
    sums = np.zeros(len(positions), values.dtype)
    with np.errstate(all="ignore"):
        np.add.at(sums, which, values)
    return positions // width, positions % width, sums
