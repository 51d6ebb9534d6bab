"""The Littlestone, teaching, no-clash, star and threshold dimensions, against their definitions."""

import inspect
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import networkx as nx
import numba
import numpy as np
import pytest
from definition import systems
from hypothesis import given, settings
from measure_definitions import DEFINITIONS, by_definition, subsets

import vcsearch as vc
from vcsearch.cli import output
from vcsearch.engines.measures import forms, lessons, littlestone, noclash, patterns, teaching
from vcsearch.engines.measures.findings import Witness
from vcsearch.formats.objects import as_set_system
from vcsearch.model.watch import Interrupted
from vcsearch.questions import together
from vcsearch.questions.inequalities import tightened
from vcsearch.questions.measures import plot_tree
from vcsearch.questions.table import DIMENSIONS, chosen
from vcsearch.support.errors import CheckError, InputError

PETERSEN = Path(__file__).parent / "cases" / "petersen.g6"


def rotations(*words):
    return [
        [(i + turn) % len(w) for i, bit in enumerate(w) if bit == "1"]
        for w in words
        for turn in range(len(w))
    ]


def random_system(seed, sets, points, density=0.5):
    rows = np.random.default_rng(seed).random((sets, points)) < density
    return vc.SetSystem.from_sets([np.flatnonzero(row).tolist() for row in rows], range(points))


WARMUTH = rotations("00011", "01011")
ENDLESS = random_system(0, 300, 300)  # no machine settles its star number


@pytest.mark.parametrize("name", DEFINITIONS)
@given(system=systems(max_points=5, max_sets=14))
def test_against_the_definition(name, system):
    result = DIMENSIONS[name](system, check=True)
    assert result.dimension == (result.witness_size or 0) == by_definition(name, system)
    assert "checker" in result.evidence and result.quantity.key == name


@pytest.mark.parametrize("name", [name for name in DEFINITIONS if name != "no-clash"])
@pytest.mark.parametrize("density", [0.2, 0.5, 0.85])
def test_classes_of_several_words(name, density):
    system = random_system(1, 150 if density == 0.5 else 400, 7 if name == "threshold" else 9, density)
    assert DIMENSIONS[name](system).dimension == by_definition(name, system)


@pytest.mark.parametrize("seed", range(4))
def test_graphs_against_the_checker(seed):
    results = vc.measure(nx.powerlaw_cluster_graph(18, 3, 0.6, seed=seed), check=True)
    assert all(one.status == "exact" and "checker" in one.evidence for one in results.values())


@pytest.mark.parametrize("seed", range(6))
def test_trees_where_most_roots_fail(seed):
    graph = nx.powerlaw_cluster_graph(140, 4 + seed, 0.9, seed=seed)
    result = vc.littlestone_dimension(nx.complement(graph) if seed % 2 else graph, check=True)
    assert result.evidence == ("search", "checker")


@settings(max_examples=25)
@given(systems(max_points=7, max_sets=20))
def test_the_inequalities(system):
    value = {name: ask(system).dimension for name, ask in chosen(None).items()}
    assert value["vc"] <= value["littlestone"] and 2 ** value["littlestone"] <= max(system.set_count, 1)
    assert value["no-clash"] <= value["recursive-teaching"] <= value["teaching"] <= value["star"]
    assert value["vc"] <= min(value["star"], value["threshold"])


@pytest.mark.parametrize(
    ("sets", "values"),
    [
        (WARMUTH, [2, 3, 3, 3, 2, 3, 2]),
        *((list(subsets(range(n))), [n, n, n, n, (n + 1) // 2, n, n]) for n in (2, 3, 4)),
        ([[x] for x in range(8)], [1, 1, 1, 1, 1, 7, 1]),
        ([[], *([x] for x in range(8))], [1, 1, 8, 1, 1, 8, 1]),
        ([range(n) for n in range(8)], [1, 3, 2, 1, 1, 2, 7]),
        ([], [0] * 7),
        ([{1, 2}, {2, 1}], [0] * 7),
    ],
)
def test_known_values(sets, values):
    assert [one.dimension for one in vc.measure(sets, check=True).values()] == values


@pytest.mark.parametrize(("depth", "first"), list(enumerate([4, 6, 9, 13, 19, 27], 3)))
def test_where_the_intervals_reach_each_depth(depth, first):
    def intervals(m):
        return [[], *(range(*ends) for ends in combinations(range(m + 1), 2))]

    assert [vc.littlestone_dimension(intervals(m)).dimension for m in (first - 1, first)] == [
        depth - 1,
        depth,
    ]


def test_recursive_teaching_can_be_five_thirds_of_vc():
    words = "000001010101 000001110101 000011010101 000101110101 000111010101 001101010101 001101110101"
    sets = set(map(frozenset, rotations(*words.split(), "010101110111", "011101110111")))
    results = vc.measure(sets, "vc,recursive-teaching", check=True)
    assert (len(sets), results["vc"].dimension, results["recursive-teaching"].dimension) == (100, 3, 5)


def test_a_tiny_memory_or_patience_changes_no_answer(monkeypatch):
    cases = [random_system(seed, 130, 14, 0.25) for seed in range(4)] + [nx.les_miserables_graph()]
    names = ["littlestone", "recursive-teaching"]
    expected = [DIMENSIONS[name](case, check=True).dimension for case in cases for name in names]
    monkeypatch.setattr(littlestone, "SLOTS", 2)
    monkeypatch.setattr(littlestone, "POOL", 40)
    monkeypatch.setattr(teaching, "PATIENCE", 2)
    assert [DIMENSIONS[name](case).dimension for case in cases for name in names] == expected


def test_long_witnesses():
    assert vc.teaching_dimension([[], *([x] for x in range(1200))], check=True).evidence[-1] == "checker"
    assert vc.star_number([[x] for x in range(1500)]).dimension == 1499
    assert vc.threshold_dimension([range(n) for n in range(300)]).dimension == 299


@pytest.mark.parametrize("name", ["teaching", "recursive-teaching"])
def test_rivals_too_wide_to_be_listed_whole(name):
    # A star makes some set hard, and the random points make the lists long.
    star = np.eye(16, 3, -1, bool)
    wide = np.random.default_rng(0).random((16, 4000)) < 0.5
    wide[1:4] = wide[0]
    system = as_set_system(np.hstack([star, wide]))
    assert np.diff(forms.Forms(system).reduced().starts).max() > lessons.MAX_PACKED
    assert "checker" in DIMENSIONS[name](system, check=True).evidence


def test_the_definition_holds_if_every_rival_counts_as_wide(monkeypatch):
    # Numba freezes constants, so this compiles a copy, and keeps it out of the cache.
    source, names = inspect.getsource(lessons), {"njit": numba.njit, "__name__": __name__}
    exec(source.replace("@kernel", "@njit"), names)
    names["MAX_PACKED"] = 1
    monkeypatch.setattr(teaching, "teach_each", names["teach_each"])
    for seed in range(60):
        system = random_system(seed, 4 + seed % 20, 7, 0.5)
        for name in ("teaching", "recursive-teaching"):
            assert DIMENSIONS[name](system).dimension == by_definition(name, system)


def test_a_false_witness_never_becomes_an_answer(monkeypatch):
    monkeypatch.setattr(patterns, "star_findings", lambda family, watch: [Witness([0, 1], [0, 1, 2])])
    with pytest.raises(CheckError, match="does not differ"):
        vc.star_number([[], [0], [0, 1]])


@pytest.mark.parametrize("name", DEFINITIONS)
def test_no_time_gives_sound_bounds_that_can_be_saved(name, tmp_path):
    result = DIMENSIONS[name](WARMUTH, time_limit=0)
    assert result.status == "bounds" and result.agrees_with(DIMENSIONS[name](WARMUTH))
    assert "time limit" in str(result)
    vc.write_certificate(result, tmp_path / "saved.json")
    assert vc.check_certificate(tmp_path / "saved.json").passed


def test_a_hard_measure_holds_up_no_other_and_ctrl_c_keeps_all_bounds():
    finished = []

    def interrupt(now):
        if list(now) == ["star"] and now["star"].lower:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        vc.measure(
            ENDLESS,
            ["star", "littlestone"],
            progress=interrupt,
            on_result=lambda name, _: finished.append(name),
        )
    star, tree = caught.value.result.values()
    assert finished == ["littlestone", "star"] and tree.dimension == 8
    assert star.interrupted and 0 < len(star.witness) == star.lower < star.upper


def test_by_default_a_hard_measure_says_that_it_is_open_and_then_how_to_go_on(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(together, "DEFAULT_SECONDS", 1)
    monkeypatch.setattr(output, "FIRST_REMINDER", 0.5)
    np.save(tmp_path / "hard.npy", np.random.default_rng(0).random((300, 300)) < 0.5)
    outcome = cli("measure --only star", tmp_path / "hard.npy")
    assert outcome.code == 3 and "give --time-limit" in outcome.out
    assert "Still working after 0.5 s. star " in outcome.err
    assert "default" not in str(vc.measure(ENDLESS, "star", time_limit=0.1)["star"].notes)


def test_stars_and_lessons_where_points_are_alike():
    novel = vc.star_number(nx.les_miserables_graph(), check=True)
    assert (novel.dimension, novel.evidence) == (34, ("search", "checker"))
    assert vc.teaching_dimension(nx.star_graph(2000), check=True).dimension == 2


@settings(max_examples=40)
@given(systems(max_points=10, max_sets=14))
def test_the_star_number_on_more_points(system):
    result = vc.star_number(system, check=True)
    assert result.dimension == by_definition("star", system) and "checker" in result.evidence


def test_inequalities_tighten_bounds_but_make_nothing_exact_without_a_witness(tmp_path):
    exact = vc.measure(WARMUTH)
    for name, bounds in {
        "no-clash": (0, 3),
        "teaching": (3, 4),
        "star": (3, 5),
        "littlestone": (2, 3),
    }.items():
        result = tightened(exact | {name: DIMENSIONS[name](WARMUTH, time_limit=0)})[name]
        assert (result.lower, result.upper) == bounds
        vc.write_certificate(result, tmp_path / "saved.json")
        assert vc.check_certificate(tmp_path / "saved.json").passed
    closed = tightened(exact | {"teaching": replace(exact["teaching"], lower=1)})["teaching"]
    assert (closed.dimension, closed.evidence, closed.hardest) == (3, ("inequality",), ())
    with pytest.raises(CheckError, match="but the star number is exactly 1"):
        tightened(exact | {"star": replace(exact["star"], lower=1, upper=1)})


def test_past_a_limit_there_are_bounds_and_a_reason(monkeypatch):
    monkeypatch.setattr(noclash, "MAX_CLAUSES", 10)
    result = vc.no_clash_dimension(WARMUTH)
    assert result.upper == 3 > result.lower and "limit of 10 clauses" in result.notes[-1]
    monkeypatch.setattr(forms, "MAX_CELLS", 10)
    assert "past the limit of 10" in vc.star_number(WARMUTH).notes[-1]


def test_witnesses_are_readable_and_labels_stay_text(tmp_path):
    sets = {"none": [], "$\\bad$": ["<a>"], "b": ["b\x1b"], "both": ["<a>", "b\x1b"]}
    tree = vc.littlestone_dimension(sets)
    assert "|  +- no: set none" in str(tree) and "   `- yes: set both" in str(tree)
    assert "\x1b" not in str(tree) and "<a>" not in tree._repr_html_()
    plot_tree(tree, tmp_path / "tree.svg")
    assert "set $\\bad$" in (tmp_path / "tree.svg").read_text()
    assert "none    {}            {<a>, b\\x1b}" in str(vc.teaching_dimension(sets))
    assert "down to depth 5" in str(vc.littlestone_dimension(ENDLESS))


def test_the_command(cli, tmp_path):
    folder = tmp_path / "saved"
    outcome = cli("measure --json --check --certificates", folder, "--plot", tmp_path / "tree.png", PETERSEN)
    rows = outcome.json["measures"]
    assert outcome.code == 0 and list(rows) == ["vc", *DEFINITIONS]
    assert [row["value"] for row in rows.values()] == [2, 3, 2, 2, 1, 4, 3]
    assert cli("check", *folder.iterdir(), "--input", PETERSEN).code == 0
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
    text = cli("measure --only littlestone,star --witnesses --dual", PETERSEN).out
    assert "+- no:" in text and "star number 4 (exact)" in text and "no-clash" not in text
    assert cli("measure --class Hk --k 6 --domain 2..30 --only threshold").code == 0


def test_the_command_at_its_time_limit(cli, tmp_path):
    (path := tmp_path / "sets.txt").write_text("".join(" ".join(map(str, one)) + "\n" for one in ENDLESS))
    outcome = cli("measure --format sets --only star --time-limit 1 --json", path)
    assert (
        outcome.code == 3
        and outcome.json.get("measures", {"star": outcome.json})["star"]["status"] == "bounds"
    )


def test_refusals(cli, tmp_path):
    assert cli("measure --only stars", PETERSEN).is_refusal("'stars'", "recursive-teaching")
    assert cli("measure --only ,", PETERSEN).is_refusal("--only")
    assert cli("measure --class Hk --k 12").is_refusal("--domain")
    assert cli("measure --only star --plot", tmp_path / "tree.png", PETERSEN).is_refusal("littlestone")
    assert cli("measure --certificates", tmp_path / "a" / "b", PETERSEN).is_refusal("does not exist")
    with pytest.raises(InputError, match="only="):
        vc.measure(WARMUTH, only=3)
    with pytest.raises(InputError, match="tree to draw"):
        plot_tree(vc.star_number(WARMUTH), tmp_path / "tree.png")


def test_the_names_and_the_help_load_no_numba():
    script = "import sys, vcsearch.cli.measure, vcsearch.questions.table; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
