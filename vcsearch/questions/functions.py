"""Two dimensions of a table of functions. Each is the VC-dimension of a system whose points are pairs."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np

from vcsearch.formats.functions import Functions, as_functions
from vcsearch.model.bounds import VC_DIMENSION
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.model.watch import Interrupted, Watch
from vcsearch.questions.dimension import Options, vc_dimension
from vcsearch.support.integers import to_text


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


def pseudo_dimension(table: Any, **options: Unpack[Options]) -> Result:
    """The VC-dimension of the sets {(x, t) : f(x) >= t} (Pollard, 1984). It takes `vc_dimension`'s options.

    Each row of the table is a function f to the real numbers, and each column a point x. It may be a list
    of rows, a dict of named rows, a NumPy array or a DataFrame. The witness holds pairs (x, t).

    >>> print(*pseudo_dimension([[0, 0.5], [0, 7], [2, 0.5], [3, 9]]).witness, sep=", ")
    f(0) >= 2, f(1) >= 7
    """
    return _dimension("pseudo-dimension", _subgraphs, table, options)


def graph_dimension(table: Any, **options: Unpack[Options]) -> Result:
    """The VC-dimension of the sets {(x, f(x))} (Natarajan, 1989). It takes `vc_dimension`'s options.

    The table is as for `pseudo_dimension`, with any labels as values. The witness holds pairs (x, label).

    >>> print(*graph_dimension([["a", "x"], ["a", "y"], ["b", "x"], ["c", "z"]]).witness, sep=", ")
    f(0) = a, f(1) = x
    """
    return _dimension("graph dimension", _graphs, table, options)


FUNCTION_MEASURES = {"pseudo": pseudo_dimension, "graph": graph_dimension}


def _dimension(title: str, build: Callable[[Functions], SetSystem], table: Any, options: Options) -> Result:
    watch, functions = Watch(options.get("time_limit")), as_functions(table)
    system = replace(build(functions), set_labels=functions.names, notes=functions.notes)
    # The key stays, so that a certificate is that of the system's VC-dimension.
    quantity = replace(VC_DIMENSION, title=title)
    options["time_limit"] = watch.seconds_left()
    try:
        return replace(vc_dimension(system, **options), quantity=quantity)
    except Interrupted as interruption:
        raise Interrupted(replace(interruption.result, quantity=quantity)) from None


def _subgraphs(functions: Functions) -> SetSystem:
    """Only the values of a column matter as its thresholds, and the least of them parts nothing."""
    points: list[Hashable] = []
    firsts, ranks = [], []
    for point, column in zip(functions.points, functions.real_columns(), strict=True):
        rank = {value: i for i, value in enumerate(sorted(set(column)))}
        firsts.append(len(points))
        ranks.append([rank[value] for value in column])
        points += [AtLeast(point, value) for value in list(rank)[1:]]
    # Cell by cell, a function holds a run of as many points as the rank of its value.
    runs = np.array(ranks, np.int64).reshape(len(ranks), len(functions.rows)).T
    require_size(len(points), len(runs), int(runs.sum()))
    offsets = (np.array(firsts, np.int64) - (runs.cumsum().reshape(runs.shape) - runs)).astype(np.int32)
    members = np.repeat(offsets.ravel(), runs.ravel())
    members += np.arange(len(members), dtype=np.int32)
    return SetSystem(points, np.concatenate([[0], runs.sum(axis=1).cumsum()]), members)


def _graphs(functions: Functions) -> SetSystem:
    return SetSystem.from_sets(map(Equal, functions.points, row) for row in functions.rows)
