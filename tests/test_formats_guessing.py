"""Files that can be misread: each is read rightly, or refused with advice that leads to the right reading."""

import csv
import random
import re
from pathlib import Path

import networkx as nx
import pytest
from definition import dimension

from vcsearch.formats import read, reread
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import as_flags

MORE = Path(__file__).parent / "cases" / "more"
ROWS = list(csv.DictReader((MORE / "cases.tsv").read_text().splitlines(), delimiter="\t"))


def as_arguments(flags):
    pairs = re.findall(r"--([a-z-]+) (\S+?),?(?!\S)", flags)
    return {name.replace("-", "_"): int(value) if name == "skip-lines" else value for name, value in pairs}


def follow(path, options, choice=0):
    """The system, and how many refusals it took. A refusal's first advice is followed, or once its last."""
    for refusals in range(4):
        try:
            with as_flags():
                system = read(path, **options)
        except InputError as error:
            advice = re.split(r", or (?:give )?(?=--)| or (?=--)", str(error).partition("give ")[2])
            options = options | as_arguments(advice[0 if refusals else choice])
        else:
            again = reread(path, system.origin)
            assert (again.digest(), again.points) == (system.digest(), system.points)
            return system, refusals
    raise AssertionError(f"the advice leads nowhere: {options}")


def spelled(system):
    return " ".join("".join(sorted(one)) or "-" for one in system)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_listed_cases(row):
    system, refusals = follow(MORE / row["file"], as_arguments(row["options"]))
    expected = tuple(int(row[column]) for column in ("sets", "points", "dimension"))
    assert (system.set_count, len(system.points), dimension(system)) == expected
    assert not refusals or row["outcome"] == "read or refuse"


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
        ("memberships", "a,s1\nb,s1\na,s2\n", "ab a", "s1s2 s1"),
        ("memberships", "2020-01-01,s1,a\n2020-01-01,s1,b\n2020-01-02,s2,a\n", "ab a", None),
        ("adjacency", "3\n0 1\n1 2\n2\n", "01 012 12", "3 01 012 12"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_piece_of_advice_chooses_its_reading(tmp_path, format, text, likely, literal):
    (path := tmp_path / "input.txt").write_text(text)
    system, refusals = follow(path, {"format": format})
    assert refusals and spelled(system) == likely
    if literal:
        assert spelled(follow(path, {"format": format}, choice=-1)[0]) == literal


ORDINARY = {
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


@pytest.mark.parametrize("shape", ORDINARY | SHIFTED)
@pytest.mark.parametrize("count", [9, 30, 400])
def test_the_ends_are_found_beside_other_columns(tmp_path, shape, count):
    for seed in range(5):
        choose, edges = random.Random(seed), nx.gnm_random_graph(count, 2 * count, seed).edges
        rows = [(ORDINARY | SHIFTED)[shape](i, u, v, choose.randint(1, 5)) for i, (u, v) in enumerate(edges)]
        (path := tmp_path / "input.txt").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
        system, refusals = follow(path, {"format": "edges", "neighbourhoods": "open"})
        found = {
            frozenset((int(u), int(v))) for u, one in zip(system.points, system, strict=True) for v in one
        }
        assert found == set(map(frozenset, edges))
        assert not refusals or shape in SHIFTED
