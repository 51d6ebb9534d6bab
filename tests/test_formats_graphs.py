"""Directed graphs in every form, and graphs as other programs write them."""

import json
import pickle

import igraph
import networkx as nx
import pytest
from definition import dimension
from hypothesis import given
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch.formats import read, reread
from vcsearch.formats.ambiguity import AmbiguityError
from vcsearch.formats.objects import as_set_system

# The example in nauty's description of digraph6.
ARCS = [(0, 2), (0, 4), (3, 1), (3, 4)]
DIGRAPH = nx.DiGraph({vertex: [] for vertex in range(5)})
DIGRAPH.add_edges_from(ARCS)
NEIGHBOURS = {"out": DIGRAPH, "in": DIGRAPH.reverse(), "both": DIGRAPH.to_undirected()}


def lines(pattern, first=0):
    return "".join(pattern.format(u + first, v + first) + "\n" for u, v in ARCS)


def neighbours(system, first=0):
    sets = zip(system.set_labels, system, strict=True)
    return {int(vertex) - first: {int(other) - first for other in one} for vertex, one in sets}


def expected(arcs, closed):
    return {vertex: {*NEIGHBOURS[arcs][vertex], *[vertex] * closed} for vertex in DIGRAPH}


MATRIX = "".join(" ".join(map(str, row)) + "\n" for row in nx.to_numpy_array(DIGRAPH, dtype=int))
FILES = {
    "graph.d6": (0, "&DI?AO?\n"),
    "header.txt": (0, ">>digraph6<<&DI?AO?\n"),
    "graph.graphml": (0, "\n".join(nx.generate_graphml(DIGRAPH))),
    "graph.gexf": (0, "\n".join(nx.generate_gexf(DIGRAPH))),
    "graph.json": (0, json.dumps(nx.node_link_data(DIGRAPH))),
    "graph.gml": (0, "\n".join(nx.generate_gml(DIGRAPH))),
    "arcs.net": (0, "\n".join(nx.generate_pajek(DIGRAPH))),
    "matrix.net": (1, "*Vertices 5\n*Matrix\n" + MATRIX),
    "graph.gr": (1, "p sp 5 4\n" + lines("a {} {} 7", 1)),
    "graph.mtx": (1, "%%MatrixMarket matrix coordinate pattern general\n5 5 4\n" + lines("{} {}", 1)),
    "graph.dot": (0, "digraph {\n" + lines("{} -> {};") + "}\n"),
    "arrows.edges": (0, lines("{} -> {}")),
    "konect.edges": (1, "% asym unweighted\n" + lines("{} {}", 1)),
    "snap.edges": (0, "# Directed graph: web.txt\n" + lines("{}\t{}")),
    "gephi.csv": (0, "Source,Target,Type\n" + lines("{},{},Directed")),
    "arrows.adjlist": (0, "0 -> 2 4\n3 -> 1 4\n"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_directed_file_needs_arcs(tmp_path, name):
    first, text = FILES[name]
    (path := tmp_path / name).write_text(text)
    with pytest.raises(AmbiguityError, match=name) as refusal:
        read(path, neighbourhoods="open")
    assert pickle.loads(pickle.dumps(refusal.value)).readings == [{"arcs": arcs} for arcs in NEIGHBOURS]
    for arcs in NEIGHBOURS:
        assert neighbours(read(path, neighbourhoods="open", arcs=arcs), first) == expected(arcs, False)
        assert neighbours(reread(path, read(path, arcs=arcs).origin), first) == expected(arcs, True)


@pytest.mark.parametrize(
    "source",
    [
        DIGRAPH,
        nx.MultiDiGraph(DIGRAPH),
        igraph.Graph(ARCS, directed=True),
        nx.to_numpy_array(DIGRAPH),
        nx.to_scipy_sparse_array(DIGRAPH),
        nx.to_pandas_adjacency(DIGRAPH),
    ],
    ids=lambda source: type(source).__name__,
)
def test_a_directed_object_needs_arcs(source):
    with pytest.raises(AmbiguityError, match="arc from 0 to 2 and none back"):
        as_set_system(source, "closed")
    for arcs in NEIGHBOURS:
        assert neighbours(as_set_system(source, arcs=arcs)) == expected(arcs, True)


def test_paley_graphs():
    assert dimension(as_set_system(nx.paley_graph(7), arcs="out")) == 2
    assert dimension(as_set_system(nx.paley_graph(13))) == 3  # symmetric, though networkx calls it directed


def test_a_bare_list_is_directed_only_if_asked(tmp_path):
    (path := tmp_path / "graph.edges").write_text(lines("{} {}"))
    assert (
        neighbours(read(path)) == neighbours(as_set_system(DIGRAPH.adj, "closed")) == expected("both", True)
    )
    assert neighbours(read(path, arcs="in")) == expected("in", True)


@pytest.mark.parametrize(
    "text",
    [
        "*Vertices 3\n*Edges\n1 2\n*Arcs\n2 3\n",
        "Source,Target,Type\n1,2,Undirected\n2,3,Directed\n",
        '<graphml><graph edgedefault="undirected"><node id="1"/><node id="2"/><node id="3"/>'
        '<edge source="1" target="2"/><edge source="2" target="3" directed="1"/></graph></graphml>',
    ],
)
def test_an_edge_among_arcs_goes_both_ways(tmp_path, text):
    (path := tmp_path / "mixed").write_text(text)
    assert neighbours(read(path, neighbourhoods="open", arcs="out")) == {1: {2}, 2: {1, 3}, 3: set()}


@pytest.mark.filterwarnings("ignore:Infinite value")
@pytest.mark.parametrize("format", ["dot", "gml", "net", "graphml"])
def test_what_igraph_writes(tmp_path, format):
    graph = igraph.Graph(4, [(0, 1), (1, 2)], graph_attrs={"title": "a [small] one"})
    graph.es["weight"], graph.vs["colour"] = (
        [float("inf"), float("-inf")],
        ["red; dark", "Inf", "a -- b", "]"],
    )
    graph.write(str(path := tmp_path / f"graph.{format}"), format)
    system = read(path, neighbourhoods="open")
    assert [sorted(system.indices(one)) for one in system] == [[1], [0, 2], [1], []]


def test_pajek_with_a_title_and_two_modes(tmp_path):
    (path := tmp_path / "clubs.net").write_text(
        "Who is in which club\n*Vertices 5 2\n*Matrix\n1 0 1\n0 0 1\n"
    )
    assert neighbours(read(path, neighbourhoods="open")) == {1: {3, 5}, 2: {5}, 3: {1}, 4: set(), 5: {1, 2}}


NAMES = st.text('ab &#;"[]()\né', max_size=4) | st.integers(-2, 9) | st.sampled_from(["()", "&amp;", ()])


@given(st.lists(st.tuples(NAMES, NAMES), max_size=5), NAMES, st.sampled_from([" ", "\n", " # a [\n"]))
def test_gml_is_read_as_networkx_reads_it(tmp_path_factory, edges, note, gap):
    graph = nx.MultiGraph(edges, note=note, inner={"node": {"id": 77}, "edge": {"source": 0, "target": 0}})
    nx.set_node_attributes(graph, {key: {"id": 1.5, "label": "x"} for key in graph}, "graphics")
    (path := tmp_path_factory.mktemp("gml") / "g.gml").write_text(gap.join(nx.generate_gml(graph)))
    expected = nx.parse_gml(list(nx.generate_gml(graph)), label=None)
    names = [label for _, label in expected.nodes(data="label")]
    system = read(path)
    assert system.digest() == as_set_system(expected).digest()
    usable = all(name and isinstance(name, str) for name in names) and len(set(names)) == len(names)
    assert list(system.points) == (names if usable else list(expected))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("node [ id 0 ]\nedge [ source 0 target 7 ] ]", "line 3: .*undefined target '7'"),
        ('node [ id 0 ]\nedge [ source "0" target 0 ] ]', "undefined source"),
        ("node [ id 0 ]\nnode [ id +0 ] ]", "two nodes have this id"),
        ("node [ id 0 id 1 ] ]", "expected one 'id'"),
        ("node [ id 0 ] edge [ source 0 ] ]", "expected one 'target'"),
        ("node [ id 0 label two words ] ]", "a key and its value"),
        ('node [ id 0 label "open ] ]', "never closes"),
        ("node [ id 0 ]", "never closes"),
        ("] ]", "closes nothing"),
        ("] graph [ ]", "2 graphs"),
        ("node [ id \"a\" ] edge [ source '0 target 'b' ] ]", "undefined source"),
        ("directed 1 directed 1 node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]", "none back"),
    ],
)
def test_malformed_gml(tmp_path, text, cause):
    (path := tmp_path / "g.gml").write_text(f"graph [\n{text}")
    with pytest.raises(vc.InputError, match=cause):
        read(path)
