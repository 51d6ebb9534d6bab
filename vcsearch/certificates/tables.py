"""A table of functions in a certificate, and the checker's own set system for each of its dimensions."""

import hashlib
import math
import numbers
import os
from collections.abc import Callable, Hashable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from vcsearch.certificates.beyond_sets import QUANTITIES, Rows
from vcsearch.certificates.fields import MAX_DIGITS, Fields, matches
from vcsearch.certificates.identity import canonical, encode_label
from vcsearch.certificates.systems import FiniteSystem, reading_options, require_copies, require_origin
from vcsearch.model.bounds import GRAPH, PARTIAL, PSEUDO
from vcsearch.model.functions import Functions, as_functions, as_partial, as_printed
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.integers import abridge, to_text
from vcsearch.support.text import counted

_DIGITS = rf"[0-9]{{1,{MAX_DIGITS}}}"
_is_number = matches(rf"-?{_DIGITS}(/[1-9]({_DIGITS})?|(\.{_DIGITS})?(E[+-][0-9]{{1,17}})?)")


class EncodedTable(NamedTuple):
    """The points' labels and the rows' values, as JSON."""

    points: list[Any]
    rows: list[list[Any]]

    @classmethod
    def of(cls, functions: Functions, margin: Fraction | None) -> "EncodedTable":
        """Equal values of a column, such as 1 and 1.0, are all written as the first of them is."""
        if margin is not None:
            functions.require_real()
            functions = replace(functions, rows=[list(map(as_printed, row)) for row in functions.rows])
        spellings = []
        for j, point in enumerate(functions.points):
            spelling = {value: encode_value(value) for value in dict.fromkeys(r[j] for r in functions.rows)}
            if len(set(map(canonical, spelling.values()))) < len(spelling):
                raise LimitError(f"two labels in column {abridge(point)} differ, but are written alike")
            spellings.append(spelling)
        rows = [list(map(dict.__getitem__, spellings, row)) for row in functions.rows]
        return cls(list(map(encode_label, functions.points)), rows)

    def content_hash(self, origin: Fields) -> str:
        return hashlib.sha256(canonical([self.points, self.rows, origin]).encode()).hexdigest()

    def subject(self, key: str, name: str, margin: Fraction | None, reading: str = "") -> Any:
        """The system whose VC-dimension is this dimension of the table, or else its rows."""
        if any(len(row) != len(self.points) for row in self.rows):
            raise InputError("damaged: each function must have a value for each point")
        rows = [list(map(_decoded if margin is None else _as_fraction, row)) for row in self.rows]
        extent = f"{counted(len(self.rows), 'function')} on {counted(len(self.points), 'point')}"
        if key not in SYSTEMS:
            extent += "" if margin is None else f", with the margin {abridge(margin)}"
            return Rows(f"{name} ({extent}{reading})", rows, margin, self.points)
        tests, sets = SYSTEMS[key](rows)
        starts, members = np.cumsum([0, *map(len, sets)]), np.concatenate([np.zeros(0, np.int32), *sets])
        labels: list[object] = [{"tuple": [self.points[j], self.rows[i][j]]} for i, j in tests]
        return FiniteSystem(name, SetSystem(range(len(tests)), starts, members), labels, reading, extent)


def described(problem: Fields, key: str, given: Any) -> Any:
    """The table of the certificate. Each copy of it that is at hand must match the hash."""
    copies, margin = {}, _as_fraction(problem["margin"]) if "margin" in problem else None
    if margin is not None and margin <= 0:
        raise InputError("damaged: the margin must be above 0")
    if isinstance(given, str | os.PathLike):
        from vcsearch.formats.functions import reread_functions

        copies[str(given)] = EncodedTable.of(reread_functions(given, require_origin(problem)), margin)
    elif given is not None:
        convert = as_partial if key == PARTIAL.key else as_functions
        copies["the input"] = EncodedTable.of(convert(getattr(given, "functions", given)), margin)
    if "functions" in problem:
        copies["the embedded table"] = EncodedTable(problem["points"], problem["functions"])
    require_copies(copies, problem)
    for name, copy in copies.items():
        if copy.content_hash(problem["origin"]) != problem["sha256"]:
            raise CheckError(f"{name} is not the table that was certified: the content hash differs")
    name, table = next(iter(copies.items()))
    return table.subject(key, name, margin, reading_options(problem["origin"]))


def encode_value(value: Hashable) -> object:
    """A finite number is written exactly, and anything else as a label.

    >>> [encode_value(value) for value in (0.5, Decimal("0.1"), "a")]
    [{'number': '1/2'}, {'number': '0.1'}, 'a']
    """
    if isinstance(value, Decimal) and value.is_finite():
        return {"number": str(value)}
    if isinstance(value, numbers.Rational) or (isinstance(value, float) and math.isfinite(value)):
        top, bottom = Fraction(value).as_integer_ratio()
        return {"number": to_text(top) if bottom == 1 else f"{to_text(top)}/{to_text(bottom)}"}
    return encode_label(value)


def _decoded(value: Any) -> Decimal | Fraction | str:
    """Python compares and hashes decimals and fractions exactly."""
    if type(value) is not dict or value.keys() != {"number"}:
        return canonical(value)
    if not _is_number(value["number"]):
        raise InputError(f"damaged: {abridge(value['number'])!r} is not a number")
    top, _, bottom = value["number"].partition("/")
    return Fraction(int(Decimal(top)), int(Decimal(bottom))) if bottom else Decimal(top)


def _as_fraction(value: Any) -> Fraction:
    if isinstance(number := _decoded(value), str):
        raise InputError("damaged: the fat-shattering dimension needs numbers")
    return as_printed(number)


# Each gives its points, and then its sets. A point is a test, named by the row and column of its value.
Tests = tuple[list[tuple[int, int]], list[Any]]


def _subgraphs(rows: list[list[Any]]) -> Tests:
    """Column by column, f(x) >= t for each value t but the least, rising."""
    tests: list[tuple[int, int]] = []
    passed: list[list[range]] = [[] for _ in rows]
    for j, column in enumerate(zip(*rows, strict=True)):
        if str in map(type, column):
            raise InputError("damaged: the pseudo-dimension needs a table of numbers")
        first_row = {value: i for i, value in reversed(list(enumerate(column)))}
        rank = {value: i for i, value in enumerate(sorted(first_row))}
        for runs, value in zip(passed, column, strict=True):
            runs.append(range(len(tests), len(tests) + rank[value]))
        tests += [(first_row[value], j) for value in list(rank)[1:]]
    require_size(memberships=sum(len(run) for runs in passed for run in runs))
    return tests, [np.fromiter(chain.from_iterable(runs), np.int32) for runs in passed]


def _graphs(rows: list[list[Any]]) -> Tests:
    """f(x) = y for each point and value, in order of first appearance, row by row."""
    tests: list[tuple[int, int]] = []
    numbered: dict[tuple[int, Any], int] = {}
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            if numbered.setdefault((j, value), len(tests)) == len(tests):
                tests.append((i, j))
    return tests, [np.array([numbered[test] for test in enumerate(row)], np.int32) for row in rows]


SYSTEMS: dict[str, Callable[[list[list[Any]]], Tests]] = {PSEUDO.key: _subgraphs, GRAPH.key: _graphs}
KEYS = {*SYSTEMS, *(quantity.key for quantity in QUANTITIES)}
