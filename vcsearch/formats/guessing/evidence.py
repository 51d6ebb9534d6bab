"""What the rules ask about rows and columns, and how they refuse."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from vcsearch.formats.labels import NUMBER
from vcsearch.formats.options import AS_TYPED
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

SAMPLE_ROWS = 200
_SAMPLE_CELLS = 50_000


def doubt(
    table: Table, row: int, suspicion: str, readings: Mapping[str, str], correction: str = ""
) -> InputError:
    """The error for a row with several readings: the options that choose each, the likeliest first."""
    advice = ", or ".join(f"{options} {reading}" for options, reading in readings.items())
    mend = f"{correction}, or " if correction else ""
    return table.error(f"{table.show(row)} {suspicion}; {mend}give {advice}", row)


def as_typed(reading: str = "to keep the labels as they are") -> dict[str, str]:
    return {option("labels", AS_TYPED): reading}


def sample_rows(table: Table) -> list[list[str]]:
    """The first rows; fewer if they are very long."""
    fitting = max(int(np.searchsorted(table.starts[:SAMPLE_ROWS], _SAMPLE_CELLS)), 4)
    return [table.row(row) for row in range(min(len(table), fitting))]


def sample_column(table: Table, column: int) -> list[str]:
    return [table.label(cell) for cell in table.head(SAMPLE_ROWS).column(column).tolist()]


def has_any(table: Table, characters: str) -> bool:
    """Whether a label has one of these: a quick way to rule a suspicion out."""
    return any(character in table.spelling for character in characters)


def all_numbers(labels: Iterable[str]) -> bool:
    return all(label in ("", EMPTY_SET) or NUMBER.fullmatch(label) for label in labels)


def has_word(labels: Iterable[str]) -> bool:
    """Whether a label has two letters in a row, unlike the a, b and c of a typed example."""
    return any(re.search(r"[^\W\d_]{2}", label) for label in labels)


def has_digit(label: str) -> bool:
    return any(map(str.isdigit, label))


def differs(label: str, others: Iterable[str]) -> bool:
    """Whether the label has a digit and none of the others has, or the other way round."""
    kinds = {has_digit(other) for other in others if other not in ("", EMPTY_SET)}
    return label != EMPTY_SET and kinds == {not has_digit(label)}


def stands_alone(table: Table, row: int) -> bool:
    """Whether the row has words, and they occur in no other row."""
    cells = table.row_cells(row)
    words = [cell for cell in cells.tolist() if cell != EMPTY and not all_numbers([table.labels[cell]])]
    if len(words) < 8:  # a pass for each is quicker than counting all labels
        return bool(words) and sum(np.count_nonzero(table.cells == word) for word in set(words)) == len(words)
    return bool(table.occurrences[list(set(words))].sum() == len(words))


def lone_rows(table: Table) -> np.ndarray:
    """For each row, whether none of its labels occurs a second time."""
    return ~table.rows_with((table.occurrences > 1)[table.cells] & (table.cells != EMPTY))


def all_distinct(table: Table, column: int) -> bool:
    """Whether each row has a label of its own in this column."""
    sample = sample_column(table, column)
    return len(set(sample)) == len(sample) and table.presence(table.column(column)).sum() == len(table)


def rises(labels: list[str]) -> bool:
    """Whether these are whole numbers that rise, as those of the rows do."""
    numbers = [int(label) for label in labels if label.isdecimal() and len(label) < 19]
    return len(numbers) == len(labels) and numbers == sorted(set(numbers))
