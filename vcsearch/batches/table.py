"""The outcome of a sweep, as text, JSON, LaTeX or a plot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from vcsearch.batches.plot import DIMENSION_COLOURS, draw
from vcsearch.batches.rows import Row
from vcsearch.model.bounds import VC_DIMENSION, Quantity
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, require_integer, to_text
from vcsearch.support.plotting import saved_plot
from vcsearch.support.text import text_table


@dataclass(frozen=True)
class Sweep:
    """The rows of a sweep, by rising value of `parameter`. After Ctrl-C, `missing` more were not reached."""

    name: str
    parameter: str
    rows: tuple[Row, ...] = field(repr=False)
    missing: int = 0
    symbol: str | None = field(default=None, repr=False)
    quantity: Quantity = VC_DIMENSION

    @property
    def values(self) -> list[int]:
        return [row.parameters[self.parameter] for row in self.rows]

    @property
    def status(self) -> str:
        return "exact" if not self.missing and all(row.status == "exact" for row in self.rows) else "bounds"

    def to_json(self) -> dict[str, Any]:
        rows = [row.to_json() for row in self.rows]
        return {
            "class": self.name,
            "parameter": self.parameter,
            "status": self.status,
            "missing": self.missing,
            "rows": rows,
        }

    def __str__(self) -> str:
        lines = ([_short(row.parameters[self.parameter]), *_cells(row)] for row in self.rows)
        return text_table(self._header(), lines)

    def to_latex(self) -> str:
        """A tabular that needs no package. Consecutive integers with the same result share a line."""

        def line(cells: list[str]) -> str:
            return " & ".join(cells) + r" \\"

        header = [f"${_escaped(self.parameter)}$", *map(_escaped, self._header()[1:])]
        body = [
            line(["--".join(map(_latex, dict.fromkeys(ends))), *(cell.replace("..", "--") for cell in cells)])
            for ends, cells in self._runs()
        ]
        begin = rf"\begin{{tabular}}{{rrll{'r' * (len(header) - 4)}}}"
        return "\n".join([begin, r"\hline", line(header), r"\hline", *body, r"\hline", r"\end{tabular}", ""])

    def plot(self, path: FilePath, *others: "Sweep") -> None:
        """Save a plot as .png, .svg or .pdf, with the class's extra columns and up to three other sweeps."""
        if not all(one.rows for one in (self, *others)):
            raise InputError("the sweep has no rows to plot")
        require_integer("the number of other sweeps", len(others), 0, len(DIMENSION_COLOURS) - 1)
        with saved_plot(path) as axes:
            draw(axes, [self, *others])

    def _header(self) -> list[str]:
        extra = [column.key.replace("_", " ") for row in self.rows[:1] for column in row.columns]
        return [
            self.parameter,
            "dimension" if self.quantity == VC_DIMENSION else self.quantity.title,
            "status",
            "evidence",
            *extra,
        ]

    def _runs(self) -> Iterator[tuple[tuple[int, int], list[str]]]:
        numbered = enumerate((row.parameters[self.parameter], _cells(row)) for row in self.rows)
        for (_, cells), run in groupby(numbered, lambda item: (item[1][0] - item[0], item[1][1])):
            values = [value for _, (value, _) in run]
            yield (values[0], values[-1]), cells


def _cells(row: Row) -> list[str]:
    extra = ["undefined" if column.value is None else str(column.value) for column in row.columns]
    return [row.as_range(), row.status, ", ".join(row.evidence), *extra]


def _short(value: int) -> str:
    """A round number as it could be typed, such as 1.26e30."""
    digits = to_text(value)
    kept = digits.rstrip("0")
    if len(digits) - len(kept) < 6 or len(kept) > 30:
        return abridge(value)
    return f"{kept[0]}.{kept[1:]}".rstrip(".") + f"e{len(digits) - 1}"


def _escaped(text: str) -> str:
    return re.sub(r"[^\w ]|_", lambda mark: rf"\mbox{{\char{ord(mark[0])}}}", text)


def _latex(value: int) -> str:
    text = re.sub(r"e(\d+)$", r" \\times 10^{\1}", _short(value)).removeprefix(r"1 \times ")
    number, space, length = text.partition(" (")
    return "$" + number.replace("...", r"\ldots ") + "$" + space + length
