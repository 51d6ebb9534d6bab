"""PACE and DIMACS files: a header `p PROBLEM VERTICES EDGES`, then one edge or hyperedge a line."""

import numpy as np

from vcsearch.formats import numbered
from vcsearch.formats.building import from_edges
from vcsearch.formats.document import Document, quote
from vcsearch.formats.table import tokenise
from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.text import counted

_HYPERGRAPH = "hs"
_GRAPHS = ("edge", "edges", "col", "sp", "tw", "td", "tdp", "tww", "ds", "vc", "cep")
_FORM = "p PROBLEM VERTICES EDGES"


def parse(document: Document) -> SetSystem:
    table = tokenise(document, comment_marks="c#%")
    vertices, edges = numbered.declared_counts(table, _FORM, words=2)
    mark, problem = (word.lower() for word in table.row(0)[:2])
    if mark != "p":
        raise table.error(f"expected the header '{_FORM}', not {table.show(0)}", 0)
    if problem != _HYPERGRAPH and problem not in _GRAPHS:
        known = ", ".join((_HYPERGRAPH, *_GRAPHS))
        raise table.error(f"the problem {quote(problem)} is not one of {known}", 0)
    require_size(vertices)
    body = table.rows(1)
    if problem == _HYPERGRAPH:
        if document.options.neighbourhoods:
            raise table.error("'p hs' is a hypergraph, and only a graph has neighbourhoods or arcs", 0)
        numbered.require_rows(table, len(body), edges, "hyperedges (an empty one is written {})")
        return numbered.hyperedges(body, vertices)

    # DIMACS starts each line with a letter: e for an edge, a for an arc, n for the weight of a vertex.
    notes = []
    first = int(len(body) > 0 and body.row(0)[0] in ("e", "a", "n"))
    if first:
        weights = table.per_label("n".__eq__, bool)[body.column(0)]
        if weights.any():
            notes.append(f"ignored {counted(int(weights.sum()), 'vertex weight')}")
            body = body.where(~weights)
        letter = "a" if problem == "sp" else "e"
        body.refuse_rows(
            ~table.per_label(letter.__eq__, bool)[body.column(0)], f"does not start with '{letter}'"
        )
        notes += ["edge weights are ignored"] * bool((body.widths == 4).any())
    body.refuse_rows((body.widths < 2 + first) | (body.widths > 2 + 2 * first), "is not a pair of vertices")
    ends = [numbered.indices(body, first + side, vertices, "vertex") for side in (0, 1)]
    numbered.require_rows(table, len(body), edges, "edges")
    directed = problem == "sp"
    return from_edges(range(1, vertices + 1), np.column_stack(ends), document.options, notes, directed)
