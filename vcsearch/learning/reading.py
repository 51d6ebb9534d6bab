"""Reading a sample from a file: one value a line, each with or without a weight."""

import csv
import logging
import re
from fractions import Fraction
from itertools import takewhile

from vcsearch.learning.sample import MAX_M, Sample, to_weight
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, parse_integer, require_integer

MAX_BYTES = 100 * MAX_M

_VALUE_NAMES = {"value", "values", "x", "sample", "number", "integer"}
_WEIGHT_NAMES = {"weight", "weights", "w"}
_NOT_NUMBERS = re.compile(r"(nan?|n/a|null|none|-?inf)$|#")
# Padding, code fences and comments; but a spreadsheet's #N/A or #REF! stands for a value.
_NO_CONTENT = re.compile(r'[\s,;|"]*+($|```|#(?!N/A|[A-Z/0]+[!?]))')
_PLAIN_INTEGER = re.compile(r"([0-9]{1,100})(\.00?)?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,\s][0-9]{3})+")
_ASK_FOR_HEADER = "put the header `value,weight` above two columns, or write one plain integer a line"

Row = tuple[int, list[str]]  # a line's number and its cells


def read_sample(path: FilePath, encoding: str | None = None) -> Sample:
    """The sample in a text or CSV file; "-" is standard input."""
    from vcsearch.formats.document import load
    from vcsearch.formats.options import Options

    document = load(path, Options(encoding=encoding))
    try:
        if len(document.text) > MAX_BYTES or document.text.count(b"\n") > 2 * MAX_M:
            raise LimitError(f"the file is past the limit of {MAX_M:,} values in {MAX_BYTES:,} bytes")
        return _parse(document.text.decode())
    except csv.Error as error:
        raise document.error(str(error)) from error
    except InputError as error:
        raise type(error)(f"{document.name}: {error}") from error


def _parse(text: str) -> Sample:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _has_content(line)]
    heading = list(takewhile(lambda numbered: _is_heading(numbered[1]), lines))
    body = lines[len(heading) :]
    if not body:
        raise InputError("there are no sample values")
    unquoted = re.sub('"[^"]*"', "", body[0][1])
    separator = next((mark for mark in ";\t,|" if mark in unquoted), " ")
    rows = [(number, _cells(line, separator)) for number, line in body]
    names = [name.lower() for name in _cells(heading[-1][1], separator)] if heading else []
    if columns := _named_columns(names):
        _require_width(rows, len(names))
        heading.pop()
    else:
        if heading and len(names) == len(rows[0][1]) > 1:
            raise InputError(f"line {heading[-1][0]}: these column names are unknown; {_ASK_FOR_HEADER}")
        rows = _unnamed_rows(rows, [line for _, line in body])
        columns = list(range(len(rows[0][1])))
    for number, line in heading:
        logging.getLogger("vcsearch").warning("Skipped line %d as a title: %s", number, abridge(line.strip()))
    return _sample(rows, columns)


def _has_content(line: str) -> bool:
    return not _NO_CONTENT.match(line)


def _is_heading(line: str) -> bool:
    """Whether no cell of the line is a number, or stands for a missing one."""
    cells = [cell.strip(' "').lower() for cell in re.split("[,;|\t]", line)]
    return all(re.match(r"\W*[^\W\d]", cell) and not _NOT_NUMBERS.match(cell) for cell in cells if cell)


def _cells(line: str, separator: str) -> list[str]:
    if '"' in line:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(None if separator == " " else separator)
    cells = [cell.strip() for cell in cells]
    while not cells[-1]:
        cells.pop()
    return cells


def _named_columns(names: list[str]) -> list[int]:
    """The column of the values, and then that of the weights if there is one; empty if that is in doubt."""
    values = [i for i, name in enumerate(names) if name in _VALUE_NAMES]
    weights = [i for i, name in enumerate(names) if name in _WEIGHT_NAMES]
    # Without a column of weights, another named column might have been meant as one.
    settled = len(weights) == 1 or sum(map(bool, names)) == 1
    return values + weights if len(values) == 1 and settled else []


def _unnamed_rows(rows: list[Row], lines: list[str]) -> list[Row]:
    """Rows of one or two cells, from a column of values, a line of values, or values beside weights."""
    margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in rows)
    rows = [(number, cells[margin:]) for number, cells in rows] if margin else rows
    number, first = rows[0]
    if all(_THOUSANDS.fullmatch(line.strip()) for line in lines):
        raise InputError(
            f"line {number}: {abridge(lines[0].strip())!r} may be one number or several; {_ASK_FOR_HEADER}"
        )
    if len(rows) == 1 and len(first) == 2:
        raise InputError(f"line {number} may hold two values, or a value and its weight; {_ASK_FOR_HEADER}")
    if len(rows) == 1:
        return [(number, [cell]) for cell in first]
    _require_width(rows, min(len(first), 2))
    return rows


def _require_width(rows: list[Row], width: int) -> None:
    for number, cells in rows:
        if len(cells) > width:
            raise InputError(f"line {number} has {len(cells)} columns, not {width}; {_ASK_FOR_HEADER}")


def _sample(rows: list[Row], columns: list[int]) -> Sample:
    values: list[int] = []
    weights: list[Fraction] = []
    for number, cells in rows:
        try:
            value, *weight = (cells[i] if i < len(cells) else "" for i in columns)
            if not all((value, *weight)):
                raise InputError(f"the {'weight' if value else 'value'} is missing")
            values.append(_value(value))
            weights += map(_weight, weight)
        except InputError as error:
            raise type(error)(f"line {number}: {error}") from error
    return Sample(values, weights or None)


def _value(cell: str) -> int:
    plain = _PLAIN_INTEGER.fullmatch(cell)
    # A cell such as 2,000 could also be 2 with three decimals.
    grouped = not plain and _THOUSANDS.fullmatch(cell) and cell.partition(",")[2] != "000"
    value = int(plain[1]) if plain else parse_integer(re.sub(r"[,\s]", "", cell) if grouped else cell)
    return value if value >= 2 else require_integer("a sample value", value, 2)


def _weight(cell: str) -> Fraction:
    if _THOUSANDS.fullmatch(cell):
        raise InputError(f"the weight {cell!r} is ambiguous; write it with a decimal point or plain digits")
    return to_weight(cell.replace(",", ".") if cell.count(",") == 1 else cell)
