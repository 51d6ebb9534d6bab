"""Searching by orbits against the unreduced search."""

from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.combinatorics import Permutation, PermutationGroup

import vcsearch as vc
from vcsearch.engines.search import maximum, symmetry


@pytest.fixture(autouse=True)
def no_warm_start(monkeypatch):
    """Otherwise small systems are settled before any symmetry is used."""
    monkeypatch.setattr(maximum, "WARM_POINTS", 2)


@st.composite
def generators(draw, count):
    """Powers of random permutations, so that small groups with many orbits occur too."""
    pairs = draw(
        st.lists(st.tuples(st.permutations(range(count)), st.integers(1, 6)), min_size=1, max_size=2)
    )
    return [Permutation(images) ** power for images, power in pairs]


@settings(max_examples=150)
@given(
    st.integers(4, 9).flatmap(
        lambda n: st.tuples(generators(n), st.lists(st.sets(st.integers(0, n - 1)), max_size=7))
    )
)
def test_orbits_keep_the_dimension(example):
    maps, seeds = example
    sets, fresh = set(), set(map(frozenset, seeds))
    while fresh:
        sets |= fresh
        fresh = {frozenset(map(g, one)) for g in maps for one in fresh} - sets
    # Repeating some sets makes degrees differ within an orbit.
    system = vc.SetSystem.from_sets([*sets, *seeds * 9], range(maps[0].size))
    assert vc.vc_dimension(system, symmetries=maps).dimension == vc.vc_dimension(system).dimension


@pytest.mark.parametrize("schreier_work", [0, 10**6])
@given(maps=generators(6), size=st.integers(1, 4))
def test_the_pieces_meet_every_orbit_of_sets(schreier_work, maps, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(symmetry, "MAX_SCHREIER_WORK", schreier_work)
        pieces = symmetry.orbit_pieces([np.array(g.array_form) for g in maps], size - 1)
    held = {
        frozenset([*piece.chosen, int(piece.candidates[lead]), *others])
        for piece in pieces
        for lead in piece.leads
        for others in combinations(piece.candidates[:lead].tolist(), size - len(piece.chosen) - 1)
    }
    images = {frozenset(g[x] for x in one) for g in PermutationGroup(maps).generate(af=True) for one in held}
    assert images == set(map(frozenset, combinations(range(6), size)))


@given(st.lists(st.integers(2, 6), min_size=1, max_size=2), st.data())
def test_translates_keep_the_dimension(orders, data):
    subset = data.draw(st.lists(st.tuples(*(st.integers(0, n - 1) for n in orders)), max_size=20))
    system = vc.translates(subset, orders)
    assert vc.vc_dimension(system).dimension == vc.vc_dimension(replace(system, symmetries=())).dimension


@pytest.mark.parametrize(("p", "orbits_of_pairs"), [(13, 2), (101, 2)])
def test_squares_search_both_orbits_of_pairs_and_no_more(p, orbits_of_pairs):
    pieces = symmetry.orbit_pieces(vc.squares(p).symmetries, 1)
    assert [(len(piece.chosen), len(piece.leads)) for piece in pieces] == [(1, orbits_of_pairs)]


@pytest.mark.parametrize(
    ("generator", "cause"),
    [
        ({0: 1, 1: 0}, "not an automorphism"),
        ({0: 1}, "not a permutation"),
        ({0: 9}, "not a point"),
        (7, "dict"),
    ],
)
def test_false_symmetries_are_refused(generator, cause):
    with pytest.raises(vc.InputError, match=cause):
        vc.vc_dimension(nx.cycle_graph(5), symmetries=[generator])


def test_symmetries_on_the_command_line(cli, tmp_path):
    (path := tmp_path / "cycle.txt").write_text("a b\nb c\nc d\nd e\ne a\n")
    assert cli("dim --format edges --json", path, "--symmetry", "(a b c d e)").json["vc_dimension"] == 2
    assert cli("dim --format edges", path, "--symmetry", "(a b)").is_refusal("not an automorphism")
    assert cli("dim --format edges", path, "--symmetry", "a b").is_refusal("cycles")
