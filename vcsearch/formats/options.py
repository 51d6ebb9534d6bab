"""The options of `read`: their checks, and their form as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge, to_text

NEIGHBOURHOODS = ("closed", "open")
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " "}

_SPAN = re.compile(r"([1-9][0-9]{0,8})(?:(\.\.|-)([1-9][0-9]{0,8})?)?")


@dataclass(frozen=True)
class Options:
    """What the user asked for. None leaves the choice to the reader."""

    neighbourhoods: str | None = None
    delimiter: str | None = None
    columns: str | None = None
    encoding: str | None = None
    skip_lines: int | None = None

    def as_text(self) -> dict[str, str]:
        given = {name: str(value) for name, value in vars(self).items() if value is not None}
        return given | ({"delimiter": delimiter_name(self.delimiter)} if self.delimiter else {})


def require_neighbourhoods(value: str | None) -> str | None:
    if value is not None and value not in NEIGHBOURHOODS:
        raise InputError(f"neighbourhoods are 'closed' or 'open', not {abridge(repr(value))}")
    return value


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
    """The indices, from 0, of the chosen columns of a table that is `width` wide.

    >>> parse_columns("1,3..4", 9), parse_columns("7..", 9)
    ([0, 2, 3], [6, 7, 8])
    """
    chosen: set[int] = set()
    for part in text.split(","):
        span = _SPAN.fullmatch(part.strip())
        if not span or (span[3] and int(span[3]) < int(span[1])):
            raise InputError(f"columns count from 1 and are written like 1,3 or 2..9 or 2.., not {text!r}")
        first = int(span[1])
        last = int(span[3] or (max(first, width) if span[2] else first))
        if last > width:
            raise InputError(f"--columns names column {last}, but the file has only {width}")
        chosen.update(range(first - 1, last))
    return sorted(chosen)
