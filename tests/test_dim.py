"""`vcsearch dim` on files, and what it hands to `vcsearch check`."""

from pathlib import Path

import networkx as nx
import pytest

import vcsearch as vc

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def karate(tmp_path):
    nx.write_edgelist(nx.karate_club_graph(), path := tmp_path / "karate.txt", data=False)
    return path


@pytest.mark.parametrize(("method", "evidence"), [("auto", "search"), ("z3", "z3"), ("sat", "drup")])
def test_each_method_on_a_graph(cli, karate, tmp_path, method, evidence):
    certificate = tmp_path / "karate.json"
    answer = cli(f"dim --format edges --json --method {method}", karate, "--certificate", certificate).json
    assert (answer["vc_dimension"], answer["evidence"], answer["points"]) == (3, [evidence], 34)
    assert cli("shattered --format edges", karate, "--points", *answer["witness"]).code == 0
    checked = cli("check", certificate, "--input", karate)
    assert checked.code == 0
    assert "checked both bounds" in checked.out


def test_the_output_states_what_was_read(cli):
    text = cli("dim --format sets", CASES / "quoted-baskets.csv").out
    assert '{"rye bread, sliced", café au lait}' in text
    assert "4 sets on 3 points" in text


def test_a_certificate_never_replaces_the_input(cli, karate):
    before = karate.read_text()
    assert cli("dim --format edges", karate, "--certificate", karate).is_refusal("overwrite")
    assert karate.read_text() == before


def test_there_is_no_theorem_for_a_file(cli, karate):
    assert cli("dim --format edges --method theorem", karate).is_refusal("no theorem")


def test_results_count_distinct_sets(cli, tmp_path):
    (path := tmp_path / "sets.txt").write_text("a b\nb a\na\nb\n")
    assert "Distinct sets: 3 of 4" in cli("dim --format sets", path).out
    assert cli("dim --format sets --json", path).json["distinct_sets"] == 3
    assert "Distinct" not in str(vc.vc_dimension([{1}, {2}]))


def test_the_items_of_a_dict_are_named_sets():
    sets = {name: frozenset(name) for name in ["", "a", "b", "ab"]}
    assert vc.vc_dimension(sets.items()).dimension == 2


@pytest.mark.parametrize("command", ["growth", "enumerate --count"])
def test_other_questions_take_the_options_of_dim(cli, command):
    given = f"{command} --class lattices --n 2 --json"
    assert cli(given, "--symmetry", "(-1 1)(-2 2)").json == cli(given).json != cli(given, "--dual").json
    assert cli(given, "--symmetry", "(0 1)").is_refusal("not an automorphism")
