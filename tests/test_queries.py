"""Shattered sets, their counts, the growth function and the dual, against the definitions."""

from itertools import combinations

import definition
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch.engines.search import tuning
from vcsearch.questions import shattering


@given(definition.systems(), st.sets(st.integers(0, 6)))
def test_missing_pattern(system, points):
    points &= set(system.points)
    missing = vc.missing_pattern(system, points)
    assert (missing is None) == definition.shatters(list(system), points) == vc.is_shattered(system, points)
    if missing is not None:
        assert set(missing) <= points
        assert frozenset(missing) not in definition.traces(system, points)


def test_missing_pattern_on_many_points():
    assert vc.missing_pattern([range(100), []], range(100)) == (0,)


@given(definition.systems())
def test_lists_and_counts(system):
    expected = [definition.shattered_sets(system, size) for size in range(definition.dimension(system) + 2)]
    assert [vc.shattered_sets(system, size) for size in range(len(expected))] == expected
    assert vc.shattered_sets(system) == expected[-2]
    assert vc.count_shattered(system) == [len(sets) for sets in expected[:-1]]


@given(definition.systems(max_points=12, max_sets=100))
def test_pajor(system):
    assert sum(vc.count_shattered(system)) >= len(set(map(frozenset, system)))


@pytest.mark.parametrize("spell", [1, 10**6])
@settings(max_examples=100)
@given(system=definition.systems(max_points=8))
def test_growth_function_and_sauer_shelah(spell, system):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "THREAD_SPELL", (spell, spell))
        values = vc.growth_function(system)
    sets = list(system)
    assert [growth.size for growth in values] == list(range(len(system.points) + 1))
    for growth in values:
        most = max(
            len(definition.traces(sets, points)) for points in combinations(system.points, growth.size)
        )
        assert growth.value == most == len(definition.traces(sets, growth.points))
        assert len(growth.points) <= growth.size
        assert most <= growth.sauer_shelah


def test_a_stopped_growth_function_gives_bounds(cli):
    outcome = cli("growth --class squares --p 251 --up-to 14 --time-limit 0.3 --json")
    last = outcome.json["growth"][-1]
    assert (outcome.code, last["status"], last["value"]) == (3, "bounds", None)
    assert (
        last["lower"]
        <= len(definition.traces(vc.squares(251), list(map(int, last["points"]))))
        <= last["upper"]
    )


@given(definition.systems(max_sets=8))
def test_dual_dimension(system):
    holders = [[i for i, one in enumerate(system) if x in one] for x in system.points]
    expected = definition.dimension(vc.SetSystem.from_sets(holders, range(system.set_count)))
    assert vc.dual_dimension(system).dimension == expected


@pytest.mark.parametrize(
    "query", [vc.shattered_sets, vc.count_shattered, vc.growth_function, vc.dual_dimension]
)
def test_the_papers_classes_need_a_finite_domain(query):
    with pytest.raises(vc.InputError, match="restrict"):
        query(vc.Hk(3))


def test_too_long_a_list_is_refused(monkeypatch):
    monkeypatch.setattr(shattering, "MAX_LISTED", 10)
    with pytest.raises(vc.LimitError):
        vc.shattered_sets(nx.karate_club_graph())


def test_commands(cli, tmp_path):
    assert cli("shattered --class Hk --k 3 --points 12 18").code == 0
    outcome = cli("shattered --class Hk --k 3 --points 4 6 --json")
    assert (outcome.code, outcome.json["missing"]) == (1, ["4"])
    assert cli("enumerate --class Hk --k 3 --domain 2..18 --json").json["sets"] == [["12", "18"]]
    assert cli("enumerate --class Hk --k 3 --domain 12,18 --count --json").json["counts"] == ["1", "2", "1"]
    assert cli("dim --class Hk --k 3 --domain 12,18 --dual --json").json["vc_dimension"] == 1
    assert cli("growth --class Hk --k 3").is_refusal("--domain")
    assert cli("growth --class Hk --k 3 --domain 2..1e9").is_refusal("limit")
    assert cli("shattered --class squares --p 7 --points 9").is_refusal("'9'")
    assert cli("growth --class squares --p 7 --plot", tmp_path / "growth.png").code == 0
    assert (tmp_path / "growth.png").read_bytes().startswith(b"\x89PNG")
