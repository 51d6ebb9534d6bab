"""The options of `read`: their checks, and their values as text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge, require_integer, to_text
from vcsearch.support.spelling import option

NEIGHBOURHOODS = ("closed", "open")
ARCS = ("out", "in", "both")
UNDEFINED = "undefined"
MISSING_VALUES = ("0", UNDEFINED)
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}
AS_TYPED, TIDIED = LABELS = ("as-typed", "tidied")
COMMENTS = re.compile(r"none|hash|[!$%&*/;@~-]")

_SPAN = re.compile(r"([1-9][0-9]{0,8})(?:(\.\.|-)([1-9][0-9]{0,8})?)?")


@dataclass(frozen=True)
class Options:
    """What the user asked for. None leaves the choice to the reader."""

    neighbourhoods: str | None = None
    arcs: str | None = None
    nonzero: bool | None = None
    missing: str | None = None
    delimiter: str | None = None
    columns: str | None = None
    encoding: str | None = None
    skip_lines: int | None = None
    labels: str | None = None
    comments: str | None = None

    @classmethod
    def checked(cls, **given: Any) -> "Options":
        values = {name: _CHECKS[name](value) for name, value in given.items() if value is not None}
        if "arcs" in values:
            values.setdefault("neighbourhoods", "closed")  # which makes a square matrix a graph
        if values.get("missing") == UNDEFINED and "neighbourhoods" in values:
            raise InputError(f"{option('missing', UNDEFINED)} does not apply to a graph")
        return cls(**values)


def _one_of(name: str, choices: tuple[str, ...]) -> Callable[[object], str]:
    def check(value: object) -> str:
        if (text := to_text(value)) not in choices:
            raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {abridge(repr(value))}")
        return text

    return check


def _require_nonzero(value: object) -> bool | None:
    if not isinstance(value, bool):
        raise InputError(f"nonzero must be True or False, not {abridge(repr(value))}")
    return value or None


def _require_comments(value: str) -> str:
    mark = "hash" if value == "#" else str(value)
    if not COMMENTS.fullmatch(mark):
        raise InputError(f"comments are 'none', 'hash' or one of !$%&*/;@~-, not {abridge(repr(value))}")
    return mark


def parse_delimiter(text: str) -> str:
    """The character that a user typed or named."""
    character = (DELIMITERS | {r"\t": "\t"}).get(str(text).lower(), str(text))
    if not re.fullmatch(r"[\t !#-/:-@\[-`{-~]", character):
        raise InputError(
            f"the delimiter is {', '.join(DELIMITERS)} or one punctuation mark, not {abridge(repr(text))}"
        )
    return character


def delimiter_name(character: str) -> str:
    return next((name for name, known in DELIMITERS.items() if known == character), character)


def columns_as_text(columns: str | Iterable[int]) -> str:
    if isinstance(columns, Iterable) and not isinstance(columns, str):
        return ",".join(map(to_text, columns))
    return to_text(columns)


def parse_columns(text: str, width: int) -> list[int]:
    """The indices, from 0 and in the order given, of the chosen columns of a table that is `width` wide.

    >>> parse_columns("1,3..4", 9), parse_columns("7..", 9), parse_columns("2,1", 9)
    ([0, 2, 3], [6, 7, 8], [1, 0])
    """
    chosen: dict[int, None] = {}
    for part in text.split(","):
        span = _SPAN.fullmatch(part.strip())
        if not span or (span[3] and int(span[3]) < int(span[1])):
            raise InputError(f"columns count from 1 and are written like 1,3 or 2..9 or 2.., not {text!r}")
        first = int(span[1])
        last = int(span[3] or (max(first, width) if span[2] else first))
        if last > width:
            raise InputError(f"{option('columns', text)} names column {last}, but the file has only {width}")
        chosen |= dict.fromkeys(range(first - 1, last))
    return list(chosen)


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "neighbourhoods": _one_of("neighbourhoods", NEIGHBOURHOODS),
    "arcs": _one_of("arcs", ARCS),
    "nonzero": _require_nonzero,
    "missing": _one_of("missing", MISSING_VALUES),
    "delimiter": parse_delimiter,
    "columns": columns_as_text,
    "encoding": str,
    "skip_lines": lambda count: require_integer("the number of lines to skip", count, 0),
    "labels": _one_of("labels", LABELS),
    "comments": _require_comments,
}
