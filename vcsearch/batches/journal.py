"""A CSV file that gets each row as it is found, so that a killed run loses none."""

import csv
import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, write_atomically
from vcsearch.support.integers import to_text

SEAL = "seal"
DELIMITERS = ",;\t"

Cells = dict[str, str]


class Journal:
    """The file must have the `required` columns. Columns that the user has added are kept.

    A row ends in a *seal*: a checksum of its cells, and of the problem that it is about.
    """

    def __init__(self, path: FilePath, columns: Sequence[str], required: Sequence[str]) -> None:
        self.path, self._columns, self._required = Path(path), list(columns), set(required)
        self._header = [*columns, SEAL]
        # A pipe or device cannot be read back or added to, so it gets the whole table once, at the end.
        self.is_file = self.path.is_file() or not self.path.exists()

    def sealed(self, fields: Mapping[str, object], problem: str) -> Cells:
        """The cells for these JSON fields. `problem` is any text that changes when the problem does."""
        cells = {name: _cell(fields[name]) for name in self._columns}
        return cells | {SEAL: self._seal(cells, problem)}

    def is_intact(self, cells: Cells, problem: str) -> bool:
        """Whether vcsearch wrote just this row about just this problem."""
        return cells.get(SEAL) == self._seal(cells, problem)

    def _seal(self, cells: Cells, problem: str) -> str:
        content = json.dumps([problem, *(cells.get(name) for name in self._columns)])
        # The letter keeps a spreadsheet from taking it for a number.
        return "s" + hashlib.sha256(content.encode()).hexdigest()[:16]

    def read(self) -> Iterator[tuple[int, Cells]]:
        """Each saved row with its line number, but for a last one that a killed run left unfinished."""
        if not self.path.is_file():
            return
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            tables = (csv.reader(io.StringIO(text), delimiter=mark) for mark in DELIMITERS)
            table = next((one for one in tables if self._required <= set(header := _first_row(one))), None)
            lines = [(table.line_num, line) for line in table if any(map(str.strip, line))] if table else []
        except OSError as error:
            raise self.refusal(str(error.strerror)) from error
        except (UnicodeDecodeError, csv.Error) as error:
            raise self.refusal("it is not a CSV file in UTF-8") from error
        if not table and text.strip():
            raise self.refusal(f"its first line is not the header {','.join(self._header)}")
        self._header += [name for name in header if name and name not in self._header] if table else []
        for number, line in lines:
            cells = dict(zip(header, map(str.strip, line), strict=False))
            if any(
                cell for name, cell in zip(chain(header, [""] * len(line)), line, strict=False) if not name
            ):
                raise self.refusal(f"line {number} has a cell under no heading")
            yield number, cells

    def refusal(self, cause: str) -> InputError:
        return InputError(
            f"cannot resume from {self.path}: {cause}; it is left as it is, so name another file"
        )

    def append(self, rows: Iterable[Cells]) -> None:
        try:
            with self.path.open("a", encoding="utf-8", newline="") as file:
                file.write(self._as_csv(rows))
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from error

    def rewrite(self, rows: Iterable[Cells]) -> None:
        write_atomically(self.path, self._as_csv(chain([{name: name for name in self._header}], rows)))

    def _as_csv(self, rows: Iterable[Cells]) -> str:
        text = io.StringIO()
        csv.DictWriter(text, self._header, extrasaction="ignore", lineterminator="\n").writerows(rows)
        return text.getvalue()


def words(cell: str) -> tuple[str, ...]:
    """The list that a cell holds."""
    return tuple(next(csv.reader([cell], delimiter=" "), ()))


def _cell(value: object) -> str:
    if not isinstance(value, list):
        return "" if value is None else to_text(value)
    text = io.StringIO()
    csv.writer(text, delimiter=" ", lineterminator="\n").writerow(value)
    cell = text.getvalue()[:-1]
    # A spreadsheet would run a label that starts like a formula.
    if cell.startswith(("=", "+", "@")) or (cell.startswith("-") and not value[0][1:].isdecimal()):
        return f'"{value[0]}"{cell[len(value[0]) :]}'
    return cell


def _first_row(table: Iterator[list[str]]) -> list[str]:
    return next(([name.strip() for name in line] for line in table if any(map(str.strip, line))), [])
