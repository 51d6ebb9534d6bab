"""The outcome of a sweep, as text, JSON, LaTeX or a plot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from vcsearch.batches.plot import draw
from vcsearch.batches.rows import Row
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, to_text
from vcsearch.support.plotting import saved_plot
from vcsearch.support.text import text_table


@dataclass(frozen=True)
class Sweep:
    """The rows of a sweep, by rising value of `parameter`. After Ctrl-C, `missing` more were not reached."""

    name: str
    parameter: str
    rows: tuple[Row, ...] = field(repr=False)
    missing: int = 0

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

        header = [f"${self.parameter}$", *self._header()[1:]]
        body = [
            line(["--".join(map(_latex, dict.fromkeys(ends))), *(cell.replace("..", "--") for cell in cells)])
            for ends, cells in self._runs()
        ]
        begin = rf"\begin{{tabular}}{{rrll{'r' * (len(header) - 4)}}}"
        return "\n".join([begin, r"\hline", line(header), r"\hline", *body, r"\hline", r"\end{tabular}", ""])

    def plot(self, path: FilePath) -> None:
        """Save a plot as .png, .svg or .pdf, with the paper's bounds if it has any for this class."""
        if not self.rows:
            raise InputError("the sweep has no rows to plot")
        with saved_plot(path) as axes:
            draw(axes, self.name, self.parameter, self.rows)

    def _header(self) -> list[str]:
        paper = ["paper lower", "paper upper"] if self.parameter == "k" else []
        return [self.parameter, "dimension", "status", "evidence", *paper]

    def _runs(self) -> Iterator[tuple[tuple[int, int], list[str]]]:
        numbered = enumerate((row.parameters[self.parameter], _cells(row)) for row in self.rows)
        for (_, cells), run in groupby(numbered, lambda item: (item[1][0] - item[0], item[1][1])):
            values = [value for _, (value, _) in run]
            yield (values[0], values[-1]), cells


def _cells(row: Row) -> list[str]:
    dimension = str(row.lower) if row.status == "exact" else f"{row.lower}..{row.upper}"
    paper = ["undefined" if bound is None else str(bound) for bound in row.paper_bounds or ()]
    return [dimension, row.status, ", ".join(row.evidence), *paper]


def _short(value: int) -> str:
    """A round number as it could be typed, such as 1.26e30."""
    digits = to_text(value)
    kept = digits.rstrip("0")
    if len(digits) - len(kept) < 6 or len(kept) > 30:
        return abridge(value)
    return f"{kept[0]}.{kept[1:]}".rstrip(".") + f"e{len(digits) - 1}"


def _latex(value: int) -> str:
    text = re.sub(r"e(\d+)$", r" \\times 10^{\1}", _short(value)).removeprefix(r"1 \times ")
    number, space, length = text.partition(" (")
    return "$" + number.replace("...", r"\ldots ") + "$" + space + length
