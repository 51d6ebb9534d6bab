"""The Python objects that stand for a set system."""

import os
import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal, Protocol

import numpy as np

from vcsearch.formats.options import require_neighbourhoods
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge


class _SparseMatrix(Protocol):
    def tocsr(self) -> Any: ...


Source = HypothesisClass | Iterable[Any] | _SparseMatrix
Neighbourhoods = Literal["open", "closed"]


def as_class(source: Source, neighbourhoods: str | None = None) -> HypothesisClass:
    """`source` itself if it is a class, and otherwise its set system."""
    if isinstance(source, HypothesisClass) and neighbourhoods is None:
        return source
    return as_set_system(source, neighbourhoods)


def as_set_system(source: Any, neighbourhoods: str | None = None) -> SetSystem:
    """The set system that `source` stands for.

    | source                       | sets                                       | points               |
    |------------------------------|--------------------------------------------|----------------------|
    | an iterable of sets or lists | its items                                  | all that they hold   |
    | a dict of sets or lists      | its values, named by its keys              | all that they hold   |
    | a NumPy or SciPy matrix      | its rows                                   | its columns, from 0  |
    | a pandas DataFrame           | its rows                                   | its column names     |
    | a networkx graph             | its neighbourhoods, closed unless "open"   | its nodes            |

    With `neighbourhoods`, a square matrix is an adjacency matrix and a dict holds adjacency lists.

    >>> list(as_set_system(np.array([[1, 0, 1], [0, 0, 0]])))
    [[0, 2], []]
    >>> [sorted(one) for one in as_set_system({"a": ["b"], "c": []}, neighbourhoods="closed")]
    [['a', 'b'], ['c'], ['a', 'b']]
    """
    require_neighbourhoods(neighbourhoods)
    if isinstance(source, str | bytes | os.PathLike):
        raise InputError(f"{abridge(repr(source))} is not a set system; open a file with vcsearch.read(path)")
    if _is_instance(source, "networkx", "Graph"):
        return _from_graph(source.nodes, source.edges(), neighbourhoods, source.is_directed())
    if _is_instance(source, "scipy.sparse", "sparray") or _is_instance(source, "scipy.sparse", "spmatrix"):
        return _from_sparse(source, neighbourhoods)
    if _is_instance(source, "pandas", "DataFrame"):
        return _from_frame(source, neighbourhoods)
    if isinstance(source, np.ndarray) and (source.dtype != object or source.ndim != 1):
        return _from_dense(source, neighbourhoods)
    if isinstance(source, Mapping):
        return _from_dict(source, neighbourhoods)
    if neighbourhoods:
        raise InputError("neighbourhoods apply to a graph or a square matrix, not to a family of sets")
    if isinstance(source, HypothesisClass):
        return source.finite()
    if not isinstance(source, Iterable):
        raise InputError(f"expected sets, a matrix or a graph, not {abridge(repr(source))}")
    return _from_family(source)


def _is_instance(source: object, module: str, name: str) -> bool:
    """An object cannot come from a library that was never imported, so this imports nothing."""
    return isinstance(source, getattr(sys.modules.get(module), name, ()))


def _from_family(family: Iterable[Any], **details: Any) -> SetSystem:
    shapes: set[int | None] = set()

    def checked(one: Any) -> Any:
        if isinstance(one, Mapping):
            raise InputError("a dict is not a set; list the points that belong to it")
        shapes.add(len(one) if isinstance(one, list | tuple | np.ndarray) else None)
        return one.tolist() if isinstance(one, np.ndarray) else one

    system = SetSystem.from_sets(map(checked, family), **details)
    width = shapes.pop() if len(shapes) == 1 else None
    repeats = width is not None and system.set_count > 1 and len(system.members) < width * system.set_count
    if repeats and len(system.points) == 2 and set(system.points) in ({0, 1}, {-1, 1}):
        raise InputError(
            "these lists look like the rows of a matrix; pass numpy.array(rows) > 0 for that, "
            "or SetSystem.from_sets(rows) if they list points"
        )
    return system


def _from_dict(source: Mapping[Any, Any], neighbourhoods: str | None) -> SetSystem:
    if neighbourhoods is None:
        return _from_family(source.values(), set_labels=list(source))
    lists = SetSystem.from_sets(source.values())
    edges = ((vertex, other) for vertex, others in zip(source, lists, strict=True) for other in others)
    return _from_graph(chain(source, lists.points), edges, neighbourhoods, directed=False)


def _from_graph(
    nodes: Iterable[Hashable], edges: Iterable[Iterable[Hashable]], neighbourhoods: str | None, directed: bool
) -> SetSystem:
    from vcsearch.formats.building import UNDIRECTED, from_edges

    index = {node: i for i, node in enumerate(dict.fromkeys(nodes))}
    ends = np.fromiter(map(index.__getitem__, chain.from_iterable(edges)), np.int32)
    return from_edges(list(index), ends, neighbourhoods, [UNDIRECTED] * directed)


def _from_frame(frame: Any, neighbourhoods: str | None) -> SetSystem:
    rows, columns = frame.index.tolist(), frame.columns.tolist()
    if len(set(columns)) < len(columns):
        raise InputError("two columns of the DataFrame have the same name")
    if frame.isna().to_numpy().any():
        raise InputError("the DataFrame has missing values")
    if neighbourhoods and len(rows) == len(columns) and set(rows) == set(columns):
        frame = frame.loc[columns]
    return _from_dense(frame.to_numpy(), neighbourhoods, (rows, columns))


def _from_dense(
    matrix: Any, neighbourhoods: str | None, labels: tuple[Sequence[Any], Sequence[Any]] | None = None
) -> SetSystem:
    from vcsearch.formats.building import from_entries

    numbers = _axes(matrix)
    if np.ma.is_masked(matrix):
        raise InputError("the matrix has masked entries")
    matrix = np.asarray(matrix)
    if matrix.dtype.kind not in "biufO":
        raise InputError(
            f"a matrix holds 0s and 1s, not {matrix.dtype}; for rows that list points, use tolist()"
        )
    # Weights are usual in an adjacency matrix. Elsewhere other numbers may be points, signs or scores.
    present = matrix > 0 if neighbourhoods and matrix.dtype != object else matrix == 1
    if (bad := ~present & (matrix != 0)).any():
        row, column = divmod(int(bad.argmax()), matrix.shape[1])
        raise InputError(
            f"entry [{row}, {column}] of the matrix is {abridge(matrix[row, column])}, not 0 or 1; "
            "pass matrix > 0 for its positive entries, or matrix.tolist() if its rows list points"
        )
    require_size(memberships=int(np.count_nonzero(present)))
    return from_entries(labels or numbers, np.nonzero(present), neighbourhoods)


def _from_sparse(matrix: Any, neighbourhoods: str | None) -> SetSystem:
    from vcsearch.formats.building import from_entries

    numbers = _axes(matrix)
    entries = matrix.tocsr(copy=True)
    entries.sum_duplicates()
    if np.isnan(entries.data).any():
        raise InputError("the matrix has an entry that is NaN")
    return from_entries(numbers, entries.nonzero(), neighbourhoods)


def _axes(matrix: Any) -> tuple[range, range]:
    if matrix.ndim != 2:
        raise InputError(f"a matrix has 2 dimensions, and this array has {matrix.ndim}")
    height, width = matrix.shape
    require_size(width, height)
    return range(height), range(width)
