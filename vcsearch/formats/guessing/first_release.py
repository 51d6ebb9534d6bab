"""The layout that release 0.1.0 chose. Its origins hold the options and the delimiter, but not the rest.

Stored certificates depend on every detail here, and on the two rules that today's reading shares with it:
`headers.certain_above_pairs` with `named_ends`, and `matrices.with_names`. To change one, copy it here first.
"""

import re
from dataclasses import replace

from vcsearch.formats import cells, matrix, notations
from vcsearch.formats.document import Document
from vcsearch.formats.guessing import ends, headers, matrices
from vcsearch.formats.layout import Layout
from vcsearch.formats.table import Table, tokenise


def settle(document: Document, format: str) -> tuple[Table, Layout]:
    options = document.options
    if format == "hmetis":
        return tokenise(document), Layout()
    layout = Layout("bracketed", options.delimiter or " ", columns=options.columns or "")
    table = notations.cut(document, layout)
    if format == "edges" and len(table):
        top = headers.certain_above_pairs(table, sorted(cells.pair(table, layout.columns)))
        first, second = headers.named_ends(table.row(top - 1) if top else []) or (0, 1)
        layout = replace(layout, header_rows=top, columns=layout.columns or ends.as_columns((first, second)))
    if format == "matrix" and len(table):
        packed = table.width == 1 and all(re.fullmatch("[01]+", label) for label in table.labels)
        layout = matrices.with_names(
            matrix.unpacked(table) if packed else table, replace(layout, packed=packed)
        )
    return table, layout if len(table) else replace(layout, columns="")
