"""Python objects as set systems."""

import subprocess
import sys
from itertools import product
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from definition import dimension, systems
from hypothesis import given

from vcsearch import Hk, InputError, LimitError, SetSystem
from vcsearch.formats.objects import as_set_system

SQUARE = [[0, 0], [1, 0], [0, 1], [1, 1]]


def family(source, neighbourhoods=None, **options):
    return [set(one) for one in as_set_system(source, neighbourhoods, **options)]


@given(systems(max_sets=10))
def test_every_form_of_a_system_gives_the_same_sets(system):
    sets = [set(one) for one in system]
    grid = np.array([[x in one for x in system.points] for one in sets]).reshape(
        len(sets), len(system.points)
    )
    assert as_set_system(system) is system
    for source in (
        sets,
        (frozenset(one) for one in sets),
        {i: iter(one) for i, one in enumerate(sets)},
        {i: np.array(list(one), int) for i, one in enumerate(sets)},
        dict(enumerate(sets)),
        grid,
        grid.astype(float).T.copy().T,
        grid.astype(object),
        scipy.sparse.csc_array(grid * 2.5),
        scipy.sparse.lil_matrix(grid),
        scipy.sparse.csr_matrix(grid).todense(),
    ):
        assert family(source) == sets


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_graphs_of_every_kind_are_simple(kind):
    graph = kind([("a", (0, 1)), ((0, 1), "a"), ((0, 1), 2), (2, (0, 1)), (2, 2)])
    graph.add_node("alone")
    assert family(graph) == [{"a", (0, 1)}, {"a", (0, 1), 2}, {(0, 1), 2}, {"alone"}]
    assert family(graph, "open") == [{(0, 1)}, {"a", 2}, {(0, 1)}, set()]
    assert family(nx.to_dict_of_lists(graph), "open") == family(graph, "open")
    assert as_set_system(graph).set_labels == list(graph)
    assert family(kind()) == []


def test_only_neighbourhoods_make_a_matrix_a_graph():
    graph = nx.karate_club_graph()
    assert family(nx.to_numpy_array(graph), "closed") == family(graph)
    assert family(scipy.sparse.triu(nx.to_scipy_sparse_array(graph)), arcs="both") == family(graph)
    assert family(nx.to_scipy_sparse_array(graph)) == family(graph, "open")


def test_a_sparse_matrix_is_read_by_its_values_and_left_unchanged():
    matrix = scipy.sparse.coo_array(([0, 1, -1, 1, 1], ([0, 1, 1, 2, 2], [0] * 5)))
    assert family(matrix) == [set(), set(), {0}]
    assert matrix.nnz == 5


def test_signs_are_two_values():
    rows = np.array(list(product([-1, 1], repeat=4)))
    assert family(rows) == family(scipy.sparse.csr_array(rows)) == family(rows > 0)
    assert dimension(as_set_system(rows)) == 4


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(SQUARE, columns=["x", "y"]),
        pl.DataFrame(SQUARE, ["x", "y"], orient="row"),
        pa.table(list(np.transpose(SQUARE)), ["x", "y"]),
    ],
)
def test_a_frame_is_read_by_rows(frame):
    assert family(frame) == [set(), {"x"}, {"y"}, {"x", "y"}]


def test_the_rows_of_an_adjacency_frame_are_found_by_name():
    graph = nx.petersen_graph()
    frame = nx.to_pandas_adjacency(graph).sample(frac=1, random_state=0).rename(columns=str)
    assert family(frame, "closed") == family(nx.relabel_nodes(graph, str))


def test_other_forms_of_a_graph():
    graph = nx.petersen_graph()
    assert family(igraph.Graph(list(graph.edges))) == family(graph.adj, "closed") == family(graph)
    assert family(igraph.Graph.TupleList([("a", "b")]), "open") == [{"b"}, {"a"}]


@pytest.mark.parametrize("name", ["b{}".format, int])
@pytest.mark.parametrize("item", [["rye", "tea", "ham", "jam", "oats"].__getitem__, int])
def test_the_rows_of_a_membership_table_are_refused_with_a_way_to_each_reading(name, item):
    baskets = [{item(i % 5), item(i // 3 % 5)} for i in range(20)]
    frame = pd.DataFrame([(name(i), x) for i, one in enumerate(baskets) for x in one], columns=["set", "x"])
    rows = frame.values.tolist()
    with pytest.raises(InputError, match=r"set's name.*groupby.*from_sets"):
        as_set_system(rows)
    assert sorted(map(sorted, family(dict(frame.groupby("set")["x"].agg(set))))) == sorted(
        map(sorted, baskets)
    )
    assert family(SetSystem.from_sets(rows)) == family(map(set, rows)) == list(map(set, rows))


@pytest.mark.parametrize(
    "graph",
    [nx.petersen_graph(), nx.karate_club_graph(), nx.complete_bipartite_graph(4, 5), nx.star_graph(20)],
)
def test_the_edges_of_a_graph_are_sets_of_two(graph):
    expected = list(map(set, graph.edges))
    assert family(map(set, graph.edges)) == family(dict(enumerate(graph.edges))) == expected
    for edges in (graph.edges, graph.edges(), graph.edges(data=True), nx.MultiGraph(graph).edges):
        with pytest.raises(InputError, match=r"the graph itself, or map\(set"):
            as_set_system(edges)


def test_a_column_of_lists():
    lists = [["a", "b"], ["b"], []]
    for column in (
        pl.Series(lists),
        pd.Series(lists),
        pa.array(lists),
        pa.table({"basket": lists})["basket"],
    ):
        assert family(column) == list(map(set, lists))
    for frame in (pl.DataFrame, pd.DataFrame, pa.table):
        with pytest.raises(InputError, match=r"frame\[name\]"):
            as_set_system(frame({"basket": lists}))


def test_a_weighted_adjacency_frame_with_nullable_integers():
    graph = nx.karate_club_graph()
    assert family(nx.to_pandas_adjacency(graph).astype("Int64"), "closed") == family(graph)


@pytest.mark.parametrize(
    "kind",
    [np.array, scipy.sparse.csr_array, np.ma.masked_invalid, lambda rows: pd.DataFrame(rows).astype("Int64")],
)
def test_counts_and_gaps(kind):
    counts, gaps = np.array([[2, 0], [-3, 1]]), np.array([[1, np.nan], [0, 1]])
    assert family(kind(counts), nonzero=True) == [{0}, {0, 1}]
    assert family(kind(gaps), missing=0) == family(kind(3 * gaps), nonzero=True, missing="0") == [{0}, {1}]
    with pytest.raises(InputError, match="nonzero=True"):
        family(kind(counts))
    with pytest.raises(InputError, match="missing=0"):
        family(kind(gaps), nonzero=True)
    with pytest.raises(InputError, match="only to a matrix"):
        family([{1}], nonzero=True)


def test_a_dict_names_its_sets():
    assert as_set_system({"evens": [2, 4], "none": []}).set_labels == ["evens", "none"]


@pytest.mark.parametrize(
    ("source", "neighbourhoods", "message"),
    [
        ("chess.dat", None, r"vcsearch\.read"),
        (Path("chess.dat"), None, r"vcsearch\.read"),
        (Hk(3), None, "restrict"),
        (None, None, "expected sets"),
        ([1, 2], None, "iterable of sets"),
        (["ab", "c"], None, "is text"),
        ([[[1]]], None, "hashable"),
        ([{"x": 0, "y": 1}], None, "a dict is not a set"),
        ([[0, 0], [0, 1], [1, 1]], None, "rows of a matrix"),
        (list(product(range(3), repeat=4)), None, "rows of a matrix"),
        ([pd.Series(row) for row in SQUARE], None, "rows of a matrix"),
        ([map(int, row) for row in SQUARE], None, "rows of a matrix"),
        ([["a", "b", "c"], ["a", "c", "b"]], None, "rows of a matrix or table"),
        ([[0, 1], [1, 0]], None, "rows of a matrix"),
        ({"a": [0, 1, 1], "b": [1, 0, 0], "c": [1, 0, 0]}, "open", "rows of a matrix"),
        ([[1, 2], [1, np.nan], [2, 3]], None, "missing value"),
        ([["a", "b"], ["a", pd.NA]], None, "missing value"),
        ([["a", "b"], ["a", None]], None, "None may pad"),
        (nx.Graph([(1, np.nan)]), None, "missing value"),
        (nx.petersen_graph().edges, "closed", "pass the graph itself"),
        (nx.petersen_graph().nodes, "closed", "pass the graph itself"),
        (nx.to_pandas_adjacency(nx.path_graph(3)).to_dict(), "closed", "weight 0"),
        (pd.DataFrame([[0, 1], [0, 0]], ["a", "b"], ["x", "y"]), "open", "different names"),
        (pl.DataFrame({"x": [1, None]}), None, "missing=0"),
        (np.array([[1, 0, -1]]), None, "is -1"),
        (scipy.sparse.csr_array([[1, 0, -1]]), None, "negative entries"),
        (scipy.sparse.csr_array([[1, 2], [3, 1]]), None, "is 2"),
        (type("Hypergraph", (), {"__module__": "xgi.core.hypergraph"})(), None, r"edges\.members"),
        (type("Hypergraph", (), {"__module__": "hypernetx.classes"})(), None, "incidence_dict"),
        ([{1}], "open", "not to a family"),
        (nx.Graph(), "half", "'closed' or 'open'"),
        (np.array([[1, 2], [2, 3]]), None, r"entry \[0, 1\] of the matrix is 2"),
        (np.array([[1, -1], [-1, 1]]), "open", "is -1"),
        (np.array([[np.nan]]), "open", "missing=0"),
        (np.array([["a"]]), None, "0s and 1s"),
        (np.ones(3), None, "2 dimensions"),
        (np.ones((2, 3)), "open", "square"),
        (np.ma.masked_equal(np.eye(2), 0), None, "masked"),
        (scipy.sparse.csr_array([[np.nan]]), None, "NaN"),
    ],
)
def test_refusals(source, neighbourhoods, message):
    with pytest.raises(InputError, match=message):
        as_set_system(source, neighbourhoods)


def test_a_huge_sparse_matrix_is_refused_before_it_is_converted():
    with pytest.raises(LimitError):
        as_set_system(scipy.sparse.coo_array((10**12, 10**12)))


def test_plain_sets_import_no_heavy_library():
    program = (
        "import sys, vcsearch.cli.inputs, vcsearch.formats.objects as o; o.as_set_system([{1}]);"
        "print(sorted({'networkx', 'numba', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
