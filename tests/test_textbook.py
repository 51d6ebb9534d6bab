"""The finite textbook classes and the operations on systems, against their definitions."""

from functools import reduce
from itertools import combinations_with_replacement, product

import pytest
from definition import systems
from hypothesis import given
from hypothesis import strategies as st

import vcsearch as vc


def family(sets):
    return set(map(frozenset, sets))


def words(n):
    return ["".join(bits) for bits in product("01", repeat=n)]


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_monomials_and_parities(n):
    allowed = product(["", "0", "1", "01"], repeat=n)
    cubes = [[w for w in words(n) if all(map(str.__contains__, one, w))] for one in allowed]
    odd = [[w for w in words(n) if (int(w, 2) & places).bit_count() % 2] for places in range(2**n)]
    assert family(vc.monomials(n)) == family(cubes) and family(vc.parities(n)) == family(odd)
    assert vc.vc_dimension(vc.monomials(n)).dimension == max(n, 2)
    assert vc.vc_dimension(vc.parities(n)).dimension == n


@pytest.mark.parametrize("depth", [0, 1, 2, 3, 4])
def test_decision_trees(depth):
    def is_tree(accepted, among, depth):
        return len({w in accepted for w in among}) < 2 or any(
            all(is_tree(accepted, [w for w in among if w[i] == bit], depth - 1) for bit in "01")
            for i in range(3 if depth else 0)
        )

    subsets = [{w for j, w in enumerate(words(3)) if mask >> j & 1} for mask in range(256)]
    assert family(vc.decision_trees(3, depth)) == family(s for s in subsets if is_tree(s, words(3), depth))


@given(systems(max_points=10, max_sets=8), st.integers(1, 3))
def test_operations(system, k):
    choices = list(combinations_with_replacement(map(frozenset, system), k))
    for operation, combine in [(vc.unions, frozenset.union), (vc.intersections, frozenset.intersection)]:
        made = operation(system, k)
        assert family(made) == {reduce(combine, sets) for sets in choices}
        assert made.set_count == len(family(made)) and made.points == system.points
    assert list(map(set, vc.complement(system))) == [set(system.points) - set(one) for one in system]


def test_unions_of_a_restriction_are_the_restriction_of_the_unions():
    made = vc.unions(vc.interval_unions(1).restrict(range(7)), 2)
    assert family(made) == family(vc.interval_unions(2).restrict(range(7)))


def test_symmetries_survive():
    made = vc.complement(vc.intersections(vc.squares(13), 2))
    assert made.symmetries and vc.vc_dimension(made).dimension == vc.vc_dimension(list(made)).dimension


def test_limits():
    assert vc.unions([[1], [2]], 10**30).set_count == 3
    for refused in (
        lambda: vc.unions([[x] for x in range(2000)], 2),
        lambda: vc.complement([[x] for x in range(20_000)]),
        lambda: vc.decision_trees(10, 4),
        lambda: vc.monomials(11),
        lambda: vc.boxes(7),
    ):
        with pytest.raises(vc.LimitError):
            refused()
    with pytest.raises(vc.InputError, match="at least 1"):
        vc.intersections([[1]], 0)


def test_by_name(cli, tmp_path):
    rows = cli("sweep --class half-spaces --d 1..3 --check --json --csv", tmp_path / "h.csv").json["rows"]
    assert [row["vc_dimension"] for row in rows] == [2, 3, 4]
    assert cli("dim --class decision-trees --n 3 --depth 3 --certificate", tmp_path / "t.json").code == 0
    assert vc.check_certificate(tmp_path / "t.json").dimension == 8
