"""hMETIS hypergraphs: the numbers of hyperedges and vertices, then one hyperedge a line."""

from vcsearch.formats import numbered
from vcsearch.formats.layout import Layout
from vcsearch.formats.table import Table
from vcsearch.model.setsystem import SetSystem, require_size


def parse(table: Table, layout: Layout) -> SetSystem:
    edges, vertices, code = [*numbered.declared_counts(table, "HYPEREDGES VERTICES [WEIGHTS]"), 0][:3]
    require_size(vertices, edges)
    if code not in (0, 1, 10, 11):
        raise table.error(f"the code for weights is 0, 1, 10 or 11, not {code}", 0)
    weight_rows = vertices if code >= 10 else 0
    what = (
        "lines of hyperedges and vertex weights" if weight_rows else "hyperedges (an empty one is written {})"
    )
    numbered.require_rows(table, len(table) - 1, edges + weight_rows, what)
    weights = table.rows(edges + 1)
    weights.refuse_rows(weights.widths != 1, "is not the weight of a vertex")
    if code:
        table.document.notes.append("weights are ignored")
    return numbered.hyperedges(table.rows(1, edges + 1), vertices, weighted=code % 10 == 1)
