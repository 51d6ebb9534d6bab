"""Telling titles and headers from data, in lists of labels."""

import re
from collections.abc import Iterable

from vcsearch.formats.delimited import NUMBER
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.support.errors import InputError

MAX_HEADER_ROWS = 20

_INDEX_NAME = re.compile(r"(|id|index|idx|row|no|nr|tid|name|(edge|row|set|basket|transaction)[ _]?id)", re.I)


def names_an_index(name: str) -> bool:
    """Whether a column of this name holds the names or numbers of the rows."""
    return bool(_INDEX_NAME.fullmatch(name))


def all_numbers(labels: Iterable[str]) -> bool:
    return all(label in ("", EMPTY_SET) or NUMBER.fullmatch(label) for label in labels)


def stands_alone(table: Table, row: int) -> bool:
    """Whether the row has words, and they occur in no other row."""
    cells = table.row_cells(row)
    words = [cell for cell in cells.tolist() if cell != EMPTY and not all_numbers([table.labels[cell]])]
    return bool(words) and table.occurrences[list(set(words))].sum() == len(words)


def is_set_apart(table: Table) -> bool:
    """Whether the first row is a phrase with a blank line below it, unlike the second row."""
    if len(table) < 3 or table.lines[1] == table.lines[0] + 1 or table.lines[2] > table.lines[1] + 1:
        return False
    phrase = " ".join(table.row(0)).strip()
    return " " in phrase and bool(re.search(r"[^\W\d_]{4}", phrase)) and stands_alone(table, 0)


def doubt(table: Table, row: int, what: str = "a title or header") -> InputError:
    """The error for a row that may or may not be data."""
    line = table.lines[row] + table.document.skipped
    keep = table.document.options.skip_lines or 0
    advice = f"give --skip-lines {line} to skip it, or --skip-lines {keep} to read it as data"
    return table.error(f"{table.show(row)} may be {what}; {advice}", row)
