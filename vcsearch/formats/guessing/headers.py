"""Telling titles and headers from data. The evidence is a first row whose labels occur nowhere else."""

import re
from itertools import chain, takewhile

from vcsearch.formats.guessing.evidence import (
    MANY_ROWS,
    NUMERIC,
    all_distinct,
    all_numbers,
    differ,
    doubt,
    has_digit,
    kinds,
    skipping,
    stands_alone,
)
from vcsearch.formats.labels import MISSING, NUMBER, tidy
from vcsearch.formats.numbered import NOT_A_NUMBER, natural
from vcsearch.formats.table import EMPTY, EMPTY_SET, SAMPLE_ROWS, Table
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
    table: Table, row: int, what: str = "a title or header", long_form: bool = False
) -> InputError:
    readings = {option("format", "memberships"): "if a line is a set's name and a point"} if long_form else {}
    readings[skipping(table, row)] = "to skip it"
    readings[option("skip_lines", table.document.options.skip_lines or 0)] = "to read it as data"
    return doubt(table, row, f"may be {what}", readings)


def above_numbers(table: Table) -> int:
    """How many rows at the top have only cells that start with a word and stand for no missing number."""

    def is_wordy(row: int) -> bool:
        cells = [" ".join(table.row(row))] if table.document.delimiter == " " else table.row(row)
        absent = {*map(str.lower, MISSING), "inf", "-inf"}.intersection(map(str.lower, cells))
        return not absent and all(re.match(r"(?!#)\W*[^\W\d]", cell) for cell in cells if cell)

    return len(list(takewhile(is_wordy, range(len(table)))))


def refuse_doubtful(table: Table, format: str, columns: list[int] | None = None) -> None:
    """Refuse top rows that may be data or not. `columns` hold the labels; by default all do."""
    if len(table) < 2 or table.document.options.skip_lines is not None:
        return
    if _declares_counts(table, format):
        counted = "sets and points" if format == "sets" else "vertices and edges"
        raise header_doubt(table, 0, f"the numbers of {counted}")
    if _numbers_the_columns(table, format):
        raise header_doubt(table, 0, "the numbers of the columns, as pandas writes them")
    if all_numbers(table.row(0)) and table.widths[0] > 1:
        return  # as most large files do, which so need no pass over their rows
    if has_index(table.head(SAMPLE_ROWS).rows(1), table.row(0)):
        raise header_doubt(table, 0)
    labelled = table.only(columns) if columns and table.width > 2 else table
    top = range(min(len(table) - 1, MAX_HEADER_ROWS))
    alone = list(takewhile(lambda row: stands_alone(labelled, row) and stands_alone(table, row), top))
    # Names of columns are as many as the columns. A title above them is shorter.
    names = [row for row in alone if table.widths[row] == table.width][:1]
    for row in (*names, *reversed(alone)):
        if _is_unlike_the_rest(labelled, row, format):
            below = table.rows(row + 1)
            two_columns = format == "sets" and below.width == 2 and below.is_rectangular
            raise header_doubt(table, row, long_form=two_columns and not all_distinct(below, 0))
    if format == "edges" and table.widths[0] == 1 < table.widths[1:].min():
        raise header_doubt(table, 0)


def _declares_counts(table: Table, format: str) -> bool:
    """Whether the first row may give the number of rows below it, and no label there is higher than it."""
    counts = list(map(natural, table.row(0)))
    if len(table) < 3 or NOT_A_NUMBER in counts[:2] or (len(counts) > 2 and format != "edges"):
        return False
    of_rows = {"edges": counts[1:2], "adjacency": counts[:1], "sets": counts * (len(table) > MANY_ROWS)}
    if len(table) - 1 not in of_rows.get(format, ()):
        return False
    below = table.rows(1).only(range(2 if format == "edges" else table.width))
    highest = max(counts) if format == "sets" else counts[0]
    return all(natural(label) <= highest for label in table.labels_in(below.cells))


def _numbers_the_columns(table: Table, format: str) -> bool:
    """Whether a first row of numbers stands above words, or is 0,1,2 and does not fit the other rows."""
    first, delimiter = table.row(0), table.document.delimiter
    if len(first) < max(table.width, 2) or not all_numbers(first):
        return False
    columns = [table.sample_column(column)[1:] for column in range(min(table.width, 10))]
    numbers = list(filter(None, first))
    if numbers != list(map(str, range(len(numbers)))):
        return bool(below := kinds(chain(*columns))) and not below & NUMERIC
    if any(differ([name], column) for name, column in zip(first, columns, strict=False)):
        return True
    if not first[0] or not table.is_rectangular:
        # In a padded file, the short rows end in the delimiter. In FIMI's, all end in a space.
        return not first[0] or (
            delimiter != " " and f"{delimiter}\n".encode() in table.document.text[: 1 << 16]
        )
    if delimiter != ",":
        return False
    # Data that start with 0,1 go on near there, and use 0 again unless they are a path or a tree.
    used = {*columns[0], *columns[1]}
    if format == "memberships" or len(table) < MANY_ROWS:
        return len(table) > 4 and "0" not in used and (format == "memberships" or "1" not in used)
    if {columns[0][0], columns[1][0]}.isdisjoint({"0", "1", "2"}):
        return True
    return "0" not in used and len(table) > len(table.labels_in(table.columns([0, 1]).cells))


def _is_unlike_the_rest(whole: Table, top: int, format: str) -> bool:
    """Whether a row with words of its own is spelled unlike those below, or they seldom have their own."""
    table = whole.rows(top) if top else whole
    names, *rows = table.sample
    labels = set(chain(*rows)) - {"", EMPTY_SET}
    if not labels or all_numbers(labels):
        return bool(labels)
    if max(len(tidy(label)) for label in (*names, *labels)) == 1:
        return False  # a typed example
    # Rows of words of several lengths, parted by spaces, have no columns to name.
    full = len(names) == table.width > 1 and (table.is_rectangular or table.document.delimiter != " ")
    columns = [(name, table.sample_column(i)[1:] if full else labels) for i, name in enumerate(names[:10])]
    if any(len(name) > 1 and differ([name], below) for name, below in columns):
        return True
    if any(has_digit(name) and _pattern(name) in map(_pattern, below) for name, below in columns):
        return False  # b1 above b2 names no column
    recurring = (whole.occurrences > 1)[table.cells] & (table.cells != EMPTY)
    lone = ~table.rows_with(recurring) & (table.widths >= min(2, len(names)))
    # A short first row of a short list often has labels of its own by chance, unless it is a phrase.
    is_phrase = " " in names[0] and not any(" " in label for label in labels)
    enough = len(table) > (2 if full or is_phrase else MANY_ROWS)
    # Membership tables come from databases and spreadsheets, and nearly always have a header.
    is_rare = format == "memberships" or is_phrase or 20 * lone[1:].sum() < len(table)
    return bool(enough and lone[0] and is_rare)


def _pattern(label: str) -> str:
    return re.sub(r"\d+", "0", label)


def has_index(table: Table, header: list[str]) -> bool:
    """Above the numbers of the rows, pandas writes an empty cell. R writes none, but quotes the numbers."""
    if table.width < 3 or not header or not len(table):
        return False
    unnamed = not header[0]
    if len(header) + 1 == table.width:
        unnamed = table.document.text.split(b"\n", int(table.lines[0]))[-2].startswith(b'"')
    return unnamed and all_distinct(table, 0) and all_numbers(table.sample_column(0))


def above_pairs(table: Table, columns: list[int], format: str) -> int:
    """How many rows of titles and names stand above edges or memberships."""
    certain = certain_above_pairs(table, columns)
    if certain or table.document.options.skip_lines == 0 or len(table) < 2:
        return certain
    names, below = table.row(0), table.head(SAMPLE_ROWS).rows(1)
    if has_index(below, names):
        return 1
    # Two vertices may be called anything. But a time beside them has digits, and so have ids like b1.
    wordy = (format == "memberships" or len(names) > 2) and not any(map(NUMBER.fullmatch, names))
    digits = (
        not has_digit(name) and _are_numbered(below.sample_column(i)) for i, name in enumerate(names[:10])
    )
    if wordy and len(table) > 2 and any(digits) and stands_alone(table, 0):
        return 1
    refuse_doubtful(table, format, columns)
    return 0


def _are_numbered(labels: list[str]) -> bool:
    """Whether all have digits, and not by chance as a few names like TP53 may."""
    alike = kinds(labels) <= NUMERIC or len(set(map(_pattern, labels))) == 1
    return all(map(has_digit, labels)) and (alike or len(labels) > MANY_ROWS)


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
        if all_numbers(body.labels_in(body.columns(columns).cells)):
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
