import math
import subprocess
import sys

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from vcsearch import CheckError, H, Hk, HkPrime, HPrime, HPrimeUpTo, InputError, LimitError, SetSystem
from vcsearch.paper.laws import by_theorem, counting, paper_bounds, shattered_by_primes, statements
from vcsearch.questions.dimension import vc_dimension
from vcsearch.support.primes import first_primes, prime_count


def primorial(r):
    return math.prod(first_primes(r))


def patterns(points, hypotheses, k=math.inf):
    return {tuple(x % d == 0 and 2 <= x // d <= k for x in points) for d in hypotheses if d >= 2}


def test_the_law_for_hk_agrees_with_the_search_up_to_300():
    for k in range(2, 301):
        searched = vc_dimension(Hk(k), method="search", threads=1)
        assert "theorem" not in searched.evidence
        assert by_theorem(Hk(k)).dimension == searched.dimension, k


@pytest.mark.parametrize("cls", [*map(HkPrime, range(2, 40)), *map(HPrimeUpTo, range(2, 40))], ids=str)
def test_the_other_laws_agree_with_the_search(cls):
    assert by_theorem(cls).dimension == vc_dimension(cls, method="search", threads=1).dimension


@pytest.mark.parametrize("r", [3, 4, 5, 6, 11, 12, 53, 54, 500, 2500])
def test_hk_rises_exactly_at_a_primorial(r):
    assert [by_theorem(Hk(primorial(r) + step)).dimension for step in (-1, 0, 1)] == [r, r + 1, r + 1]


@given(st.integers(1, 12).flatmap(lambda digits: st.integers(2, 7 * 10**digits)))
def test_a_witness_for_hk_is_shattered(k):
    result = by_theorem(Hk(k))
    assert len(patterns(result.witness, result.hypotheses, k)) == 2**result.dimension
    assert (result.evidence, result.construction) == (("theorem",), None)


def test_past_twelve_points_the_witness_is_described():
    assert len(by_theorem(Hk(primorial(12) - 1)).witness) == 12
    result = by_theorem(Hk(primorial(12)))
    assert (result.dimension, result.witness, result.hypotheses) == (13, None, None)
    assert "first 12 primes" in result.construction


@pytest.mark.parametrize("k", [30, 209, 210, 5000])
def test_the_described_construction_is_shattered(k):
    primes = first_primes(by_theorem(Hk(k)).dimension)
    top = math.prod(primes[:-1]) * math.prod(p ** sympy.integer_log(k, p)[0] for p in primes)
    points = [top // p for p in (1, *primes[:-1])]
    assert len(set(map(tuple, Hk(k).restrict(points)))) == 2 ** len(primes)


def test_a_wrong_witness_is_never_returned(monkeypatch):
    monkeypatch.setattr(statements, "hk_witness", lambda k: ([12, 24], [7, 4, 8, 6]))
    with pytest.raises(CheckError):
        by_theorem(Hk(3))


def test_the_largest_parameter():
    assert by_theorem(Hk(10**100)).dimension == 54
    assert primorial((size := by_theorem(Hk(10**10000)).dimension) - 1) <= 10**10000 < primorial(size)
    assert by_theorem(HPrimeUpTo(10**10000)).dimension == 33204
    for cls in (Hk, HkPrime, HPrimeUpTo):
        with pytest.raises(LimitError, match=r"10\^10000"):
            by_theorem(cls(10**10000 + 1))


@pytest.mark.parametrize("problem", [SetSystem.from_sets([[1]])], ids=str)
def test_other_problems_have_no_law(problem):
    with pytest.raises(InputError, match="no theorem"):
        by_theorem(problem)


@pytest.mark.parametrize("size", [1, 2, 3, 8, 12, 14, 17, 20])
def test_the_primes_up_to_n_gain_a_point_at_each_power_of_two(size):
    n = first_primes(2**size)[-1]
    assert [by_theorem(HPrimeUpTo(n + step)).dimension for step in (-1, 0)] == [size - 1, size]


def test_a_trillion():
    result = by_theorem(HPrimeUpTo(10**12))
    assert (result.dimension, result.evidence) == (35, ("counting", "theorem"))
    assert result.construction


@pytest.mark.parametrize(
    "n, count",
    [(10**12, 37_607_912_018), (10**16, 279_238_341_033_925), (10**20, 2_220_819_602_560_918_840)]
    + [(n, prime_count(n)) for n in (10**5, 10**6, 24_137_569, 3 * 10**9 - 1, 3 * 10**9)],
)
def test_the_cited_bounds_enclose_known_counts(n, count):
    low, high = counting.prime_count_bounds(n)
    assert low <= count <= high < 1.01 * count


def test_an_unsettled_count_gives_bounds():
    low, high = 10**15, 10**17
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if counting.prime_count_bounds(middle)[1] >= 2**48 else (middle, high)
    result = by_theorem(HPrimeUpTo(high))
    assert (result.status, result.lower, result.upper) == ("bounds", 47, 48)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 8, 12])
def test_a_set_of_any_size_for_the_primes(size):
    result = shattered_by_primes(HPrime(), size)
    assert (result.status, result.lower, len(result.witness)) == ("infinite", size, size)
    assert len(patterns(result.witness, filter(sympy.isprime, result.hypotheses))) == 2**size


def test_a_set_too_large_to_write_and_bad_sizes():
    result = shattered_by_primes(H(), 10**30)
    assert (result.status, result.witness) == ("infinite", None)
    assert "10^30 points" in result.construction
    for cls, size in ((HPrime(), -1), (HPrime(), 2.0), (HPrimeUpTo(7), 3), (Hk(5), 2)):
        with pytest.raises(InputError):
            shattered_by_primes(cls, size)


def test_the_papers_bounds_change_where_their_formulas_do():
    lower = {15: None, 16: 0, 63: 0, 64: 1, 4**7 - 1: 1, 4**7: 2, 4**19 - 1: 2, 4**19: 3}
    upper = {2: 1, 3: 2, 4: 3, 5: 3, 6: 4, 2**200 + 1: 201, 2**200 + 2: 202}
    assert {k: paper_bounds(k)[0] for k in lower} == lower
    assert {k: paper_bounds(k)[1] for k in upper} == upper


def test_the_laws_load_no_heavy_library():
    code = (
        "import sys, vcsearch as vc; from vcsearch.paper.laws import by_theorem\n"
        "for cls in vc.Hk, vc.HkPrime, vc.HPrimeUpTo: by_theorem(cls(10**100))\n"
        "sys.exit(bool({'numba', 'sympy', 'scipy', 'z3'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
