"""Files that have another shape than their format says."""

import re
from collections import Counter
from collections.abc import Callable, Set
from itertools import chain, product

import numpy as np

from vcsearch.formats import metis
from vcsearch.formats.cells import parts
from vcsearch.formats.guessing.evidence import (
    MANY_ROWS,
    all_distinct,
    all_numbers,
    counts,
    differ,
    doubt,
    needs_mending,
    whether,
)
from vcsearch.formats.kernels import Ids
from vcsearch.formats.labels import VALUE_PAIRS, entry
from vcsearch.formats.layout import Layout
from vcsearch.formats.numbered import NOT_A_NUMBER, natural
from vcsearch.formats.options import TIDIED
from vcsearch.formats.table import EMPTY, EMPTY_SET, SAMPLE_ROWS, Table
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import either, option

PACKED_ROW = re.compile(r"[01]+|[xX.]+|[-+]+")
_COLUMNS_SEARCHED = 8


def refuse_matrix(table: Table, format: str) -> None:
    """A list names no member twice, and a row of a matrix can hardly avoid it."""
    rows, least_width = table.sample, 2 if format == "sets" else 3
    packed = [row[-1] for row in rows if len(row) == 1 and PACKED_ROW.fullmatch(row[0])]
    is_packed = len(packed) >= max(2, len(rows) - 1) and len(set(map(len, packed))) == 1 < len(packed[0])
    # The entries may stand beside a column of names, and below a header.
    corners = product((0, 1), range(min(table.width - least_width + 1, 2)))
    matrix = option("format", "matrix")
    if is_packed or any(_are_entries([row[left:] for row in rows[top:]]) for top, left in corners):
        as_graph = either(command=" ", python=", ") + option("neighbourhoods", "closed")
        raise whether(
            table, 0, "may be a row of a matrix", matrix + as_graph * (format in ("edges", "adjacency"))
        )
    # The data beside a pair may repeat its labels too, so there only a square table is suspect.
    suspect = format == "sets" or (table.width > 4 and len(table) - table.width in (0, 1))
    even = table.is_rectangular and min(len(table), table.width) > 2
    if suspect and even and 2 * sum(map(_repeats, rows)) > len(rows):
        raise needs_mending(table, 0, "may be a row of values", f"write only 0s and 1s for {matrix}")


def _repeats(row: list[str]) -> bool:
    return len(set(filter(None, row))) < sum(map(bool, row))


def _are_entries(rows: list[list[str]]) -> bool:
    """Whether these rows are of one length and repeat two values, such as 0 and 1."""
    if len(rows) < 2 or not any(map(_repeats, rows)):
        return False
    values = set(map(entry, set(chain(*rows))))
    even = len(set(map(len, rows))) == 1 or "" in values
    return even and any(values <= {"", *pair.split("/")} for pair in VALUE_PAIRS)


def refuse_metis(table: Table) -> None:
    declared = list(map(natural, table.row(0)))
    if table.document.options.skip_lines is not None or len(table) < 3 or NOT_A_NUMBER in declared:
        return
    if (
        2 <= len(declared) <= 4
        and len(table) - 1 <= declared[0] <= 2 * len(table)
        and 2 * declared[1] < len(table.cells)
    ):
        try:
            metis.parse(table, Layout())
        except InputError:
            return
        suspicion = "may be the header of a METIS graph"
        raise whether(table, 0, suspicion, option("format", "metis"), option("skip_lines", 0))


def refuse_memberships(table: Table) -> None:
    headed = bool(table.document.options.skip_lines)
    pairs = table.width == 2 and table.is_rectangular
    if pairs and are_memberships(table.column(0), table.column(1), table.label, headed=headed):
        suspicion = "may be a set's name and one of its points"
        raise whether(table, 1, suspicion, option("format", "memberships"), option("columns", "1,2"))


def are_memberships(
    names: Ids, points: Ids, label: Callable[[int], str], *, headed: bool = False, as_edges: bool = False
) -> bool:
    """Whether two columns of a file or of Python lists hold names of sets beside their points.

    Then the names recur, and are no points. So it is with the edges of a bipartite graph too: where the pairs
    are written `as_edges`, only their spelling counts.
    """
    firsts, seconds = (list(map(label, column[:SAMPLE_ROWS].tolist())) for column in (names, points))
    if len(names) < 5 or not 1 < len(set(firsts)) < len(firsts):
        return False
    if differ(firsts[1:], seconds[1:]):
        return True
    if as_edges or not 1 < len(set(seconds)) < len(seconds):
        return False
    # Where both are numbered from 1, a row such as 3,3 shows it. A few pairs may lie apart by chance.
    apart = (headed or len(names) > MANY_ROWS) and not np.isin(names, points).any()
    return bool(apart or (names == points).any())


def refuse_ids(table: Table) -> None:
    """Columns at the left whose labels occur nowhere else, when the others recur, name the sets."""
    count = 0
    while count < min(table.width - 1, _COLUMNS_SEARCHED) and _names_rows(table, count):
        count += 1
    if not count or not any(ids := table.sample_column(count - 1)) or EMPTY_SET in ids:
        return
    others = Counter(cell for row in table.sample for cell in row[count:] if cell)
    recur = len(others) > 1 and 2 * sum(times for times in others.values() if times > 1) >= others.total()
    # In a short list, a few numbers may each occur once by chance.
    by_chance = all_numbers(ids) and all_distinct(table, count - 1) and not counts(ids)
    least_rows = 3 if differ(ids, others) else 8 if by_chance else 4
    if recur and len(table) >= least_rows:
        suspicion = "may start with the name, number or size of the set"
        raise whether(table, 0, suspicion, option("columns", f"{count + 1}.."), option("columns", "1.."))


def _names_rows(table: Table, column: int) -> bool:
    labels, rests = table.sample_column(column), [row[column + 1 :] for row in table.sample]
    if len(set(labels)) > 2 and all(
        label == str(len(rest)) for label, rest in zip(labels, rests, strict=False)
    ):
        return True
    if not all_distinct(table, column):
        # Dates and customers repeat, and show only by their spelling.
        return not any(labels) or (len(table) > 4 and len(set(labels)) > 1 and differ(labels, chain(*rests)))
    alone = table.occurrences[table.column(column)] == 1
    if column or len(table) < 4 or not counts(labels):
        return bool(alone.all())
    # Row numbers that are points too show by being mostly alone, listed twice, or under a heading.
    twice = any(label in rest for label, rest in zip(labels, rests, strict=False))
    return bool(2 * alone.sum() > len(table) > 7 or alone.all() or twice or table.document.options.skip_lines)


def inner_delimiter(table: Table, columns: list[int]) -> str:
    """The mark between the members of a set that is written in one cell, if the columns hold such cells."""
    samples = {column: table.sample_column(column) for column in columns[:_COLUMNS_SEARCHED]}
    filled = {column: cells for column, cells in samples.items() if any(cells)}
    vertices = set() if 0 in columns else set(table.sample_column(0))
    marks = {column: mark for column, cells in filled.items() if (mark := _mark_in_lists(cells, vertices))}
    if len(filled) > 1:
        after_ids = len(table) > 2 and 0 not in marks and _names_rows(table, 0)
        even = 10 * (table.widths < table.width).sum() <= len(table)
        if len(marks) == 1 and (after_ids or (even and " " not in marks.values())):
            number = str(min(marks) + 1)
            raise whether(table, 0, f"may list its set in column {number}", option("columns", number))
        return ""
    for column, cells in filled.items():
        joined = [found[0] for cell in cells if (found := re.search("[,;|]", cell))]
        mark = marks.get(column) or (joined[0] if len(cells) > 1 and 2 * len(joined) >= len(cells) else "")
        if mark == " " and table.width == 1 and table.document.options.delimiter:
            return ""
        if mark and (mark == " " or column not in marks) and table.document.options.labels != TIDIED:
            row = next(row for row, cell in enumerate(cells) if mark in cell)
            raise whether(
                table, row, f"may list members parted by {mark!r} in a cell", option("labels", TIDIED)
            )
        return mark
    return ""


def _mark_in_lists(cells: list[str], known: Set[str] = frozenset()) -> str | None:
    """Unlike the parts of "Doe, Jane", members recur, in lists of several lengths."""
    labels = set(cells) - {""}
    for mark in filter("".join(labels).__contains__, ",;| "):
        lists = [parts(label, mark) for label in labels]
        times = Counter(part for one in (*lists, known) for part in set(one))
        recurs = [times[part] > 1 for one in lists if len(one) > 1 for part in one]
        long = sum(len(one) > 1 for one in lists)
        if len(set(map(len, lists))) > 1 and 4 * long >= len(lists) and 2 * sum(recurs) >= len(recurs):
            return mark
    return None


def refuse_listed_partners(pairs: Table, better_format: str) -> None:
    """The second of a pair may be a whole list in one cell, if the first of each is its own."""
    mark = _mark_in_lists(pairs.sample_column(1), set(pairs.sample_column(0)))
    if mark not in (None, " ") and all_distinct(pairs, 0):
        raise whether(pairs, 0, "may list several labels in its second cell", option("format", better_format))


def refuse_adjacency(table: Table) -> None:
    """Adjacency lists of one length show by each vertex being in as many rows as a row has cells."""
    even = all_distinct(table, 0) and table.is_rectangular and len(table) > 3
    regular = even and (table.occurrences[table.column(0)] == table.width).all()
    if table.named or (regular and not any(map(_repeats, table.sample))):
        row, suspicion = int(table.widths.argmax()), "may be a vertex and its neighbours"
        raise whether(table, row, suspicion, option("format", "adjacency"), option("columns", "1,2"))


def refuse_repeated_names(table: Table) -> None:
    if not all_distinct(table, 0):
        row, suspicion = _first_repeat(table), "may add to the set of an earlier line with its name"
        raise whether(table, row, suspicion, option("format", "memberships"), option("columns", "2.."))


def refuse_other_adjacency(table: Table, layout: Layout) -> None:
    """Each line of an adjacency list starts with a vertex of its own."""
    whole = option("columns", "1..")
    if layout.notation in ("lists", "bracketed"):
        readings = {whole: "if each list starts with its vertex"}
        raise doubt(table, 0, "may list only neighbours", readings, "write `vertex: neighbours`")
    if table.width > 2 and not all_distinct(table, 0) and (table.column(0) != EMPTY).all():
        suspicion = "starts as an earlier line does, and may be one edge with its data"
        raise whether(table, _first_repeat(table), suspicion, option("format", "edges"), whole)


def _first_repeat(table: Table) -> int:
    first_rows: dict[int, int] = {}
    return next(
        row for row, cell in enumerate(table.column(0).tolist()) if first_rows.setdefault(cell, row) < row
    )
