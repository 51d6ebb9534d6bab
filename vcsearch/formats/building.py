"""Set systems from the arrays that readers produce."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcsearch.formats import kernels
from vcsearch.formats.ambiguity import ambiguous
from vcsearch.formats.options import Options
from vcsearch.model.setsystem import SetSystem, require_labels, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge
from vcsearch.support.text import counted

HYPEREDGES = "each hyperedge is a set, and each vertex a point"
_ROWS = ("each row is a set, and each column a point",)
_NEIGHBOURS = {
    "out": "a vertex's neighbours are those that it points to",
    "in": "a vertex's neighbours are those that point to it",
    "both": "directions play no part",
}


def from_rows(points: Sequence[Hashable], starts: ArrayLike, members: ArrayLike, **details: Any) -> SetSystem:
    """The system with these `starts` and `members`, less repeated and negative members.

    The points must be distinct, and the members below their number. `members` may be overwritten.
    """
    starts, members = np.array(starts, np.int64), np.ascontiguousarray(members, np.int32)
    require_size(len(points), len(starts) - 1)
    kernels.merge_repeats(starts, members, np.full(len(points), -1, np.int32))
    require_size(memberships=int(starts[-1]))
    return SetSystem(points, starts, members[: starts[-1]], **details, trusted=True)


def from_edges(
    vertices: Sequence[Hashable],
    ends: ArrayLike,
    options: Options,
    notes: Sequence[str] = (),
    directed: ArrayLike = False,
) -> SetSystem:
    """The neighbourhoods of the simple graph with these pairs of vertex indices as edges.

    `directed` tells whether the edges are arcs, for all of them or for each.

    >>> [sorted(one) for one in from_edges("abc", [(0, 1), (1, 0), (2, 2)], Options("open"))]
    [['b'], ['a'], []]
    """
    closed, count = options.neighbourhoods != "open", len(vertices)
    require_size(count, memberships=np.size(ends) + closed * count)
    pairs = np.ascontiguousarray(ends, np.int32).reshape(-1, 2)
    notes = [f"the sets are the {'closed' if closed else 'open'} neighbourhoods of the vertices", *notes]
    if loops := int(np.count_nonzero(pairs[:, 0] == pairs[:, 1])):
        notes.append(f"ignored {counted(loops, 'self-loop')}")
    has_arcs = directed is not False and np.any(directed)
    if has_arcs and options.arcs:
        notes.append(_NEIGHBOURS[options.arcs])
    if has_arcs and options.arcs != "both":
        arcs = np.concatenate([pairs, pairs[~np.broadcast_to(directed, len(pairs)), ::-1]])
        if options.arcs:
            pairs = arcs[arcs[:, 0] != arcs[:, 1], :: 1 if options.arcs == "out" else -1]
            owners, members = (np.append(side, np.arange(closed * count)) for side in pairs.T)
            return SetSystem.from_pairs(
                vertices, count, owners, members, set_labels=vertices, notes=tuple(notes)
            )
        _require_symmetric(vertices, arcs.astype(np.int64))
    starts, members = np.zeros(count + 1, np.int64), np.empty(pairs.size + closed * count, np.int32)
    kernels.group_neighbours(pairs.ravel(), closed, starts, members)
    return from_rows(vertices, starts, members, set_labels=vertices, notes=tuple(notes))


def _require_symmetric(vertices: Sequence[Hashable], arcs: NDArray[np.int64]) -> None:
    one_way = ~np.isin(arcs @ [1, len(vertices)], arcs @ [len(vertices), 1])
    if one_way.any():
        tail, head = (abridge(repr(vertices[end])) for end in arcs[one_way.argmax()].tolist())
        cause = f"the graph has an arc from {tail} to {head} and none back"
        raise ambiguous(cause, {meaning: {"arcs": arcs} for arcs, meaning in _NEIGHBOURS.items()})


def from_graph(
    nodes: Iterable[Hashable], edges: Iterable[Iterable[Hashable]], options: Options, directed: ArrayLike
) -> SetSystem:
    """As `from_edges`, for edges that are pairs of nodes."""
    index = {node: i for i, node in enumerate(dict.fromkeys(nodes))}
    require_labels(list(index))
    ends = np.fromiter(map(index.__getitem__, chain.from_iterable(edges)), np.int32)
    return from_edges(list(index), ends, options, directed=directed)


def best_names(names: Sequence[Any], ids: Sequence[Hashable]) -> Sequence[Hashable]:
    """The names of the vertices if each has one of its own, or else their ids."""
    usable = all(isinstance(name, str | int) and name != "" for name in names)
    return names if usable and len(set(names)) == len(ids) else ids


def from_entries(
    labels: tuple[Sequence[Any], Sequence[Hashable]], ones: Sequence[ArrayLike], options: Options
) -> SetSystem:
    """A matrix's rows as sets, or the graph that it is the adjacency matrix of.

    `labels` names the rows and the columns, and `ones` holds the rows and the columns of the entries 1.
    """
    (row_labels, column_labels), (rows, columns) = labels, ones
    height, width = len(row_labels), len(column_labels)
    require_labels(column_labels)
    if options.neighbourhoods is None:
        order = np.argsort(rows, kind="stable")  # in linear time if they are sorted, as they mostly are
        starts = np.searchsorted(np.asarray(rows)[order], np.arange(height + 1))
        return from_rows(
            column_labels, starts, np.asarray(columns)[order], set_labels=row_labels, notes=_ROWS
        )
    if height != width:
        raise InputError(f"neighbourhoods need a square matrix, and this one is {height:,} by {width:,}")
    note = "an entry at (i, j) joins vertex i to vertex j"
    return from_edges(column_labels, np.column_stack([rows, columns]), options, [note], directed=True)


def from_matrix(
    labels: tuple[Sequence[Any], Sequence[Hashable]], present: NDArray[np.bool_], options: Options
) -> SetSystem:
    """The same for a dense matrix."""
    require_size(memberships=(count := int(np.count_nonzero(present))))
    if options.neighbourhoods:
        return from_entries(labels, np.nonzero(present), options)
    require_labels(labels[1])
    starts, members = np.zeros(len(present) + 1, np.int64), np.empty(count + 1, np.int32)
    kernels.list_ones(np.require(present, np.bool_, ["C", "W"]), starts, members)
    return SetSystem(labels[1], starts, members[: starts[-1]], labels[0], _ROWS, trusted=True)
