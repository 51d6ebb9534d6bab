"""`check` and `--check` on upper bounds, true and false."""

import json
import math
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import definition
import networkx as nx
import pytest
from hypothesis import given
from test_own_class import Thresholds
from test_refuter import SCALE, SHIFT, circulant, planted

import vcsearch as vc
from vcsearch.certificates import dimension, verified
from vcsearch.certificates.paper import PaperClass
from vcsearch.certificates.refuter.orbits import Hint
from vcsearch.engines.search import engine
from vcsearch.model.watch import Watch
from vcsearch.paper import laws

ROOT = Path(__file__).parent.parent
needs_coq = pytest.mark.skipif(not (verified.BUILT / verified.NAME).exists(), reason="make -C proofs checker")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate.json"


def understated(result, by=1):
    """A consistent certificate whose dimension is too low."""
    size, evidence = result.lower - by, ("theorem",) if "theorem" in result.evidence else ("search",)
    witness, hypotheses = result.witness[:size], result.hypotheses[: 2**size]
    return replace(result, lower=size, upper=size, witness=witness, hypotheses=hypotheses, evidence=evidence)


def larger_set(outcome):
    assert (outcome.code, outcome.out) == (1, "")
    return re.search(r"shattered: \{(.*)\}", outcome.err)[1].split(", ")


@given(definition.systems())
def test_any_system(path, system):
    result = vc.vc_dimension(system, check=True)
    vc.write_certificate(result, path)
    verdict = vc.check_certificate(path)
    assert "checker" in result.evidence
    assert (verdict.passed, verdict.dimension) == (True, definition.dimension(system))


@pytest.mark.parametrize(
    "cls",
    [
        *map(vc.Hk, [3, 8, 12, 30, 210, 10**6]),
        *map(vc.HkPrime, [5, 385, 10**12]),
        *map(vc.HPrimeUpTo, [3, 19, 999]),
    ],
    ids=str,
)
def test_a_false_bound_on_a_class_is_answered_with_integers(cli, path, cls):
    vc.write_certificate(result := vc.vc_dimension(cls), path)
    assert cli("check", path).code == 0
    vc.write_certificate(understated(result), path)
    points = list(map(int, larger_set(cli("check", path))))
    assert len(points) == result.lower and vc.is_shattered(cls, points)


@pytest.mark.parametrize(
    "system", [vc.squares(151), vc.lattices(105), vc.automata(2, 4), nx.petersen_graph()], ids=str
)
def test_a_false_bound_on_a_system_is_answered_with_its_labels(cli, path, system):
    vc.write_certificate(result := vc.vc_dimension(system), path)
    assert cli("check --json", path).json["passed"]
    vc.write_certificate(understated(result), path)
    points = result.problem.points_named(larger_set(cli("check", path)))
    assert len(points) == result.lower and vc.is_shattered(system, points)


def test_a_false_bound_of_version_1(cli, path):
    fields = json.loads((ROOT / "tests/stored/hk-search.json").read_text())
    fields |= {
        "lower": 1,
        "upper": 1,
        "witness": fields["witness"][:1],
        "hypotheses": fields["hypotheses"][:2],
    }
    path.write_text(json.dumps(fields))
    assert len(larger_set(cli("check", path))) == 2
    assert cli("check --json", path).json["passed"] is False


def test_a_stored_version_2_certificate():
    assert vc.check_certificate(ROOT / "tests/stored/torus-2.json").dimension == 4


@pytest.mark.parametrize("k", [*range(2, 40), 211, 360])
def test_the_checkers_reduction_of_hk_is_the_specified_one(k):
    pairs = [(u, v) for u in range(1, k + 1) for v in range(1, k + 1) if math.gcd(u, v) == 1]
    traces = {frozenset(u * t for t in range(1, k // max(u, v) + 1) if min(u, v) * t > 1) for u, v in pairs}
    assert set(map(frozenset, PaperClass(False, k=k).system)) == traces | {frozenset()}


def test_the_checkers_theorems_agree_with_the_laws():
    edges = [known.upper + step for known in map(laws.threshold, range(2, 9)) for step in (-1, 0)]
    for k in [*range(2, 400), *edges, 30029, 30030, 10**100]:
        assert PaperClass(False, k=k).theorem().value == vc.Hk(k).law().value
        own, law = PaperClass(True, k=k).theorem(), vc.HkPrime(k).law()
        assert own.lower <= law.lower <= law.upper <= own.upper <= own.lower + 1


def test_past_the_search_the_verdict_names_the_law(cli, path):
    assert cli("verify --class Hk --k 10^100 --certificate", path).code == 0
    outcome = cli("check", path)
    assert outcome.code == 0 and "exactly 54" in outcome.out and "hk_law" in outcome.out
    for size in (53, 55):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"lower": size, "upper": size}))
        assert cli("check", path).code == 1


@pytest.mark.parametrize("cycles", [[[0, 1]], [[0, 1, 0]], [[0, 999]]])
def test_a_forged_symmetry_fails(cli, path, cycles):
    vc.write_certificate(vc.vc_dimension(vc.squares(29)), path)
    fields = json.loads(path.read_text())
    assert len(fields["symmetries"]) == 2
    path.write_text(json.dumps(fields | {"symmetries": [*fields["symmetries"], cycles]}))
    outcome = cli("check", path)
    assert outcome.code == 1 and "symmetry" in outcome.err


def test_symmetries_add_at_most_a_megabyte(path):
    system = vc.translates([0, 1, 3], 110_000).with_symmetries([lambda x: (x + 2) % 110_000])
    vc.write_certificate(vc.vc_dimension(system), path)
    assert 0 < len(json.dumps(json.loads(path.read_text())["symmetries"])) <= 10**6


def test_the_verdict_names_the_reading_options(cli, path, tmp_path):
    (graph := tmp_path / "edge.txt").write_text("a b\n")
    cli("dim --format edges --neighbourhoods open", graph, "--certificate", path)
    assert "format edges, neighbourhoods open" in cli("check", path).out


def test_a_time_limit_and_ctrl_c_leave_it_unchecked(cli, path):
    result = vc.vc_dimension(vc.squares(1009), time_limit=1)
    vc.write_certificate(replace(result, upper=8, evidence=("search",)), path)
    outcome = cli("check --json --time-limit 1", path)
    assert (outcome.code, outcome.json["passed"], outcome.json["certificates"][0]["upper"]) == (
        3,
        False,
        None,
    )

    def press(progress):
        if progress.done is not None:
            raise KeyboardInterrupt

    with pytest.raises(vc.Interrupted) as caught:
        vc.check_certificate(path, progress=press)
    assert (caught.value.result.lower, caught.value.result.passed) == (result.lower, False)


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: [0, 1, 2, 3], lambda *_: bytearray(2**60)])
def test_a_fault_of_the_checker_accuses_nobody(cli, monkeypatch, fault):
    monkeypatch.setattr(dimension, "find_shattered", fault)
    assert cli("check", ROOT / "tests/stored/hk-search.json").code in (2, 3)


def test_the_option_catches_a_search_that_stops_short(cli, monkeypatch):
    assert "checker" in cli("dim --class squares --p 31 --check --json").json["evidence"]
    assert "checker" in cli("verify --class Hk --k 100 --json").json["evidence"]
    assert "checker" in vc.sweep("squares", p=31, check=True).rows[0].evidence
    assert "on trust" in str(vc.vc_dimension(Thresholds(), check=True))
    monkeypatch.setattr(engine, "larger_and_larger", lambda *_: [(0,)])
    assert cli("dim --class squares --p 31").code == 0
    assert len(larger_set(cli("dim --class squares --p 31 --check"))) == 2


def test_a_small_check_compiles_nothing():
    script = "import sys, vcsearch as vc; vc.check_certificate(sys.argv[1]); print('numba' in sys.modules)"
    command = [sys.executable, "-c", script, ROOT / "tests/stored/hk-search.json"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "False\n"


def test_without_the_verified_program_the_message_says_how_to_build_it(cli, monkeypatch):
    monkeypatch.setattr(verified, "NAME", "no-such-program")
    assert cli("check --verified", ROOT / "tests/stored/hk-search.json").is_refusal("make -C proofs checker")


@needs_coq
@pytest.mark.parametrize("make", [planted, circulant])
@pytest.mark.parametrize("seed", range(30))
def test_the_verified_program_accepts_true_bounds_and_rejects_false_ones(cli, path, make, seed):
    vc.write_certificate(result := vc.vc_dimension(make(seed)), path)
    assert "verified" in vc.check_certificate(path, verified=True).evidence
    vc.write_certificate(understated(result), path)
    assert len(larger_set(cli("check --verified", path))) == result.lower


@needs_coq
def test_the_verified_program_tests_its_hints_and_the_witness():
    def accepts(witness, hint):
        fields = {"positions": witness, "upper": 3}
        return verified.accepts(verified.locate(), vc.squares(13), fields, hint, Watch())

    assert accepts([0, 1, 3], Hint((SHIFT,), ((0, Hint((SCALE,), ((1, Hint()),))),)))
    assert not accepts([0, 1, 1], Hint())
    assert not accepts([0, 1, 3], Hint((SHIFT[::-1] * 2 % 13,), ((0, Hint()),)))
    assert not accepts([0, 1, 3], Hint((), ((0, Hint((SHIFT,), ((1, Hint()),))),)))
    assert not accepts([0, 1, 3], Hint((), ((1, Hint()), (0, Hint((SCALE,), ((4, Hint()),))))))
