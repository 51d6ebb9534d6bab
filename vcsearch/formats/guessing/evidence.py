"""What the rules ask about rows and columns, and how they refuse."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from vcsearch.formats.labels import NUMBER
from vcsearch.formats.options import AS_TYPED
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

MANY_ROWS = 15  # in fewer, a weak pattern may well be chance
_KINDS = {
    "mark": re.compile(r"[\W_]+"),
    "time": re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}\b.*|\d\d?:\d\d\b.*|1\d{9}(?:\d{3})?"),
    "integer": re.compile(r"[-+]?\d+(?:\.0*)?|\d(?:\.\d+)?[eE]\+\d+"),
    "fraction": NUMBER,
}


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


def kind_of(labels: Iterable[str]) -> str:
    """What all these labels are: marks, times, integers, fractions or else words."""
    filled = list(filter(None, labels))
    return next((kind for kind, pattern in _KINDS.items() if all(map(pattern.fullmatch, filled))), "word")


def differ(labels: Iterable[str], others: Iterable[str]) -> bool:
    """Whether no label is spelled like any of the others. Numbers, codes such as b1 and words all differ."""
    ours, theirs = (
        {(kind_of([label]), has_digit(label)) for label in set(side) - {"", EMPTY_SET}}
        for side in (labels, others)
    )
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
