"""Reading, writing and validating exact integers of any size."""

import numbers
import re
from decimal import Decimal

from vcsearch.support.errors import InputError, LimitError

MAX_TYPED_DIGITS = 10_000
_TOO_LARGE = 10**MAX_TYPED_DIGITS

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_SCIENTIFIC = re.compile(rf"({_DIGITS})(?:\.([0-9]+))?(?:[eE]\+?({_DIGITS}))?")
_POWER = re.compile(rf"({_DIGITS})(?:\^|\*\*)(?:\((.+)\)|([^()]+))")


def parse_integer(text: str) -> int:
    """The integer that a user typed, read exactly.

    >>> [parse_integer(text) for text in ("1000000", "1_000_000", "1e6", "10^6", "2.5e6", "-2^(2^3)")]
    [1000000, 1000000, 1000000, 1000000, 2500000, -256]
    """
    if len(text) < 20 and text.isascii() and text.isdecimal():
        return int(text)
    too_large = LimitError(f"{abridge(text)} is past the limit of {MAX_TYPED_DIGITS:,} digits")

    def power(base: int, exponent: int) -> int:
        # A digit takes under 4 bits, so this refuses only what the exact test below would.
        if exponent * (base.bit_length() - 1) > 4 * MAX_TYPED_DIGITS:
            raise too_large
        return int(base**exponent)

    def natural(part: str) -> int:
        if match := _POWER.fullmatch(part):
            return power(natural(match[1]), natural(match[2] or match[3]))
        if match := _SCIENTIFIC.fullmatch(part):
            whole, fraction, exponent = match[1], match[2] or "", match[3] or "0"
            scaled = int(Decimal(whole + fraction)) * power(10, int(Decimal(exponent)))
            value, remainder = divmod(scaled, 10 ** len(fraction))
            # Without an exponent, 1.000 could as well mean a thousand.
            if not remainder and (match[3] or not fraction):
                return int(value)
        raise InputError(f"{abridge(text)!r} is not an integer; write it like 1000000, 1e6 or 10^6")

    if len(text) > 2 * MAX_TYPED_DIGITS or text.count("^") + text.count("**") > 8:
        raise too_large
    typed = re.sub(r"\s*(\^|\*\*)\s*", r"\1", text.strip())
    magnitude = natural(typed[1:] if typed.startswith(("+", "-")) else typed)
    if magnitude >= _TOO_LARGE:
        raise too_large
    return -magnitude if typed.startswith("-") else magnitude


def to_text(value: object) -> str:
    """`str(value)`, also for integers past the 4,300 digits that `str` allows."""
    return str(Decimal(value)) if type(value) is int else str(value)


def abridge(value: object, width: int = 40) -> str:
    """`value` as text, with the middle left out if it is longer than `width`.

    >>> abridge(10**100), abridge(7**99, width=20)
    ('10^100', '46206807...75437143 (84 digits)')
    """
    text = to_text(value)
    if type(value) is int and len(text) > 15 and text.rstrip("0") == "1":
        return f"10^{len(text) - 1}"
    if len(text) <= width:
        return text
    kept = width // 2 - 2
    return f"{text[:kept]}...{text[-kept:]}" + (f" ({len(text):,} digits)" if text.isdigit() else "")


def require_integer(name: str, value: object, minimum: int | None, maximum: int | None = None) -> int:
    """`value` as an int, or an error that names the parameter and its range."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{name} must be an integer, not {abridge(repr(value))}")
    number = int(value)
    if minimum is not None and number < minimum:
        raise InputError(f"{name} must be at least {minimum}, not {abridge(number)}")
    if maximum is not None and number > maximum:
        raise LimitError(f"{name} = {abridge(number)} is past the limit of {abridge(maximum)}")
    return number


def floor_log2(n: int) -> int:
    """For n >= 1."""
    return n.bit_length() - 1


def ceil_log2(n: int) -> int:
    """For n >= 1."""
    return (n - 1).bit_length()
