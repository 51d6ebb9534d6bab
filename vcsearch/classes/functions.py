"""A table of functions as a set system, whose points are tests on a function's value."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from vcsearch.model.functions import Functions, numbered
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.integers import abridge, to_text


class AtLeast(NamedTuple):
    point: Hashable
    threshold: Any

    def __str__(self) -> str:
        return f"f({to_text(self.point)}) >= {to_text(self.threshold)}"


class Equal(NamedTuple):
    point: Hashable
    label: Hashable

    def __str__(self) -> str:
        return f"f({to_text(self.point)}) = {to_text(self.label)}"


@dataclass(frozen=True, eq=False, repr=False)
class FunctionSystem(SetSystem):
    """Each function is the set of the tests that it passes. Users see the sizes of the table."""

    functions: Functions = field(kw_only=True)
    build: Callable[[Functions], SetSystem] = field(kw_only=True)  # what made it of them

    def _extent(self) -> str:
        margin = self.functions.margin
        return str(self.functions) + ("" if margin is None else f", with the margin {abridge(margin)}")

    def sizes(self, distinct: bool) -> dict[str, int]:
        return super().sizes(distinct) | {"points": len(self.functions.points)}


def subgraphs(functions: Functions) -> FunctionSystem:
    """Only the values of a column matter as its thresholds, and the least of them parts nothing."""
    points: list[Hashable] = []
    firsts, ranks = [], []
    functions.require_real()
    for point, column in zip(functions.points, functions.columns(), strict=True):
        values, numbers = numbered(column, rising=True)
        firsts.append(len(points))
        ranks.append(numbers)
        points += [AtLeast(point, value) for value in values[1:]]
    # Cell by cell, a function holds a run of as many points as the rank of its value.
    runs = np.array(ranks, np.int64).reshape(len(ranks), len(functions.rows)).T
    require_size(len(points), len(runs), int(runs.sum()))
    offsets = (np.array(firsts, np.int64) - (runs.cumsum().reshape(runs.shape) - runs)).astype(np.int32)
    members = np.repeat(offsets.ravel(), runs.ravel())
    members += np.arange(len(members), dtype=np.int32)
    starts = np.concatenate([[0], runs.sum(axis=1).cumsum()])
    labels, notes = functions.names, functions.notes
    return FunctionSystem(points, starts, members, labels, notes, functions=functions, build=subgraphs)


def graphs(functions: Functions) -> FunctionSystem:
    """The points come in order of first appearance, row by row."""
    tests: list[Equal] = []
    cells = np.empty((len(functions.rows), len(functions.points)), np.int64)
    for j, (point, column) in enumerate(zip(functions.points, functions.columns(), strict=True)):
        values, numbers = numbered(column)
        cells[:, j] = len(tests) + numbers
        tests += [Equal(point, value) for value in values]
    require_size(len(tests), len(cells), cells.size)
    order = np.unique(cells, return_index=True)[1].argsort()
    return FunctionSystem(
        [tests[i] for i in order.tolist()],
        np.arange(len(cells) + 1) * cells.shape[1],
        order.argsort().astype(np.int32)[cells.ravel()],
        functions.names,
        functions.notes,
        {} if functions.margin is None else {"margin": str(functions.margin)},
        functions=functions,
        build=graphs,
    )
