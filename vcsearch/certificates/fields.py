"""The shapes that the fields of a certificate can have."""

import re
from collections.abc import Callable
from itertools import chain
from typing import Any

from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge

MAX_DIGITS = 200_000
MAX_NUMBER = 2**53  # larger integers are written as text

Fields = dict[str, Any]
Shape = tuple[str, Callable[[Any], object]]  # a description for the user, and its test


def is_natural(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_NUMBER


def _are_naturals(values: Any) -> bool:
    """As `list_of(is_natural)`, with no call for each number."""
    if type(values) is not list or not set(map(type, values)) <= {int}:
        return False
    return min(values, default=0) >= 0 and max(values, default=0) <= MAX_NUMBER


def _are_lists_of_naturals(values: Any) -> bool:
    are_lists = type(values) is list and set(map(type, values)) <= {list}
    return are_lists and _are_naturals(list(chain.from_iterable(values)))


def is_text(value: object) -> bool:
    return type(value) is str


def matches(pattern: str) -> Callable[[object], object]:
    return lambda value: type(value) is str and re.fullmatch(pattern, value)


def list_of(test: Callable[[Any], object]) -> Callable[[object], bool]:
    return lambda value: type(value) is list and all(map(test, value))


_is_digits = matches(rf"[0-9]{{1,{MAX_DIGITS}}}")
_DIGITS = f"at most {MAX_DIGITS:,} decimal digits, in quotes"
INTEGER: Shape = (_DIGITS, _is_digits)
INTEGERS: Shape = (f"a list of integers, each {_DIGITS}", list_of(_is_digits))
INDICES: Shape = ("a list of whole numbers", _are_naturals)
INDEX_LISTS: Shape = ("a list of lists of whole numbers", _are_lists_of_naturals)
NATURAL_OR_NULL: Shape = ("a whole number or null", lambda value: value is None or is_natural(value))
LABELS: Shape = ("a list of labels", list_of(lambda label: type(label) in (str, dict)))
TEXT: Shape = ("text", is_text)
HASH: Shape = ("64 hexadecimal digits", matches("[0-9a-f]{64}"))
PROOF: dict[str, Shape] = {"encoding": TEXT, "proof": ("a list of lines of text", list_of(is_text))}


def require(fields: Fields, shapes: dict[str, Shape], prefix: str = "") -> None:
    for name, (description, test) in shapes.items():
        if name not in fields:
            raise InputError(f"damaged: the field {prefix}{name} is missing")
        if not test(fields[name]):
            raise InputError(f"damaged: the field {prefix}{abridge(name)} must be {description}")
    for name in fields:
        if name not in shapes:
            raise InputError(
                f"damaged: the field {prefix}{abridge(name)} does not belong in this certificate"
            )
