"""`verify` and `vc_dimension` on the paper's classes."""

import subprocess
import sys

import definition
import pytest
import sympy
from hypothesis import given

import vcsearch as vc
from vcsearch.engines import smt
from vcsearch.engines.search import small
from vcsearch.paper import laws, progressions
from vcsearch.paper.laws import statements


def assert_exact(result, dimension, evidence):
    assert (result.status, result.dimension) == ("exact", dimension)
    assert set(evidence) & set(result.evidence)
    assert len(result.witness) == dimension
    assert result.problem.realises(result.witness, result.hypotheses)
    if isinstance(result.problem, vc.Hk):
        lower, upper = laws.paper_bounds(result.problem.k)
        assert (lower or 0) <= dimension <= upper


@pytest.mark.parametrize("method", ["search", "z3"])
@pytest.mark.parametrize(
    ("cls", "dimension"),
    [
        *((vc.Hk(k), d) for k, d in {2: 1, 3: 2, 4: 2, 7: 2, 8: 3, 29: 3, 30: 4}.items()),
        *((vc.HkPrime(k), d) for k, d in {2: 1, 3: 1, 4: 1, 5: 2}.items()),
    ],
    ids=str,
)
def test_small_values_by_search_and_by_z3(cls, dimension, method):
    assert_exact(vc.vc_dimension(cls, method=method), dimension, [method])


@pytest.mark.parametrize(
    ("cls", "dimension"),
    [(vc.Hk(209), 4), (vc.Hk(210), 5), (vc.HkPrime(384), 2), (vc.HkPrime(385), 3)],
    ids=str,
)
def test_larger_values_by_search(cls, dimension):
    assert_exact(vc.vc_dimension(cls, method="search"), dimension, ["search"])


@pytest.mark.parametrize("n", range(2, 61))
def test_corollary_1_3_by_search_and_by_z3(n):
    expected = int(sympy.primepi(n)).bit_length() - 1
    assert_exact(vc.vc_dimension(vc.HPrimeUpTo(n), method="search"), expected, ["search"])
    assert_exact(vc.vc_dimension(vc.HPrimeUpTo(n), method="z3"), expected, ["z3", "counting"])


@pytest.mark.parametrize("n", range(3, 7))
@pytest.mark.parametrize("method", ["search", "z3", "theorem"])
def test_the_witness_for_one_point_is_four(n, method):
    assert vc.vc_dimension(vc.HPrimeUpTo(n), method=method).witness == (4,)


@given(definition.systems())
def test_search_z3_and_the_definition_agree(system):
    for method in ("search", "z3"):
        result = vc.vc_dimension(system, method=method)
        assert result.dimension == definition.dimension(system)
        assert method in result.evidence
        sets = list(system)
        for pattern, row in enumerate(result.hypotheses):
            assert [x in sets[row] for x in result.witness] == [
                bool(pattern >> j & 1) for j in range(result.lower)
            ]


def test_the_family_with_no_sets_says_so():
    result = vc.vc_dimension([])
    assert (result.dimension, result.witness, result.hypotheses) == (0, (), ())
    assert "no sets" in str(result)


def test_the_example(cli):
    text = cli("verify --class Hk --k 12").out
    for part in ("VC-dimension 3 (exact)", "search and z3 agree", "undefined for k < 16", "upper bound 5"):
        assert part in text
    answer = cli("verify --class Hk --k 12 --json").json
    assert (answer["vc_dimension"], answer["evidence"]) == (3, ["search", "z3", "checker"])
    assert answer["paper_bounds"] == {"lower": None, "upper": 5}
    assert answer["witness"] == ["36", "48", "72"]
    rows = [line.split(maxsplit=4) for line in text.splitlines() if line[:1].isdigit()]
    assert ["".join(row[1:4]) for row in rows] == [f"{number:03b}" for number in range(8)]
    for d, *labels in rows:
        assert labels[:3] == [str(vc.Hk(12).label(int(d), int(x))) for x in answer["witness"]]
    for part in ("h_{d,12}(48)", "48 = 12 x 4", "one of 2d, 3d, ..., 12d", "ours, not the paper's"):
        assert part in text


@pytest.mark.parametrize(
    "cls", [vc.Hk(2), vc.Hk(5), vc.Hk(8), vc.Hk(12), vc.HkPrime(5), vc.HPrimeUpTo(7)], ids=str
)
@pytest.mark.parametrize("method", ["search", "z3"])
def test_no_witness_has_a_smaller_largest_point(cls, method):
    witness = vc.vc_dimension(cls, method=method).witness
    assert not vc.shattered_sets(cls.restrict(range(2, max(witness))), len(witness))


def test_auto_turns_to_the_law(cli):
    answer = cli("verify --class Hk --k 10^100 --json").json
    assert (answer["vc_dimension"], answer["evidence"], answer["witness"]) == (
        54,
        ["theorem", "checker"],
        None,
    )
    assert answer["construction"]
    assert answer["paper_bounds"] == {"lower": 5, "upper": 334}


def test_inside_a_bracket_the_answer_is_bounds(cli):
    outcome = cli("verify --class Hk-prime --json --k", laws.threshold(7).lower)
    assert (outcome.code, outcome.json["vc_dimension"], outcome.json["lower"], outcome.json["upper"]) == (
        3,
        None,
        6,
        7,
    )


def test_a_set_of_any_size_for_the_unrestricted_class(cli):
    outcome = cli("verify --class H-prime --size 8 --json")
    answer = outcome.json
    assert (outcome.code, answer["status"], answer["lower"], answer["upper"]) == (0, "infinite", 8, None)
    assert vc.is_shattered(vc.HPrime(), map(int, answer["witness"]))


def test_a_direct_search_is_only_a_lower_bound(cli):
    answer = cli("verify --class Hk --k 8 --max-point 20 --json").json
    assert (answer["vc_dimension"], answer["direct_search"]["lower"]) == (3, 2)


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (smt, "solve", lambda *_, **options: None),
        (small, "settle", lambda _: small.Settled([2], [])),
        (small, "settle", lambda _: small.Settled([0, 1, 2], [])),
        (progressions, "paper_bounds", lambda k: (None, 2)),
        (statements, "hk_dimension", lambda k: 4),
    ],
    ids=["z3 refutes too much", "search stops short", "false witness", "bound violated", "law violated"],
)
def test_a_faulty_method_gives_exit_code_one_and_no_answer(cli, monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    outcome = cli("verify --class Hk --k 12")
    assert (outcome.code, outcome.out) == (1, "")
    assert "check failed" in outcome.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--class Hk --k 1", "at least 2"),
        ("--class Hk", "--k"),
        ("--class Hk --k 5 --n 5", "--k"),
        ("--k 5", "class"),
        ("--class Hq --k 5", "unknown class"),
        ("--class Hk --k twelve", "not an integer"),
        ("--class Hk --k 10^(10^9)", "limit"),
        ("--class Hk --k 1e9 --method search", "limit"),
        ("--class Hk --k 1e9 --method z3", "limit"),
        ("--class Hk-prime --k 1e9 --method sat", "limit"),
        ("--class H-prime --n 1e6 --method z3", "limit of 8 points"),
        ("--class H-prime", "--size"),
        ("--class Hk --k 5 --size 3", "finite"),
        ("--class Hk --k 5 --threads 0", "threads"),
        ("--class Hk --k 5 --time-limit nan", "time limit"),
        ("--class Hk --k 5 --method z3 --checkpoint state.json", "search"),
        ("--class Hk --k 5 --certificate no/such/folder.json", "does not exist"),
    ],
)
def test_bad_input(cli, options, cause):
    assert cli(f"verify {options}").is_refusal(cause)


@pytest.mark.parametrize("command", ["vcsearch", "vcsearch.verify", "vcsearch dim", "vcsearch sweep"])
def test_help_loads_no_heavy_library(command):
    words = [sys.executable, "-X", "importtime", "-m", *command.split(), "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "usage: vcsearch" in done.stdout
    assert "argparse" in loaded
    assert not loaded & {"numba", "z3", "sympy", "scipy", "networkx", "matplotlib"}


def test_labels_stay_text():
    result = vc.vc_dimension([[], ["<b>\x1b[31m"]])
    assert "\x1b" not in str(result)
    assert "&lt;b&gt;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()
