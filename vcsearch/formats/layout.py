"""Every decision that reading a line-based file takes. With one of these, a parser has nothing to guess."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from vcsearch.formats.options import COMMENTS, delimiter_name, parse_delimiter
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge


def _field(default: Any, pattern: str) -> Any:
    """A field, with the pattern of its text in an origin."""
    return field(default=default, metadata={"pattern": pattern})


@dataclass(frozen=True)
class Layout:
    notation: str = _field("plain", "plain|bracketed|named|lists|dot")
    delimiter: str = _field(" ", "(?s).+")
    comments: str = _field("", COMMENTS.pattern)  # as the option; by default # and % at the start of a line
    header_rows: int = _field(0, "[0-9]{1,9}")
    columns: str = _field("", ".+")  # as the option; by default all
    inner_delimiter: str = _field("", "[,;| ]")  # between the members that share a cell
    padding: str = _field("", "(?s).+")  # a label that stands for an empty cell
    merged: bool = _field(False, "True")  # whether the spellings of a label are one label
    # The rest is for a matrix.
    values: str = _field("1/0", "[^/]+/[^/]*")  # the entries for a member and for a non-member
    packed: bool = _field(False, "True")  # whether a row is written like 0110
    column_names: bool = _field(False, "True")  # whether the last row of the header has them
    name_column: int = _field(0, "[0-9]{1,9}")  # the one that names the rows, from 1

    def as_text(self) -> dict[str, str]:
        """The fields that differ from their defaults, for an origin."""
        texts = {
            one.name: str(value) for one in fields(self) if (value := vars(self)[one.name]) != one.default
        }
        return texts | {"delimiter": delimiter_name(self.delimiter)}

    @classmethod
    def from_text(cls, texts: Mapping[str, str]) -> "Layout":
        known: dict[str, Any] = {one.name: one for one in fields(cls)}
        for name, text in texts.items():
            if name not in known or not re.fullmatch(known[name].metadata["pattern"], text):
                raise InputError(f"{abridge(dict(texts), 100)} are not the options of a file that was read")
        layout = cls(**{name: type(known[name].default)(text) for name, text in texts.items()})
        return replace(layout, delimiter=parse_delimiter(layout.delimiter))
