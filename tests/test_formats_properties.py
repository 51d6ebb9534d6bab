"""Round trips through other programs' writers, and fuzzing."""

import csv
import io
import json
import random
import re
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from definition import systems
from hypothesis import example, given, settings
from hypothesis import strategies as st

from vcsearch.formats import FORMATS, lists, read, reread
from vcsearch.formats.ambiguity import AmbiguityError
from vcsearch.formats.document import Document
from vcsearch.formats.options import Options
from vcsearch.formats.table import tokenise
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError

CASES = [path.read_bytes() for path in sorted((Path(__file__).parent / "cases").rglob("[a-z]*.*"))]


def piped(content, reader, *arguments, **options):
    data = content if isinstance(content, bytes) else content.encode()
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        return reader("-", *arguments, **options)


def offered(content, **options):
    """The one reading of the content, or those that its refusal offers."""
    try:
        return [piped(content, read, **options)]
    except AmbiguityError as error:
        return [system for reading in error.readings for system in offered(content, **options | reading)]


def lines(rows, delimiter=" "):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def family(system):
    assert all(len(one) == len(set(one)) for one in system)
    return [{int(point) for point in one} for one in system]


def matrix_market(matrix, **options):
    file = io.BytesIO()
    scipy.io.mmwrite(file, matrix, **options)
    return file.getvalue()


@given(
    systems(max_sets=12), st.sampled_from([" ", "\t", ",", ";", ", "]), st.sampled_from(["\n", "\r\n", "\r"])
)
def test_set_systems_survive_each_format(system, delimiter, line_end):
    count, sets = len(system.points), [{point + 1 for point in one} for one in system]
    listed = [one or ["{}"] for one in sets]
    grid = np.array([[point + 1 in one for point in range(count)] for one in sets], int)
    incidences = [{"edge": i, "node": point} for i, one in enumerate(sets) for point in one]
    files = [
        ("sets", lines(listed, delimiter)),
        ("sets", lines([one] for one in sets)),
        ("sets", str(sets)),
        ("sets", json.dumps(dict(enumerate(map(sorted, sets))), indent=1)),
        ("memberships", lines([(i, point) for i, one in enumerate(listed) for point in one], delimiter)),
        ("hmetis", lines([[len(sets), count], *listed])),
        ("pace", lines([["p hs", count, len(sets)], *listed])),
        ("hif", json.dumps({"edges": [{"edge": i} for i in range(len(sets))], "incidences": incidences})),
    ]
    if grid.size:
        files.append(("matrix", lines(grid, delimiter)))
        files.append(("matrix", str(grid)))
        files += [("mtx", matrix_market(matrix).decode()) for matrix in (grid, scipy.sparse.coo_array(grid))]
    for format, text in files if sets else ():
        assert sets in map(family, offered("\ufeff" + text.replace("\n", line_end), format=format)), text


@given(st.integers(1, 70), st.floats(0, 0.4), st.integers(0, 99), st.sampled_from(["closed", "open"]))
@example(63, 0.1, 0, "open")
def test_graphs_survive_each_format(count, density, seed, neighbourhoods):
    graph = nx.gnp_random_graph(count, density, seed)
    edges, adjacency = list(graph.edges), nx.to_numpy_array(graph, dtype=int)
    files = [
        ("edges", 0, lines([(v, v) for v in graph] + edges + [(v, u) for u, v in edges[::2]])),
        ("pace", 1, lines([("p tw", count, len(edges))] + [(u + 1, v + 1) for u, v in edges])),
        ("matrix", 1, lines(adjacency)),
        ("mtx", 1, matrix_market(adjacency, symmetry="symmetric")),
        ("mtx", 1, matrix_market(scipy.sparse.coo_array(adjacency), symmetry="symmetric", field="pattern")),
        ("adjacency", 0, "\n".join(nx.generate_adjlist(graph))),
        ("adjacency", 0, str(nx.to_dict_of_lists(graph))),
        ("metis", 1, lines([(count, len(edges))] + [[u + 1 for u in graph[v]] for v in graph])),
        ("sparse6", 0, nx.to_sparse6_bytes(graph)),
        ("gml", 0, "\n".join(nx.generate_gml(graph))),
        ("pajek", 0, "\n".join(nx.generate_pajek(graph))),
        ("graph6", 0, nx.to_graph6_bytes(graph)),
        ("graphml", 0, "\n".join(nx.generate_graphml(graph))),
    ]
    for format, first, text in files:
        system = piped(text, read, format, neighbourhoods=neighbourhoods, skip_lines=0)
        own = neighbourhoods == "closed"
        expected = {v + first: {u + first for u in [*graph[v], *[v] * own]} for v in graph}
        assert dict(zip(map(int, system.set_labels), family(system), strict=True)) == expected, format


def rows_of(text, delimiter):
    table = tokenise(Document("test", text.encode(), Options()), delimiter, comment_marks="")
    assert len(set(table.labels)) == len(table.labels)
    return [table.row(row) for row in range(len(table))]


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.text('ab é€😀",;\t\n#', max_size=10), max_size=4), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_tokeniser_reads_what_csv_writes(rows, delimiter, quoting):
    if quoting == csv.QUOTE_MINIMAL:
        rows = [[cell.strip() for cell in row] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(rows)
    for row in rows:
        while row[-1:] == [""]:
            row.pop()
    assert rows_of(file.getvalue(), delimiter) == [row for row in rows if row]


def test_tokeniser_tells_many_similar_labels_apart():
    choose = random.Random(0)
    rows = [
        ["x" * choose.randrange(12) + str(choose.randrange(3000)) for _ in range(3)] for _ in range(20_000)
    ]
    assert rows_of(lines(rows), " ") == rows_of(lines(rows, "  , "), ",") == rows


PIECES = [
    *'0121 2\n\n\n,,;\t"#%{}()[]-.|\ré∅\xa0',
    "{}",
    "a",
    "bc",
    "id",
    "source,target",
    "p hs ",
    "p edge ",
    "e ",
    "h: ",
    "NA",
    "2.0",
    "x",
    "'",
]
SEEDS = [
    *CASES,
    b"title\nsource,target,weight\na,b,1\nb,c,2\n",
    b"2 2 11\n1 1\n1 2\n1\n1\n",
    b"%%MatrixMarket matrix array real symmetric\n2 2\n1\n0\n1\n",
    b'<graphml><graph><node id="a"/><edge source="a" target="a"/></graph></graphml>',
]


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(SEEDS) | st.just(b""))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        new = draw(
            st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(str.encode)
            | st.binary(max_size=2)
        )
        data = data[:at] + new + data[at + draw(st.integers(0, 3)) :]
    return data


OPTIONS = [
    {"columns": "2.."},
    {"columns": "1,2"},
    {"skip_lines": 0},
    {"labels": "tidied"},
    {"labels": "as-typed"},
    {"comments": "none"},
    {"comments": "hash"},
    {"delimiter": ","},
    {"neighbourhoods": "open"},
    {"arcs": "out"},
    {"nonzero": True},
    {"missing": 0},
]


@settings(max_examples=150)
@given(damaged_files(), st.just({}) | st.sampled_from(OPTIONS))
@pytest.mark.filterwarnings("error")
def test_any_file_gives_a_sound_system_or_an_input_error(data, options):
    for format in (None, *FORMATS):
        try:
            with patch.multiple("vcsearch.model.setsystem", MAX_POINTS=1000, MAX_SETS=1000):
                system = piped(data, read, format, **options)
        except InputError as error:
            assert str(error).startswith("standard input")
            continue
        SetSystem(system.points, system.starts, system.members, system.set_labels)
        assert list(piped(data, reread, system.origin)) == list(system)


WORD_LISTS = st.lists(st.lists(st.sampled_from(["1", "2", "02", "a", "b_1", "NA"]), max_size=4), min_size=1)


@given(WORD_LISTS, st.sampled_from(["[%s]", "{%s}", "[ %s ]"]), st.sampled_from([",", ", "]), st.booleans())
def test_flat_lists_give_the_table_of_the_full_parser(rows, brackets, comma, named):
    flat = [brackets % comma.join(row) for row in rows]
    lines = "".join(f"h{i} = {one}\n\n" for i, one in enumerate(flat))
    text = lines if named else "[" + ",\n ".join(flat) + "]\n"
    document = Document("lists.txt", text.encode(), Options())
    assert lists._ALL_FLAT.fullmatch(document.text)
    tables = [lists.as_table(document, ",")]
    with patch.object(lists, "_ALL_FLAT", re.compile(b"(?!)")):
        tables.append(lists.as_table(document, ","))
    quick, full = ((t.labels, t.spelling, t.named, *map(list, (t.cells, t.starts, t.lines))) for t in tables)
    assert quick == full
