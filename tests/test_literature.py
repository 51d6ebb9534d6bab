"""Published dimensions, with the classes that are not built in made through the public API."""

from itertools import combinations, product

import networkx as nx
import pytest

import vcsearch as vc
from vcsearch.support.primes import primes_up_to


def dimension(source, **options):
    return vc.vc_dimension(source, **options).dimension


def published_for_squares(p):
    """McDonald, Sahay and Wyman, arXiv:2210.03789, for 5 <= p <= 293."""
    exceptions = {37: 5, 41: 4, 97: 6, 101: 5, 151: 7, 191: 7, 211: 7, 227: 7}
    return exceptions.get(p, 2 + sum(p >= start for start in (11, 23, 43, 103, 239)))


@pytest.mark.parametrize("p", primes_up_to(293)[2:])
def test_squares(p):
    assert dimension(vc.squares(p)) == published_for_squares(p)


@pytest.mark.parametrize(("n", "expected"), [(1, 1), (3, 2), (15, 3), (105, 4), (1155, 5)])
def test_lattices_first_reach_each_dimension(n, expected):
    assert (dimension(vc.lattices(n - 1)), dimension(vc.lattices(n))) == (expected - 1, expected)


@pytest.mark.parametrize(("q", "expected"), [(2, [2, 4, 5, 5, 5, 5]), (3, [2, 4, 8, 9, 8])])
def test_automata(q, expected):
    assert [dimension(vc.automata(q, n)) for n in range(1, len(expected) + 1)] == expected


def test_automata_against_running_each_one():
    def accepts(automaton, word):
        moves, accepting = automaton
        states = {0}
        for letter in word:
            states = {after for before, label, after in moves if before in states and label == letter}
        return accepting in states

    arrows = list(product(range(2), "01", range(2)))
    machines = product((moves for size in range(9) for moves in combinations(arrows, size)), range(2))
    system = vc.automata(2, 4)
    plain = vc.SetSystem.from_predicate(system.points, machines, accepts)
    assert set(map(frozenset, system)) == set(map(frozenset, plain))


@pytest.mark.parametrize(
    ("m", "k", "neighbourhoods", "expected"),
    [
        (5, 2, "open", 2),
        (6, 2, "open", 3),
        (6, 3, "open", 4),
        (7, 2, "open", 4),
        (6, 3, "closed", 3),
        (7, 2, "closed", 3),
    ],
)
def test_johnson_graphs(m, k, neighbourhoods, expected):
    pairs = combinations(map(frozenset, combinations(range(m), k)), 2)
    graph = nx.Graph((a, b) for a, b in pairs if len(a & b) == k - 1)
    assert dimension(graph, neighbourhoods=neighbourhoods) == expected


@pytest.mark.parametrize(("q", "expected"), [(3, 2), (5, 2), (7, 3), (11, 3), (13, 3)])
def test_circles(q, expected):
    circle = [(x, y) for x, y in product(range(q), repeat=2) if (x * x + y * y) % q == 1]
    assert dimension(vc.translates(circle, (q, q))) == expected


@pytest.mark.parametrize(("n", "expected"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5)])
def test_monomials(n, expected):
    monomials = [*product((0, 1, None), repeat=n), (2,) * n]
    system = vc.SetSystem.from_predicate(
        product((0, 1), repeat=n),
        monomials,
        lambda h, x: all(a in (None, b) for a, b in zip(h, x, strict=True)),
    )
    assert dimension(system) == expected


@pytest.mark.parametrize(("features", "expected"), [(1, 2), (2, 3), (3, 4), (4, 4), (5, 5)])
def test_decision_stumps(features, expected):
    """A shattered set of l points needs only l values of each feature, so a grid of side l settles size l."""

    def on_grid(side):
        stumps = product(range(features), range(side), (False, True))
        return vc.SetSystem.from_predicate(
            product(range(side), repeat=features), stumps, lambda h, x: (x[h[0]] >= h[1]) == h[2]
        )

    assert dimension(on_grid(expected + 1)) == expected


@pytest.mark.parametrize("q", [2, 3, 5])
def test_projective_planes(q):
    points = [x for x in product(range(q), repeat=3) if next(filter(None, x), 0) == 1]
    plane = vc.SetSystem.from_predicate(points, points, lambda h, x: sum(map(int.__mul__, h, x)) % q == 0)
    assert dimension(plane) == 2


def test_classes_by_name(cli):
    assert cli("dim --class squares --p 151 --json").json["vc_dimension"] == 7
    assert cli("dim --class automata --q 2 --n 3 --json").json["vc_dimension"] == 5
    assert cli("dim --class squares --p 15").is_refusal("prime")
    assert cli("dim --class automata --q 4 --n 3").is_refusal("limit")
    assert cli("dim --class lattices").is_refusal("--n")
