"""`find`, against plain enumeration of every family on up to 4 points."""

import gzip
import json
import random
import runpy
from functools import cache
from itertools import combinations, product
from pathlib import Path

import definition
import measure_definitions
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Cadical195

import vcsearch as vc
from vcsearch.certificates.families import ceiling, check_family, cnf
from vcsearch.engines.families import tabu
from vcsearch.model.properties import Properties, parse_permutations
from vcsearch.model.watch import Watch

DATA = Path(__file__).parent.parent / "data/families"
STORED = Path(__file__).parent / "stored/family.json"
GROUPS = {0: [], 1: [], 2: ["(0 1)"], 3: ["(0 1 2)"], 4: ["(0 1)", "(0 1 2 3)", "(0 1)(2 3), (0 2)(1 3)"]}


@cache
def table(n):
    """Entry [f, m] says whether the family f has the set with the bit mask m."""
    return np.arange(2**2**n)[:, None] >> np.arange(2**n) & 1 == 1


@cache
def holds(n, name, value):
    """For each family, whether it has this property."""
    has, masks = table(n), np.arange(2**n)

    def traces(sizes):
        for part in (m for m in range(2**n) if m.bit_count() in sizes):
            yield np.array([has[:, masks & part == t].sum(axis=1) for t in set(masks & part)])

    faults = {
        "uniform": lambda: (has[:, m] for m in range(2**n) if m.bit_count() != value),
        "vc_at_most": lambda: (counts.all(axis=0) for counts in traces([value + 1])),
        "teaching_at_least": lambda: ((counts == 1).any(axis=0) for counts in traces(range(value))),
        "antichain": lambda: (has[:, a] & has[:, b] for a, b in combinations(masks, 2) if a | b == b),
        "intersecting": lambda: (has[:, a] & has[:, b] for a in masks for b in masks if not a & b),
        "invariant": lambda: (
            has[:, m] != has[:, sum(1 << images[x] for x in range(n) if m >> x & 1)]
            for images in parse_permutations(value, n)
            for m in masks
        ),
    }
    return ~np.any([np.zeros(len(has), bool), *faults[name]()], axis=0)


def fitting(n, options):
    return np.all([np.ones(2**2**n, bool), *(holds(n, *option) for option in options.items())], axis=0)


def largest(n, options):
    return int(np.bitwise_count(np.flatnonzero(fitting(n, options))).max())


def every_combination(n):
    choices = {
        "uniform": range(n + 1),
        "vc_at_most": range(max(n, 1)),
        "teaching_at_least": range(1, n + 2),
        "antichain": [True],
        "intersecting": [True],
        "invariant": GROUPS[n],
    }
    for values in product(*([None, *some] for some in choices.values())):
        yield {name: value for name, value in zip(choices, values, strict=True) if value is not None}


def properties(n, options):
    return Properties(n, **options | {"invariant": parse_permutations(options.get("invariant", []), n)})


def as_number(family):
    return sum(1 << sum(1 << x for x in one) for one in family)


combination = st.integers(0, 4).flatmap(
    lambda n: st.tuples(st.just(n), st.sampled_from(list(every_combination(n))))
)


@pytest.mark.parametrize("n", range(5))
def test_the_formula_and_the_theorems_with_every_combination_of_options(n):
    for options in every_combination(n):
        asked, most = properties(n, options), largest(n, options)
        assert ceiling(asked)[0] >= most
        for size in range(max(most, 1), most + 2):
            formula = cnf.Formula(asked, size, Watch())
            with Cadical195(bootstrap_with=formula.clauses) as solver:
                assert solver.solve() == (size == most), options
                model = solver.get_model()
            if model:
                assert fitting(n, options)[sum(1 << m for m, v in formula.member.items() if v in model)]


@given(combination, st.integers(1, 9))
def test_find_family(case, sets):
    n, options = case
    result, most = vc.find_family(n, largest=True, **options), largest(n, options)
    assert (result.status, result.lower, len(result.family)) == ("exact", most, most)
    assert fitting(n, options)[as_number(result.family)]
    assert result.evidence[0] == ("counting" if most == result.problem.candidate_count else "drup")
    assert ("only about" in str(result)) == ("invariant" in options)
    result = vc.find_family(n, sets=sets, **options)
    assert result.status == ("found" if sets <= most else "none")
    assert result.family is None if sets > most else len(result.family) >= sets


@given(combination, st.integers(0, 2**16 - 1), st.booleans())
def test_the_checker_takes_just_the_right_families(case, number, is_near):
    n, options = case
    good = np.flatnonzero(fitting(n, options))
    number = int(good[number % len(good)]) ^ 1 << number % 2**n if is_near else number % 2**2**n
    family = {m for m in range(2**n) if number >> m & 1}
    if number in good:
        check_family(properties(n, options), family, Watch())
    else:
        with pytest.raises(vc.CheckError, match="not as claimed"):
            check_family(properties(n, options), family, Watch())


def test_the_tabu_search_finds_the_largest_on_4_points():
    for options in every_combination(4):
        if tabu.applies(asked := properties(4, options)) and asked.candidate_count:
            found = [tabu.large_family(asked, asked.invariant, seed) for seed in range(3)]
            assert all(fitting(4, options)[sum(1 << m for m in family)] for family in found)
            assert max(map(len, found)) == largest(4, options), options


@given(st.integers(1, 30), st.integers())
def test_random_groups_permute_the_points(n, seed):
    assert all(sorted(images) == list(range(n)) for images in tabu.random_group(n, random.Random(seed)))


@pytest.mark.parametrize(
    ("points", "options", "most", "evidence"),
    [
        (6, {"uniform": 3, "vc_at_most": 2}, 13, "drup"),
        (7, {"uniform": 3, "vc_at_most": 2}, 16, "drup"),
        (6, {"antichain": True}, 20, "drup"),  # Sperner
        (7, {"uniform": 3, "intersecting": True}, 15, "drup"),  # Erdős, Ko and Rado
        (9, {"vc_at_most": 3}, 130, "theorem"),
        (6, {"vc_at_most": 1, "teaching_at_least": 2}, 0, "drup"),
    ],
)
def test_known_values(points, options, most, evidence, tmp_path):
    result = vc.find_family(points, largest=True, **options)
    assert (result.value, result.evidence) == (most, (evidence, "checker"))
    vc.write_certificate(result, tmp_path / "saved.json")
    assert vc.check_certificate(tmp_path / "saved.json").dimension == most


def test_warmuths_class():
    sets = set(map(frozenset, vc.find_family(5, vc_at_most=2, teaching_at_least=3).family))
    assert len(sets) == 10 and min(measure_definitions.lesson_size(one, sets, range(5)) for one in sets) == 3


def test_the_command_saves_a_family_that_dim_reads(cli, tmp_path):
    found = cli("find --points 4 --vc-at-most 1 --sets 3 --json --output", path := tmp_path / "family.txt")
    assert (found.code, found.json["status"], len(found.json["family"])) == (0, "found", 3)
    assert list(vc.read(path)) == found.json["family"] and len(vc.read(path).points) == 4
    none = cli("find --points 4 --vc-at-most 1 --sets 6 --json --output", path)
    assert (none.code, none.json["status"], none.json["family"]) == (0, "none", None)
    assert "no family" in none.err and cli("dim --json", path).json["vc_dimension"] == 1


@pytest.mark.parametrize(("goal", "status"), [("--largest", "bounds"), ("--sets 80", "unknown")])
def test_the_time_limit_gives_bounds(cli, goal, status):
    outcome = cli(f"find --points 9 --uniform 4 --vc-at-most 3 {goal} --json --time-limit 0.5")
    assert (outcome.code, outcome.json["status"], outcome.json["upper"]) == (3, status, 84)


def test_a_formula_past_the_limit_is_no_proof(monkeypatch):
    monkeypatch.setattr(cnf, "MAX_CLAUSES", 100)
    result = vc.find_family(6, uniform=3, vc_at_most=2, largest=True)
    assert (result.status, result.lower, result.upper) == ("bounds", 13, 15)
    assert "past the limit" in result.notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--points 14", "possible members"),
        ("--points 31 --uniform 1", "limit of 30"),
        ("--points 30 --uniform 1 --vc-at-most 9", "sets of points"),
        ("--points 4 --sets 0", "at least 1"),
        ("--points 4 --uniform=-1", "at least 0"),
        ("--points 4 --sets 2 --largest", "not both"),
        ("--points 4 --invariant (1,2,3,4)", "0 to 3"),
        ("--points 4 --invariant (0,1)(1,2)", "twice"),
        ("--points 4 --invariant 0,1", "cycles"),
    ],
)
def test_bad_questions(cli, options, cause):
    assert cli(f"find {options}").is_refusal(cause)


def test_a_stored_certificate_passes_and_no_altered_one_does(tmp_path):
    assert vc.check_certificate(STORED).dimension == 13
    fields = json.loads(STORED.read_text())
    witness, problem = fields["witness"], fields["problem"]
    for change in (
        {"witness": [witness[1], *witness[1:]]},
        {"witness": [[0, 1, 6], *witness[1:]]},
        {"witness": witness[1:], "lower": 12, "upper": 12},
        {"problem": problem | {"vc_at_most": 3}},
        {"problem": problem | {"intersecting": True}},
        {"problem": problem | {"invariant": [[0, 0]]}},
        {"proof": ["0"]},
        {"encoding": "family-9"},
        {"evidence": ["theorem"], "proof": None, "encoding": None},
    ):
        altered = {name: value for name, value in (fields | change).items() if value is not None}
        (tmp_path / "altered.json").write_text(json.dumps(altered))
        with pytest.raises((vc.CheckError, vc.InputError)):
            vc.check_certificate(tmp_path / "altered.json")


@pytest.mark.parametrize(("points", "d", "size"), [(8, 3, 45), (9, 3, 66), (10, 4, 171)])
def test_the_records(points, d, size):
    path = DATA / f"m{d}-{points}.json"
    system = vc.SetSystem.from_sets(json.loads(path.read_text())["witness"], range(points))
    assert vc.check_certificate(path).lower == system.distinct_set_count == size
    assert set(map(len, system)) == {d + 1} and not definition.shattered_sets(system, d + 1)


def test_the_bound_on_8_points_fails_with_a_case_or_a_branch_missing():
    script = runpy.run_path(str(DATA / "check_m3_8.py"))
    lines = gzip.decompress(script["CASES"].read_bytes()).decode().splitlines()[:20]
    for damaged, cause in ((lines, "cover"), ([lines[0].rpartition(" ")[0]], "open")):
        with pytest.raises(SystemExit, match=cause):
            script["check"](damaged)
