"""Set systems from the arrays that readers produce."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vcsearch.formats import kernels
from vcsearch.model.setsystem import SetSystem, require_labels, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.text import counted

HYPEREDGES = "each hyperedge is a set, and each vertex a point"
UNDIRECTED = "directions are ignored: the graph is taken as undirected"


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
    vertices: Sequence[Hashable], ends: ArrayLike, neighbourhoods: str | None, notes: Sequence[str] = ()
) -> SetSystem:
    """The neighbourhoods of the simple undirected graph with these pairs of vertex indices as edges.

    >>> [sorted(one) for one in from_edges("abc", [(0, 1), (1, 0), (2, 2)], "open")]
    [['b'], ['a'], []]
    """
    closed = neighbourhoods != "open"
    require_size(len(vertices), memberships=np.size(ends) + closed * len(vertices))
    ends = np.ascontiguousarray(ends, np.int32).ravel()
    starts = np.zeros(len(vertices) + 1, np.int64)
    members = np.empty(len(ends) + closed * len(vertices), np.int32)
    loops = kernels.group_neighbours(ends, closed, starts, members)
    convention = f"the sets are the {'closed' if closed else 'open'} neighbourhoods of the vertices"
    remarks = (convention, *notes, *([f"ignored {counted(loops, 'self-loop')}"] if loops else []))
    return from_rows(vertices, starts, members, set_labels=vertices, notes=remarks)


def from_graph(
    nodes: Iterable[Hashable], edges: Iterable[Iterable[Hashable]], neighbourhoods: str | None, directed: bool
) -> SetSystem:
    """The same for edges that are pairs of nodes."""
    index = {node: i for i, node in enumerate(dict.fromkeys(nodes))}
    require_labels(list(index))
    ends = np.fromiter(map(index.__getitem__, chain.from_iterable(edges)), np.int32)
    return from_edges(list(index), ends, neighbourhoods, [UNDIRECTED] * directed)


def best_names(names: Sequence[Any], ids: Sequence[Hashable]) -> Sequence[Hashable]:
    """The names of the vertices if each has one of its own, or else their ids."""
    usable = all(isinstance(name, str | int) and name != "" for name in names)
    return names if usable and len(set(names)) == len(ids) else ids


def from_entries(
    labels: tuple[Sequence[Any], Sequence[Hashable]], ones: Sequence[ArrayLike], neighbourhoods: str | None
) -> SetSystem:
    """A matrix's rows as sets, or the graph that it is the adjacency matrix of.

    `labels` names the rows and the columns, and `ones` holds the rows and the columns of the entries 1.
    """
    (row_labels, column_labels), (rows, columns) = labels, ones
    height, width = len(row_labels), len(column_labels)
    if neighbourhoods is None:
        note = "each row is a set, and each column a point"
        return SetSystem.from_pairs(
            column_labels, height, rows, columns, set_labels=row_labels, notes=(note,)
        )
    if height != width:
        raise InputError(f"neighbourhoods need a square matrix, and this one is {height:,} by {width:,}")
    require_labels(column_labels)
    note = "an entry at (i, j) or at (j, i) is an undirected edge"
    return from_edges(column_labels, np.column_stack([rows, columns]), neighbourhoods, [note])
