"""Tables of functions: each row is a function, and each column a point."""

import numbers
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge
from vcsearch.support.text import counted

MAX_EXPONENT = 5_000


@dataclass(frozen=True)
class Functions:
    """Every row has a hashable value for each point. In a partial class it is 0, 1, or None for undefined."""

    rows: Sequence[Sequence[Any]]
    points: Sequence[Hashable]
    names: Sequence[Any]
    notes: tuple[str, ...] = ()
    origin: Mapping[str, str] = field(default_factory=dict)  # how its file was read, for `reread_functions`
    is_partial: bool = False
    margin: Any = None  # a Fraction, for the fat-shattering dimension

    def __post_init__(self) -> None:
        for name, row in zip(self.names, self.rows, strict=True):
            if len(row) != len(self.points):
                found = counted(len(row), "value")
                raise InputError(f"row {abridge(name)} has {found}, and the first has {len(self.points):,}")
        if not self.is_partial:
            self.require(_is_label, "which is missing or cannot be a label")

    def __str__(self) -> str:
        kind = "partial function" if self.is_partial else "function"
        return f"{counted(len(self.rows), kind)} on {counted(len(self.points), 'point')}"

    @cached_property
    def values(self) -> list[Any]:
        """Each value once for each type that it has, so that a test of all the cells takes few calls."""
        cells = list(chain.from_iterable(self.rows))
        try:
            return [value for _, value in set(zip(map(type, cells), cells, strict=True))]
        except TypeError:
            return cells

    @property
    def is_real(self) -> bool:
        return all(map(_is_real, self.values))

    @property
    def is_binary(self) -> bool:
        return all(value in (0, 1) for value in self.values)

    def columns(self) -> Iterable[Sequence[Any]]:
        return zip(*self.rows, strict=True) if self.rows else [()] * len(self.points)

    def require(self, test: Callable[[Any], bool], fault: str) -> None:
        """Refuse the first cell that fails the test."""
        if all(map(test, self.values)):
            return
        for name, row in zip(self.names, self.rows, strict=True):
            for point, value in zip(self.points, row, strict=True):
                if not test(value):
                    shown = abridge(repr(value) if isinstance(value, str) else value)
                    place = f"row {abridge(name)}, column {abridge(point)}"
                    raise InputError(f"{place} of the table is {shown}, {fault}")

    def require_real(self) -> None:
        """Python compares all these kinds of number exactly."""
        self.require(_is_real, "not a finite real number")


def numbered(column: Sequence[Any], rising: bool = False) -> tuple[list[Any], NDArray[np.int64]]:
    """The distinct values, by first appearance or rising, and the number of each cell's value.

    >>> numbered("baba"), numbered("baba", rising=True)
    ((['b', 'a'], array([0, 1, 0, 1])), (['a', 'b'], array([1, 0, 1, 0])))
    """
    values = sorted(set(column)) if rising else list(dict.fromkeys(column))
    index = {value: number for number, value in enumerate(values)}
    return values, np.fromiter(map(index.__getitem__, column), np.int64, len(column))


def as_functions(table: Any) -> Functions:
    """The table in a list of rows, a dict of named rows, a NumPy array or a pandas DataFrame."""
    if isinstance(table, Functions):
        return table
    if np.ma.is_masked(table):
        raise InputError("the table has masked entries")
    return Functions(*_parts(table))


def as_partial(table: Any) -> Functions:
    """The same for 0 and 1, or -1 and +1, with gaps."""
    if isinstance(table, Functions) and (table.is_partial or table.is_binary):
        return table
    if np.ma.is_masked(table):
        table = table.astype(object).filled(np.nan)
    given = Functions(*_parts(table.rows if isinstance(table, Functions) else table), is_partial=True)
    low = 0 if any(value == 0 for value in given.values if _is_label(value)) else -1
    given.require(
        lambda value: _is_gap(value) or (_is_label(value) and value in (low, 1)), "not 0, 1 or undefined"
    )
    meaning = {value: None if _is_gap(value) else int(value == 1) for value in given.values}
    return replace(given, rows=[list(map(meaning.__getitem__, row)) for row in given.rows])


def as_printed(value: Any) -> Fraction:
    """A finite real number. A float stands for the decimal that it prints as.

    >>> as_printed(0.1)
    Fraction(1, 10)
    """
    if isinstance(value, Decimal) and abs(value.adjusted()) > MAX_EXPONENT:
        raise LimitError(f"{abridge(value)} has an exponent past the limit of {MAX_EXPONENT:,}")
    return Fraction(repr(value) if isinstance(value, float) else value)


def as_margin(given: Any) -> Fraction:
    """A number above 0, which may be typed as 0.25 or 1/4."""
    with suppress(ArithmeticError, ValueError):
        top, slash, bottom = str(given).partition("/")
        if (margin := as_printed(Decimal(top)) / (int(bottom) if slash else 1)) > 0:
            return margin
    raise InputError(f"the margin must be a number above 0, such as 0.25 or 1/4, not {abridge(repr(given))}")


def _parts(table: Any) -> tuple[list[list[Any]], Sequence[Hashable], Sequence[Any]]:
    """The rows, the points and the rows' names."""
    if hasattr(table, "columns"):
        if not hasattr(table, "iloc"):
            # Other frames iterate over their columns, which would be taken for the functions.
            raise InputError("of data frames, only those of pandas are read; pass a list of the rows")
        if table.columns.has_duplicates:
            raise InputError("two columns of the DataFrame have the same name")
        # Column by column, so that large integers do not pass through floats.
        cells = table.astype(object).to_numpy(copy=True)
        for j, kind in enumerate(table.dtypes):
            if str(kind).lower() in ("float16", "float32"):
                cells[:, j] = _values(table.iloc[:, j].to_numpy(str(kind).lower(), na_value=np.nan))
        return list(map(_values, cells)), table.columns.tolist(), table.index.tolist()
    if isinstance(table, np.ndarray):
        if table.ndim != 2:
            raise InputError(f"a table has 2 dimensions, and this array has {table.ndim}")
        table = np.asarray(table)
    if isinstance(table, str | bytes | os.PathLike) or not isinstance(table, Iterable):
        raise InputError(f"expected a table whose rows are functions, not {abridge(repr(table))}")
    rows = list(map(_values, table.values() if isinstance(table, Mapping) else table))
    names = list(table) if isinstance(table, Mapping) else range(len(rows))
    return rows, range(len(rows[0]) if rows else 0), names


def _values(row: Any) -> list[Any]:
    if isinstance(row, str | bytes | Mapping | Set) or not isinstance(row, Iterable):
        raise InputError(f"a row lists the values of a function in order, and {abridge(repr(row))} does not")
    is_exact = isinstance(row, np.ndarray) and row.dtype not in (np.float16, np.float32)
    cells = row.tolist() if is_exact else list(row)  # type: ignore[attr-defined]
    has_scalars = any(issubclass(kind, np.generic) for kind in set(map(type, cells)))
    return list(map(_plain, cells)) if has_scalars else cells


def _plain(value: Any) -> Any:
    """NumPy's numbers round when they are compared with others. Python's do not."""
    if isinstance(value, np.longdouble) and np.isfinite(value):
        return Fraction(*value.as_integer_ratio())
    if isinstance(value, np.float16 | np.float32):
        return _ShortFloat(value)
    return value.item() if isinstance(value, np.generic) else value


class _ShortFloat(float):
    """It has the exact value of a float of 16 or 32 bits, and prints as that does."""

    def __init__(self, value: Any) -> None:
        self._given = value

    def __repr__(self) -> str:
        return str(self._given)


def _is_real(value: object) -> bool:
    return isinstance(value, numbers.Rational | float | Decimal) and value not in (np.inf, -np.inf)


def _is_gap(value: object) -> bool:
    """None, NaN and their like, or the marks of the literature."""
    return isinstance(value, Hashable) and (not _is_label(value) or value in ("?", "*"))


def _is_label(value: object) -> bool:
    """NaN and its like are not equal to themselves."""
    try:
        return value is not None and len({value}) == 1 and bool(value == value)
    except TypeError:
        return False
