"""Plain-text layout, for the terminal and for `print`."""

from collections.abc import Iterable, Sequence

from vcsearch.integers import to_text


def printable(value: object) -> str:
    """`value` as text, with control characters escaped so that no label can drive the terminal."""
    text = to_text(value)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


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
