"""Reading files: what is read, what is refused, and what the reader says about it."""

import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from definition import dimension

from vcsearch.formats import document, read, reread, unpacking
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.spelling import as_flags

CASES = Path(__file__).parent / "cases"
PATH = ["ab", "abc", "bc"]  # the closed neighbourhoods of a - b - c
NUMBERED_PATH = ["12", "123", "23"]
BANNER = "%%MatrixMarket matrix "


def spelled(system):
    """Each set as its labels, sorted and joined."""
    return ["".join(sorted(map(str, one))) for one in system]


@pytest.fixture
def load(tmp_path):
    """Reads text as a file. `kind` is a format, an extension, or both: "sets.csv"."""

    def read_text(kind, text, **options):
        format, _, extension = kind.partition(".")
        path = tmp_path / f"input.{extension or 'txt'}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        with as_flags():
            system = read(path, format or None, **options)
        again = reread(path.rename(tmp_path / "renamed"), system.origin)
        assert (again.digest(), again.points, again.origin) == (system.digest(), system.points, system.origin)
        return system

    return read_text


@pytest.mark.parametrize(
    ("name", "options", "points", "expected"),
    [
        ("empty-set.txt", {"format": "sets"}, 2, 2),
        ("blank-lines.txt", {"format": "sets"}, 2, 1),
        ("hash-in-label.txt", {"format": "edges"}, 5, 2),
        ("quoted-baskets.csv", {"format": "sets"}, 3, 2),
        ("named-matrix.csv", {"format": "matrix"}, 3, 3),
        ("isolated-vertex.gr", {}, 3, 1),
        ("hmetis.hgr", {}, 3, 2),
        ("pace.hgr", {}, 3, 2),
        ("five-cycle.mtx", {}, 5, 2),
        ("one-edge.mtx", {}, 2, 1),
        ("one-edge.mtx", {"arcs": "both"}, 2, 0),
        ("stored-zero.mtx", {}, 1, 1),
        ("petersen.g6", {}, 10, 2),
        ("empty-edge.hif.json", {}, 2, 2),
    ],
)
def test_cases_as_saved_gzipped_and_piped(name, options, points, expected, tmp_path, monkeypatch):
    system = read(CASES / name, **options)
    assert (len(system.points), dimension(system)) == (points, expected)
    packed = tmp_path / f"{name}.gz".upper()
    packed.write_bytes(gzip.compress((CASES / name).read_bytes()))
    assert list(read(packed, **options)) == list(system)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(packed.read_bytes())))
    assert list(read("-", **options | {"format": system.origin["format"]})) == list(system)


@pytest.mark.parametrize(("name", "cause"), [("zero-id.hgr", "line 2: '0'"), ("truncated.g6", "cut off")])
def test_damaged_cases(name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(CASES / name)


@pytest.mark.parametrize(
    ("kind", "text", "options", "expected"),
    [
        ("sets", "a b\rb\r\r{}", {}, ["ab", "b", ""]),
        ("sets", "007 7 7\n7.0 7\n", {"labels": "tidied"}, ["0077", "7"]),
        ("sets", "007 7 7\n7.0 7\n", {"labels": "as-typed"}, ["0077", "77.0"]),
        ("sets", "{1, 2}\n{2}\n{ }\n{}\n", {}, ["12", "2", "", ""]),
        ("sets", "{1 2},\nset()\n", {}, ["12", ""]),
        ("sets", '["a b", "c"]\n[]\n', {}, ["a bc", ""]),
        ("sets", "{#a, b}\n{b}\n", {}, ["#ab", "b"]),
        ("sets", "(0,0) (0,1)\n(0,1)\n∅\n", {"labels": "as-typed"}, ["(0,0)(0,1)", "(0,1)", ""]),
        ("sets", ':) a\na :(\n5" a\n', {"columns": "1.."}, [":)a", ":(a", '5"a']),
        ("sets", "a, b\tc\nc\t\n", {"delimiter": "tab"}, ["a, bc", "c"]),
        ("sets", "a, b;c\na, b;\nc;\n", {"delimiter": ";"}, ["a, bc", "a, b", "c"]),
        (
            "sets",
            "café au lait\ncafé au lait,tea\nrye bread\n",
            {"columns": "1.."},
            ["café au lait", "café au laittea", "rye bread"],
        ),
        ("sets", "a\n" * 500 + "a,b\n", {}, ["a"] * 500 + ["ab"]),
        ("sets", "# a, b\n% c;\na b\n", {}, ["ab"]),
        ("sets.csv", "rye bread\nsalt\n", {"skip_lines": 0}, ["rye bread", "salt"]),
        (
            "sets.csv",
            'a,,b,\n,,,\n"{}",,,\n,"x""\ny"\n',
            {"skip_lines": 0, "columns": "1.."},
            ["ab", "", 'x"\ny'],
        ),
        ("sets.csv", "a\tb,c\nc,\n", {"delimiter": ","}, ["a\tbc", "c"]),
        ("sets.tsv", "a, b\tc\na, b\n", {}, ["a, bc", "a, b"]),
        ("sets.csv", "sep=;\na,b;c\n", {}, ["a,bc"]),
        ("sets", "a|b c\nb c\n", {"delimiter": "|"}, ["ab c", "b c"]),
        ("sets", "1 2,3\n", {"delimiter": "comma"}, ["1 23"]),
        ("sets", "t1 a b\nt2\n", {"columns": "2..", "skip_lines": 0}, ["ab", ""]),
        ("sets", "x y\n1 2\n", {"skip_lines": 0}, ["xy", "12"]),
        ("sets", "x y\n1 2\n", {"skip_lines": 1}, ["12"]),
        ("sets", "é a\n".encode("utf-16"), {"encoding": "utf-16"}, ["aé"]),
        ("sets", "é a\n".encode("cp1252"), {"encoding": "cp1252"}, ["aé"]),
        ("sets", "a|b\nb | c\n", {}, ["ab", "bc"]),
        ("sets", "```text\na b\nb\n```\n", {}, ["ab", "b"]),
        ("sets", "100000 2\n1e+05 2.0\n", {}, ["1000002", "1000002"]),
        ("sets", "e\u0301 a\né \uff41\n", {"skip_lines": 0}, ["aé", "aé"]),
        ("sets", "12e3 ff\n12000 ff\n", {"labels": "as-typed", "columns": "1.."}, ["12e3ff", "12000ff"]),
        ("sets", "a,b,NA\na,NA,NA\nb,c,d\n", {"labels": "tidied"}, ["ab", "a", "bcd"]),
        ("sets", "US NA\nNA\n", {"labels": "as-typed"}, ["NAUS", "NA"]),
        ("sets", "GO:1 GO:2\nGO:2\n", {}, ["GO:1GO:2", "GO:2"]),
        ("sets", "f(x)\ng(x)\n", {"skip_lines": 0}, ["f(x)", "g(x)"]),
        ("sets", "h1: a b\nh2:\n", {}, ["ab", ""]),
        ("sets", "h1:a,b\nh2:b\n", {}, ["ab", "b"]),
        ("sets", "h1 = {a, b}\nh2 = ∅\n", {}, ["ab", ""]),
        ("sets", '{"h1": ["a", "b"],\n "h2": []}', {}, ["ab", ""]),
        ("sets", "{1,2} {1}\n", {}, ["12", "1"]),
        ("sets", "Out[3]= {{}, {1, 2}}\n", {}, ["", "12"]),
        ("sets", "F := [ [  ], [ 1 .. 3 ],\n  [ 2, 4 .. 8 ] ];\n", {}, ["", "123", "2468"]),
        ("sets", "[frozenset({1, 2}), set(), (3,)]", {}, ["12", "", "3"]),
        ("sets", "[[np.int64(1)], array([1, 2], dtype=int8)]", {}, ["1", "12"]),
        ("sets", "[['a, b', \"it's\"], ['c']]", {}, ["a, bit's", "c"]),
        ("sets", "{(0, 0), (0, 1)}\n{(0,1)}\n", {}, ["(0,0)(0,1)", "(0,1)"]),
        ("sets", "7,\"['a', 'b']\"\n8,['a']\n9,['b']\n10,[]\n", {"columns": "2"}, ["ab", "a", "b", ""]),
        ("sets", '"Doe, J","Roe, J"\n"Doe, J"\n', {"labels": "as-typed"}, ["Doe, JRoe, J", "Doe, J"]),
        ("memberships", "% bip\n1 1 5\n1 2 3\n2 1 1\n", {}, ["12", "1"]),
        ("sets", '"1","2"\n"2","3","4"\n"3","1"\n', {"columns": "1.."}, ["12", "234", "13"]),
        ("memberships", "g--h;a\ni--j;\ng--h;b\n", {}, ["ab", ""]),
        ("memberships", "b1,a\nb2,\nb1,b\n", {}, ["ab", ""]),
        ("memberships", ",basket,item\n0,b1,a\n1,b1,b\n2,b2,a\n", {}, ["ab", "a"]),
        ("memberships", "node,edge\n1,1\n2,1\n1,2\n", {"columns": "2,1"}, ["12", "1"]),
        ("adjacency", "# networkx\n1 2\n2 3\n3\n4\n", {}, [*NUMBERED_PATH, "4"]),
        ("adjacency", "{1: [2], 2: [1, 3], 3: []}", {}, NUMBERED_PATH),
        ("adjacency", "a -> b\nb -> a, c\n", {"arcs": "both"}, PATH),
        ("adjacency", 'a,b\nb,"a,c"\nc,b\n', {"labels": "tidied"}, PATH),
        (".gmt", "S1\thttp://a, b\tx\ty\nS2\t\ty\nS3\tnone\n", {}, ["xy", "y", ""]),
        (".sif", "a pp b\nc pd b\nd\n", {}, [*PATH, "d"]),
        (".sif", "b\tbinds to\ta\tc\n", {"neighbourhoods": "open"}, ["ac", "b", "b"]),
        ("", '{"nodes": [{"name": "a"}, {}], "links": [{"source": 0, "target": 1}]}', {}, ["01", "01"]),
        ("edges", "a,b,1\nb,c,0.5\na,c,0\nd,a,0.0\n", {"nonzero": True}, [*PATH, "d"]),
        ("edges", "2;a;b\n0;a;c\n0,5;b;c\n", {"nonzero": True, "columns": "2,3,1"}, PATH),
        ("edges", "a,b,1\nb,c,0\n", {"columns": "1,2"}, PATH),
        ("memberships", "s,a,True\ns,b,False\nt,a,False\n", {"nonzero": True}, ["a", ""]),
        ("matrix", ";x;y\n0;0,5;0\n1;-2;1e-400\n", {"nonzero": True}, ["x", "xy"]),
        ("matrix", "x,y,z\n1,NA,\n?,1,1\n,,1\n", {"missing": 0}, ["x", "yz", "z"]),
        ("matrix", "3 NaN\n0 2\n", {"nonzero": True, "missing": "0"}, ["1", "2"]),
        ("matrix", "id,a,b\n0,1,1\n1,0,1\n", {}, ["ab", "b"]),
        ("edges", "2021-01-01 10:00,1,2\n2021-01-01 10:05,2,3\n", {"columns": "2,3"}, NUMBERED_PATH),
        ("edges", "e 1 2\ne 2 3\n", {}, NUMBERED_PATH),
        ("edges", "1 -> 2\n2 -> 3\n", {"arcs": "both"}, NUMBERED_PATH),
        ("edges", "1 -- 2;\n2--3\n", {}, NUMBERED_PATH),
        (
            "edges",
            'digraph G {\n  // a path\n  "a" -> b [label="x; y"];\n  b -> c\n}\n',
            {"arcs": "both"},
            PATH,
        ),
        (
            "edges",
            "b1 rye\nb2 tea\nb3 tea\n",
            {"skip_lines": 0},
            ["b1rye", "b1rye", "b2tea", "b2b3tea", "b3tea"],
        ),
        ("edges", "1,2.0\n2,3.0\n", {}, ["12", "123.0", "23.0"]),
        ("edges", ",0,1\n0,1,2\n1,2,3\n", {}, ["12", "123", "23"]),
        ("edges", '"V1" "V2"\n"1" 1 2\n"2" 2 3\n', {}, NUMBERED_PATH),
        ("edges", "[(1, 2, {'weight': 3}), (2, 3, {})]", {}, NUMBERED_PATH),
        ("edges", "#Nodes 3\n1 2\n#1 3\n2 3\n", {"comments": "hash"}, NUMBERED_PATH),
        (
            "edges",
            "1 2 red blue\n2 3 blue red\n1 2 red red\n3 2 red blue\n2 1 red red\n1 3 red red\n",
            {},
            ["123"] * 3,
        ),
        ("edges", "a;b;0,5\nb;c;1,5\n", {}, PATH),
        ("matrix", "+1 -1\n-1 -1\n", {}, ["1", ""]),
        ("matrix", "name,x,y\ng,Yes,No\nh,No,No\n", {}, ["x", ""]),
        ("matrix", ",x,y\ng,,\nh,X,\ni,X,X\n", {}, ["", "x", "xy"]),
        ("matrix", "1,\n{}\n,1\n", {}, ["1", "", "2"]),
        ("matrix", "X.X\n.X.\n", {}, ["13", "2"]),
        ("matrix", "g 001\nh 010\n", {}, ["4", "3"]),
        ("matrix", "array([[ True, False],\n       [False, False]])", {}, ["1", ""]),
        ("", '*Vertices 3\n*Arcs :1 "likes"\n1 2\n*Edgeslist\n2 1 3\n', {}, NUMBERED_PATH),
        (
            "",
            '*Network x\n*Vertices 3\n1 "a"\n2 "a"\n3 "b"\n*Matrix\n0 1 0\n0 0 2.5\n0 0 0\n',
            {"arcs": "both"},
            NUMBERED_PATH,
        ),
        (
            "",
            "graph [ node [ id 1 ] node [ id 2 ]" + " edge [ source 1 target 2 ]" * 2 + " ]",
            {},
            ["12", "12"],
        ),
        (".metis", "4 2 1\n2 7\n% c\n1 7 4 9\n\n2 9\n", {}, ["12", "124", "3", "24"]),
        (".cxt", "B\n\n2\n2\n\ng\nh\nx\ny\nX.\nXX\n", {}, ["x", "xy"]),
        ("", "p tdp 3 2\n1 2\n2 3\n", {}, NUMBERED_PATH),
        ("", BANNER + "coordinate unsigned-integer general\n1 2 1\n1 2 7\n", {}, ["2"]),
        ("", BANNER + "coordinate integer general\n1 2 3\n1 1 2\n1 2 1\n1 1 -2\n", {}, ["2"]),
        ("", BANNER + "array integer general\n2 2\n1\n-1\n-1\n-1\n", {}, ["1", ""]),
        (
            "",
            b'<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph><node id="\xe9"/></graph></graphml>',
            {},
            ["é"],
        ),
        (".graphml", '<graphml><graph><node id="é"/></graph></graphml>'.encode("utf-16"), {}, ["é"]),
        ("edges", "a b\nb a\nb c\nb b\nd d\n", {}, [*PATH, "d"]),
        ("edges", "a b\nb c\nb b\nd d\n", {"neighbourhoods": "open"}, ["b", "ac", "b", ""]),
        ("edges", "1\t2\n2   3 \n", {"delimiter": "space"}, NUMBERED_PATH),
        ("edges.csv", "1 2\n2 3\n", {}, NUMBERED_PATH),
        ("edges", "1 2 0.5\n2 3 1\n", {}, NUMBERED_PATH),
        ("edges", "a b {}\nb c {'weight': 4, 'colour': 'red'}\n", {}, PATH),
        ("edges", "a b # first\nb c\n", {"comments": "hash"}, PATH),
        ("edges", "(1, 2)\n(2, 3)\n", {}, NUMBERED_PATH),
        ("edges", "A small graph, 2024\nleft right\n1 2\n2 3\n", {"delimiter": "space"}, NUMBERED_PATH),
        (".csv", "Source,Target,Type\na,b,Undirected\nb,c,\n", {}, PATH),
        ("edges", "Friends;;\n;;\nfrom;to;weight\na;b;0,5\nb;c;1,5\n", {}, PATH),
        ("edges", ",source,target\n0,a,b\n1,b,c\n", {}, PATH),
        ("edges", "who,whom,since\na,b,2020\nb,c,2021\n", {}, PATH),
        ("edges", "a knows b\nb likes c\n", {"columns": [1, 3]}, PATH),
        ("edges", "source a\na target\n", {}, ["asource", "asourcetarget", "atarget"]),
        ("edges", "x y\n1 2\n", {"skip_lines": 0}, ["xy", "xy", "12", "12"]),
        (".edges", "New York\tRome\n", {"skip_lines": 0}, ["New YorkRome"] * 2),
        ("matrix", "1 0\n0 0\n1 1\n", {}, ["1", "", "12"]),
        ("matrix", "10\n00\n01\n11\n", {}, ["1", "", "2", "12"]),
        ("matrix", "1.0e+00,FALSE\n0.0,True\n", {}, ["1", "2"]),
        ("matrix", "Table 1, of results\n\n1 0\n0 1\n1 1\n", {"delimiter": "space"}, ["1", "2", "12"]),
        ("matrix", "Title;;\n;;\nname;x;y;\ng;1;0;\nh;0;1;\n", {}, ["x", "y"]),
        ("matrix", ",0,1\n0,0,1\n1,1,1\n", {}, ["1", "01"]),
        ("matrix", "0,1,2\n0,1,1\n", {}, ["12"]),
        ("matrix", "h,1,2,4\ng,0,1,1\n", {}, ["24"]),
        ("matrix", ",0,1\n,1,1\n", {}, ["3", "23"]),
        ("matrix", '"x" "y"\n"g" 1 0\n"h" 0 1\n', {}, ["x", "y"]),
        ("matrix", "x,y,name\n1,0,g\n0,1,h\n", {}, ["x", "y"]),
        ("matrix", "1 1 0\n0 0 1\n", {"columns": "2.."}, ["2", "3"]),
        ("matrix", ",a,b,c\nb,1,0,1\nc,0,0,0\na,0,0,0\n", {"arcs": "both"}, PATH),
        (".hgr", "3 2 11\n5 1 2\n7\n2 2\n1\n1\n", {}, ["12", "", "2"]),
        (".hgr", "2 3\n{}\n03 3\n", {}, ["", "3"]),
        ("", "c colouring\np edge 3 2\nn 1 5\ne 1 2\ne 2 3\n", {}, NUMBERED_PATH),
        ("", "p sp 3 2\na 1 2 7\na 3 2 9\n", {"arcs": "both"}, NUMBERED_PATH),
        ("", BANNER + "array real general\n2 3\n1\n0\n0\n0\n-2.5\n1\n", {}, ["13", "3"]),
        ("", BANNER + "array integer skew-symmetric\n3 3\n1\n0\n4\n", {}, ["2", "13", "2"]),
        ("", BANNER + "coordinate complex hermitian\n2 2 2\n2 1 0 1\n1 1 0 0\n", {}, ["2", "1"]),
        ("", ">>graph6<<Bg", {}, ["01", "012", "12"]),
        ("", '{"incidences": [{"edge": 1.0, "node": 2}, {"edge": 1, "node": "a"}]}', {}, ["2a"]),
        (
            "",
            '<?xml version="1.0"?><graphml><graph><edge source="a" target="&#98;"/><node id="a"/>'
            '<node id="b">'
            '<data><node id="picture"/></data><graph><node id="c"/></graph></node></graph></graphml>',
            {},
            ["ab", "ab", "c"],
        ),
    ],
)
def test_reads(load, kind, text, options, expected):
    assert spelled(load(kind, text, **options)) == expected


def zipped(content, *names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names or ["data/", "__MACOSX/._input.txt", "data/input.txt"]:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_numpy_files(load, save):
    assert spelled(load("", saved(save, np.array([[1, 0, 1], [0, 0, 0]])))) == ["02", ""]
    assert spelled(load("", gzip.compress(saved(save, [[np.nan, 2]])), nonzero=True, missing=0)) == ["1"]


def graphml(inner):
    return f"<graphml>\n<graph>{inner}</graph></graphml>"


def hif(**top):
    return json.dumps({"incidences": []} | top)


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("", "1 2\n2 3\n", "--format edges"),
        ("edges", BANNER + "coordinate pattern general\n2 2 1\n1 2\n", "that of a Matrix Market"),
        ("sets", "a\né\n".encode("cp1252"), "line 2: .*not UTF-8.*--encoding"),
        ("sets", "a b\n".encode("utf-16-le"), "NUL.*--encoding"),
        ("sets", gzip.compress(b"a b\n" * 100, mtime=0)[:-5], "cut off"),
        ("sets", gzip.compress(b"a b\n", mtime=0)[:-8] + bytes(8), "damaged"),
        ("sets", gzip.compress(b"a b\n", mtime=0)[:10] + b"\xff" * 20, "damaged"),
        ("sets", 'a\n"b c\nd\n', "line 2: a quote opens"),
        ("sets", '"a\nb"\n"c"d\n', "line 3: text follows"),
        ("sets", "a\n{} a\n", "line 2: .*beside {}"),
        ("sets", "{1, 2}\n{2\n", "line 2: a bracket opens"),
        ("sets", "", "no data"),
        ("sets", "# nothing\n", "no data"),
        ("edges", "source,target\n", "no data below its header"),
        ("sets", "{1} {2}\n{2}\n", "one list a line"),
        ("sets", "[[1,2],...,[3]]\n", "expected a list"),
        ("sets", "[range(0, 3), range(1, 2)]\n", "expected a list"),
        ("sets", "[[1, 2], [3 4]]\n", "'3 4' is not one member"),
        ("sets", "My sets\nh1: a\nh2: b\nh3: c\n", "does not start with a name.*--skip-lines 1"),
        ("sets", "|a|b|\n|---|---|\n|a|c|\n", "line 2: .*Markdown"),
        ("sets", "0 1 2\n1 1 2\n2 0 0\n0 0 1\n", "row of values"),
        ("sets", "[" * 60 + "1,2" + "]" * 60, "limit of 50 levels"),
        ("sets", "(" * 60 + "1,2" + ")" * 60, "limit of 50 levels"),
        (".sif", "a pp b\nc pp\n", "line 2: .*and a neighbour"),
        (".sif", "a,pp,b\n", "tabs or blanks"),
        (".sif", "My network\na\tpp\tb\n", "--skip-lines 1"),
        (".gmt", "My sets\nS1\t\tx\n", "line 1: .*a description"),
        ("", '{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}', "ends at 'b'"),
        ("", '{"nodes": [{"id": 1}, {"id": 1}], "links": []}', "the same id"),
        ("", '{"nodes": [], "links": [{"from": 1}]}', "a 'source'"),
        (".npy", saved(np.save, np.array([{1}, {2}])), "cannot be read.*allow_pickle"),
        (".npy", saved(np.save, np.eye(3))[:-1], "cannot be read"),
        (".npy", saved(np.save, 2 * np.eye(3)), "is 2.0.*give --nonzero if"),
        (".npz", saved(np.savez, np.eye(2), np.eye(2)), "holds 2 arrays"),
        (
            ".npz",
            saved(np.savez, format="csr", shape=[1, 1], data=[1], indices=[9], indptr=[0, 1]),
            "cannot be read",
        ),
        ("edges", "{1 -> 2, 2 -> 3}", "lists arrows"),
        ("edges", "My graph\n0,1\n1,2\n2,3\n", "--skip-lines 1 .*--skip-lines 2"),
        ("edges", "a,b,yes\na,c,no\nb,c,no\n", "--nonzero"),
        ("matrix", "a,b\n?,NA\n1,0\n0,1\n", "line 2: .*--missing 0"),
        ("matrix", "a,b\n1,\n0,1\n", "--missing 0"),
        ("memberships", "basket,item\n", "header"),
        ("memberships", "a\nb\n", "not a pair"),
        ("memberships", "b1,a\n,b\n", "line 2: .*does not name its set"),
        ("memberships", "b1,a,1\nb1,b,0\nb2,a,1\n", "--nonzero if a row with 0"),
        ("adjacency", "[[1, 2], [0], [0]]\n", "may list only neighbours"),
        ("adjacency", "1 2 5\n1 3 7\n", "--format edges"),
        ("sets", "a b\n{a}\nb\n", "line 2: .*has brackets"),
        ("sets", "a,b\nc;d\n", "semicolon or comma"),
        ("sets", "1,2\n3 4\n", "line 2: .*comma or space"),
        ("sets", "a,b\nc\td\n", "tab or comma"),
        ("sets", "a, b\tc\na, b\n", "tab or comma"),
        ("edges", "1,2\nsource,target\n2,3\n", "--skip-lines 2"),
        ("sets", "1\t2,3\n", "tab or comma"),
        ("sets", "a b\nb c\na c,d\n", "comma or space"),
        ("sets.csv", "a b\nb c\na c\n", "comma or space"),
        ("sets", "a|b c\nb c|d e\n", "pipe or space"),
        ("sets", "a b\na\xa0b\n", "line 2: .*unusual space"),
        ("sets", "a b\n\ufeffa\n", "line 2: .*invisible"),
        ("sets", "a #b\n#b c\n", "line 2: '#b c' may be a comment"),
        ("sets", "a\n```\na b\n```\n", "code fence"),
        ("sets", "item1,item2\nrye,salt\n", "--skip-lines 1"),
        ("sets", "My baskets\n1 2\n2\n", "--skip-lines 1"),
        ("sets", "My baskets\n\nrye salt\nrye\n", "--skip-lines 1"),
        ("edges", "1 2\n3\n", "line 2: '3' is not a pair"),
        ("edges", "graph {\n1 -- 2;\n2 -- 3 -- 4;\n}\n", "line 3: .*is not one edge"),
        ("edges", "a,b\n,c\n", "line 2: .*not a pair"),
        ("edges", "1 2 3\n2 3\n", "line 1: .*--columns"),
        ("edges", "a knows b\nb likes c\n", "--columns 1,3"),
        ("edges", "id,a,b\n0,5,6\n1,6,7\n", "--columns 2,3"),
        ("edges", "".join(f"{i} {i + 20} {i + 30}\n" for i in range(9)), "--columns 2,3"),
        ("edges", "0 1 1\n1 0 0\n1 0 0\n", "--format matrix"),
        ("edges", "(0, 0) (0, 1) {}\n", "line 1"),
        ("edges", "4 3\n1 2\n2 3\n3 4\n", "--skip-lines 1"),
        ("edges", "person,friend\nann,bo\nbo,cy\n", "--skip-lines 1"),
        ("edges", "Graph 1\n1 2\n2 3\n", "--skip-lines 1"),
        ("edges", "a,b,weight\na,c,1\n", "--skip-lines 1"),
        ("edges", "source,target\na,b\nsource,target\nb,c\n", "--skip-lines 1"),
        ("edges", "% bip unweighted\n1 1\n", "bipartite"),
        ("matrix", "0 1\n1 0\n2 1\n", "line 3: .*'2' in column 1, which is not 0 or 1"),
        ("matrix", "x y z\n0 1 2\n1 1 1\n", "line 2: .*'2' in column 3.*--nonzero"),
        ("matrix", "1,,0\n1,1,0\n", "line 1: .*empty cell in column 2.*--missing 0"),
        ("matrix", "1 0 1\n1 0\n", "line 2: .*3 cells"),
        ("matrix", "x,y,z\n1,0,\n0,1,\n", "the 3 cells.*--missing 0"),
        ("matrix", "x,x\n1,0\n", "2 columns have the name 'x'"),
        ("matrix", "x,y\nyes,0\nno,1\nno,0\n", "'yes' in column 1"),
        ("matrix", "a b\ng p\nh q\n", "0s and 1s"),
        ("matrix", "1 0 -1\n1 1 0\n", "'-1' in column 3"),
        ("matrix", "x,,x\n,,\n,x,\n", "line 2: a row of empty cells"),
        ("matrix", "[[0 1 ... 1]\n [1 0 ... 0]]\n", "not one member"),
        (".net", "*Vertices 2\n*Edges\n1 3\n", "line 3: .*from 1 to 2"),
        (".net", "*Vertices 2\n*Partition\n1\n", "line 2: .*is not read"),
        (".net", "1 2\n", "expected the header"),
        (".gml", "graph [ edge [ source 1 target 2 ] ]", "undefined source"),
        (".gml", "graph [ node 1 ]", "malformed"),
        (".metis", "3 1\n2\n3\n\n", "only one of its ends"),
        (".cxt", "B\n\n1\n2\n\ng\nx\ny\nX?\n", "line 9: 'X\\?'"),
        (".s6", ":B1\n", "character 3"),
        (".json", "[[1, 2], [3]]", "--format sets"),
        ("sets", (CASES / "more" / "matrix.xlsx").read_bytes(), "Excel.*CSV"),
        ("sets", b"\x93NUMPY\x01\x00", "NumPy file"),
        ("sets", b"\x80\x04\x95\x00", "pickle"),
        ("sets", zipped(b"a\n", "one.txt", "two.txt"), "holds 2 files"),
        ("sets", zipped(b"a\n")[:-9], "damaged"),
        ("sets", bz2.compress(b"a\n")[:-9], "cut off"),
        ("sets", lzma.compress(b"a\n")[:-9], "cut off"),
        ("sets", lzma.compress(gzip.compress(b"a\n", mtime=0)), "an archive inside an archive"),
        (".graphml", graphml('<node id="é"/>').encode("cp1252"), "--encoding"),
        (".hgr", "3 2\n1\n\n2\n", "declares 3 hyperedges.*has 2"),
        (".hgr", "1 2\n1 3\n", "line 2: '3' in column 2"),
        (".hgr", "1 2 7\n1\n", "code for weights"),
        (".hgr", "% x\n", "header .* is missing"),
        (".gr", "p tw 3 2\n1 2\n", "declares 2 edges.*has 1"),
        (".gr", "p tw 3 1\n1 4\n", "line 2: .*from 1 to 3"),
        (".gr", "p tw 3 1\n1 2 3\n", "line 2: .*not a pair"),
        (".gr", "1 2\n", "expected the header"),
        ("", "p cnf 3 1\n1 2 0\n", "'cnf' is not one of"),
        (".mtx", "2 2 1\n1 1\n", "banner"),
        ("", BANNER + "coordinate pattern general\n2 2 2\n1 1\n", "line 2: .*declares 2 entries"),
        ("", BANNER + "coordinate pattern general\n2 2 1\n3 1\n", "line 3: .*row"),
        ("", BANNER + "coordinate real general\n2 2 1\n1 1 nan\n", "line 3: .*not a number"),
        ("", BANNER + "coordinate real general\n2 2 1\n1 1\n", "line 3: .*not an entry"),
        ("", BANNER + "coordinate pattern symmetric\n2 3 0\n", "must be square"),
        (".g6", "Bg\nBg\n", "line 2: a second graph"),
        (".g6", "B1\n", "character 2"),
        (".g6", "Bh\n", "beyond the last pair"),
        (".g6", ";DI?AO?\n", "incremental"),
        (".g6", "~?\n", "cut off"),
        (".graphml", '<!DOCTYPE graphml [<!ENTITY a "b">]>' + graphml('<node id="&a;"/>'), "DOCTYPE"),
        ("", graphml('<node id="&a;"/>'), "line 2: .*undefined entity"),
        ("", graphml("</graph><graph>"), "a second graph"),
        ("", graphml('<node id="a"/><edge source="a" target="b"/>'), "line 2: .*'b', which is not"),
        ("", graphml('<node id="a"/><node id="a"/>'), "a second node"),
        ("", graphml("<node/>"), "no attribute 'id'"),
        ("", graphml("<hyperedge/>"), "hyperedge"),
        (".graphml", "<svg><graph/></svg>", "no <graph>"),
        (".json", "{}", "has no 'incidences'"),
        (".json", "[" * 100_000, "cannot be read"),
        (".json", '{"incidences": [\n', "line 2: .*malformed"),
        (".json", '{"incidences": [], "incidences": []}', "twice"),
        ("", hif(links=[]), "unknown field 'links'"),
        ("", hif(nodes=[{"node": True}]), "entry 1 of 'nodes' has true"),
        ("", hif(nodes=[{"node": 1.5}]), "a string or an integer"),
        ("", hif(incidences=[{"edge": 1}]), "has no 'node'"),
        ("", hif(edges=[{"edge": 1, "weight": "2"}]), "a number"),
        ("", hif(**{"network-type": "directed"}), "directed hypergraph"),
        ("", hif(**{"network-type": "asc"}), "simplicial complex"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_refuses_and_names_the_cause(load, kind, text, message):
    with pytest.raises(InputError, match=rf"(?s)input\.\w+[,:].*{message}"):
        load(kind, text)


@pytest.mark.parametrize(
    ("kind", "text", "options", "message"),
    [
        ("sets", "a\n", {"neighbourhoods": "open"}, "--neighbourhoods does not apply to a set list"),
        (".hgr", "p hs 1 1\n1\n", {"neighbourhoods": "open"}, "only a graph has"),
        (".g6", "Bg\n", {"delimiter": ","}, "--delimiter does not apply"),
        ("matrix", "0 1\n", {"neighbourhoods": "open"}, "input.txt: .*square matrix"),
        ("edges", "a b\n", {"neighbourhoods": "half"}, "'closed' or 'open'"),
        ("csv", "a b\n", {}, "unknown format"),
        ("sets", "a\n", {"labels": "loose"}, "'as-typed' or 'tidied'"),
        ("sets", "a\n", {"comments": "rem"}, "'none', 'hash'"),
        ("sets", "a\n", {"delimiter": "::"}, "one punctuation mark"),
        ("sets", "a\n", {"encoding": "zip"}, "unknown text encoding"),
        ("sets", "a\n", {"skip_lines": 2}, "has only 1"),
        ("sets", "a\n", {"skip_lines": -1}, "at least 0"),
        ("sets", "a b\n", {"columns": "0"}, "count from 1"),
        ("sets", "a b\n", {"columns": "3.."}, "only 2"),
        ("edges", "1 2 3\n", {"columns": "1..3"}, "the two columns"),
        ("sets", "a\n", {"nonzero": True}, "--nonzero does not apply"),
        ("edges", "a b\nb c\n", {"nonzero": True}, "no number in column 3"),
        ("matrix", "1\n", {"missing": 1}, "missing must be '0'"),
        ("edges", "title\n1 2\n3\n", {"skip_lines": 1}, "line 3"),
    ],
)
def test_refuses_options(load, kind, text, options, message):
    with pytest.raises(InputError, match=message):
        load(kind, text, **options)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (".gr", "p tw 1000000000000 0\n"),
        (".hgr", "0 " + "9" * 5000),
        (".mtx", BANNER + "array real general\n1000000000000 1\n"),
        (".g6", "~~~~~~~~\n"),
        (".s6", ":~~??~~~~\n"),
        (".net", "*Vertices 1000000000000\n"),
        (".metis", "1000000000000 0\n"),
        ("sets", "[ [ 1 .. 1000000000000 ] ]\n"),
    ],
)
def test_huge_declared_counts(load, kind, text):
    with pytest.raises(LimitError, match=r"input\..*past the limit"):
        load(kind, text)


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        lambda text: gzip.compress(text[:5]) + gzip.compress(text[5:]),
        bz2.compress,
        lzma.compress,
        zipped,
    ],
)
def test_length_limit(load, monkeypatch, pack):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 400)
    monkeypatch.setattr(unpacking, "MAX_SLOWLY_UNPACKED", 400)
    monkeypatch.setattr(unpacking, "_UNPACKED_ON_TRUST", 100)
    monkeypatch.setattr(document, "_BLOCK", 16)
    assert load("sets", pack(b"a b\n" * 100), columns="1..").set_count == 100
    with pytest.raises(LimitError, match="limit of 400 bytes"):
        load("sets", pack(b"a b\n" * 101))


def test_unreadable_paths_and_origins(tmp_path):
    for path in (tmp_path / "missing", tmp_path, "a\0b", 3):
        with pytest.raises(InputError, match=r"cannot read|expected the path"):
            read(path, "sets")
    for origin in (
        {},
        {"class": "Hk"},
        {"format": "sets", "path": "x"},
        {"format": "sets", "skip_lines": 1},
        {"format": "sets", "layout": "complete", "header_rows": "-1"},
    ):
        with pytest.raises(InputError, match="not the options"):
            reread(CASES / "empty-set.txt", origin)


def test_notes_account_for_every_line(load):
    system = load("edges", "exported\n# comment\n\nsource,target,weight\na,b,0\nb,b,2\n", skip_lines=1)
    said = "\n".join(system.notes)
    for part in (
        "2 sets on 2 points",
        "closed",
        "first 1 line",
        "1 comment",
        "1 blank",
        "line 4",
        "1 self-loop",
    ):
        assert part in said
    assert "0 in column 3 counts" in said
    options = {"format": "edges", "skip_lines": "1", "layout": "complete"}
    assert system.origin == options | {"delimiter": "comma", "header_rows": "1", "columns": "1,2"}


def test_python_is_told_its_own_arguments():
    with pytest.raises(InputError, match=r"give skip_lines=1 if .*, or skip_lines=0"):
        read(CASES / "more" / "pandas-header-a.csv", "sets")
    sources = [*Path(document.__file__).parent.rglob("*.py")]
    assert not [path.name for path in sources if re.search("--[a-z]", path.read_text(encoding="utf-8"))]


def test_labels_keep_their_types(load):
    assert load("edges", "1 2\n").points == load("edges", "1 2\n").set_labels == ["1", "2"]
    assert list(read(CASES / "isolated-vertex.gr").set_labels) == [1, 2, 3]
    assert read(CASES / "empty-edge.hif.json").points == [1, "1"]
    assert load("sets", "h1: a\nh2: b\n").set_labels == ["h1", "h2"]
    named = read(CASES / "named-matrix.csv", "matrix")
    assert (named.points, named.set_label(7)) == (["x", "y", "z"], "h7")


def test_command_line(cli):
    assert (
        cli("dim --json --format matrix --columns 3..", CASES / "named-matrix.csv").json["vc_dimension"] == 2
    )
    assert cli("dim --json --arcs both", CASES / "one-edge.mtx").json["vc_dimension"] == 0
    assert cli("dim", CASES / "zero-id.hgr").is_refusal("zero-id.hgr, line 2")
    assert cli("dim").is_refusal("FILE", "--class")
    assert cli("dim --class Hk --k 3", CASES / "pace.hgr").is_refusal("not both")
    assert cli("dim --class Hk --k 3 --skip-lines 0").is_refusal("--skip-lines")
    assert cli("dim --k 3", CASES / "pace.hgr").is_refusal("--k")
