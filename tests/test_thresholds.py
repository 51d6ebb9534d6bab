import json
import math
from itertools import permutations
from pathlib import Path

import pytest

from vcsearch import CheckError, HkPrime, LimitError, is_shattered, sweep, vc_dimension, write_certificate
from vcsearch.certificates.thresholds import shattered_points
from vcsearch.model.watch import Watch
from vcsearch.paper.laws import by_theorem, regenerate, threshold, thresholds
from vcsearch.paper.laws.assignments import (
    assigned_witness,
    largest_first,
    least_k,
    least_product,
    root_bound,
)
from vcsearch.paper.laws.balancing import balanced_assignment
from vcsearch.support.primes import factorise

SIZES = range(1, thresholds.MAX_SIZE + 1)
RECORDS = json.loads(thresholds.TABLE.read_text())


def cofactors(assignment):
    return [point // min(factorise(point)) for point in assigned_witness(assignment)[0]]


@pytest.mark.parametrize("size", [2, 3])
def test_small_thresholds_against_every_assignment(size):
    every = [cofactors(assignment) for assignment in permutations(range(1, 2**size))]
    assert min(map(max, every)) == threshold(size).upper
    assert min(map(math.prod, every)) == least_product(size)


@pytest.mark.parametrize("size", range(1, 6))
def test_the_exact_thresholds_are_recomputed_and_confirmed(size):
    assert regenerate.compute_record(size) == RECORDS[size - 1]
    assert threshold(size).status == "exact"
    regenerate.confirm(threshold(size))


@pytest.mark.parametrize("size", range(2, 6))
def test_the_checker_on_both_sides_of_a_threshold(size, cli, tmp_path):
    k, path = threshold(size).upper, tmp_path / "saved.json"
    points = shattered_points(size, k, Watch())
    assert len(points) == size and is_shattered(HkPrime(k), points)
    rows = sweep("Hk-prime", k=[k - 1, k], check=True).rows
    assert [(row.dimension, row.evidence[-1]) for row in rows] == [(size - 1, "checker"), (size, "checker")]
    write_certificate(by_theorem(HkPrime(k - 1)), path)
    path.write_text(path.read_text().replace(f'"k": "{k - 1}"', f'"k": "{k}"'))
    assert "is shattered" in (outcome := cli("check", path)).err and outcome.code == 1


def test_k6_is_exact_and_the_checker_confirms_the_start_of_its_window():
    """`vcsearch thresholds --recompute` does all of it, in minutes."""
    bound, known = root_bound(6), threshold(6)
    assert known.status == "exact" and 0 < (known.upper - bound) * 10**9 < 2 * bound
    assert vc_dimension(HkPrime(bound + bound // 10**10), check=True).evidence == ("theorem", "checker")
    with pytest.raises(LimitError):
        shattered_points(6, 2 * bound, Watch())


@pytest.mark.parametrize("size", [3, 4])
def test_a_value_that_is_not_optimal_is_not_confirmed(size):
    worse = largest_first(size)
    with pytest.raises(CheckError, match="disagree"):
        regenerate.confirm(thresholds.Threshold(least_k(worse), least_k(worse), size, tuple(worse)))


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_dimension_on_both_sides_of_a_threshold(size):
    known = threshold(size)
    assert by_theorem(HkPrime(known.lower - 1), witness=False).dimension == size - 1
    result = by_theorem(HkPrime(known.upper))
    assert result.dimension == len(result.witness) == size
    assert not HkPrime(known.upper - 1).realises(result.witness, result.hypotheses)


@pytest.mark.parametrize("size", SIZES[6:])
def test_a_bracket_is_narrow_and_gives_bounds(size):
    known = threshold(size)
    assert (known.lower - 1) ** size < least_product(size) <= known.lower**size
    assert 0 < (known.upper - known.lower) * 10**5 < known.lower
    for k in (known.lower, known.upper - 1):
        result = by_theorem(HkPrime(k), witness=size < 9)
        assert (result.status, result.dimension, result.lower, result.upper) == (
            "bounds",
            None,
            size - 1,
            size,
        )
        assert f"K_{size}" in result.notes[0]


def test_the_table_covers_every_k_that_is_accepted():
    assert thresholds.hk_prime_dimension(10**10000) == (12, 12)
    assert root_bound(13) > 10**17000
    with pytest.raises(LimitError):
        thresholds.hk_prime_dimension(root_bound(13))


def test_balancing_gets_within_a_thousandth():
    assignment = balanced_assignment(7, attempts=2)
    assert sorted(assignment) == list(range(1, 128))
    assert least_k(assignment) * 1000 < root_bound(7) * 1001


@pytest.mark.parametrize(
    "damage",
    [
        {"optimum": "384"},
        {"assignment": [7, 3, 5, 6, 1, 2, 2]},
        {"assignment": [3, 1, 2]},
        {"assignment": [*range(1, 8)]},
    ],
)
def test_a_damaged_record_is_rejected(damage):
    with pytest.raises(CheckError):
        thresholds.from_record(RECORDS[2] | damage, 3)


def test_the_exported_table_matches_the_packaged_one():
    exported = Path(__file__).parents[1] / "data" / "thresholds.csv"
    assert exported.read_text() == regenerate.as_csv(map(threshold, SIZES))
