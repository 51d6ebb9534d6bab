"""The CSV file of a sweep. Each row is appended as it is found, so that a killed sweep loses none."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from vcsearch.batches.rows import Row
from vcsearch.registry import Entry
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, require_writable, write_atomically
from vcsearch.support.integers import abridge, to_text


class Journal:
    """The rows of one class by one method, keyed by their parameters. It keeps those of other ranges too."""

    def __init__(self, path: FilePath, entry: Entry, method: str) -> None:
        require_writable(path)
        self.path, self.name, self.parameters, self.method = Path(path), entry.name, entry.parameters, method
        self.rows: dict[tuple[int, ...], Row] = {}
        # A pipe or device cannot be read back, so it gets the whole table once, at the end.
        self._resumable = self.path.is_file() or not self.path.exists()
        # The method comes last, so that a row cut short never passes for a whole one.
        self._header = ["class", *Row(dict.fromkeys(entry.parameters, 2), 0, 0, (), None).to_json(), "method"]
        if self._resumable:
            self.tidy()

    def saved(self, parameters: dict[str, int]) -> Row | None:
        return self.rows.get(_key(parameters))

    def add(self, row: Row) -> None:
        if self.saved(row.parameters) == row:
            return
        self.rows[_key(row.parameters)] = row
        if self._resumable:
            try:
                with self.path.open("a", encoding="utf-8", newline="") as file:
                    file.write(_as_csv([self._cells(row)]))
            except OSError as error:
                raise InputError(f"cannot write {self.path}: {error.strerror}") from error

    def tidy(self) -> None:
        """Take in what the file holds, and rewrite it with one row for each value, in order."""
        if self.path.is_file():
            self.rows = {_key(row.parameters): row for row in self._read()} | self.rows
        lines = [self._cells(self.rows[key]) for key in sorted(self.rows)]
        write_atomically(self.path, _as_csv([self._header, *lines]))

    def _cells(self, row: Row) -> list[str]:
        def cell(value: object) -> str:
            return " ".join(value) if isinstance(value, list) else "" if value is None else to_text(value)

        return [self.name, *map(cell, row.to_json().values()), self.method]

    def _read(self) -> Iterable[Row]:
        def refusal(cause: str) -> InputError:
            return InputError(
                f"cannot resume from {self.path}: {cause}; it is left as it is, so name another file"
            )

        try:
            text = self.path.read_text(encoding="utf-8-sig")
            lines = list(csv.reader(io.StringIO(text)))
        except OSError as error:
            raise refusal(str(error.strerror)) from error
        except (UnicodeDecodeError, csv.Error) as error:
            raise refusal("it is not a CSV file in UTF-8") from error
        if any(lines) and lines[0] != self._header:
            raise refusal(f"its first line is not the header of a sweep of {self.name}")
        for number, cells in enumerate(lines[1:], start=2):
            if row := self._row(cells):
                yield row
            elif number == len(lines) and not text.endswith("\n") and self._is_cut_short(cells):
                return
            elif len(cells) == len(self._header) and (cells[0], cells[-1]) != (self.name, self.method):
                raise refusal(
                    f"line {number} is from a sweep of {abridge(cells[0])} by the method {abridge(cells[-1])}"
                )
            elif any(cells):
                raise refusal(f"line {number} is not a row that a sweep wrote")

    def _is_cut_short(self, cells: Sequence[str]) -> bool:
        """Whether these cells can be the start of a row that a killed sweep was writing."""
        unfinished = len(cells) < len(self._header) or self.method.startswith(cells[-1])
        return unfinished and self.name.startswith(cells[0]) and cells[-1] != self.method

    def _row(self, cells: list[str]) -> Row | None:
        """The row that is written exactly so, if there is one."""
        try:
            named = dict(zip(self._header, cells, strict=True))
            row = Row(
                {name: _natural(named[name]) for name in self.parameters},
                int(named["lower"]),
                int(named["upper"]),
                tuple(named["evidence"].split()),
                tuple(named["witness"].split()) if named["witness"] or named["lower"] == "0" else None,
            )
            return row if row.evidence and row.lower <= row.upper and self._cells(row) == cells else None
        except ValueError:
            return None


def _key(parameters: dict[str, int]) -> tuple[int, ...]:
    return tuple(parameters.values())


def _natural(text: str) -> int:
    """Digits only: 1E+30 is what a spreadsheet leaves of a value that it has rounded."""
    if not text.isdecimal():
        raise ValueError(text)
    return int(Decimal(text))


def _as_csv(lines: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()
