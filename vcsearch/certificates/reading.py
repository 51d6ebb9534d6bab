"""Opening a certificate: the shape of every field, and nothing about whether its claims are true."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from vcsearch.model.bounds import Evidence
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import either

FORMAT = "vcsearch-certificate"
VERSION = 2
MAX_BYTES = 500_000_000
MAX_DIGITS = 200_000
MAX_NUMBER = 2**53  # larger integers are written as text
EVIDENCE = get_args(Evidence)
QUANTITIES = ("vc",)

Fields = dict[str, Any]
Shape = tuple[str, Callable[[Any], object]]  # a description for the user, and its test


def _is_natural(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_NUMBER


def _is_text(value: object) -> bool:
    return type(value) is str


def _matches(pattern: str) -> Callable[[object], object]:
    return lambda value: type(value) is str and re.fullmatch(pattern, value)


def _list_of(test: Callable[[Any], object]) -> Callable[[object], bool]:
    return lambda value: type(value) is list and all(map(test, value))


_is_digits = _matches(rf"[0-9]{{1,{MAX_DIGITS}}}")
_DIGITS = f"at most {MAX_DIGITS:,} decimal digits, in quotes"
_INTEGER: Shape = (_DIGITS, _is_digits)
_INTEGERS: Shape = (f"a list of integers, each {_DIGITS}", _list_of(_is_digits))
_INDICES: Shape = ("a list of whole numbers", _list_of(_is_natural))
_LABELS: Shape = ("a list of labels", _list_of(lambda label: type(label) in (str, dict)))
_TEXT: Shape = ("text", _is_text)
_HASH: Shape = ("64 hexadecimal digits", _matches("[0-9a-f]{64}"))
_COMMON: dict[str, Shape] = {
    "format": _TEXT,
    "version": ("a whole number", _is_natural),
    "quantity": (f"one of {', '.join(QUANTITIES)}", QUANTITIES.__contains__),
    "problem": ("an object", lambda value: type(value) is dict),
    "status": ("exact, bounds or infinite", _matches("exact|bounds|infinite")),
    "lower": ("a whole number", _is_natural),
    "upper": ("a whole number or null", lambda value: value is None or _is_natural(value)),
    "evidence": (f"a list of some of {', '.join(EVIDENCE)}", _list_of(EVIDENCE.__contains__)),
}


def read_certificate(path: FilePath) -> Fields:
    """The fields of a well-formed certificate, or an InputError that says what is wrong with the file."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise LimitError(f"it is past the limit of {MAX_BYTES:,} bytes for a certificate")
    try:
        fields = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a certificate, or a damaged one: its JSON is invalid ({error})") from error
    if type(fields) is not dict or fields.get("format") != FORMAT:
        how = either(command="--certificate", python="write_certificate")
        raise InputError(f'not a certificate: it lacks "format": "{FORMAT}"; save one with {how}')
    if _is_natural(version := fields.get("version")) and version not in range(1, VERSION + 1):
        raise InputError(f"it has version {abridge(version)}, and this release reads 1 to {VERSION}")
    if version == 1:
        fields = _from_version_1(fields)
    _require({name: fields[name] for name in _COMMON if name in fields}, _COMMON)
    _require(fields["problem"], _problem_shapes(fields["problem"]), "problem.")
    _require(fields, _COMMON | _evidence_shapes(fields))
    return fields


def _from_version_1(fields: Fields) -> Fields:
    """Version 1 is always about the VC-dimension, and holds no symmetries."""
    added: Fields = {"quantity": "vc"}
    if type(fields.get("problem")) is dict and "sha256" in fields["problem"]:
        added["symmetries"] = []
    if later := added.keys() & fields.keys():
        raise InputError(f"damaged: the field {later.pop()} does not belong in version 1")
    return fields | added


def _problem_shapes(problem: Fields) -> dict[str, Shape]:
    if "class" in problem:
        return {name: {"class": _TEXT, "sha256": _HASH}.get(name, _INTEGER) for name in problem}
    shapes: dict[str, Shape] = {
        "sha256": _HASH,
        "origin": (
            "an object of texts",
            lambda value: type(value) is dict and all(map(_is_text, value.values())),
        ),
    }
    if "points" in problem or "sets" in problem:
        shapes |= {"points": _LABELS, "sets": ("a list of lists of whole numbers", _list_of(_INDICES[1]))}
    return shapes


def _evidence_shapes(fields: Fields) -> dict[str, Shape]:
    shapes: dict[str, Shape]
    if "sha256" in fields["problem"]:
        shapes = {"witness": _LABELS, "positions": _INDICES, "hypotheses": _INDICES}
        shapes["symmetries"] = ("a list of maps, each a list of cycles", _list_of(_list_of(_INDICES[1])))
    elif fields.get("witness") is None and "construction" in fields:
        shapes = {
            "witness": ("null", lambda value: value is None),
            "construction": ("text or null", lambda value: value is None or _is_text(value)),
        }
    else:
        shapes = {"witness": _INTEGERS, "hypotheses": _INTEGERS}
    if "drup" in fields["evidence"]:
        shapes |= {"encoding": _TEXT, "proof": ("a list of lines of text", _list_of(_is_text))}
    return shapes


def _require(fields: Fields, shapes: dict[str, Shape], prefix: str = "") -> None:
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


def _without_repeats(pairs: list[tuple[str, Any]]) -> Fields:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a field occurs twice")
    return fields
