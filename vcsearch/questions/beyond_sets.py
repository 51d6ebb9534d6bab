"""Four dimensions of partial, multiclass and real-valued classes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from vcsearch.classes import splits
from vcsearch.classes.functions import FunctionSystem, graphs
from vcsearch.model import bounds
from vcsearch.model.classes import Table
from vcsearch.model.functions import as_printed, numbered
from vcsearch.model.measurements import MAX_PRINTED_ROWS
from vcsearch.model.result import Result
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.questions.asking import Job, Question
from vcsearch.questions.functions import table_of
from vcsearch.questions.keywords import Keywords
from vcsearch.questions.measures.definitions import REFUSED
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option

MAX_ROWS = 200_000
MAX_CELLS = 5_000_000
MANY_SPLITS = 20  # for each point


@dataclass(frozen=True, repr=False)
class TableResult(Result):
    """`hypotheses` index the rows: one for each pattern, or for the DS dimension those of a pseudo-cube.

    Attributes:
        positions: The columns of the witness, from 0.
    """

    problem: Any
    positions: tuple[int, ...] = ()

    def _table(self) -> Table | None:
        table, rows = self.problem.functions, self.hypotheses or ()
        if not self.positions or len(rows) > MAX_PRINTED_ROWS:
            return None
        cells = [[table.names[i], *(table.rows[i][x] for x in self.positions)] for i in rows]
        header = ["row", *(abridge(table.points[x]) for x in self.positions)]
        return Table(header, [list(map(abridge, one)) for one in cells])


class _Solver:
    """Asks for one point more than the best witness has, until there is no such set."""

    def __init__(self, job: Job, splits_of: splits.Splits | None) -> None:
        system, self._job, self._splits_of = job.problem, job, splits_of
        self._table, self._is_real = system.functions, job.quantity == bounds.FAT_SHATTERING
        ceiling = min(len(self._table.points), system.counting_bound())
        first_row = (0,) if system.set_count else ()
        job.watch.bounds = self._known = TableResult(
            0, ceiling, system, (), first_row, ("counting",), system.notes, quantity=job.quantity
        )

    def solve(self) -> TableResult:
        watch, values = self._job.watch, []
        labels = np.empty((len(self._table.points), len(self._table.rows)), np.int64)
        for x, column in enumerate(self._table.columns()):
            watch.check()
            distinct, labels[x] = _ranked(column, watch) if self._is_real else numbered(column)
            values.append(distinct)
        # Equal rows count once, by the first of them.
        kept = sorted({labels[:, i].tobytes(): i for i in reversed(range(labels.shape[1]))}.values())
        labels = np.ascontiguousarray(labels[:, kept])
        while (size := self._known.lower + 1) <= (self._known.upper or 0):
            if found := self._search(values, labels, size):
                known = self._with_witness(tuple(found[0]), tuple(kept[i] for i in found[1]))
            else:
                known = replace(self._known, upper=size - 1, evidence=("search",))
            watch.bounds = self._known = known
        return self._known

    def so_far(self) -> TableResult:
        return self._known

    def _search(self, values: list[list[Any]], labels: Any, size: int) -> tuple[list[int], list[int]] | None:
        from vcsearch.engines.tables.peeling import pseudo_cube
        from vcsearch.engines.tables.splits import shattered

        if self._splits_of is None:
            return pseudo_cube(labels, size, self._job.watch)
        found = (
            (x, low, high)
            for x, column in enumerate(labels)
            for low, high in self._splits_of(values[x], np.bincount(column), size, self._table.margin)
        )
        first = list(islice(found, many := MANY_SPLITS * len(labels)))
        # Natarajan's witness is a pseudo-cube too. With many pairs of labels, that is quicker to rule out.
        tries_cube = self._job.quantity == bounds.NATARAJAN and len(first) == many
        if tries_cube and not pseudo_cube(labels, size, self._job.watch):
            return None
        return shattered(labels, chain(first, found), size, self._job.watch)

    def _with_witness(self, positions: tuple[int, ...], hypotheses: tuple[int, ...]) -> TableResult:
        from vcsearch.certificates.beyond_sets import Rows

        quantity, margin = self._job.quantity, self._table.margin
        rows = [[self._table.rows[i][x] for x in positions] for i in hypotheses]
        rows = [list(map(as_printed, row)) for row in rows] if self._is_real else rows
        Rows("the table", rows, margin).require_shattered(
            quantity.key, range(len(positions)), range(len(rows))
        )
        witness: list[Hashable] = []
        for j, x in enumerate(positions):
            point, values = self._table.points[x], [row[j] for row in rows]
            if self._is_real:
                low = max(value for pattern, value in enumerate(values) if not pattern >> j & 1)
                point = splits.Level(point, low + margin)
            witness.append(
                splits.Labels(point, values[0], values[-1]) if quantity == bounds.NATARAJAN else point
            )
        found: dict[str, Any] = {"witness": tuple(witness), "positions": positions, "hypotheses": hypotheses}
        return replace(self._known, lower=len(positions), **found)


def _ranked(column: Sequence[Any], watch: Watch) -> tuple[list[Fraction], NDArray[np.int64]]:
    """The rising values of a column as fractions, and the rank of each cell. Each is converted only once."""
    spellings, numbers = numbered([repr(value) if isinstance(value, float) else value for value in column])
    values, ranks = numbered(list(map(as_printed, watched(spellings, watch))), rising=True)
    return values, ranks[numbers]


def _question(
    quantity: bounds.Quantity, convention: str, splits_of: splits.Splits | None
) -> Question[TableResult]:
    def takes(source: Any, **reading: Any) -> FunctionSystem:
        table = table_of(source, [quantity], **reading)
        if quantity == bounds.FAT_SHATTERING and table.margin is None:
            raise InputError(f"the fat-shattering dimension needs {option('margin')}")
        if len(table.rows) > MAX_ROWS or len(table.rows) * len(table.points) > MAX_CELLS:
            raise LimitError(f"{table} is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        return source if isinstance(source, FunctionSystem) and source.functions is table else graphs(table)

    return Question(
        quantity, convention, takes, partial(_Solver, splits_of=splits_of), REFUSED, of_functions=True
    )


PARTIAL = _question(bounds.PARTIAL, "each pattern by a row that is defined there", splits.zero_and_one)
NATARAJAN = _question(bounds.NATARAJAN, "two labels at each point, in every choice", splits.two_labels)
DS = _question(bounds.DS, "each row has a neighbour at each point", None)
FAT_SHATTERING = _question(bounds.FAT_SHATTERING, "the margin or more on each side of a level", splits.levels)


def partial_dimension(table: Any, **options: Unpack[Keywords]) -> TableResult:
    """The most points on which each pattern of 0 and 1 is shown by a row that is defined on all of them.

    The table is as for `pseudo_dimension`, with None or NaN where a function is undefined (Alon, Hanneke,
    Holzman and Moran, 2021).

    >>> partial_dimension([[None, None], [1, None], [None, 1], [1, 1]]).dimension
    0
    """
    return PARTIAL(table, **options)


def natarajan_dimension(table: Any, **options: Unpack[Keywords]) -> TableResult:
    """The most points that each have two labels, such that every choice between them is some row.

    It is due to Natarajan (1989).

    >>> print(*natarajan_dimension([["a", "x"], ["a", "y"], ["b", "x"], ["b", "y"]]).witness, sep=", ")
    f(0) = a or b, f(1) = x or y
    """
    return NATARAJAN(table, **options)


def ds_dimension(table: Any, **options: Unpack[Keywords]) -> TableResult:
    """The most points on which some rows each have, for each point, another that differs there alone.

    It is due to Daniely and Shalev-Shwartz (2014).

    >>> ds_dimension([(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)]).dimension
    2
    """
    return DS(table, **options)


def fat_shattering_dimension(table: Any, **options: Unpack[Keywords]) -> TableResult:
    """The most points with levels that rows pass by `margin=` or more, above and below in every pattern.

    A float stands for the decimal that it prints as (Kearns and Schapire, 1994).

    >>> [fat_shattering_dimension([[0.1], [0.3]], margin=margin).dimension for margin in (0.1, 0.11)]
    [1, 0]
    """
    return FAT_SHATTERING(table, **options)
