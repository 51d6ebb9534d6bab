"""Which rows at the top are titles or a header."""

import re
from collections.abc import Iterable
from itertools import takewhile

import numpy as np

from vcsearch.formats.ambiguity import AmbiguityError
from vcsearch.formats.labels import MISSING, NUMBER, all_numbers
from vcsearch.formats.table import NOT_A_NUMBER, Table, naturals

MAX_HEADER_ROWS = 20
_END_NAMES = [
    [re.compile(rf"(?:node|vertex)?(?:{names})(?:node|vertex)?(?:id|name)?") for names in pair]
    for pair in (
        ("source|src|from|origin", "target|dst|dest|destination|to"),
        ("(?:node|vertex|id)[1a]", "(?:node|vertex|id)[2b]"),
    )
]


def count_rows(table: Table) -> int:
    """How many rows stand above a table of pairs."""
    skip_lines = table.document.options.skip_lines
    if skip_lines == 0:
        return 0
    apart = _rows_apart(table)
    for row in range(min(len(table), MAX_HEADER_ROWS)):
        named = named_ends(table.row(row))
        if row < apart and (named or _is_above_numbers(table, row)):
            is_title = table.widths[row] < table.width and row + 2 < len(table)
            if is_title and skip_lines is None and numbers_the_columns(table.rows(row + 1)):
                raise doubt(table, [row, row + 1])
            return row + 1
        if row <= apart and has_index(table, row):
            return row + 1
        if named and skip_lines is None and (row == 0 or _stands_apart(table, row)):
            raise doubt(table, [row])
    refuse_doubtful(table)
    only_names = len(table) == apart and max(map(len, table.labels)) > 1
    if skip_lines is None and (only_names or table.widths[0] < 2 or _is_above_numbers(table, 0)):
        raise doubt(table, [0])
    return 0


def refuse_doubtful(table: Table) -> None:
    """Refuse top rows that may be data or not."""
    if len(table) < 2 or table.document.options.skip_lines is not None:
        return
    if numbers_the_columns(table) or _counts_the_rows(table):
        raise doubt(table, [0])
    if apart := _rows_apart(table):
        raise doubt(table, sorted({0, min(1, apart - 1), apart - 1}) if apart < len(table) else [0])


def words_on_top(table: Table) -> int:
    """How many rows stand above a table of numbers: each of their cells starts with a word."""

    def is_wordy(row: int) -> bool:
        cells = table.row(row)[: 1 if table.document.delimiter == " " else None]
        return all(re.match(r"\W*[^\W\d]", cell) and cell not in MISSING for cell in cells if cell)

    return len(list(takewhile(is_wordy, range(len(table)))))


def doubt(table: Table, rows: list[int]) -> AmbiguityError:
    lines = [int(table.lines[row]) + table.document.skipped for row in rows]
    readings = {f"the header ends in line {line}": {"skip_lines": line} for line in lines}
    as_data = {"skip_lines": table.document.options.skip_lines or 0}
    return table.doubt(rows[0], "may be a title or header", readings | {"there is no header": as_data})


def named_ends(header: list[str]) -> list[int] | None:
    """The columns that a header calls source and target, or the like."""
    if "".join(header).isdigit():
        return None
    names = [re.sub(r"[\s_.-]", "", name).lower() for name in header]
    for pair in _END_NAMES:
        found = [[i for i, name in enumerate(names) if pattern.fullmatch(name)] for pattern in pair]
        if all(len(columns) == 1 for columns in found):
            return [columns[0] for columns in found]
    return None


def has_index(table: Table, row: int) -> bool:
    """Above the numbers of the rows, pandas writes an empty cell. R writes none, but quotes the numbers."""
    if table.width < 3 or row + 1 >= len(table):
        return False
    as_r = table.widths[row] + 1 == table.width and table.document.line(table.lines[row + 1]).startswith(
        '"1"'
    )
    return bool(as_r or not table.row(row)[0]) and table.rows(row + 1).all_differ(0)


def numbers_the_columns(table: Table) -> bool:
    """Whether the first row is 0,1,2 as pandas writes it, or is numbers above words."""
    first = table.row(0)
    numbers = first if first[0] else first[1:]
    if len(first) < max(table.width, 2) or not all_numbers(first):
        return False
    counting = numbers == list(map(str, range(len(numbers))))
    if counting and (table.document.delimiter in (",", ";") or not first[0]):
        return True
    below = table.row(len(table) - 1)
    words = any(name and not all_numbers([cell]) for name, cell in zip(first, below, strict=False))
    return words and (counting or table.occurrences[table.row_cells(0)].max() == 1)


def rise(labels: Iterable[str]) -> bool:
    """Whether these are whole numbers that rise, as those of rows and columns do."""
    return bool((np.diff(naturals(list(labels)), prepend=NOT_A_NUMBER) > 0).all())


def _counts_the_rows(table: Table) -> bool:
    """Whether the first row may give the numbers of rows and of labels."""
    counts = naturals(table.row(0)).tolist()
    if len(table) < 3 or len(counts) > 3 or NOT_A_NUMBER in counts or len(table) - 1 not in counts[:2]:
        return False
    below = table.rows(1)
    labels = below.labels_in(below.columns([0, 1]).cells if below.is_rectangular else below.cells)
    # Beside the number of edges stands that of the vertices, and no vertex is higher.
    highest = counts[0] if below.is_rectangular and counts[1:2] == [len(below)] else max(counts)
    return bool((naturals(labels) <= highest).all())


def _rows_apart(table: Table) -> int:
    top = range(min(len(table), MAX_HEADER_ROWS))
    return len(list(takewhile(lambda row: _stands_apart(table, row), top)))


def _stands_apart(table: Table, row: int) -> bool:
    """Whether the row has words of its own, unless it mixes them with numbers as the last does."""
    cells = table.row_cells(row).tolist()
    words = [cell for cell in cells if not all_numbers([table.label(cell)])]
    if not words or (_is_mixed(table.row(row)) and _is_mixed(table.row(len(table) - 1))):
        return False
    return bool(table.occurrences[list(set(words))].sum() == len(words))


def _is_mixed(labels: list[str]) -> bool:
    return any(map(NUMBER.fullmatch, labels)) and not all_numbers(labels)


def _is_above_numbers(table: Table, row: int) -> bool:
    """Whether the row has only words, and below one of them are only numbers, or only ids like b1 and b2."""
    names = table.row(row)
    if row + 1 == len(table) or any(NUMBER.fullmatch(name) or name in MISSING for name in names):
        return False
    for column, label in enumerate(table.row(row + 1)[: len(names)]):
        if names[column] and re.search(r"\d", label):
            below = table.labels_in(table.column(column)[row + 1 :])
            if all_numbers(below) or (not re.search(r"\d", "".join(names)) and _are_ids(below)):
                return True
    return False


def _are_ids(labels: list[str]) -> bool:
    return len(labels) > 1 and len(set(re.sub(r"\d+", "0", "\0".join(labels)).split("\0"))) == 1
