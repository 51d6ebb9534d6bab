"""Plain-text layout, for the terminal and for `print`."""

import json
import re
from collections.abc import Callable, Iterable, Sequence

from vcsearch.support.integers import abridge, to_text

MAX_PRINTED_DIGITS = 500
_AMBIGUOUS = re.compile(r'[,{}"]|^\s|\s$|^$')


def printable(value: object) -> str:
    """`value` as text, with control characters escaped so that no label can drive the terminal."""
    text = to_text(value)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_member(point: object) -> str:
    """A label that could be misread inside a set is quoted."""
    if isinstance(point, str) and _AMBIGUOUS.search(point):
        return printable(json.dumps(point, ensure_ascii=False))
    return abridge(point, MAX_PRINTED_DIGITS) if isinstance(point, int) else printable(point)


def braced(points: Iterable[object], label: Callable[[object], str] = as_member) -> str:
    """A set as text.

    >>> print(braced([1, "a", "b, c", ""]))
    {1, a, "b, c", ""}
    """
    return "{" + ", ".join(map(label, points)) + "}"


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns.

    >>> print(text_table(["k", "dimension"], [[8, 3], [210, 5]]))
    k    dimension
    8    3
    210  5
    """
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
