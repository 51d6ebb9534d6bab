"""The kinds of evidence that the rules share, and how the rules refuse.

| evidence   | question                                               | asked by                       |
|------------|--------------------------------------------------------|--------------------------------|
| spelling   | Are these labels numbers, times, codes or words?       | `kinds`, `differ`              |
| recurrence | Do the labels of this row or column occur elsewhere?   | `stands_alone`, `all_distinct` |
| counting   | Does this column number the rows?                      | `rises`, `counts`              |
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from vcsearch.formats.labels import NUMBER
from vcsearch.formats.options import AS_TYPED
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

MANY_ROWS = 15  # in fewer, a weak pattern may well be chance
_KINDS = {
    "list": re.compile(r"[(\[{].*[)\]}]"),
    "mark": re.compile(r"[\W_]+"),
    "time": re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}\b.*|\d\d?:\d\d\b.*|1\d{9}(?:\d{3})?"),
    "integer": re.compile(r"[-+]?\d+(?:\.0*)?|\d(?:\.\d+)?[eE]\+\d+"),
    "fraction": NUMBER,
    "code": re.compile(r".*\d.*"),
    "letter": re.compile(r"\w"),
}
NUMERIC = {"integer", "fraction", "time"}


def doubt(table: Table, row: int, suspicion: str, readings: Mapping[str, str], mend: str = "") -> InputError:
    """The error for a row with several readings: the options that choose each, the likeliest first."""
    advice = ", or ".join(f"{options} {reading}" for options, reading in readings.items())
    return table.error(f"{table.show(row)} {suspicion}; {mend and mend + ', or '}give {advice}", row)


def whether(table: Table, row: int, suspicion: str, if_so: str, if_not: str = "") -> InputError:
    """The error for a row with two readings. The second is by default to take the labels as typed."""
    return doubt(table, row, suspicion, {if_so: "if so", if_not or option("labels", AS_TYPED): "if not"})


def needs_mending(table: Table, row: int, suspicion: str, mend: str) -> InputError:
    """The error for a row whose likelier reading no option gives."""
    return doubt(table, row, suspicion, {option("labels", AS_TYPED): "to read it as it is"}, mend)


def skipping(table: Table, row: int) -> str:
    """The option that skips this row and those above it."""
    return option("skip_lines", int(table.lines[row]) + table.document.skipped)


def has_any(table: Table, characters: str) -> bool:
    """Whether a label has one of these: a quick way to rule a suspicion out."""
    return any(character in table.spelling for character in characters)


def all_numbers(labels: Iterable[str]) -> bool:
    return all(label in ("", EMPTY_SET) or NUMBER.fullmatch(label) for label in labels)


def has_digit(label: str) -> bool:
    return any(map(str.isdigit, label))


def kinds(labels: Iterable[str]) -> set[str]:
    """How these labels are spelled. A capital makes a kind of its own.

    >>> sorted(kinds(["7", "0.5", "2020-01-31", "b1", "x", "Ann", "figs", ""]))
    ['Word', 'code', 'fraction', 'integer', 'letter', 'time', 'word']
    """
    return set(map(_kind, set(labels) - {"", EMPTY_SET}))


@lru_cache(maxsize=4096)
def _kind(label: str) -> str:
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(label)), "word")
    return kind.title() if label[0].isupper() else kind


def differ(labels: Iterable[str], others: Iterable[str]) -> bool:
    """Whether no label is spelled like any of the others."""
    ours, theirs = kinds(labels), kinds(others)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def stands_alone(table: Table, row: int) -> bool:
    """Whether the row has words, and they occur in no other row."""
    cells = table.row_cells(row)
    words = [cell for cell in cells.tolist() if cell != EMPTY and not all_numbers([table.labels[cell]])]
    if len(words) < 8:  # a pass for each is quicker than counting all labels
        return bool(words) and sum(np.count_nonzero(table.cells == word) for word in set(words)) == len(words)
    return bool(table.occurrences[list(set(words))].sum() == len(words))


def all_distinct(table: Table, column: int) -> bool:
    """Whether each row has a label of its own in this column."""
    sample = table.sample_column(column)
    return len(set(sample)) == len(sample) and table.presence(table.column(column)).sum() == len(table)


def rises(labels: list[str]) -> bool:
    """Whether these are whole numbers that rise, as those of the rows do."""
    numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 19]
    return len(numbers) == len(labels) and numbers == sorted(set(numbers))


def counts(labels: list[str]) -> bool:
    """Whether these are like 1, 2, 3."""
    return rises(labels) and int(labels[-1]) - int(labels[0]) == len(labels) - 1
