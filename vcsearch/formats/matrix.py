"""Matrices of two values as text, with or without names for the rows and columns."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import cells, labels
from vcsearch.formats.ambiguity import PARTIAL_CLASS, Choices, Reading
from vcsearch.formats.building import from_entries, from_matrix
from vcsearch.formats.document import quote
from vcsearch.formats.kernels import Ids
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import UNDEFINED, parse_columns
from vcsearch.formats.table import EMPTY, EMPTY_SET, MAX_CELLS, Table
from vcsearch.model.functions import Functions
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.spelling import option

OTHER, GAP = -1, 2
GAPS = ("", "?", *labels.MISSING)


def parse(whole: Table, layout: Layout) -> SetSystem | Functions:
    options = whole.document.options
    if not len(whole):
        return from_entries(([], []), ([], []), options)
    (row_labels, points), entries = labelled_entries(whole, layout)
    if options.missing == UNDEFINED:
        return Functions(np.array([0, 1, None])[entries].tolist(), points, row_labels, is_partial=True)
    if options.neighbourhoods and len(row_labels) == len(points) and set(row_labels) == set(points):
        row_of = {label: row for row, label in enumerate(row_labels)}
        entries = entries[[row_of[point] for point in points]]
    return from_matrix((row_labels, points), entries != 0, options)


def labelled_entries(
    whole: Table, layout: Layout
) -> tuple[tuple[Sequence[Hashable], Sequence[Hashable]], NDArray[np.int8]]:
    """The labels of the rows and columns, and the entries as 0, 1 and GAP."""
    whole, notes = unpacked(whole) if layout.packed else whole, whole.document.notes
    above = cells.body(whole, replace(layout, header_rows=max(layout.header_rows - layout.column_names, 0)))
    if len(above) <= layout.column_names:
        raise whole.document.error("there is no row of entries")
    table = above.rows(layout.column_names)
    missing = whole.document.options.missing
    padded = (
        layout.values.endswith("/") or missing == "0" or (bool(missing) and whole.document.delimiter != " ")
    )
    grid = as_grid(table, above.width, padded)
    width = grid.shape[1]
    # R writes no cell above the names of the rows.
    names = ([""] * width + above.row(0))[-width:] if layout.column_names else [""] * width
    if layout.values.endswith("/") and layout.column_names:
        names = (above.row(0) + [""] * width)[:width]

    if layout.columns:
        chosen = sorted(parse_columns(layout.columns, width))
    else:
        spacers = (grid == EMPTY).all(axis=0)
        chosen = [c for c in range(width) if c + 1 != layout.name_column and (names[c] or not spacers[c])]
    entries = bits(table, layout.values)[grid][:, chosen]
    _require_entries(table, grid, entries, chosen, layout.values)

    points: Sequence[Hashable] = [column + 1 for column in chosen]
    if layout.column_names:
        points = _require_distinct(above, [names[column] for column in chosen])
        notes.append(f"line {above.lines[0] + whole.document.skipped} names the columns")
    row_labels: Sequence[Hashable] = range(1, len(grid) + 1)
    if 0 < layout.name_column <= width and layout.name_column - 1 not in chosen:
        row_labels = list(map(table.label, grid[:, layout.name_column - 1].tolist()))
        notes.append(f"column {layout.name_column} names the rows")
    if whole.document.options.nonzero:
        notes.append("every number but 0 is a membership")
    if missing:
        notes.append(f"a missing value is {'no membership' if missing == '0' else UNDEFINED}")
    if layout.values != Layout.values:
        notes.append("{} is a membership, and {} is none".format(*_shown(layout.values)))
    return (row_labels, points), entries


def unpacked(table: Table) -> Table:
    """The table with one cell for each character of its last column, which is written like 0110."""
    lasts = table.starts[1:] - 1
    strings = [table.label(cell).encode() for cell in table.cells[lasts].tolist()]
    firsts = np.cumsum([0, *map(len, strings)])
    characters = np.frombuffer(b"".join(strings), np.uint8).astype(np.int32) + len(table.labels)
    return replace(
        table,
        labels=[*table.labels, *map(chr, range(256))],
        cells=np.insert(characters, np.repeat(firsts[:-1], table.widths - 1), np.delete(table.cells, lasts)),
        starts=(firsts + table.starts - np.arange(len(firsts))).astype(np.int32),
    )


def bits(table: Table, values: str) -> NDArray[np.int8]:
    """For each label, and last for the empty cell: 1, 0, GAP or OTHER."""
    member, other = values.split("/")
    known, options = {member: 1, other: 0} | ({} if other else {EMPTY_SET: 0}), table.document.options
    if options.missing == UNDEFINED:
        known = dict.fromkeys(map(labels.entry, (*GAPS, "*")), GAP) | known
    elif options.missing:
        known = dict.fromkeys(map(labels.entry, GAPS), 0) | known

    def bit(label: str) -> int:
        if options.nonzero and labels.NUMBER.fullmatch(number := label.replace(",", ".")):
            return bool(number.lower().partition("e")[0].strip("+-0."))
        return known.get(labels.entry(label), OTHER)

    return table.per_label(bit, np.int8)


def as_grid(table: Table, width: int, padded: bool) -> Ids:
    """The cells in two dimensions. Short rows are an error, unless they are to be padded."""
    if not padded:
        if (uneven := table.widths != width).any():
            cause = f"does not have the {width:,} cells of the widest row"
            gaps = {} if table.document.delimiter == " " else {"an empty cell is 0": {"missing": "0"}}
            raise _fault(table, int(uneven.argmax()), cause, gaps)
        return table.cells.reshape(-1, width)
    if len(table) * width > MAX_CELLS:
        raise LimitError(f"{len(table):,} rows of {width:,} cells is past the limit of {MAX_CELLS:,} cells")
    grid = np.full((len(table), width), EMPTY, np.int32)
    grid[np.arange(width) < table.widths[:, None]] = table.cells
    return grid


def _shown(values: str) -> list[str]:
    return [value or "an empty cell" for value in values.split("/")]


def _require_entries(
    table: Table, grid: Ids, entries: NDArray[np.int8], chosen: list[int], values: str
) -> None:
    member, other = _shown(values)
    if not chosen:
        raise table.error(f"expected a row of {other}s and {member}s, not {table.show(0)}", 0)
    if entries.min() == OTHER:
        row, place = divmod(int(entries.argmin()), len(chosen))
        label = table.label(grid[row, chosen[place]])
        cell = f"{quote(label) if label else 'the empty cell'} in column {chosen[place] + 1}"
        choices: dict[str, Reading] = {}
        may_be_names = place == 0 and label not in GAPS and not table.document.options.columns
        if may_be_names and (entries[:, 0] == OTHER).mean() > 0.25:
            choices[f"column {chosen[0] + 1} holds no entries"] = {"columns": f"{chosen[0] + 2}.."}
        if label in (*GAPS, "*") or (values.endswith("/") and label == "0"):
            choices["a missing value is 0"] = {"missing": "0"}
            choices[PARTIAL_CLASS] = {"missing": UNDEFINED}
        elif values == Layout.values and labels.NUMBER.fullmatch(label.replace(",", ".")):
            choices["every number but 0 counts"] = {"nonzero": True}
        raise _fault(table, row, f"has {cell}, which is not {other} or {member}", choices)


def _fault(table: Table, row: int, cause: str, choices: Choices) -> InputError:
    words = {label for label in table.row(0) if label not in GAPS and not labels.all_numbers([label])}
    if row < 2 and 2 * len(words) > table.widths[0]:
        line = int(table.lines[0]) + table.document.skipped
        choices = {**choices, f"the entries start below line {line}": {"skip_lines": line}}
    return table.doubt(row, cause, choices) if choices else table.error(f"{table.show(row)} {cause}", row)


def _require_distinct(table: Table, names: list[str]) -> list[str]:
    for name, count in Counter(names).items():
        if count > 1 or not name:
            fault = f"{count} columns have the name {quote(name)}" if name else "a column has no name"
            raise table.error(f"{fault}; correct it, or skip the header with {option('skip_lines')}", 0)
    return names
