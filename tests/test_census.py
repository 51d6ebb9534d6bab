"""`census`, `is_maximum` and `is_ample`, against plain enumeration."""

from collections import Counter
from functools import cache
from itertools import islice, permutations, product
from math import comb

import definition
import measure_definitions
import numpy as np
import pytest
from hypothesis import given

import vcsearch as vc
from vcsearch.questions.census import Census


@cache
def least_of_orbit(n, flips):
    """For each class, as a number with a bit for each set."""
    bits = np.arange(2**2**n)[:, None] >> np.arange(2**n) & 1
    least = np.arange(len(bits))
    for order, flip in product(permutations(range(n)), range(2**n if flips else 1)):
        images = [flip ^ sum(1 << order[x] for x in range(n) if m >> x & 1) for m in range(2**n)]
        least = np.minimum(least, bits @ (1 << np.array(images)))
    return least


@cache
def system_of(n, number):
    sets = ([x for x in range(n) if m >> x & 1] for m in range(2**n) if number >> m & 1)
    return vc.SetSystem.from_sets(sets, range(n))


@cache
def kind_of(system):
    n, size, d = len(system.points), len(set(map(frozenset, system))), definition.dimension(system)
    shattered = sum(len(definition.shattered_sets(system, i)) for i in range(d + 1))
    is_maximum = size == sum(comb(n, i) for i in range(d + 1))
    return {"vc": d, None: True, "maximum": is_maximum, "ample": size == shattered > 0}


@pytest.mark.parametrize(("n", "flips"), list(product(range(5), [True, False])))
def test_every_combination_of_options(n, flips):
    least = least_of_orbit(n, flips)
    sizes = Counter(least.tolist())
    for most, having in product([None, *range(n + 2)], [None, "maximum", "ample"]):
        kinds = ((one, kind_of(system_of(n, one))) for one in sorted(sizes))
        expected = [one for one, kind in kinds if kind[having] and (most is None or kind["vc"] <= most)]
        found = vc.census(n, vc_at_most=most, flips=flips, having=having)
        assert sorted(least[sum(1 << sum(1 << x for x in s) for s in one)] for one in found) == expected
        labelled = sum(sizes[one] for one in expected)
        assert Census(n, most, flips, having).tally([], id) == {(): (len(expected), labelled)}


@pytest.mark.parametrize(
    "name", ["littlestone", "teaching", "recursive-teaching", "no-clash", "star", "threshold"]
)
def test_a_tally_in_pairs(cli, name):
    systems = [system_of(3, number) for number in range(256)]
    expected = Counter((kind_of(one)["vc"], measure_definitions.by_definition(name, one)) for one in systems)
    rows = cli(f"census --points 3 --tally vc,{name} --json" + " --no-flips" * (name == "threshold")).json[
        "tally"
    ]
    assert {(row["vc"], row[name]): row["labelled"] for row in rows} == expected


def test_larger_counts(cli):
    assert cli("census --points 5 --json").json == {"classes": 1_228_158, "labelled": 2**32, "tally": []}
    for flips in ("", "--no-flips"):
        rows = cli(f"census --points 6 --vc-at-most 1 --having maximum --tally vc --json {flips}").json[
            "tally"
        ]
        assert [row["labelled"] for row in rows] == [2**6, 2**6 * 7**4]
    assert "402 up to permutations and flips, and 65,536 labelled" in cli("census --points 4").out


def test_classes_come_one_at_a_time():
    first = list(islice(vc.census(6, vc_at_most=2), 60))
    assert max(map(definition.dimension, first)) == 2 and max(map(len, first)) == 22


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--points 7 --vc-at-most 1", "limit of 6"),
        ("--points 6", "--vc-at-most 2"),
        ("--points 6 --vc-at-most 2 --no-flips", "1 or less"),
        ("--points 3 --tally threshold", "--no-flips"),
        ("--points 3 --tally pseudo", "functions"),
        ("--points 3 --tally size", "unknown measure"),
    ],
)
def test_refusals(cli, options, cause):
    assert cli(f"census {options}").is_refusal(cause)


def test_the_generator_refuses_before_its_first_class():
    with pytest.raises(vc.LimitError):
        vc.census(6)


@given(definition.systems(max_points=4, max_sets=12))
def test_is_maximum_and_is_ample(system):
    assert (vc.is_maximum(system), vc.is_ample(system)) == (
        kind_of(system)["maximum"],
        kind_of(system)["ample"],
    )


def test_large_systems_that_are_ample_or_far_from_it():
    assert vc.is_maximum([range(n) for n in range(300)])
    assert not vc.is_ample(np.random.default_rng(0).random((3000, 300)) < 0.5)
