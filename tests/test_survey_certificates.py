"""The recount of the growth function, the shattered sets and their numbers, on true and false claims."""

import json
from itertools import combinations
from pathlib import Path

import definition
import pytest
from hypothesis import given
from test_certificates import damaged

import vcsearch as vc
from vcsearch.engines.search import enumeration

STORED = Path(__file__).parent / "stored"
NAMES = ["growth", "shattered-sets", "shattered-counts"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate.json"


def holds(fields, path):
    path.write_text(json.dumps(fields))
    try:
        return vc.check_certificate(path).passed
    except vc.CheckError:
        return False


def saved(answer, path):
    vc.write_certificate(answer, path)
    assert "checker" in answer.evidence and vc.check_certificate(path).passed
    return json.loads(path.read_text())


@given(definition.systems(max_points=5))
def test_only_the_true_growth_function_passes(path, system):
    fields = saved(vc.growth_function(system, check=True), path)
    for size, entry in enumerate(fields["growth"]):
        most = max(len(definition.traces(system, points)) for points in combinations(system.points, size))
        assert entry["lower"] == most
        for wrong in {abs(most - 1), most + 1}:
            changed = [*fields["growth"][:size], entry | {"lower": wrong, "upper": wrong}]
            assert not holds(fields | {"growth": changed}, path)


@given(definition.systems())
def test_only_the_true_counts_pass(path, system):
    fields = saved(vc.count_shattered(system, check=True), path)
    counts = fields["counts"]
    for size in range(len(counts)):
        assert not holds(fields | {"counts": [n + (i == size) for i, n in enumerate(counts)]}, path)
    if system.set_count:
        assert not holds(fields | {"counts": counts[:-1]}, path)
        assert holds(fields | {"counts": counts[:-1], "status": "bounds"}, path)


@given(definition.systems())
def test_only_the_true_lists_pass(path, system):
    dimension = definition.dimension(system)
    for size in range(dimension + 2):
        fields = saved(vc.shattered_sets(system, size, check=True), path)
        listed = fields["positions"]
        assert holds(fields | {"largest": True}, path) == (size == dimension)
        if listed:
            assert not holds(fields | {"positions": listed[1:]}, path)
            assert holds(fields | {"positions": listed[1:], "status": "bounds"}, path)
        # One more set is either a repeat, or is not shattered.
        for other in list(combinations(range(len(system.points)), size))[-3:]:
            assert not holds(fields | {"positions": [*listed, other], "status": "bounds"}, path)


@pytest.mark.parametrize("name", [*NAMES, "pseudo", "graph"])
def test_a_stored_certificate_passes_and_its_damage_is_refused(name, path):
    fields, refused = json.loads((STORED / f"{name}.json").read_text()), set()
    assert holds(fields, path)
    for copy in filter(None, damaged(fields)):
        try:
            is_refused = not holds(copy, path)
        except vc.InputError:
            is_refused = True
        refused |= {key for key in fields if is_refused and fields[key] != copy.get(key)}
    assert refused == set(fields)


@pytest.mark.parametrize("command", ["growth", "enumerate", "enumerate --count"])
def test_the_commands(cli, path, command):
    outcome = cli(f"{command} --class squares --p 19 --check --json --certificate", path)
    assert (outcome.code, outcome.json["evidence"]) == (0, ["search", "checker"])
    outcome = cli("check", path)
    assert outcome.code == 0 and "checked by a recount" in outcome.out


def test_the_option_catches_a_wrong_count(cli, monkeypatch):
    monkeypatch.setattr(enumeration.Counting, "count", lambda self, size: 19 if size < 3 else 0)
    assert cli("enumerate --class squares --p 19 --count").code == 0
    assert cli("enumerate --class squares --p 19 --count --check").code == 1
