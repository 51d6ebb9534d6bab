"""Writing certificates, checking them, and damaging them."""

import json
import subprocess
import sys
from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from definition import dimension, shattered_sets, systems
from hypothesis import given, settings
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch import CheckError, Hk, HkPrime, HPrime, HPrimeUpTo, InputError, Result, SetSystem
from vcsearch.certificates import check_certificate, problems, write_certificate
from vcsearch.certificates.paper import PaperClass
from vcsearch.certificates.systems import FiniteSystem
from vcsearch.paper.laws import shattered_by_primes, threshold
from vcsearch.paper.laws.counting import prime_count_bounds

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "certificate.json"


def round_trip(result, path, **options):
    write_certificate(result, path)
    return check_certificate(path, **options)


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


def check_fields(fields, path):
    path.write_text(json.dumps(fields))
    return check_certificate(path)


@pytest.mark.parametrize(
    ("name", "lower", "upper", "evidence"),
    [
        ("hk-drup", 3, 3, ("drup",)),
        ("hk-prime-drup", 2, 2, ("drup",)),
        ("hk-search", 3, 3, ("refuter",)),
        ("hk-counting", 2, 2, ("counting",)),
        ("hk-bounds", 0, 4, ("counting",)),
        ("primes-counting", 3, 3, ("counting",)),
        ("primes-construction", 16, 16, ("counting",)),
        ("infinite", 3, None, ("theorem",)),
        ("embedded-drup", 2, 2, ("drup",)),
        ("empty-family", 0, 0, ("counting",)),
        ("squares-drup", 3, 3, ("drup",)),
    ],
)
def test_version_1_certificates_still_open(name, lower, upper, evidence):
    verdict = check_certificate(STORED / f"{name}.json")
    assert (verdict.lower, verdict.upper, verdict.evidence) == (lower, upper, evidence)
    assert verdict.passed


def test_a_version_1_hash_still_fits_its_file():
    assert check_certificate(STORED / "hashed.json", STORED / "hashed.txt").dimension == 2


@settings(max_examples=12)
@given(systems())
def test_any_system_is_certified_exactly(path, system):
    assert round_trip(vc.vc_dimension(system, method="sat"), path).dimension == dimension(system)


@given(systems(), st.integers(1, 6))
def test_counting_never_rules_out_a_shattered_set(system, size):
    reason = FiniteSystem("", system).counting_argument(size)
    assert not (reason and shattered_sets(system, size))
    assert reason or size <= min(len(system.points), system.set_count.bit_length() - 1)


def test_the_checkers_classes_are_the_papers():
    pairs = [
        (vc.H(), PaperClass(False)),
        (HPrime(), PaperClass(True)),
        (HPrimeUpTo(7), PaperClass(True, n=7)),
    ]
    for cls, own in [*pairs, (Hk(4), PaperClass(False, k=4)), (HkPrime(4), PaperClass(True, k=4))]:
        assert [d for d in range(30) if own.has(d)] == [d for d in range(30) if d in cls]
        assert all(own.rejects(d, x) == cls.rejects(d, x) for d in range(2, 20) for x in range(2, 100))


def test_counting_bounds_of_the_classes_are_sharp():
    for n, size in [(2, 1), (3, 2), (6, 2), (7, 3), (18, 3), (19, 4), (52, 4), (53, 5), (1618, 8), (1619, 9)]:
        own = PaperClass(True, n=n)
        assert own.counting_argument(size) and not own.counting_argument(size - 1)
    for k, size in [(2, 2), (3, 3), (4, 3), (5, 4), (8, 4), (9, 5)]:
        own = PaperClass(False, k=k)
        assert own.counting_argument(size) and not own.counting_argument(size - 1)


@dataclass(frozen=True)
class Custom:
    name: str


class Plain:
    pass


@pytest.mark.parametrize(
    "labels",
    [
        (1, "1"),
        (10**5000, (10**5000, "a")),
        (None, 2.5),
        (True, "True"),
        (b"a", frozenset({"a", 1, (2,)})),
        ("\ud800\n\x1b[2J", "é"),
        (np.int64(3), np.str_("3")),
        (Fraction(1, 2), Custom("a")),
        (Plain(), Plain()),
    ],
    ids=lambda labels: type(labels[0]).__name__,
)
def test_any_hashable_labels(labels, path):
    a, b = labels
    system = SetSystem.from_sets([[], [a], [b], [a, b]])
    result = Result(2, 2, system, labels, (0, 1, 2, 3), ("counting",))
    assert round_trip(result, path).dimension == check_certificate(path, system).dimension == 2


def test_the_labels_1_and_quoted_1_differ(path):
    result = Result(1, 1, SetSystem.from_sets([[], [1]], [1, "1"]), (1,), None, ("counting",))
    assert round_trip(result, path).dimension == 1
    with pytest.raises(CheckError, match="hash"):
        check_certificate(path, SetSystem.from_sets([[], ["1"]], ["1", 1]))
    with pytest.raises(CheckError, match="position"):
        check_fields(json.loads(path.read_text()) | {"witness": ["1"]}, path)


def test_a_witness_past_4300_digits_that_nobody_could_factor(path):
    scale = (2**9689 - 1) * (2**9941 - 1)
    result = Result(
        2, 2, Hk(3), (12 * scale, 18 * scale), (2, 4 * scale, 9 * scale, 6 * scale), ("counting",)
    )
    assert round_trip(result, path).dimension == 2


def test_results_of_the_laws(path):
    assert round_trip(shattered_by_primes(HPrime(), 12), path).lower == 12
    assert round_trip(vc.vc_dimension(HkPrime(10**30)), path).lower == 5
    verdict = round_trip(vc.vc_dimension(HPrimeUpTo(10**30)), path)
    assert verdict.dimension == 93 and verdict.passed and "Dusart" in str(verdict)


def test_a_certificate_with_nothing_to_check_is_no_success(cli, path):
    # Dusart's bounds leave it open whether pi(n) has reached 2^93.
    n = 2 + bisect_left(range(2, 2**62), 2**93, key=lambda m: prime_count_bounds(m << 40)[1]) << 40
    write_certificate(result := vc.vc_dimension(HPrimeUpTo(n)), path)
    assert result.as_range() == "92..93" and check_certificate(path).passed
    fields = json.loads(path.read_text())
    path.write_text(json.dumps(fields | {"upper": 92, "status": "exact"}))
    assert cli("check", path).code == 3
    path.write_text(json.dumps(fields | {"lower": 93, "upper": None, "evidence": []}))
    outcome = cli("check", path)
    assert outcome.code == 3 and "neither bound" in outcome.out


def test_an_unchecked_upper_bound_is_not_repeated(cli, path):
    """Nobody knows whether K_7 is this low."""
    write_certificate(vc.vc_dimension(HkPrime(threshold(7).lower)), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"upper": 6, "status": "exact"}))
    outcome = cli("check --json", path)
    [row] = outcome.json["certificates"]
    assert (outcome.code, outcome.json["passed"], row["lower"], row["upper"]) == (3, False, 6, None)


def damaged(value):
    """Copies of a JSON value with one change, made at the first, a middle and the last entry of each list."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield {name: other for name, other in value.items() if name != key}
            yield from (value | {key: changed} for changed in damaged(part))
        yield value | {"extra": "1"}
    elif isinstance(value, list):
        for i in sorted({0, len(value) // 2, len(value) - 1} if value else ()):
            yield from ([*value[:i], changed, *value[i + 1 :]] for changed in damaged(value[i]))
        yield value[:-1] if value else [0]
    elif isinstance(value, str):
        yield from (value + "x", "1" if value != "1" else "0")
    elif isinstance(value, int):
        yield from (value + 1, value - 1, str(value), float(value), 10**30)
    yield None if value is not None else 1


@pytest.mark.parametrize(
    "name", ["hk-drup", "hk-prime-drup", "hk-counting", "primes-counting", "embedded-drup", "squares-drup"]
)
def test_every_damaged_field_is_rejected(name, path):
    fields = stored(name)
    for copy in damaged(fields):
        try:
            check_fields(copy, path)
        except (CheckError, InputError) as error:
            assert str(error).startswith(str(path)) and "\n" not in str(error)
        else:
            # Several sets may cut out one pattern, so the next set can be as good as the stored one.
            problem, positions = fields["problem"], set(fields["positions"])
            sets = problem.get("sets") or list(vc.squares(int(problem["p"])))
            assert copy | {"hypotheses": fields["hypotheses"]} == fields
            for new, old in zip(copy["hypotheses"], fields["hypotheses"], strict=True):
                assert positions & set(sets[new]) == positions & set(sets[old])


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("hk-search", {"evidence": ["counting"]}, "counting does not rule out"),
        ("hk-search", {"problem": {"class": "Hk", "k": "7"}}, "does not reject"),
        ("hk-search", {"problem": {"class": "Hk-prime", "k": "12"}}, "is not in H'_12"),
        ("hk-search", {"status": "infinite", "upper": None, "evidence": ["theorem"]}, "is finite"),
        ("hk-search", {"lower": 4, "upper": 4}, "witness has 3 points"),
        ("hk-search", {"upper": 2}, "above the upper bound"),
        ("hk-search", {"evidence": []}, "no evidence"),
        ("infinite", {"status": "exact", "upper": 3}, "set of size 4 is shattered"),
        ("infinite", {"evidence": ["counting"]}, "no upper bound"),
        ("primes-counting", {"problem": {"class": "H-prime", "n": "53"}}, "set of size 4 is shattered"),
        ("primes-counting", {"problem": {"class": "H-prime", "n": "9" * 50}}, "set of size 4 is shattered"),
        ("primes-counting", {"problem": {"class": "H-prime", "n": "18"}}, "is not in"),
        ("hk-counting", {"witness": ["12", "12"]}, "hypothesis 1"),
        ("hk-counting", {"witness": ["0", "18"]}, "not in the domain"),
        ("hk-counting", {"hypotheses": ["0", "4", "9", "6"]}, "is not in H_3"),
    ],
)
def test_false_claims_have_their_reasons(name, change, reason, path):
    with pytest.raises(CheckError, match=reason):
        check_fields(stored(name) | change, path)


def test_a_proof_cut_short_or_swapped(path):
    fields = stored("hk-drup")
    proof = fields["proof"]
    others = [stored(name)["proof"] for name in ("hk-prime-drup", "embedded-drup", "squares-drup")]
    for bad in [proof[:-1], proof[: len(proof) // 2], [*proof[:20], "0"], ["0"], [], *others]:
        with pytest.raises(CheckError, match="proof"):
            check_fields(fields | {"proof": bad}, path)


def test_a_proof_cannot_certify_too_small_a_dimension(path):
    proof = vc.vc_dimension(Hk(7), method="sat").refutation
    false = Result(2, 2, Hk(8), (6, 10), None, ("drup",), refutation=proof)
    with pytest.raises(CheckError, match="set of size 3 is shattered"):
        round_trip(false, path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "JSON"),
        (b"\xff\x00\x01", "JSON"),
        (b"[" * 100_000, "JSON"),
        (b'{"format": 1, "format": 2}', "twice"),
        (b'{"status": "exact"}', "not a certificate"),
        (json.dumps(stored("hk-drup"))[:-30].encode(), "JSON"),
        (json.dumps(stored("hk-drup") | {"version": 4}).encode(), "version 4"),
        (json.dumps(stored("hk-drup") | {"encoding": "slots-9"}).encode(), "slots-9"),
        (json.dumps(stored("hk-drup") | {"witness": ["1" * 300_000] * 3}).encode(), "200,000"),
        (json.dumps(stored("hk-bounds") | {"problem": {"class": "Hk", "k": "1"}}).encode(), "at least 2"),
    ],
    ids=range(10),
)
def test_unreadable_files_get_one_message(content, cause, cli, path):
    path.write_bytes(content)
    assert cli("check", STORED / "hk-drup.json", path).is_refusal(str(path), cause)


def test_absurd_sizes_are_refused(path):
    huge = stored("hk-bounds") | {"evidence": ["drup"], "encoding": "slots-1", "proof": ["0"]}
    for problem in [{"class": "Hk", "k": "1000000000"}, {"class": "H-prime", "n": "1000"}]:
        with pytest.raises(vc.LimitError):
            check_fields(huge | {"problem": problem}, path)
    with pytest.raises(vc.LimitError):
        check_fields(
            stored("squares-drup") | {"problem": stored("squares-drup")["problem"] | {"p": "9" * 20}}, path
        )
    with pytest.raises(CheckError, match="witness has"):
        check_fields(stored("hk-search") | {"lower": 2**50, "upper": 2**50}, path)


def test_files_as_editors_save_them(path):
    for encoding in ("utf-8-sig", "utf-16"):
        path.write_bytes(json.dumps(stored("hk-drup"), indent=1).replace("\n", "\r\n").encode(encoding))
        assert check_certificate(path).dimension == 3


def test_the_command(cli, path, tmp_path):
    assert cli("verify --class Hk --k 12 --method sat --certificate", path).code == 0
    outcome = cli("check --json", path, STORED / "hk-search.json")
    assert outcome.code == 0 and [row["vc_dimension"] for row in outcome.json["certificates"]] == [3, 3]
    path.write_text(json.dumps(stored("hk-search") | {"evidence": ["counting"]}))
    outcome = cli("check", path, STORED / "hk-drup.json")
    assert outcome.code == 1 and "exactly 3" in outcome.out and outcome.err.count("check failed") == 1
    assert cli("check --json", path).json["passed"] is False
    assert cli("check", tmp_path / "missing.json").is_refusal("missing.json")


@pytest.mark.parametrize("embedded", [True, False])
def test_input_is_reread_as_it_was_read(embedded, cli, path, tmp_path, monkeypatch):
    monkeypatch.setattr(problems, "MAX_EMBEDDED", 1000 if embedded else 0)
    graph, renamed, other = (tmp_path / name for name in ("graph.txt", "renamed.txt", "other.txt"))
    graph.write_text("a b\nb c\nc d\nd e\ne a\n")
    renamed.write_text(graph.read_text().replace("e", "f"))
    other.write_text(graph.read_text() + "a c\n")
    cli("dim --format edges --neighbourhoods open --method sat", graph, "--certificate", path)
    assert "exactly 2" in cli("check", path, "--input", graph).out
    assert cli("check", path).code == 0 if embedded else cli("check", path).is_refusal("--input")
    for wrong in (renamed, other):
        outcome = cli("check", path, "--input", wrong)
        assert outcome.code == 1 and "content hash" in outcome.err
    assert cli("check", STORED / "hk-drup.json", "--input", graph).code == 1


def test_a_system_that_no_file_holds_is_embedded_for_longer(path, monkeypatch):
    monkeypatch.setattr(problems, "MAX_EMBEDDED", 0)
    result = vc.vc_dimension([[], [1]], method="z3")
    assert round_trip(result, path).dimension == 1
    monkeypatch.setattr(problems, "MAX_EMBEDDED_WITHOUT_FILE", 0)
    assert round_trip(result, path, input=result.problem).dimension == 1
    with pytest.raises(InputError, match="in Python"):
        check_certificate(path)


def test_results_that_cannot_be_saved(path):
    result = Result(0, 2, type("Mine", (Hk,), {})(3), (), (2,), ("counting",))
    with pytest.raises(InputError, match="not a built-in class"):
        write_certificate(result, path)
    with pytest.raises(InputError, match="no refutation"):
        write_certificate(replace(result, problem=Hk(3), evidence=("drup",)), path)
    assert not path.exists()


def test_the_checker_imports_no_engine_law_class_or_solver():
    names = ("hk-drup", "hk-prime-drup", "primes-counting", "embedded-drup", "infinite")
    script = (
        "import sys; from vcsearch.cli.main import main; assert main(sys.argv[1:]) == 0; print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "check", *(STORED / f"{name}.json" for name in names)]
    loaded = (
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split()
    )
    banned = (
        "vcsearch.engines",
        "vcsearch.paper",
        "vcsearch.questions",
        "z3",
        "pysat",
    )
    assert "vcsearch.certificates.rup" in loaded and not [name for name in loaded if name.startswith(banned)]
