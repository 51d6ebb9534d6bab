"""Telling titles and headers from data. The evidence is a first row whose labels occur nowhere else."""

import re
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from vcsearch.formats.guessing.evidence import (
    SAMPLE_ROWS,
    all_distinct,
    all_numbers,
    differs,
    doubt,
    has_digit,
    has_word,
    lone_rows,
    sample_column,
    sample_rows,
    stands_alone,
)
from vcsearch.formats.labels import MISSING, NUMBER
from vcsearch.formats.numbered import NOT_A_NUMBER, natural
from vcsearch.formats.table import EMPTY_SET, Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

MAX_HEADER_ROWS = 20

_END_NAMES = [
    [re.compile(rf"(?:node|vertex)?(?:{names})(?:node|vertex)?(?:id|name)?") for names in pair]
    for pair in (
        ("source|src|from|origin", "target|dst|dest|destination|to"),
        ("(?:node|vertex|id)[1a]", "(?:node|vertex|id)[2b]"),
    )
]


def header_doubt(
    table: Table, row: int, what: str = "a title or header", likelier: Mapping[str, str] = {}
) -> InputError:
    readings = {
        option("skip_lines", int(table.lines[row]) + table.document.skipped): "to skip it",
        option("skip_lines", table.document.options.skip_lines or 0): "to read it as data",
    }
    return doubt(table, row, f"may be {what}", {**likelier, **readings})


def above_numbers(table: Table) -> int:
    """How many rows at the top have only cells that start with a word and stand for no missing number."""

    def is_wordy(row: int) -> bool:
        cells = [" ".join(table.row(row))] if table.document.delimiter == " " else table.row(row)
        absent = {*map(str.lower, MISSING), "inf", "-inf"}.intersection(map(str.lower, cells))
        return not absent and all(re.match(r"(?!#)\W*[^\W\d]", cell) for cell in cells if cell)

    return len(list(takewhile(is_wordy, range(len(table)))))


def refuse_above_lists(table: Table) -> None:
    """Any line can be a set, so a header is never certain, and never skipped unasked."""
    if len(table) < 2 or table.document.options.skip_lines is not None:
        return
    if (row := _last_doubtful_row(table)) is not None:
        pairs = table.width == 2 and len(set(firsts := sample_column(table, 0))) < len(firsts)
        long_form = {option("format", "memberships"): "if a line is a set's name and one of its points"}
        raise header_doubt(table, row, likelier=long_form if pairs and table.rows(row).is_rectangular else {})


def _last_doubtful_row(table: Table) -> int | None:
    if all_numbers(table.row(0)):
        return 0 if _numbers_the_columns(table) else None
    top = range(min(len(table) - 1, MAX_HEADER_ROWS))
    alone = list(takewhile(lambda row: stands_alone(table, row), top))
    if not alone:
        return None
    below = table.labels_in(table.rows(len(alone)).cells)
    if all_numbers(below) and below != [EMPTY_SET]:
        return alone[-1]
    # Names of columns are as many as the columns. A title above them is shorter.
    names = [row for row in alone if table.widths[row] == table.width][:1]
    suspects = [*names, *reversed(alone)]
    return next(
        (row for row in suspects if _is_unlike_the_rest(table, row) or _is_set_apart(table, row)), None
    )


def _numbers_the_columns(table: Table) -> bool:
    """Whether a first row of numbers is like pandas's 0,1,2: above words, or above padded rows."""
    first, *others = sample_rows(table)
    numbers = [label for label in first if label]
    if differs("0", (cell for row in others for cell in row)):
        return len(first) == table.width > 1 and bool(lone_rows(table)[0])
    counts = numbers == list(map(str, range(len(numbers)))) and len(first) == table.width > 1
    padding = str(table.document.delimiter).encode() + b"\n"
    # In a padded file, the longest rows do not end in the delimiter, and some others do.
    top = table.document.text[: 1 << 16]
    padded = table.document.delimiter != " " and padding in top and not table.is_rectangular
    return counts and (first[0] == "" or (padded and top.count(padding) < top.count(b"\n")))


def _is_unlike_the_rest(table: Table, row: int) -> bool:
    names, below = table.row(row), table.rows(row + 1)
    labels = {label for cells in sample_rows(below) for label in cells}
    stems = [re.sub(r"[0-9]+$", "", name) for name in names if re.search(r"\D[0-9]+$", name)]
    numbered = len(stems) > len(set(stems)) and not any(
        label.startswith(stems[-1]) and has_digit(label) for label in labels
    )
    if numbered or (len(below) > 1 and has_word(names) and _above_digits(table, row)):
        return True
    # Beside another lone row, one more changes no dimension, and is likely a set too.
    enough = len(below) > (1 if len(names) == table.width > 1 else 2)
    lone = lone_rows(table)[row + 1 :] & (below.widths >= min(2, len(names)))
    return enough and has_word([*names, *labels]) and not lone.any()


def _above_digits(table: Table, row: int) -> bool:
    """Whether in one of the first columns the row has no digit, and all the cells below it have."""
    below = table.head(row + SAMPLE_ROWS).rows(row + 1)
    named = ((name, sample_column(below, column)) for column, name in enumerate(table.row(row)[:10]))
    return any(not has_digit(name) and all(cells) and differs(name, cells) for name, cells in named)


def has_index(table: Table, header: list[str]) -> bool:
    """pandas and R write an empty cell above the numbers of the rows."""
    return (
        len(header) > 2
        and not header[0]
        and len(table) > 0
        and all_distinct(table, 0)
        and all_numbers(sample_column(table, 0))
    )


def _is_set_apart(table: Table, row: int) -> bool:
    """Whether the row is a phrase with a blank line below it, unlike the next row."""
    gaps = np.diff(table.lines[row : row + 3]).tolist()
    phrase = " ".join(table.row(row)).strip()
    return (
        len(gaps) == 2
        and gaps[0] > gaps[1] == 1
        and " " in phrase
        and bool(re.search(r"[^\W\d_]{4}", phrase))
    )


def above_pairs(table: Table, columns: list[int], two_sided: bool) -> int:
    """How many rows of titles and names stand above edges, or above the memberships of a two-sided table."""
    certain = certain_above_pairs(table, columns)
    if certain or table.document.options.skip_lines == 0 or len(table) < 2:
        return certain
    top = range(min(len(table) - 2, MAX_HEADER_ROWS))
    row = len(list(takewhile(lambda row: _is_title(table, row), top)))
    names = table.row(row)
    if has_index(table.rows(row + 1), names):
        return row + 1
    # Two vertices may be called anything. But a time beside them has digits, and so have ids like b1.
    wordy = (two_sided or len(names) > 2) and not any(map(NUMBER.fullmatch, names))
    if wordy and len(table) > row + 2 and stands_alone(table, row) and _above_digits(table, row):
        return row + 1
    if table.document.options.skip_lines is None:
        if not two_sided and _declares_counts(table.rows(row)):
            raise header_doubt(table, row, "the numbers of vertices and edges")
        if count := _count_lone_pairs(table.rows(row), columns, two_sided):
            raise header_doubt(table, row + count - 1)
        if row:
            raise header_doubt(table, row - 1)
    return 0


def _is_title(table: Table, row: int) -> bool:
    narrow = table.widths[row] < 2 <= table.widths[-1]
    return (narrow or _is_set_apart(table, row)) and stands_alone(table, row)


def _count_lone_pairs(table: Table, columns: list[int], two_sided: bool) -> int:
    """How many rows at the top look like names, and share no label with another row."""
    names = [sample_column(table, column) for column in columns]
    unlike = [differs(first, others) for first, *others in names]
    ends = [first for first, *_ in names]
    wordy = not any(map(NUMBER.fullmatch, ends)) and (
        ends == ["u", "v"] or has_word(one for pair in names for one in pair[:2])
    )
    if len(table) < 3 or not (wordy or all(unlike) or (two_sided and any(unlike))):
        return 0
    lone = lone_rows(table if table.width == 2 else table.only(columns))
    leading = int(lone.argmin())
    # Beside a lone edge further down, one at the top changes no dimension.
    if leading == lone.sum() and (leading == 1 or 4 * leading < len(table)):
        return leading
    return int(lone[0] and (two_sided or all(unlike)))


def _declares_counts(table: Table) -> bool:
    """Whether the first row may give the number of vertices, and that of the rows below it."""
    counts = list(map(natural, table.row(0)))
    if len(table) < 3 or NOT_A_NUMBER in counts[:2] or len(table) - 1 not in counts[1:2]:
        return False
    vertices = map(natural, table.labels_in(table.rows(1).only(range(2)).cells))
    return all(0 <= vertex <= counts[0] for vertex in vertices)


def named_ends(header: list[str]) -> list[int] | None:
    """The columns that a header calls source and target, or the like."""
    if all(map(str.isdigit, header)):
        return None
    names = [re.sub(r"[\s_.-]", "", name).lower() for name in header]
    for pair in _END_NAMES:
        found = [[i for i, name in enumerate(names) if pattern.fullmatch(name)] for pattern in pair]
        if all(len(columns) == 1 for columns in found):
            return [columns[0] for columns in found]
    return None


def certain_above_pairs(table: Table, columns: list[int]) -> int:
    """How many rows at the top are certainly not pairs."""
    skip_lines = table.document.options.skip_lines
    if skip_lines == 0:
        return 0
    top = range(min(len(table), MAX_HEADER_ROWS))
    named = next((row for row in top if named_ends(table.row(row))), None)
    if named is not None:
        if all(stands_alone(table, row) for row in range(named + 1)):
            return named + 1
        if skip_lines is None and (named == 0 or stands_alone(table, named)):
            raise header_doubt(table, named)
    wordy = 0
    for row in top:
        cells = table.row(row)
        ends = [cells[column] for column in columns if column < len(cells)]
        if all_numbers(cells if len(ends) < 2 else ends) or not stands_alone(table, row):
            break
        wordy += 1
    if 0 < wordy <= len(table) - wordy:
        body = table.rows(wordy)
        below, _ = body.used_labels(np.concatenate([body.column(column) for column in columns]))
        if all_numbers(below):
            # A line such as "hub 1" may be a title, or an edge to a vertex with a name.
            pairs = [row for row in range(wordy) if table.widths[row] == body.widths[0]]
            mixed = [row for row in pairs if any(map(NUMBER.fullmatch, table.row(row)))]
            if mixed and skip_lines is None:
                raise header_doubt(table, mixed[-1])
            return 0 if mixed else wordy
    if not _names_a_weight(table):
        return 0
    if not wordy and skip_lines is None:
        raise header_doubt(table, 0)
    return int(wordy > 0)


def _names_a_weight(table: Table) -> bool:
    """Whether the first row has only words, and the rows below have only numbers in the third column."""
    if len(table) < 2 or table.widths.min() < 3 or any(map(NUMBER.fullmatch, table.row(0))):
        return False
    return all_numbers(map(table.label, table.column(2)[1:].tolist()))
