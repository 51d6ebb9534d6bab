"""ERM and AdaBoost against their bare definitions, and against reference values."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from vcsearch import InputError, LimitError
from vcsearch.learning import (
    Interrupted,
    Population,
    Sample,
    boost,
    coverage,
    erm,
    generalisation_error,
    p_not_two,
    paper_bound,
    paper_bound_holds,
    population,
    repaired_bound,
    risk,
    weights,
)
from vcsearch.learning.bounds import lead_walk, parity_walk
from vcsearch.learning.probability import two_is_beaten

BASES = ["primes", "integers", "with-constant"]
C = "constant"


def prime(x):
    return all(x % d for d in range(2, math.isqrt(x) + 1))


def is_right(h, x):
    return (h != C and (x <= h or x % h != 0)) == prime(x)


def plain_risk(values, shares, h):
    return sum(share for x, share in zip(values, shares, strict=True) if not is_right(h, x))


def hypotheses(values, base):
    divisors = [d for d in range(2, max(values) + 2) if base == "integers" or prime(d)]
    return [*divisors, C] if base == "with-constant" else divisors


def plain_boost(values, start, rounds, base):
    """Point by point: (hypothesis, error, error of the vote) for each round."""
    start = shares = [Fraction(weight, sum(start)) for weight in start]
    odds = [Fraction(1)] * len(values)  # exp(2 * margin)
    rows = []
    for _ in range(rounds):
        h = min(hypotheses(values, base), key=lambda h: plain_risk(values, shares, h))
        error = plain_risk(values, shares, h)
        if not error:
            return [*rows, (h, 0, 0)]
        right = [is_right(h, x) for x in values]
        shares = [s / (2 * (1 - error) if ok else 2 * error) for s, ok in zip(shares, right, strict=True)]
        odds = [o * (1 / error - 1) ** (1 if ok else -1) for o, ok in zip(odds, right, strict=True)]
        rows.append((h, error, sum(s for s, o in zip(start, odds, strict=True) if o <= 1)))
    return rows


def rows_of(run):
    return [(one.hypothesis, one.error, one.vote_error) for one in run.rounds]


@st.composite
def weighted_samples(draw):
    values = draw(st.lists(st.integers(2, 70), min_size=1, max_size=12))
    sizes = st.sampled_from([0, 1, 1, 1, 2, 3, 10**30, 10**30 + 1, 10**400])
    return values, draw(st.lists(sizes, min_size=len(values), max_size=len(values)).filter(any))


@given(weighted_samples(), st.sampled_from(BASES[:2]))
def test_erm_matches_the_definition(weighted, base):
    values, start = weighted
    sample, shares = Sample(values, start), [Fraction(weight, sum(start)) for weight in start]
    risks = {d: plain_risk(values, shares, d) for d in hypotheses(values, base)}
    best = tuple(d for d in risks if risks[d] == min(risks.values()))
    choice = erm(sample, base)
    assert (choice.divisor, choice.risk) == (best[0], risks[best[0]])
    assert choice.minimisers == (best if choice.coverage else None)
    for d in risks:
        assert risk(sample, d) == risks[d]
        assert coverage(sample, d) == plain_risk(values, shares, 10**9) - risks[d]


@given(weighted_samples(), st.sampled_from(BASES))
def test_boosting_a_sample_matches_the_definition(weighted, base):
    run = boost(Sample(*weighted), 6, base)
    assert rows_of(run)[: run.exact_rounds] == plain_boost(*weighted, run.exact_rounds, base)
    assert run.exact_rounds >= min(len(run.rounds), 6 if max(weighted[1]) < 10 else 2)


@given(st.integers(2, 130), st.sampled_from(BASES))
def test_boosting_a_population_matches_the_definition(n, base):
    values = range(2, n + 1)
    assert rows_of(boost(Population(n), 7, base)) == plain_boost(values, [1] * len(values), 7, base)


def plain_vote_error(rounds, n):
    """Point by point, in fractions: the vote is right where the product of the odds is above 1."""
    if not rounds[0].error:
        return Fraction(sum(not is_right(rounds[0].hypothesis, x) for x in range(2, n + 1)), n - 1)
    odds = [
        math.prod((1 / one.error - 1) ** (1 if is_right(one.hypothesis, x) else -1) for one in rounds)
        for x in range(2, n + 1)
    ]
    return Fraction(sum(value <= 1 for value in odds), n - 1)


@given(weighted_samples(), st.integers(70, 250), st.sampled_from(BASES))
@example(([4, 9], [1, 1]), 70, "primes")  # every vote is tied
@example(([4, 9], [10**30 + 1, 10**30]), 70, "primes")  # a margin that floats would take for a tie
@example(([4, 9, 25], [1, 1, 1]), 70, "primes")  # a negative weight
def test_the_error_on_the_population_matches_the_definition(weighted, n, base):
    run = boost(Sample(*weighted), 5, base, n=n)
    for t in range(run.exact_rounds):
        assert run.rounds[t].generalisation_error == plain_vote_error(run.rounds[: t + 1], n)


def test_the_error_on_the_population_in_floats_and_with_scattered_primes():
    run = boost(Sample.uniform(3000, 150, seed=2), 400, "with-constant", n=3000)
    wrong = sum((run.score(x) > 0) != prime(x) for x in range(2, 3001))
    assert run.exact_rounds < 400 and run.rounds[-1].vote_error == 0
    assert run.rounds[-1].generalisation_error == Fraction(wrong, 2999) > 0


@pytest.mark.parametrize("n", [49, 210, 2310, 30_000])
def test_counting_and_listing_agree_over_many_rounds(n):
    counted, listed = (boost(data, 400, "with-constant") for data in (Population(n), range(2, n + 1)))
    for one, other in zip(counted.rounds, listed.rounds, strict=True):
        assert (one.hypothesis, one.vote_error) == (other.hypothesis, other.vote_error)
        assert one.weight == pytest.approx(other.weight)


@given(st.integers(9, 400), st.booleans())
def test_floats_follow_the_exact_run(n, listed):
    data = Sample.uniform(n, 60, seed=n) if listed else Population(n)
    exact = boost(data, 12, "with-constant")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weights, "_EXACT_BITS", 0)
        rounded = boost(data, 12, "with-constant")
    assert rounded.exact_rounds == 1
    for one, other in zip(exact.rounds, rounded.rounds, strict=True):
        assert (one.hypothesis, one.vote_error) == (other.hypothesis, other.vote_error)
        assert (one.error, one.weight) == pytest.approx((other.error, other.weight))


@pytest.mark.parametrize(
    ("n", "error", "weight", "stall"),
    [
        (10, "1/9", 1.039721, None),
        (100, "25/99", 0.542595, None),
        (1000, "332/999", 0.348828, 3),
        (10**4, "419/1111", 0.250858, 2),
        (10**5, "40408/99999", 0.194238, 2),
        (10**6, "421502/999999", 0.158304, 2),
        (10**7, "4335421/9999999", 0.133707, 2),
        (10**9, "449152466/999999999", 0.102048, 2),
        (10**12, "14011881454/30303030303", 0.075358, 2),
    ],
)
def test_the_vote_over_the_primes_is_no_better_than_h2(n, error, weight, stall):
    run = boost(Population(n), 10)
    assert generalisation_error(2, n) == run.rounds[0].error == run.rounds[9].vote_error == Fraction(error)
    assert run.rounds[0].weight == pytest.approx(weight, abs=1e-6)
    assert (run.stalled_at, run.exact_rounds) == (stall, 10)


@pytest.mark.parametrize(
    ("n", "base", "chosen", "errors", "last_weight", "mistakes"),
    [
        (10, "primes", "2323232323", "1/9 3/16 4/13", 0.1045, 1),
        (30, "primes", "2323232323", "5/29 23/80 596/1311", 0, 5),
        (100, "primes", "2323232323", "25/99 1491/3700 539423/1097873", 0, 25),
        (1000, "primes", "2333333333", "332/999 1333/2668 1/2", 0, 332),
        (1072, "primes", "2333333333", "356/1071 1429/2860 1/2", 0, 356),
        (1073, "primes", "2222222222", "357/1072 1/2 1/2", 0, 357),
        (10, "with-constant", "23c23c23c2", "1/9 3/16 2/13", 0.7242, 0),
        (30, "with-constant", "2c3c25c3c5", "5/29 5/24 69/380", 0.4645, 0),
        (100, "with-constant", "2c3c2c5c3c", "25/99 25/148 497/2050", 0.2738, 3),
        (1000, "with-constant", "c2c3c2c5c3", "56/333 166/831 831/2660", 0.2746, 100),
        (1072, "with-constant", "c2c3c2c5c3", "20/119 178/891 891/2852", 0.2738, 108),
        (1073, "with-constant", "c2c3c2c5c3", "45/268 357/1784 446/1427", 0.2731, 109),
        (10**4, "with-constant", "c2c3c2c5c3", "1229/9999 3771/17540 4385/13769", 0.2469, 1229),
        (10**6, "with-constant", "c2c3c2c5c3", "1246/15873 210751/921501 921501/2843000", 0.2273, 78498),
        (10**12, "with-constant", "c2c3c2c5c3", "37607912018/999999999999", 0.2133, 37607912018),
    ],
)
def test_reference_runs(n, base, chosen, errors, last_weight, mistakes):
    rounds = boost(Population(n), 10, base).rounds
    assert "".join(str(one.hypothesis)[0] for one in rounds) == chosen
    assert " ".join(str(one.error) for one in rounds).startswith(errors)
    assert rounds[-1].weight == pytest.approx(last_weight, abs=5e-5)
    assert rounds[-1].vote_error * (n - 1) == mistakes


@pytest.mark.parametrize(("n", "rounds"), [(10, 3), (30, 10), (100, 12), (10**4, None)])
def test_the_constant_learns_the_primes(n, rounds):
    run = boost(Population(n), 44_228, "with-constant", stop_at_zero=True)
    assert run.ending == "learned"
    assert run.first_perfect_round == len(run.rounds) == (rounds or len(run.rounds))
    assert all((run.score(x) > 0) == prime(x) for x in range(2, n + 1, 1 + n // 300))


def test_the_special_rounds():
    perfect = boost([4, 6, 7], 5)
    assert (perfect.ending, perfect.rounds[0].weight, len(perfect.rounds)) == ("zero-error", math.inf, 1)
    assert boost([4, 9, 25], 1).rounds[0].weight == pytest.approx(-math.log(2) / 2)
    assert rows_of(boost([4, 9], 2)) == [(2, Fraction(1, 2), 1)] * 2
    assert boost([4, 9], 2, "with-constant").rounds[0].hypothesis == C


def test_a_stall_in_floats_is_not_called_exact(monkeypatch):
    monkeypatch.setattr(weights, "_EXACT_BITS", 0)
    run = boost(Population(100), 50)
    assert (run.ending, run.exact_rounds, run.rounds[-1].vote_error) == ("stalled", 1, Fraction(25, 99))


def test_values_past_64_bits():
    big = 2**89 - 1
    assert erm([3 * big, 5 * big, 4]).divisor == big
    assert erm([2**63 + 2, 2**63 + 4, 9]).divisor == 2


def test_an_interrupted_run_keeps_its_rounds():
    def interrupt(share, _):
        if share >= 0.3:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        boost(Population(100), 10, progress=interrupt)
    assert caught.value.run.rounds == boost(Population(100), 3).rounds


def test_the_limit_on_patterns_keeps_the_rounds_before_it(monkeypatch):
    whole = boost(Population(10**6), 50, "with-constant")
    monkeypatch.setattr(population, "MAX_PATTERNS", 10)
    run = boost(Population(10**6), 50, "with-constant")
    assert run.ending == "limit"
    assert 8 <= len(run.rounds) < 50
    assert run.rounds == whole.rounds[: len(run.rounds)]


@pytest.mark.parametrize(
    ("n", "not_two", "below_zero"),
    [
        (9, "1/8 11/64 97/512 799/4096 6401/32768", "1/8 9/64 35/256 525/4096 1943/16384"),
        (10, "1/9 11/81 100/729 863/6561 7306/59049", "1/9 1/9 73/729 577/6561 1507/19683"),
        (
            100,
            "25/99 299/1089 261238/970299 24538519/96059601 2279025880/9509900499",
            "25/99 625/3267 201250/970299 18109375/96059601 576875000/3169966833",
        ),
    ],
)
def test_reference_probabilities(n, not_two, below_zero):
    assert [str(p_not_two(n, m).value) for m in range(1, 6)] == not_two.split()
    assert [str(parity_walk(n).below_zero(m)) for m in range(1, 6)] == below_zero.split()


@pytest.mark.parametrize(("n", "m"), [(2, 3), (8, 2), (15, 3), (22, 3), (36, 2), (77, 2)])
def test_exact_probability_counts_every_sample(n, m):
    every = np.array(list(product(range(2, n + 1), repeat=m)))
    counts = [((every % d == 0) & (every > d)).sum(axis=1) for d in range(2, n + 1)]
    assert p_not_two(n, m).value == Fraction(int(np.count_nonzero(np.argmax(counts, axis=0))), len(every))


@given(st.lists(st.tuples(st.integers(2, 14), st.sampled_from([1, 2, 11, 11, 101])), min_size=1, max_size=30))
def test_the_simulation_decides_as_erm_does(pairs):
    values = [a * b for a, b in pairs]
    assert two_is_beaten(np.array([values])).tolist() == [erm(values).divisor != 2]


def test_the_interval_holds_the_exact_value_and_the_seed_fixes_it():
    simulated = p_not_two(100, 5, trials=20_000, seed=1)
    low, high = simulated.interval
    assert low < p_not_two(100, 5).value < high < low + 0.013
    assert simulated == p_not_two(100, 5, trials=20_000, seed=1) != p_not_two(100, 5, trials=20_000, seed=2)
    assert p_not_two(8, 5, trials=100).interval == pytest.approx((0, 1 - 0.025**0.01))


def test_the_bounds():
    assert [repaired_bound(10**6, m) for m in (100, 200, 800)] == pytest.approx(
        [0.469, 0.110, 2e-5], rel=0.01
    )
    assert paper_bound(10**6, 400) == pytest.approx(0.2916, abs=1e-4)
    assert paper_bound(9, 249) < lead_walk(9, 3).below_zero(249) < repaired_bound(9, 249)
    assert repaired_bound(10**6, 10**6) > 0


def test_bounds_too_small_for_floats_are_still_compared():
    assert paper_bound(9, 10**6) == repaired_bound(9, 10**6) == paper_bound(10**6, 10**6)
    assert (paper_bound_holds(9, 10**6), paper_bound_holds(10**6, 10**6)) == (None, True)


def test_a_float_weight_is_the_decimal_that_it_shows():
    assert erm(Sample([9, 15, 4], [0.1, 0.2, 0.3])).minimisers == (2, 3)
    assert Sample(np.array([4, 9]), np.array([0.25, 0.75])).weights == (1, 3)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Population(1), InputError, "at least 2"),
        (lambda: Population(10**14), LimitError, "limit"),
        (lambda: Sample([]), InputError, "empty"),
        (lambda: Sample([4, 1]), InputError, "at least 2"),
        (lambda: Sample([4.5]), InputError, "integer"),
        (lambda: Sample([4, 9], [1]), InputError, "one weight"),
        (lambda: Sample([4, 9], [1, -1]), InputError, "negative"),
        (lambda: Sample([4, 9], [0, 0]), InputError, "all zero"),
        (lambda: Sample([4, 9], [1, math.nan]), InputError, "not a weight"),
        (lambda: Sample([4, 9], [1, "1/0"]), InputError, "not a weight"),
        (lambda: Sample([4, 9], [1, 10**1000]), LimitError, "digits"),
        (lambda: Sample.uniform(100, 10**9), LimitError, "limit"),
        (lambda: boost(100), InputError, "list of numbers"),
        (lambda: boost([4, 90], n=10), InputError, "larger than n"),
        (lambda: boost(Population(9), n=10), InputError, "goes with a sample"),
        (lambda: boost([4], 0), InputError, "rounds"),
        (lambda: erm([4], "with-constant"), InputError, "primes, integers"),
        (lambda: generalisation_error(1, 100), InputError, "at least 2"),
        (lambda: p_not_two(100, 10**6, trials=10**6), LimitError, "draws"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
