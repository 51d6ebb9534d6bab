"""Pajek networks: `*Vertices N`, perhaps their names, and then sections of edges.

networkx's reader merges vertices of the same name, reads only the first neighbour in an `*Edgeslist`, takes
a second section's heading for an edge, and fails unless every vertex has a line.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats import numbered
from vcsearch.formats.building import best_names, from_edges
from vcsearch.formats.document import Document
from vcsearch.formats.table import Table, tokenise
from vcsearch.model.setsystem import SetSystem, require_size


def parse(document: Document) -> SetSystem:
    table = tokenise(document)
    headings = np.flatnonzero(table.per_label(lambda label: label.startswith("*"), bool)[table.column(0)])
    sections = [table.rows(first, stop) for first, stop in pairwise([*headings.tolist(), len(table)])]
    sections = sections[1:] if sections and _kind(sections[0]) == "*network" else sections
    if not sections or _kind(sections[0]) != "*vertices":
        raise document.error("expected the header '*Vertices COUNT' before any other section")
    table.below_header(headings[0])
    declared = numbered.declared_counts(sections[0], "*Vertices COUNT [FIRST_MODE]", words=1)
    count, first_mode = [*declared, 0][:2]
    require_size(count)
    ends, directed = [np.empty((0, 2), int)], [np.empty(0, bool)]
    for section in sections[1:]:
        # The matrix of a two-mode network has a row for each vertex of one mode, and a column for the others.
        two_mode = _kind(section) == "*matrix" and 0 < first_mode == len(section) - 1 < count
        ends.append(_edges(section, count, first_mode * two_mode))
        directed.append(np.full(len(ends[-1]), not two_mode and not _kind(section).startswith("*edges")))
    vertices = _vertices(sections[0].rows(1), count)
    return from_edges(vertices, np.concatenate(ends), document.options, directed=np.concatenate(directed))


def _kind(section: Table) -> str:
    return section.row(0)[0].lower()


def _vertices(body: Table, count: int) -> Sequence[Hashable]:
    ids = numbered.indices(body, 0, count, "vertex").tolist()
    names = dict(zip(ids, map(body.label, body.column(1).tolist()), strict=True))
    return best_names([names[vertex] for vertex in sorted(names)], range(1, count + 1))


def _edges(section: Table, count: int, first_mode: int) -> NDArray[np.integer]:
    kind, body = _kind(section), section.rows(1)
    if kind in ("*edges", "*arcs"):
        return np.column_stack([numbered.indices(body, side, count, "vertex") for side in (0, 1)])
    if kind in ("*edgeslist", "*arcslist"):
        ids = body.naturals[body.cells]
        body.refuse_cells((ids < 1) | (ids > count), f"is not a vertex from 1 to {count:,}")
        pairs = np.column_stack([np.repeat(ids[body.starts[:-1]], body.widths), ids])
        return np.delete(pairs, body.starts[:-1], axis=0) - 1
    if kind == "*matrix" and len(body) == (first_mode or count) and (body.widths == count - first_mode).all():
        weights = body.numbers[body.cells]
        body.refuse_cells(np.isnan(weights), "is not a number")
        return np.argwhere(weights.reshape(len(body), count - first_mode)) + np.array([0, first_mode])
    known = "*Edges, *Arcs, *Edgeslist, *Arcslist and a *Matrix of the declared size"
    raise section.error(f"{section.show(0)} is not read; the sections of a network are {known}", 0)
