"""Files that can be misread: each is read rightly, or refused with an option that reads it rightly."""

import csv
import random
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest
from definition import dimension
from exports import ADVISED, DOUBTFUL, ORDINARY, READ, SIZES, outcome, readings

from vcsearch.formats import read
from vcsearch.formats.ambiguity import AmbiguityError

CASES = Path(__file__).parent / "cases"
ROWS = [
    row | {"path": folder / row["file"]}
    for folder in (CASES / "more", CASES / "wild")
    for row in csv.DictReader((folder / "cases.tsv").read_text().splitlines(), delimiter="\t")
]


def offered(tmp_path, format, text, **options):
    """The systems that the file may stand for, and whether it was refused."""
    (path := tmp_path / "input.txt").write_text(text)
    found = list(readings(path, {"format": format, **options}))
    return [system for system, _ in found], any(refusals for _, refusals in found)


def spelled(system):
    return " ".join("".join(sorted(map(str, one))) or "-" for one in system)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_listed_cases(cli, row):
    result = cli(f"dim --json {row['options']}", row["path"])
    if result.code == 0:
        found = [str(result.json[key]) for key in ("sets", "points", "vc_dimension")]
        assert found == [row["sets"], row["points"], row["dimension"]]
    else:
        assert "refuse" in row["outcome"] and result.is_refusal(row["file"], "line")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_listed_case_that_is_offered_options_is_offered_the_right_one(row):
    words = row["options"].replace("--nonzero", "--nonzero 1").split()
    options = {flag[2:].replace("-", "_"): value for flag, value in zip(words[::2], words[1::2], strict=True)}
    options |= {
        name: kind(options[name])
        for name, kind in (("skip_lines", int), ("nonzero", bool))
        if name in options
    }
    found = [(one.set_count, len(one.points), dimension(one)) for one, _ in readings(row["path"], options)]
    if row["file"] in ("atoms-a.txt", "orlib-a.txt", "two-graphs-a.lst", "utility-a.txt"):
        assert not found  # no option reads these
    else:
        assert (int(row["sets"]), int(row["points"]), int(row["dimension"])) in found


@pytest.mark.parametrize(
    ("format", "text", "likely", "literal"),
    [
        ("sets", "a,b,NA\na,c,NA\nb,c,d\n", "ab ac bcd", "NAab NAac bcd"),
        ("sets", "1 2 0\n1 0 0\n2 3 4\n", "12 1 234", "012 01 234"),
        ("sets", "1.1 2\n1.10\n", "1.12 1.1", "1.12 1.10"),
        ("sets", "a b # c\nb\n", "ab b", "#abc b"),
        ("sets", "a,b\n#c,a\nb\n", "ab #ca b", "ab b"),
        ("sets", "1 2\n// x\n2\n", "12 2", "12 //x 2"),
        ("sets", "h1 a b\nh2 b\nh3 a c\n", "ab b ac", "abh1 bh2 ach3"),
        ("sets", "1 2 3\n2 2\n3 1\n4 1 3\n", "23 2 1 13", "123 2 13 134"),
        ("sets", "tid,i,j\n1,3,5\n2,1,4\n3,1,2\n4,2,5\n", "35 14 12 25", None),
        ("sets", ",0,1\n0,a,b\n1,b,\n2,a,\n", "ab b a", None),
        ("sets", "0,1,2\n3,2.0,5.0\n3,,\n2,,\n", "235.0 3 2", "012 235.0 3 2"),
        ("sets", "first,second\na,b\na,\nb,c\n", "ab a bc", "firstsecond ab a bc"),
        ("sets", "Report\nJanuary\na,b\na\nb,c\n", "ab a bc", "Report January ab a bc"),
        ("sets", '"V1" "V2"\n"1" a b\n"2" a NA\n"3" NA NA\n"4" b a\n', "ab a - ab", None),
        ("sets", 'order,items\n7,"a,b"\n8,a\n9,b\n10,"b,c"\n', "ab a b bc", None),
        ("sets", "p\ta b\nq\ta\nr\tb\ns\tb c\n", "ab a b bc", "a bp aq br b cs"),
        ("sets", "basket,item\nb1,a\nb1,b\nb2,a\nb3,b\n", "ab a b", None),
        ("sets", "b1,a\nb1,b\nb2,a\nb2,c\nb3,b\n", "ab ac b", "ab1 bb1 ab2 b2c bb3"),
        ("sets", "h: a\nh: b\ng: a\n", "ab a", "a b a"),
        ("sets", ",a,b\ng,1,1\nh,0,1\ni,0,0\n", "ab b -", None),
        ("edges", "1,2\n2,3\n4,NA\n", "12 123 23 4", "12 123 23 4NA 4NA"),
        ("edges", "t,i,j\n20,a,b\n20,b,c\n40,a,b\n", "ab abc bc", None),
        ("edges", "source target\n1 a b\n2 b c\n3 a b\n", "ab abc bc", None),
        ("edges", "My graph\n\nperson,friend\na,b\nb,c\n", "ab abc bc", None),
        ("edges", "a b c\nb a\nc a\n", "abc ab ac", None),
        ("edges", "1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "124 123 134 234", None),
        ("edges", 'a,"b,c"\nb,a\nc,a\n', "abc ab ac", None),
        ("edges", "% bip\n1 1\n1 2\n2 1\n", "12 1", None),
        ("memberships", "person,club\nann,a\nann,b\nbo,a\n", "ab a", "club ab a"),
        ("memberships", "b1,MYC\nb2,TP53\nb2,CDK4\n", "CDK4TP53", "MYC CDK4TP53"),
        ("memberships", "2020-01-01,s1,a\n2020-01-01,s1,b\n2020-01-02,s2,a\n", "ab a", None),
        ("sets", "My baskets\nRye,Tea\nRye\nHam\n", "RyeTea Rye Ham", "My baskets RyeTea Rye Ham"),
        ("sets", "3 2\n2\n1 3\n2\n", "12 123 23", "23 2 13 2"),
        ("edges", "My friends\nAl,Bo\nBo,Cy\n", "AlBo AlBoCy BoCy", None),
        ("edges", "e Al Cy\ne Al Di\ne Bo Cy\n", "AlCyDi AlBoCy AlDi BoCy", None),
        ("adjacency", "3\n0 1\n1 2\n2\n", "01 012 12", "3 01 012 12"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_reading_is_on_offer(tmp_path, format, text, likely, literal):
    systems, refused = offered(tmp_path, format, text)
    assert refused and {likely, literal or likely} <= set(map(spelled, systems))


def test_many_readings_get_a_line_each(cli, tmp_path):
    (path := tmp_path / "input.txt").write_text('"","V1","V2"\n"1",1,4\n"2",1,NA\n"3",4,NA\n"4",1,5\n')
    with pytest.raises(AmbiguityError) as refusal:
        read(path, format="sets")
    first, *offers = cli("dim --format sets", path).err.splitlines()
    assert first.endswith("give one of these:") and len(offers) == len(refusal.value.readings) > 2
    assert all(line.startswith("  --") for line in offers)


TRAILING = {
    "small weights": lambda row, u, v, weight: (u, v, weight),
    "fractions": lambda row, u, v, weight: (u, v, weight / 8),
    "times": lambda row, u, v, weight: (u, v, row // 2),
    "KONECT": lambda row, u, v, weight: (u, v, weight, 1_200_000_000 + row),
    "classes": lambda row, u, v, weight: (u, v, "AB"[u % 2], "AB"[v % 2]),
}
SHIFTED = {
    "time": lambda row, u, v, weight: (5000 + 20 * (row // 2), u, v),
    "small time": lambda row, u, v, weight: (20 * (row // 3), u, v),
    "date": lambda row, u, v, weight: (f"2020-01-{1 + row % 28:02}", u, v),
    "index": lambda row, u, v, weight: (row, u, v, weight),
    "constant": lambda row, u, v, weight: (1, u, v),
    "relation": lambda row, u, v, weight: (u, ["pp", "pd"][weight % 2], v),
    "weight between": lambda row, u, v, weight: (u, weight / 8, v),
}


@pytest.mark.parametrize("shape", TRAILING | SHIFTED)
@pytest.mark.parametrize("count", [9, 30, 400])
def test_the_ends_are_found_beside_other_columns(tmp_path, shape, count):
    for seed in range(5):
        choose, edges = random.Random(seed), nx.gnm_random_graph(count, 2 * count, seed).edges
        rows = [(TRAILING | SHIFTED)[shape](i, u, v, choose.randint(1, 5)) for i, (u, v) in enumerate(edges)]
        systems, _ = offered(tmp_path, "edges", written(rows), neighbourhoods="open")
        found = [
            {frozenset((u, v)) for u, one in zip(system.set_labels, system, strict=True) for v in one}
            for system in systems
        ]
        assert {frozenset(map(str, edge)) for edge in edges} in found


def written(rows, delimiter=" "):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def closed_neighbourhoods(edges):
    graph = nx.Graph(list(edges))
    return [{vertex, *graph[vertex]} for vertex in graph]


CHOOSE = random.Random(0)
EDGES = [(u + 1, v + 1) for u, v in nx.gnm_random_graph(20, 60, 0).edges]
SHUFFLED = [(u - 1, v - 1) for u, v in CHOOSE.sample(EDGES, 60)]
CONTACTS = CHOOSE.choices(EDGES, k=200)
BASKETS = [CHOOSE.sample(range(1, 12), CHOOSE.randint(1, 5)) for _ in range(30)]
LONG_FORM = [(number, item) for number, basket in enumerate(BASKETS, 1) for item in basket]
TWO_READINGS = {
    "pandas header, from 1": ("edges", written([(0, 1), *EDGES], ","), EDGES),
    "pandas header, shuffled": ("edges", written([(0, 1), *SHUFFLED], ","), SHUFFLED),
    "pandas header, weights": ("edges", written([(0, 1, 2), *((*e, 0.5) for e in EDGES)], ","), EDGES),
    "count of vertices": ("edges", written([[20], *EDGES]), EDGES),
    "times like vertices": ("edges", written((1 + i // 9, *e) for i, e in enumerate(CONTACTS)), CONTACTS),
    "years": ("edges", written((1990 + i * 7 % 30, *e) for i, e in enumerate(EDGES[::4])), EDGES[::4]),
    "times between, and a loop": (
        "edges",
        written((u, 10**9 + i, v) for i, (u, v) in enumerate([*EDGES, (3, 3)])),
        EDGES,
    ),
    "five ids": ("edges", written((100 + i, *e) for i, e in enumerate(EDGES[:5])), EDGES[:5]),
    "counts of sets": ("sets", written([(30, 11), *BASKETS]), BASKETS),
    "sizes": ("sets", written((len(one), *one) for one in BASKETS), BASKETS),
    "dates": ("sets", written((f"2020-01-0{1 + i // 9}", *one) for i, one in enumerate(BASKETS)), BASKETS),
    "supports": ("sets", written((*one, "#SUP:", 40) for one in BASKETS), BASKETS),
    "long form": ("sets", written(LONG_FORM), BASKETS),
    "long form, ids apart": ("sets", written((100 + i, item) for i, item in LONG_FORM), BASKETS),
    "years above words": ("sets", "2020,2021\na,b\nb,c\n", ["ab", "bc"]),
    "header and a lone row": ("memberships", "who,club\nann,go\nbo,go\ncy,ski\n", [["go"], ["go"], ["ski"]]),
    "two weights": (
        "edges",
        written((u, 9 + u, 1 + u % 4, 1 + u % 5) for u in range(9)),
        [(u, 9 + u) for u in range(9)],
    ),
    "path from 0": ("edges", written(nx.path_graph(30).edges, ","), nx.path_graph(30).edges),
    "pandas header, words": ("memberships", "0,1\n1,a\n1,b\n2,a\n", ["ab", "a"]),
}
LOOPED = [(u, u if u % 50 == 0 else CHOOSE.randrange(2000)) for u in CHOOSE.choices(range(2000), k=600)]
ONE_READING = {
    "loops and weights": ("edges", written((*edge, 1 + i % 9) for i, edge in enumerate(LOOPED)), LOOPED),
    "networkx data": ("edges", written((*edge, {"weight": 4}) for edge in EDGES), EDGES),
    "crosses after an index": ("matrix", ",a,b\n0,x,x\n1,x,\n2,,x\n3,,\n", ["ab", "a", "b", ""]),
}


@pytest.mark.parametrize("name", TWO_READINGS | ONE_READING)
def test_exports_give_the_family_that_was_written(tmp_path, name):
    format, text, rows = (TWO_READINGS | ONE_READING)[name]
    systems, refused = offered(tmp_path, format, text)
    expected = closed_neighbourhoods(rows) if format == "edges" else rows
    assert sorted(sorted(map(str, one)) for one in expected) in [sorted(map(sorted, one)) for one in systems]
    assert refused == (name in TWO_READINGS)


def outcomes(tmp_path, kinds):
    path = tmp_path / "input.txt"
    return Counter(outcome(path, kind, size, seed) for kind in kinds for size in SIZES for seed in range(5))


def test_nine_in_ten_ordinary_files_are_read_and_the_others_after_one_refusal(tmp_path):
    counts = outcomes(tmp_path, ORDINARY)
    assert counts.keys() == {READ, ADVISED} and counts[READ] >= 0.9 * counts.total()


@pytest.mark.parametrize("kind", DOUBTFUL)
def test_doubtful_files_are_read_after_at_most_one_refusal(tmp_path, kind):
    assert outcomes(tmp_path, [kind]).keys() <= {READ, ADVISED}


@pytest.mark.parametrize(
    ("text", "formats"),
    [
        ("1 2\n2 3\n1 3\n", "sets edges memberships adjacency"),
        ("1 0 1\n0 0 1\n1 1 0\n0 1 0\n", "matrix"),
        ("a b c\nb\nc a\n", "sets adjacency"),
    ],
)
def test_only_the_formats_that_fit_are_offered(tmp_path, text, formats):
    (path := tmp_path / "input.txt").write_text(text)
    with pytest.raises(AmbiguityError) as refusal:
        read(path)
    assert refusal.value.readings == [{"format": format} for format in formats.split()]


@pytest.mark.parametrize(
    "text",
    [
        "source,target\na,b\nb,c\n",
        "My network,\n\nSource,Target\na,b\nb,c\n",
        "sep=;\nsource;target\na;b\nb;c\n",
        'weight,"target","source"\n2,b,a\n3,c,b\n',
        ",source,target\n0,a,b\n1,b,c\n",
    ],
)
def test_a_header_with_source_and_target_settles_the_format(tmp_path, text):
    (path := tmp_path / "input.csv").write_text(text)
    assert sorted(spelled(read(path)).split()) == ["ab", "abc", "bc"]


@pytest.mark.parametrize("text", ["From source to target\n1 2\n", "a b\nb a\nsource target\ntarget a\n"])
def test_those_words_elsewhere_do_not(tmp_path, text):
    (path := tmp_path / "input.txt").write_text(text)
    with pytest.raises(AmbiguityError, match="settles the format"):
        read(path)
