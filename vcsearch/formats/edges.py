"""Edge lists: one edge a line, perhaps with weights or other data beside it."""

import re

import numpy as np

from vcsearch.formats import headers
from vcsearch.formats.building import from_edges
from vcsearch.formats.delimited import NUMBER, check_labels, read_table
from vcsearch.formats.document import Document
from vcsearch.formats.kernels import Indices
from vcsearch.formats.options import parse_columns
from vcsearch.formats.table import EMPTY, Table
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.text import counted

_END_NAMES = [
    [re.compile(rf"(?:node|vertex)?(?:{names})(?:node|vertex)?(?:id|name)?") for names in pair]
    for pair in (
        ("source|src|from|origin", "target|dst|dest|destination|to"),
        ("(?:node|vertex|id)[1a]", "(?:node|vertex|id)[2b]"),
    )
]
_SAMPLE_ROWS = 100


def parse(document: Document) -> SetSystem:
    options = document.options
    if options.skip_lines is None and re.match(rb"% *bip\s", document.text):
        cause = "KONECT numbers each side of a bipartite graph from 1, so two vertices share each label"
        raise document.error(f"{cause}; rename one side, and delete this line", 1)
    whole = read_table(document, label_columns=0 if options.columns else 2)
    if not len(whole):
        return from_edges([], [], options.neighbourhoods)
    chosen = parse_columns(options.columns, max(2, int(whole.widths.max()))) if options.columns else None
    if chosen and len(chosen) != 2:
        raise document.error("--columns must name the two columns that hold the ends of the edges")
    header_rows = _count_header_rows(whole, chosen or [0, 1])
    header = whole.row(header_rows - 1) if header_rows else []
    table = whole.below_header(header_rows)
    columns = chosen or _named_ends(header) or [0, 1]

    if table is whole and len(table.cells) == 2 * len(table) and table.widths.max() == 2:
        vertices, ends = table.labels, table.cells.reshape(-1, 2)
    else:
        vertices, ends = table.used_labels(np.column_stack([table.column(column) for column in columns]))
    if len(table) and ends.min() == EMPTY:
        advice = "write a lone vertex twice, skip a title with --skip-lines, or give --delimiter"
        table.refuse_rows((ends == EMPTY).any(axis=1), f"is not a pair of vertices; {advice}")
    if len(table) and table.widths.max() > 2:
        if not (chosen or _named_ends(header)):
            _check_other_columns(table, header)
        document.notes.append(_other_columns_note(table, columns))
    if not header_rows and options.skip_lines is None:
        _refuse_doubtful_start(table, vertices, ends)
    check_labels(table, vertices)
    return from_edges(vertices, ends, options.neighbourhoods, ["each line is an undirected edge"])


def _named_ends(header: list[str]) -> list[int] | None:
    """The columns that a header calls source and target, or the like."""
    if all(map(str.isdigit, header)):
        return None
    names = [re.sub(r"[\s_.-]", "", name).lower() for name in header]
    for pair in _END_NAMES:
        found = [[i for i, name in enumerate(names) if pattern.fullmatch(name)] for pattern in pair]
        if all(len(columns) == 1 for columns in found):
            return [columns[0] for columns in found]
    return None


def _count_header_rows(table: Table, columns: list[int]) -> int:
    """How many rows at the top are certainly not edges."""
    skip_lines = table.document.options.skip_lines
    if skip_lines == 0:
        return 0
    top = range(min(len(table), headers.MAX_HEADER_ROWS))
    named = next((row for row in top if _named_ends(table.row(row))), None)
    if named is not None:
        if all(headers.stands_alone(table, row) for row in range(named + 1)):
            return named + 1
        if skip_lines is None and (named == 0 or headers.stands_alone(table, named)):
            raise headers.doubt(table, named)
    wordy = 0
    for row in top:
        cells = table.row(row)
        ends = [cells[column] for column in columns if column < len(cells)]
        if headers.all_numbers(cells if len(ends) < 2 else ends) or not headers.stands_alone(table, row):
            break
        wordy += 1
    if 0 < wordy <= len(table) - wordy:
        body = table.rows(wordy)
        below, _ = body.used_labels(np.concatenate([body.column(column) for column in columns]))
        if headers.all_numbers(below):
            # A line such as "hub 1" may be a title, or an edge to a vertex with a name.
            pairs = [row for row in range(wordy) if table.widths[row] == body.widths[0]]
            mixed = [row for row in pairs if any(map(NUMBER.fullmatch, table.row(row)))]
            if mixed and skip_lines is None:
                raise headers.doubt(table, mixed[-1])
            return 0 if mixed else wordy
    if not _names_a_weight(table):
        return 0
    if not wordy and skip_lines is None:
        raise headers.doubt(table, 0)
    return int(wordy > 0)


def _names_a_weight(table: Table) -> bool:
    """Whether the first row has only words, and the rows below have only numbers in the third column."""
    if len(table) < 2 or table.widths.min() < 3 or any(map(NUMBER.fullmatch, table.row(0))):
        return False
    return headers.all_numbers(map(table.label, table.column(2)[1:].tolist()))


def _check_other_columns(table: Table, header: list[str]) -> None:
    """Refuse rows that may be adjacency lists, or have their ends in other columns than the first two."""
    advice = "name the two columns of the ends with --columns, as in --columns 1,2"
    if len(table) > 2 and len(table.labels) == 2 and set(table.labels) == {"0", "1"}:
        raise table.error("this looks like a 0/1 matrix; give --format matrix --neighbourhoods closed", 0)
    third = table.column(2)
    # networkx writes a dict after each edge, and people write remarks. Both may have spaces in them.
    remarks = table.per_label(lambda label: label.startswith(("{", "#")), bool)[third]
    widths = np.where(remarks, 2, table.widths)
    if len(header) < widths.max():
        cause = (
            f"has more or fewer cells than the first edge; is a title above it (--skip-lines)? Or {advice}"
        )
        table.refuse_rows(widths != widths[0], cause)
    sample = table.rows(0, min(len(table), _SAMPLE_ROWS))
    ends = {label for row in range(len(sample)) for label in sample.row(row)[:2]}
    words = {table.label(cell) for cell in sample.column(2).tolist()} & ends
    if not headers.all_numbers(words):
        raise table.error(f"the third column holds vertices too; {advice}", 0)
    if (len(header) > 2 and headers.names_an_index(header[0])) or _counts_rows(sample):
        raise table.error(f"the first column may number the edges; {advice}", 0)


def _counts_rows(table: Table) -> bool:
    """Whether the first column counts the rows, beside two more that could be the ends."""
    rows = [table.row(row) for row in range(len(table))]
    if len(rows) < 8 or not all(len(row) > 2 and row[2].isdecimal() for row in rows):
        return False
    first = int(rows[0][0] == "1")
    counting = all(row[0] == str(number) for number, row in enumerate(rows, first))
    # A path or a tree can count too, but then its first column holds nearly all the vertices.
    strangers = {row[1] for row in rows} - {row[0] for row in rows}
    return counting and len(strangers) > 1 and len({row[2] for row in rows}) > 2


def _other_columns_note(table: Table, columns: list[int]) -> str:
    note = f"the ends are in columns {columns[0] + 1} and {columns[1] + 1}; other columns are ignored"
    zeros = [table.labels.index(zero) for zero in ("0", "0.0") if zero in table.labels]
    if 2 not in columns and (weightless := int(np.isin(table.column(2), zeros).sum())):
        note += f", so an edge with 0 in column 3 counts ({counted(weightless, 'line')})"
    return note


def _refuse_doubtful_start(table: Table, vertices: list[str], ends: Indices) -> None:
    first, second = (vertices[end] for end in ends[0])
    if second == str(len(table) - 1) and len(table) > 2 and _is_count(first):
        others = (vertices[vertex] for vertex in np.flatnonzero(np.bincount(ends[1:].ravel())).tolist())
        if all(_is_count(vertex) and int(vertex) <= int(first) for vertex in others):
            raise headers.doubt(table, 0, "the numbers of vertices and edges")
    named = (first, second) == ("u", "v") or any(re.search(r"[^\W\d_]{2}", name) for name in vertices[:4])
    if len(table) > 2 and named and not any(map(NUMBER.fullmatch, (first, second))):
        # Column names look like an edge that touches no other, in a graph that has no second such edge.
        lone = (np.bincount(ends.ravel())[ends] == 1).all(axis=1)
        if lone[0] and lone.sum() == 1:
            raise headers.doubt(table, 0)


def _is_count(label: str) -> bool:
    return label.isdecimal() and len(label) < 19
