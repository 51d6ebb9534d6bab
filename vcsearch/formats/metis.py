"""METIS graphs: the numbers of vertices and edges, then the neighbours of vertex i on line i."""

import re

import numpy as np

from vcsearch.formats import numbered
from vcsearch.formats.building import from_edges
from vcsearch.formats.layout import Layout
from vcsearch.formats.table import Table
from vcsearch.model.setsystem import SetSystem, require_size


def parse(table: Table, layout: Layout) -> SetSystem:
    header = numbered.declared_counts(table, "VERTICES EDGES [WEIGHTS] [CONSTRAINTS]")
    count, edges, code, constraints = [*header, 0, 0][:4]
    require_size(count)
    if not re.fullmatch("[01]{1,3}", str(code)):
        raise table.error(f"the code for weights is up to three digits 0 or 1, not {code}", 0)
    # A line starts with any size and weights of its vertex, and a weight may follow each neighbour.
    lead, step = code // 100 + code // 10 % 10 * max(constraints, 1), 1 + code % 10
    body = table.rows(1)
    numbered.require_rows(table, (len(body.cells) - lead * len(body)) // step, 2 * edges, "ends of edges")
    body.refuse_rows((body.widths < lead) | ((body.widths - lead) % step != 0), "lacks a weight")
    vertices = _vertex_of_each_row(table)
    body.refuse_rows(vertices >= count, f"comes after the last of {count:,} vertices")

    places = np.arange(len(body.cells)) - np.repeat(body.starts[:-1], body.widths) - lead
    listed = (places >= 0) & (places % step == 0)
    ids = table.naturals[body.cells]
    body.refuse_cells(listed & ((ids < 1) | (ids > count)), f"is not a vertex from 1 to {count:,}")
    tails, heads = np.repeat(vertices, body.widths)[listed], ids[listed] - 1
    if not np.array_equal(np.sort(tails * count + heads), np.sort(heads * count + tails)):
        raise table.document.error("an edge is listed at only one of its ends")
    ends = np.column_stack([tails, heads])[tails <= heads]
    notes = ["weights are ignored"] * bool(code)
    return from_edges(range(1, count + 1), ends, table.document.options, notes)


def _vertex_of_each_row(table: Table) -> np.ndarray:
    """A blank line is a vertex with no neighbours, and a comment is no vertex."""
    lines = table.document.text.split(b"\n")
    counts = np.cumsum([0, *(not line.lstrip().startswith((b"%", b"#")) for line in lines)])
    return np.asarray(counts[table.lines[1:]] - counts[table.lines[0]] - 1)
