"""The Python objects that stand for a set system."""

import os
import sys
from collections.abc import Hashable, ItemsView, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain
from numbers import Number, Real
from typing import Any, Literal, Protocol

import numpy as np

from vcsearch.formats.ambiguity import PARTIAL_CLASS, Choices, ambiguous
from vcsearch.formats.options import UNDEFINED, Options
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.functions import Functions
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import either

# These iterate over their nodes, and their incidence matrices have the points as rows.
_CONVERSIONS = {"xgi": "hypergraph.edges.members()", "hypernetx": "hypergraph.incidence_dict"}
_CONVERT = "; matrix > 0 has its positive entries, and matrix.tolist() has its rows as lists of points"
_NO_OPTIONS = Options()
_FRAME = "the rows of a frame as sets and its columns as points"
_NONZERO = {"every number but 0 counts": {"nonzero": True}}


class _SparseMatrix(Protocol):
    def tocsr(self) -> Any: ...


Source = HypothesisClass | Iterable[Any] | _SparseMatrix
Neighbourhoods = Literal["open", "closed"]
Arcs = Literal["out", "in", "both"]
Missing = Literal[0, "0", "undefined"]


def as_class(
    source: Source,
    neighbourhoods: str | None = None,
    *,
    arcs: str | None = None,
    nonzero: bool = False,
    missing: int | str | None = None,
) -> HypothesisClass:
    """`source` itself if it is a class, and otherwise its set system."""
    if neighbourhoods is arcs is missing is None and not nonzero:
        return source if isinstance(source, HypothesisClass) else from_object(source, _NO_OPTIONS)
    options = Options.checked(neighbourhoods=neighbourhoods, arcs=arcs, nonzero=nonzero, missing=missing)
    return from_object(source, options)


def as_set_system(
    source: Any,
    neighbourhoods: str | None = None,
    *,
    arcs: str | None = None,
    nonzero: bool = False,
    missing: int | str | None = None,
) -> SetSystem:
    """The set system that `source` stands for.

    | source                       | sets                                       | points               |
    |------------------------------|--------------------------------------------|----------------------|
    | an iterable of sets or lists | its items                                  | all that they hold   |
    | a dict of sets or lists      | its values, named by its keys              | all that they hold   |
    | a NumPy or SciPy matrix      | its rows                                   | its columns, from 0  |
    | a pandas or polars DataFrame | its rows                                   | its column names     |
    | a networkx or igraph graph   | its neighbourhoods, closed unless "open"   | its nodes            |

    With `neighbourhoods` or `arcs`, a square matrix is an adjacency matrix and a dict holds adjacency lists.
    `nonzero` and `missing` are for a matrix that holds other numbers than 0 and 1, or has gaps.

    >>> list(as_set_system(np.array([[1, 0, 1], [0, 0, 0]])))
    [[0, 2], []]
    >>> [sorted(one) for one in as_set_system({"a": ["b"], "c": []}, neighbourhoods="closed")]
    [['a', 'b'], ['c'], ['a', 'b']]
    """
    return as_class(source, neighbourhoods, arcs=arcs, nonzero=nonzero, missing=missing).finite()


def from_object(source: Any, options: Options) -> SetSystem:
    if isinstance(source, str | bytes | os.PathLike):
        raise InputError(f"{abridge(repr(source))} is not a set system; open a file with vcsearch.read(path)")
    if options.missing == UNDEFINED or isinstance(source, Functions):
        raise not_sets()
    library = type(source).__module__.partition(".")[0]
    if library in _CONVERSIONS:
        raise InputError(f"a hypergraph of {library} is not read directly; pass {_CONVERSIONS[library]}")
    if _is_instance(source, "scipy.sparse", "sparray") or _is_instance(source, "scipy.sparse", "spmatrix"):
        return _from_sparse(source, options)
    if _is_instance(source, "pandas", "DataFrame"):
        return _from_pandas(source, options)
    if _is_matrix(source):
        names = getattr(source, "column_names", getattr(source, "columns", None))  # Arrow, polars
        return _from_dense(source, options, names and (range(source.shape[0]), list(names)))
    if options.nonzero or options.missing:
        raise InputError("nonzero= and missing= apply only to a matrix, such as numpy.array(rows)")
    if _is_instance(source, "networkx", "Graph"):
        return _from_graph(source.nodes, source.edges(), options, source.is_directed())
    if _is_instance(source, "igraph", "Graph"):
        return _from_igraph(source, options)
    if library == "networkx" and "Edge" in type(source).__name__:
        raise InputError(
            "these are a graph's edges; pass the graph itself, or map(set, graph.edges()) for sets of two"
        )
    if isinstance(source, Mapping | ItemsView):
        return _from_dict(dict(source), options)
    if options.neighbourhoods:
        raise InputError(
            "neighbourhoods and arcs apply to a graph or a square matrix, not to a family of sets"
        )
    if not isinstance(source, Iterable):
        raise InputError(f"expected sets, a matrix or a graph, not {abridge(repr(source))}")
    return _from_family(_as_python(source))


def not_sets() -> InputError:
    how = either(
        command="`dim`, and `measure` or `batch` for the measure partial,", python="partial_dimension"
    )
    return InputError(f"a partial class is not a set system; only {how} can take it")


def _is_instance(source: object, module: str, name: str) -> bool:
    """An object cannot come from a library that was never imported, so this imports nothing."""
    return isinstance(source, getattr(sys.modules.get(module), name, ()))


def _is_matrix(source: Any) -> bool:
    """Iterating is no guide: a frame of polars or Arrow gives its columns."""
    if isinstance(source, np.ndarray):
        return source.dtype != object or source.ndim != 1
    return hasattr(source, "__array__") and len(getattr(source, "shape", ())) > 1


def _as_python(column: Any) -> Any:
    """The arrays of NumPy, pandas, Arrow and polars have scalars of their own."""
    convert = next(
        (name for name in ("tolist", "to_pylist", "as_py", "to_list") if hasattr(column, name)), None
    )
    return getattr(column, convert)() if convert else column


def _from_family(family: Iterable[Any], **details: Any) -> SetSystem:
    lengths: set[int | None] = set()

    def listed(one: Any) -> Any:
        if isinstance(one, Mapping):
            raise InputError("a dict is not a set; list the points that belong to it")
        if isinstance(one, Set | str | bytes) or not isinstance(one, Iterable):
            lengths.add(None)
            return one
        lengths.add(len(members := list(_as_python(one))))
        return members

    system = SetSystem.from_sets(map(listed, family), **details)
    if len(lengths) == 1 and (width := lengths.pop()) and width > 1 and system.set_count > 1:
        _refuse_table(system, width)
    return system


def _refuse_table(system: SetSystem, width: int) -> None:
    """Lists of one length are rows of a table if they are padded, or repeat or permute their members."""
    as_sets = "or SetSystem.from_sets(rows) if they list points"
    if None in system.points:
        raise InputError(f"None may pad these lists; pass them without it, {as_sets}")
    repeating = np.count_nonzero(np.diff(system.starts) < width)
    two_values = len(system.points) == 2 and set(system.points) in ({0, 1}, {-1, 1})
    permuted = (
        len(system.points) == width and (system.members != np.arange(len(system.members)) % width).any()
    )
    if 4 * repeating >= system.set_count or (two_values and repeating) or permuted:
        matrix = (
            "numpy.array(rows)" if two_values else "a matrix of two values, such as numpy.array(rows) > 0,"
        )
        raise InputError(
            f"these lists look like the rows of a matrix or table; pass {matrix} for that, {as_sets}"
        )
    if width == 2 and system.set_labels is None:
        from vcsearch.formats.rules.first_column import may_be_memberships

        if may_be_memberships(system.members[system.starts[:-1]], system.members[system.starts[1:] - 1]):
            grouped = "a dict of sets, such as dict(frame.groupby(name)[point].agg(set)),"
            raise InputError(
                f"each pair may be a set's name and one of its points; pass {grouped} for that, {as_sets}"
            )


def _from_dict(source: Mapping[Any, Any], options: Options) -> SetSystem:
    if options.neighbourhoods is None:
        return _from_family(source.values(), set_labels=list(source))
    inner = [one for one in source.values() if isinstance(one, Mapping)]
    # graph.edges and graph.nodes map to dicts of attributes, and frame.to_dict() lists the zeros too.
    if inner and not any(key in source for one in inner for key in one):
        raise InputError("this does not map vertices to their neighbours; for a graph, pass the graph itself")
    if any(isinstance(weight, Number) and not weight for one in inner for weight in one.values()):
        raise InputError("a neighbour has the weight 0; list only the neighbours, or pass a matrix")
    neighbours = (set(one) if isinstance(one, Mapping) else one for one in source.values())
    lists = _from_family(neighbours, set_labels=list(source))
    edges = ((vertex, other) for vertex, others in zip(source, lists, strict=True) for other in others)
    return _from_graph(chain(source, lists.points), edges, options, directed=bool(options.arcs))


def _from_graph(
    nodes: Iterable[Hashable], edges: Iterable[Iterable[Hashable]], options: Options, directed: bool
) -> SetSystem:
    from vcsearch.formats.building import from_graph

    return from_graph(nodes, edges, options, directed)


def _from_igraph(graph: Any, options: Options) -> SetSystem:
    from vcsearch.formats.building import best_names, from_edges

    names = best_names(graph.vs["name"] if "name" in graph.vs.attributes() else [], range(graph.vcount()))
    return from_edges(names, graph.get_edgelist(), options, directed=graph.is_directed())


def _from_pandas(frame: Any, options: Options) -> SetSystem:
    rows, columns = frame.index.tolist(), frame.columns.tolist()
    if len(set(columns)) < len(columns):
        raise InputError("two columns of the DataFrame have the same name")
    matrix = frame.to_numpy()
    if matrix.dtype == object:
        matrix = np.where(frame.isna(), np.nan, matrix)
    if options.neighbourhoods and len(rows) == len(columns):
        matrix = _in_column_order(matrix, rows, columns)
    return _from_dense(matrix, options, (rows, columns))


def _in_column_order(matrix: Any, rows: list[Any], columns: list[Any]) -> Any:
    """The rows of an adjacency matrix, by name. read_csv gives the row 1 the column "1"."""
    for key in (lambda name: name, str):
        place = {key(name): row for row, name in enumerate(rows)}
        if len(place) == len(rows) and place.keys() == set(map(key, columns)):
            return matrix[[place[key(name)] for name in columns]]
    if list(range(len(rows))) not in (rows, columns) and (matrix != matrix.T).any():
        raise InputError(
            "the rows and the columns of the DataFrame have different names; give them the same, "
            "or pass frame.to_numpy() if row i and column i are one vertex"
        )
    return matrix


def _from_dense(
    matrix: Any, options: Options, labels: tuple[Sequence[Any], Sequence[Any]] | None = None
) -> SetSystem:
    from vcsearch.formats.building import from_matrix

    numbers, masked, matrix = _axes(matrix), np.ma.getmask(matrix), np.asarray(matrix)
    if matrix.dtype == object and all(
        cell is None or isinstance(cell, Real | np.bool_) for cell in matrix.flat
    ):
        matrix = matrix.astype(float)
    if matrix.dtype.kind not in "biuf":
        raise InputError(
            f"a matrix holds 0s and 1s, not {matrix.dtype}; pass its columns of numbers, "
            "frame[name] if one column lists the points, or matrix.tolist() if the rows do"
        )
    present = matrix if matrix.dtype == bool and masked is np.ma.nomask else _ones(matrix, masked, options)
    system = from_matrix(labels or numbers, present, options)
    is_frame = labels and not options.neighbourhoods
    return replace(system, name=_FRAME, trusted=True) if is_frame else system


def _ones(matrix: Any, masked: Any, options: Options) -> Any:
    gaps = np.isnan(matrix) | masked
    _refuse_gaps(gaps, options)
    # Weights are usual in an adjacency matrix. Elsewhere other numbers may be points or scores.
    present = ~gaps & (
        matrix != 0 if options.nonzero else matrix > 0 if options.neighbourhoods else matrix == 1
    )
    bad = ~(present | gaps | (matrix == 0))
    if bad.any() and (options.neighbourhoods or not (present | gaps | (matrix == -1)).all()):
        row, column = divmod(int(bad.argmax()), matrix.shape[1])
        cause = f"entry [{row}, {column}] of the matrix is {abridge(matrix[row, column])}, not 0 or 1"
        raise ambiguous(cause + either(command="", python=_CONVERT), _NONZERO)
    return present


def _from_sparse(matrix: Any, options: Options) -> SetSystem:
    from vcsearch.formats.building import from_entries

    rows, columns = _axes(matrix)
    entries = matrix.tocsr(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    # With no zero at all, it is the values that tell the members from the others.
    if entries.nnz == len(rows) * len(columns) and (entries.data != entries.data[:1]).any():
        return _from_dense(entries.toarray(), options)
    _refuse_gaps(gaps := np.isnan(entries.data), options)
    entries.data[gaps] = 0
    if not (options.neighbourhoods or options.nonzero) and (entries.data.real < 0).any():
        raise ambiguous("the matrix has negative entries" + either(command="", python=_CONVERT), _NONZERO)
    return from_entries((rows, columns), entries.nonzero(), options)


def _refuse_gaps(gaps: Any, options: Options) -> None:
    if not options.missing and gaps.any():
        choices: Choices = {"they are 0": {"missing": 0}, PARTIAL_CLASS: {"missing": UNDEFINED}}
        raise ambiguous("the matrix has missing values: NaN, or masked entries", choices)


def _axes(matrix: Any) -> tuple[range, range]:
    if len(matrix.shape) != 2:
        raise InputError(f"a matrix has 2 dimensions, and this array has {len(matrix.shape)}")
    height, width = matrix.shape
    require_size(width, height)
    return range(height), range(width)
