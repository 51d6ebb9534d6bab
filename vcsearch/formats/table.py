"""Text as rows of cells: the one tokeniser of all the line-based formats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from vcsearch.formats import kernels
from vcsearch.formats.ambiguity import AmbiguityError, Choices
from vcsearch.formats.document import Document, quote
from vcsearch.formats.kernels import Ids
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.spelling import option
from vcsearch.support.text import counted

MAX_CELLS = 500_000_000
EMPTY = NOT_A_NUMBER = -1
EMPTY_SET = "{}"

_FAULTS = {
    kernels.OPEN_QUOTE: "a quote opens and never closes",
    kernels.TEXT_AFTER_QUOTE: "text follows a closing quote; is a quote missing, or {} needed?",
}


@dataclass(frozen=True)
class Table:
    """Row i is `cells[starts[i]:starts[i + 1]]`. A cell is an index into `labels`, or EMPTY.

    Labels are in order of first appearance. As the tokeniser leaves it, no row is empty or ends in an
    empty cell.
    """

    document: Document
    labels: list[str]
    cells: Ids
    starts: Ids
    lines: Ids
    spelling: str  # the labels, each between two NULs, for a quick search
    named: bool = False  # whether the notation marks the first cell of each row as its name

    @classmethod
    def of_rows(
        cls, document: Document, rows: Iterable[Iterable[str]], lines: ArrayLike, known: Sequence[str] = ()
    ) -> Table:
        """A table of these rows, in which the `known` labels keep their numbers."""
        index = {label: number for number, label in enumerate(known)}
        cells: list[int] = []
        starts = [0]
        for row in rows:
            cells += [index.setdefault(label, len(index)) if label else EMPTY for label in row]
            starts.append(len(cells))
        arrays = np.array(cells, np.int32), np.array(starts, np.int32), np.array(lines, np.int32)
        return cls(document, list(index), *arrays, "\0".join(["", *index, ""]))

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def widths(self) -> Ids:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def width(self) -> int:
        """That of the widest row."""
        return int(self.widths.max(initial=0))

    @property
    def is_rectangular(self) -> bool:
        return len(self.cells) == len(self) * self.width

    @cached_property
    def occurrences(self) -> Ids:
        return self.counts(self.cells)

    @cached_property
    def naturals(self) -> NDArray[np.int64]:
        return naturals([*self.labels, ""])

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """The value of each label, or NaN."""
        values = self.naturals.astype(float)
        others = (self.naturals == NOT_A_NUMBER) | (self.naturals == kernels.HUGE)
        values[others] = list(map(real, compress([*self.labels, ""], others.tobytes())))
        return values

    def has(self, label: str) -> bool:
        return label[:1] in self.spelling and f"\0{label}\0" in self.spelling

    def label(self, cell: int) -> str:
        return "" if cell == EMPTY else self.labels[cell]

    def row_cells(self, row: int) -> Ids:
        return self.cells[self.starts[row] : self.starts[row + 1]]

    def row(self, row: int) -> list[str]:
        return [self.label(cell) for cell in self.row_cells(row).tolist()]

    def show(self, row: int) -> str:
        return quote((self.document.delimiter or " ").join(self.row(row)))

    def column(self, column: int) -> Ids:
        """The cell of each row in this column; EMPTY where the row is too short."""
        if column < self.width and self.is_rectangular:
            return self.cells[column :: self.width]
        return np.where(self.widths > column, self.cells.take(self.starts[:-1] + column, mode="clip"), EMPTY)

    def rows(self, first: int, stop: int | None = None) -> Table:
        starts = self.starts[first : None if stop is None else stop + 1]
        cells = self.cells[starts[0] : starts[-1]]
        return replace(self, cells=cells, starts=starts - starts[0], lines=self.lines[first:stop])

    def only(self, columns: Iterable[int]) -> Table:
        """The table with the cells of all other columns emptied."""
        chosen = np.zeros(self.width, bool)
        chosen[[column for column in columns if column < self.width]] = True
        places = np.arange(len(self.cells), dtype=np.int32) - np.repeat(self.starts[:-1], self.widths)
        return replace(self, cells=np.where(chosen[places], self.cells, EMPTY))

    def columns(self, columns: Sequence[int]) -> Table:
        """The table of these columns alone."""
        cells = np.column_stack([self.column(column) for column in columns]).ravel()
        return replace(self, cells=cells, starts=np.arange(0, len(cells) + 1, len(columns), dtype=np.int32))

    def without(self, label: str) -> Table:
        """The table with the cells of this label emptied."""
        if not self.has(label):
            return self
        return replace(self, cells=np.where(self.cells == self.labels.index(label), EMPTY, self.cells))

    def where(self, kept: NDArray[np.bool_]) -> Table:
        """The rows that `kept` marks."""
        starts = np.concatenate([[0], np.cumsum(self.widths[kept])]).astype(np.int32)
        cells = self.cells[np.repeat(kept, self.widths)]
        return replace(self, cells=cells, starts=starts, lines=self.lines[kept])

    def below_header(self, rows: int) -> Table:
        """The table without its first rows, each of which is noted."""
        for row in range(rows):
            line = self.lines[row] + self.document.skipped
            self.document.notes.append(f"skipped line {line} as a title or header: {self.show(row)}")
        return self.rows(rows) if rows else self

    def per_label(self, function: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        """The function's value on each label and last on "", so that cells, EMPTY too, can index it."""
        return np.fromiter(map(function, [*self.labels, ""]), dtype, len(self.labels) + 1)

    def counts(self, cells: Ids) -> Ids:
        """How often each label occurs in `cells`; the entry EMPTY counts the empty cells."""
        counts = np.zeros(len(self.labels) + 1, np.int32)
        kernels.count_cells(np.ascontiguousarray(cells, np.int32).ravel(), counts)
        return counts

    def presence(self, cells: Ids) -> NDArray[np.bool_]:
        """For each label, whether it occurs in `cells`. The entry EMPTY is false."""
        used = self.counts(cells) > 0
        used[EMPTY] = False
        return used

    def labels_in(self, cells: Ids) -> list[str]:
        return list(compress(self.labels, self.presence(cells).tobytes()))

    def all_differ(self, column: int) -> bool:
        """Whether each row has a label of its own in this column."""
        return np.count_nonzero(self.presence(self.column(column))) == len(self)

    def first_repeat(self, column: int) -> int:
        """The first row whose cell in this column is that of an earlier row."""
        first_rows = np.unique(self.column(column), return_index=True)[1]
        return int(np.isin(np.arange(len(self)), first_rows).argmin())

    def used_labels(self, cells: Ids) -> tuple[list[str], Ids]:
        """The labels that occur in `cells`, and the cells as indices into those."""
        used = self.presence(cells)
        numbers = np.cumsum(used, dtype=np.int32) - 1
        numbers[EMPTY] = EMPTY
        return list(compress(self.labels, used.tobytes())), numbers.take(cells)

    def error(self, cause: str, row: int) -> InputError:
        return self.document.error(cause, int(self.lines[row]))

    def doubt(self, row: int, suspicion: str, choices: Choices) -> AmbiguityError:
        return self.document.doubt(f"{self.show(row)} {suspicion}", int(self.lines[row]), choices)

    def row_of(self, position: int) -> int:
        """The row of the cell at this position."""
        return int(np.searchsorted(self.starts, position, side="right")) - 1

    def rows_with(self, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each row, whether one of its cells is marked."""
        return np.logical_or.reduceat(marked, self.starts[:-1])

    def first_row_of(self, label: str) -> int:
        return self.row_of(int(np.argmax(self.cells == self.labels.index(label))))

    def refuse_rows(self, bad: NDArray[np.bool_], cause: str) -> None:
        """Raise an error at the first bad row, if there is one. The cause follows the row's text."""
        if bad.any():
            row = int(bad.argmax())
            raise self.error(f"{self.show(row)} {cause}", row)

    def refuse_cells(self, bad: NDArray[np.bool_], cause: str) -> None:
        """Raise an error at the first bad cell, if there is one. The cause follows the cell's text."""
        if bad.any():
            position = int(bad.argmax())
            row, label = self.row_of(position), self.label(self.cells[position])
            what = quote(label) if label else "the empty cell"
            raise self.error(f"{what} in column {position - self.starts[row] + 1} {cause}", row)


def naturals(labels: Sequence[str]) -> NDArray[np.int64]:
    """The value of each label, capped at 10^18, or NOT_A_NUMBER.

    >>> naturals(["007", "-1", "", "1e3", "9" * 30]).tolist()
    [7, -1, -1, -1, 1000000000000000000]
    """
    spelling = "\0".join([*labels, ""]).encode()
    values = np.full(spelling.count(0), NOT_A_NUMBER, np.int64)
    kernels.parse_naturals(np.frombuffer(spelling, np.uint8), values)
    return values


def real(label: str) -> float:
    """The label's value, or NaN."""
    try:
        return float(label)
    except ValueError:
        return np.nan


def tokenise(document: Document, delimiter: str = " ", comment_marks: str = "#%") -> Table:
    """Cut the text at the delimiter, with quotes as in CSV. The delimiter " " is any run of blanks."""
    text = np.frombuffer(document.text, np.uint8)
    most_cells = np.count_nonzero(text <= ord(" "))
    if delimiter > " ":
        most_cells += np.count_nonzero(text == ord(delimiter))
    if most_cells > MAX_CELLS:
        raise LimitError(f"{most_cells:,} delimiters and blanks is past the limit of {MAX_CELLS:,}")
    most_rows = np.count_nonzero(text == ord("\n"))
    # Padding can double the length of a label. Pages that are never written cost no memory.
    keys, spill = np.empty(most_cells, np.int64), np.empty(len(text) // 4 + 2, np.int64).view(np.uint8)
    starts, lines = np.empty(most_rows + 1, np.int32), np.empty(most_rows, np.int32)
    roles = _roles(delimiter, comment_marks)
    rows, comments, line, fault = kernels.split_cells(text, roles, keys, starts, lines, spill)
    if fault:
        raise document.error(_FAULTS[fault].format(option("delimiter")), line)

    cells, spelling = np.empty(starts[rows], np.int32), np.empty(len(text), np.uint8)
    distinct = kernels.number_keys(keys[: len(cells)], spill.view(np.int64), cells)
    length = kernels.spell_keys(keys[:distinct], spill, spelling)
    del keys, spill
    spelled = str(spelling[:length].data, "utf-8")
    labels = spelled.split("\0")
    labels.pop()

    if comments:
        document.notes.append(f"skipped {counted(comments, 'comment line')}")
    if line > rows + comments and "\n" not in spelled:
        document.notes.append(f"skipped {counted(line - rows - comments, 'blank line')}")
    return Table(document, labels, cells, starts[: rows + 1], lines[:rows], "\0" + spelled)


def _roles(delimiter: str, comment_marks: str) -> NDArray[np.uint8]:
    roles = bytearray(256)
    for mark in comment_marks:
        roles[ord(mark)] = kernels.COMMENT
    for blank in b" \t\f\v":
        roles[blank] = kernels.PADDING | (kernels.ENDS_CELL if delimiter == " " else 0)
    roles[ord("\n")] = kernels.ENDS_CELL
    if delimiter != " ":
        roles[ord(delimiter)] = kernels.ENDS_CELL | kernels.DELIMITER
    return np.frombuffer(roles, np.uint8)
