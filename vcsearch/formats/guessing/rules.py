"""The order in which the evidence is heard, for each format."""

import re
from collections.abc import Callable
from dataclasses import replace

from vcsearch.formats import cells, notations
from vcsearch.formats.document import Document
from vcsearch.formats.guessing import delimiters, ends, headers, matrices, shapes, spellings, syntax
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import AS_TYPED, parse_columns
from vcsearch.formats.table import Table, tokenise
from vcsearch.support.spelling import option


def settle(document: Document, format: str) -> tuple[Table, Layout]:
    """The cells of a line-based file, and how to read them."""
    if format in ("hmetis", "metis"):
        table = tokenise(document)
        if format == "hmetis" and len(table):
            shapes.refuse_metis(table)
        return table, Layout()
    options = document.options
    rule, label_columns = _RULES[format]
    if format == "edges" and options.skip_lines is None and re.match(rb"% *bip\s", document.text):
        cause = "KONECT numbers each side of a bipartite graph from 1, so two vertices share each label"
        raise document.error(f"{cause}; give {option('format', 'memberships')}, or rename one side", 1)
    table, layout = syntax.cut(document, 0 if options.columns and label_columns else label_columns)
    if len(table):
        layout = rule(table, replace(layout, columns=options.columns or ""))
    if len(table) == layout.header_rows:
        raise document.error("the file holds no data" + " below its header" * bool(len(table)))
    return table, layout


def table_of_numbers(document: Document, advice: str) -> tuple[Table, int]:
    """The cells of a file of numbers, such as a sample, and how many rows of words stand above them."""
    hint = notations.skip_excel_hint(document)
    notations.clean(document, Layout())
    delimiter = hint or delimiters.choose(document, Layout(), label_columns=0, advice=advice)
    table = notations.split(document, Layout(delimiter=delimiter))
    return table, headers.above_numbers(table)


def _sets(table: Table, layout: Layout) -> Layout:
    unasked = not layout.columns
    if table.named and unasked:
        shapes.refuse_repeated_names(table)
        layout = replace(layout, columns="2..")
    if layout.notation == "plain" and unasked:
        shapes.refuse_metis(table)
    layout, listed = _lists(table, layout, parse_columns(layout.columns or "1..", table.width), graph=False)
    if layout.notation == "plain" and unasked:
        shapes.refuse_memberships(listed)
        shapes.refuse_ids(listed)
    return layout


def _adjacency(table: Table, layout: Layout) -> Layout:
    if not layout.columns:
        shapes.refuse_metis(table)
    layout, _ = _lists(table, layout, parse_columns(layout.columns or "1..", table.width), graph=True)
    if not layout.columns:
        shapes.refuse_other_adjacency(table, layout)
    return layout


def _lists(table: Table, layout: Layout, columns: list[int], graph: bool) -> tuple[Layout, Table]:
    """What set lists and adjacency lists share. Also returns the table with only its labels."""
    syntax.refuse_other_comments(table)
    listed = table.only(columns) if layout.columns else table
    if tidying := _may_tidy(table):
        if padding := spellings.padding(listed, pairs=False):
            listed = listed.without(padding)
        shapes.refuse_matrix(listed, graph, least_width=2 + graph)
        shapes.refuse_values(listed, square_only=graph)
        layout = replace(layout, padding=padding)
        if layout.notation != "lists" and (mark := shapes.inner_delimiter(listed, columns[graph:])):
            layout = replace(layout, inner_delimiter=mark)
            listed = cells.members(listed, None, layout)
    if layout.notation == "plain":
        headers.refuse_above_lists(table)
        if layout.inner_delimiter or layout.padding:
            headers.refuse_above_lists(listed)
    if tidying:
        layout = _with_spellings(listed, layout, whole=listed is table)
    return layout, listed


def _edges(table: Table, layout: Layout) -> Layout:
    if not layout.columns and table.width > 2:
        shapes.refuse_metis(table)
        if _may_tidy(table):
            shapes.refuse_matrix(table, graph=True, least_width=3)
            shapes.refuse_values(table, square_only=True)
        shapes.refuse_adjacency(table)
    return _pairs(table, layout, two_sided=False)


def _memberships(table: Table, layout: Layout) -> Layout:
    if not layout.columns and table.width > 2 and _may_tidy(table):
        shapes.refuse_matrix(table, graph=False, least_width=3)
    return _pairs(table, layout, two_sided=True)


def _pairs(table: Table, layout: Layout, two_sided: bool) -> Layout:
    """What edge lists and membership tables share."""
    columns = cells.pair(table, layout.columns)
    top = 0 if table.named else headers.above_pairs(table, sorted(columns), two_sided)
    body, layout = table.rows(top) if top else table, replace(layout, header_rows=top)
    if not len(body):
        return layout
    syntax.refuse_other_comments(body)
    if not layout.columns:
        pair = (ends.of_memberships if two_sided else ends.of_edges)(body, table.row(top - 1) if top else [])
        columns, layout = list(pair), replace(layout, columns=ends.as_option(pair))
    if not _may_tidy(table):
        return layout
    pairs = body if body.width <= 2 or body.named else body.columns(columns)
    layout = replace(layout, padding=spellings.padding(pairs, pairs=True))
    if not body.named:
        shapes.refuse_listed_partners(pairs, "sets" if two_sided else "adjacency")
    return _with_spellings(pairs, layout, whole=pairs is table)


def _may_tidy(table: Table) -> bool:
    return table.document.options.labels != AS_TYPED


def _with_spellings(table: Table, layout: Layout, whole: bool) -> Layout:
    labels = table.labels if whole else table.labels_in(table.cells)
    if layout.notation != "lists":
        spellings.refuse_pieces(table, labels)
    if layout.padding:
        labels = [label for label in labels if label != layout.padding]
    return replace(layout, merged=spellings.need_merging(table, labels))


# For each format: its rule, and how many columns hold labels (None: all, in rows of any length).
_RULES: dict[str, tuple[Callable[[Table, Layout], Layout], int | None]] = {
    "sets": (_sets, None),
    "adjacency": (_adjacency, None),
    "edges": (_edges, 2),
    "memberships": (_memberships, 2),
    "matrix": (matrices.settle, 0),
}
