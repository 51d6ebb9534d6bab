"""Which two columns hold the ends of the edges, or the sets and their points."""

import re
from itertools import combinations

import numpy as np

from vcsearch.formats import cells
from vcsearch.formats.ambiguity import Reading
from vcsearch.formats.labels import flag
from vcsearch.formats.options import AS_TYPED
from vcsearch.formats.rules import ends, headers
from vcsearch.formats.table import Table

Pair = tuple[int, ...]

_COLUMNS_COMPARED = 8
_BANNER = re.compile(rb"(?:[#%].*\n)*?(?:% *(?:a?sym|bip)\b|# *FromNodeId)")  # of KONECT or SNAP
_FILLERS = ("", "-", "--", "->", "<->", "→")


def as_text(pair: Pair) -> str:
    return f"{pair[0] + 1},{pair[1] + 1}"


def choose(whole: Table, top: int, graph: bool) -> Pair:
    """The two columns, in the rows from `top` on."""
    options, table = whole.document.options, whole.rows(top)
    given = [tuple(cells.pair(table, options.columns))] if options.columns else None
    pair, *rivals = given or _candidates(whole, top, graph)
    if table.width <= 2 or (table.named and not graph):
        return pair
    readings: dict[str, Reading] = {"the other cells do not matter": {"columns": as_text(pair)}}
    # A table that lists every pair, with 0 or 1 beside it, would be a complete graph.
    is_settled = options.nonzero or options.labels == AS_TYPED or options.columns == "1,2"
    if not is_settled and _has_flags(table, max(pair) + 1):
        literal = {"columns": as_text(pair)} | ({} if pair == (0, 1) else {"labels": AS_TYPED})
        readings = {"a row with 0 does not count": {"nonzero": True}, "every row counts": literal}
    readings |= {f"columns {as_text(one)} hold the pairs": {"columns": as_text(one)} for one in rivals[:5]}
    has_header = top and whole.widths[top - 1] >= table.width
    uneven = not (table.is_rectangular or has_header or _has_dicts(table))
    if not given and (uneven or table.named or (graph and rivals and table.all_differ(0))):
        readings["a line is a list"] = {"format": "adjacency" if graph else "sets"}
    if len(readings) > 1:
        raise table.doubt(int(table.widths.argmax()), "has more than two cells", readings)
    return pair


def _candidates(whole: Table, top: int, graph: bool) -> list[Pair]:
    """The usual pair of columns, and then the others that may be meant."""
    table, header = whole.rows(top), whole.row(top - 1) if top else []
    indexed = int(top and headers.has_index(whole, top - 1))
    if graph and (named := headers.named_ends(header)) and (indexed or len(header) >= table.width):
        unnamed = len(header) < table.width  # R's header has no cell above the index
        return [(named[0] + unnamed, named[1] + unnamed)]
    if table.width <= 2 or table.named:
        return [(0, 1)]
    columns = [c for c in range(indexed, min(table.width, _COLUMNS_COMPARED)) if not _is_filler(table, c)]
    usual, *others = list(combinations(columns, 2)) or [(0, 1)]
    is_weighted = table.document.options.nonzero and len(columns) == 3
    if not others or is_weighted or _BANNER.match(table.document.text) or _has_dicts(table):
        return [usual]
    return [usual, *ends.rivals(table, usual, others)] if graph else list(combinations(columns[:3], 2))


def _has_flags(table: Table, column: int) -> bool:
    """Whether the column has a 0, and nothing but 0 and 1."""
    cells = table.column(column)
    if flag(table.label(cells.max())) not in ("0", "1"):
        return False
    return set(map(flag, table.labels_in(cells))) in ({"0"}, {"0", "1"})


def _has_dicts(table: Table) -> bool:
    """networkx writes a dict after each edge."""
    third = table.column(2)
    return table.label(third.max())[:1] == "{" and all(one[0] == "{" for one in table.labels_in(third))


def _is_filler(table: Table, column: int) -> bool:
    """Whether the column is empty, or like the -- of `1 -- 2` or the e of `e 1 2`."""
    labels = table.column(column)
    if table.label(labels[0]) not in (*_FILLERS, "e") or (labels != labels[0]).any():
        return False
    # e may be the hub of a star.
    if table.label(labels[0]) == "e":
        return column == 0 and bool(np.isin(table.column(1), table.column(2)).any())
    return True
