"""Theorem 2.2: AdaBoost's weights tend to 0."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from statistics import fmean

import sympy
import z3

from vcsearch.learning import Population, Sample, boost, bounds, erm, generalisation_error
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import Cause, Depth, Standing, claim, require
from vcsearch.paper.claims.section2_tools import (
    DIVISORS,
    HALF,
    counted_risk,
    is_wrong,
    log_samples,
    small_samples,
)
from vcsearch.support.primes import is_prime

BEFORE = "Section 2, before Theorem 2.2"
PROOF = "Section 2, proof of Theorem 2.2"
AFTER = "Section 2, after Theorem 2.2"
SMALL_RUNS = "4 rounds on every sample of up to 3 values from 11 small integers"
LARGE_SAMPLES = "3 seeded samples of size (ln n)^3 at each of n = 10^5, 10^7 and 10^9"


@dataclass(frozen=True)
class _Step:
    """One round t, replayed point by point. `growth` is exp(2 W_t), and `spread` exp(2 sum |W_j|), j <= t."""

    before: list[Fraction]
    after: list[Fraction]
    growth: Fraction
    spread: Fraction
    first_error: Fraction
    next_error: Fraction


def _replay(sample: Sample) -> Iterator[_Step]:
    """The engine's rounds, after checking each against the definitions."""
    shares, spread = [Fraction(1, len(sample))] * len(sample), Fraction(1)
    rounds = boost(sample, 5).rounds
    for one, following in pairwise(rounds):
        error = Fraction(one.error)
        wrong = [is_wrong(int(one.hypothesis), x) for x in sample.values]
        counted = sum(share for share, miss in zip(shares, wrong, strict=True) if miss)
        growth = 1 / error - 1
        require(counted == error, f"the engine departs from update (4) on {sample.values}")
        require(math.isclose(math.exp(2 * one.weight), growth), f"a weight W is wrong on {sample.values}")
        after = [
            share / (2 * error if miss else 2 - 2 * error) for share, miss in zip(shares, wrong, strict=True)
        ]
        spread *= max(growth, 1 / growth)
        yield _Step(shares, after, growth, spread, Fraction(rounds[0].error), Fraction(following.error))
        shares = after


def _small_steps(depth: Depth) -> Iterator[_Step]:
    return (step for sample in small_samples(depth, weighted=False) for step in _replay(sample))


def _negative_step() -> _Step:
    """Round 1 on (4, 9, 25), whose error is 2/3."""
    return next(_replay(Sample([4, 9, 25])))


def _within(value: Fraction, centre: Fraction, factor: Fraction) -> bool:
    return centre / factor <= value <= centre * factor


@claim(
    "rem-ds-eventually-2",
    place=BEFORE,
    statement="Almost surely, d_S = 2 for all large n, with m as in Proposition 2.1.",
    verdict=Standing.WRITTEN,
    covers=(
        "True even if only m / log n diverges, by the repaired bound and the Borel-Cantelli lemma. With m = "
        f"(ln n)^3 the bound is below n^-2 at n = 10^8 to 10^10, and d_S = 2 on {LARGE_SAMPLES}."
    ),
)
def _(depth: Depth) -> None:
    for n in (10**k for k in range(8, depth.pick(10, 12) + 1)):
        require(
            bounds.union_bound(n, math.ceil(math.log(n) ** 3)) * n**2 < 1, f"the bound is larger at n = {n}"
        )
    for n, samples in log_samples(3, 3, depth):
        require(all(erm(one).divisor == 2 for one in samples), f"d_S != 2 at n = {n}")


@claim(
    "step-2.2-first-round",
    place=BEFORE,
    statement="The first round of AdaBoost picks h_S, and its error is the empirical risk of h_S.",
    verdict=Standing.CHECKED,
    covers="On every sample of up to 3 values from 11 small integers.",
)
def _(depth: Depth) -> None:
    for sample in small_samples(depth, weighted=False):
        first, d = boost(sample, 1).rounds[0], erm(sample).divisor
        require((first.hypothesis, first.error) == (d, counted_risk(sample, d)), f"not on {sample.values}")


@claim(
    "def-round-hypothesis",
    place=BEFORE,
    statement="h_t is the hypothesis of H' with the least weighted error.",
    verdict=Standing.CHECKED,
    covers=(
        f"In {SMALL_RUNS}. A tie, as on (4, 9), may go either way; vcsearch takes the least prime, as the "
        "paper does for d_S."
    ),
)
def _(depth: Depth) -> None:
    require(erm([4, 9]).minimisers == (2, 3), "there is no tie on (4, 9)")
    for sample in small_samples(depth, weighted=False):
        for step, one in zip(_replay(sample), boost(sample, 4).rounds, strict=False):
            weighted = Sample(sample.values, step.before)
            least = min(filter(is_prime, DIVISORS), key=lambda p: counted_risk(weighted, p))
            require(one.hypothesis == least, f"the engine picks {one.hypothesis} on {sample.values}")


@claim(
    "def-weight",
    place=BEFORE,
    statement="The weight of round t is W_t = ln(1/epsilon_t - 1) / 2.",
    verdict=Standing.CHECKED,
    covers=(
        "As usual, an error of 0 gives an infinite weight and ends the run. That happens on all of 2..n for "
        f"n <= 8. In {SMALL_RUNS}, it happens only in round 1, and just when one prime divides every "
        "composite."
    ),
)
def _(depth: Depth) -> None:
    infinite = [n for n in range(2, 30) if boost(Population(n), 1).rounds[0].weight == math.inf]
    require(infinite == list(range(2, 9)), f"W_1 is infinite for n in {infinite}")
    for sample in small_samples(depth, weighted=False):
        finite = [math.isfinite(one.weight) for one in boost(sample, 4).rounds]
        common = math.gcd(*(x for x in sample.values if not is_prime(x)))
        require(finite == ([True] * 4 if common == 1 else [False]), f"not on {sample.values}")


@claim(
    "step-2.2-train-test",
    place=BEFORE,
    statement="The empirical risk of h_S and its error on 2..n merge almost surely.",
    verdict=Standing.WRITTEN,
    covers=(
        f"They are within 2 / sqrt(m) on {LARGE_SAMPLES}. Hoeffding's inequality is applied to h_2, which is "
        "h_S for large n."
    ),
)
def _(depth: Depth) -> None:
    for n, samples in log_samples(3, 3, depth):
        for sample in samples:
            choice = erm(sample)
            gap = choice.risk - generalisation_error(choice.divisor, n)
            require(gap**2 * len(sample) <= 4, f"they differ by {float(gap):.3f} at n = {n}")


@claim(
    "step-2.2-base",
    place=BEFORE,
    statement="W_1 tends to 0 almost surely.",
    verdict=Standing.WRITTEN,
    covers=f"Its mean falls, and lies between 0 and 3 / ln n, on {LARGE_SAMPLES}.",
)
def _(depth: Depth) -> None:
    before = math.inf
    for n, samples in log_samples(3, 3, depth):
        weight = fmean(boost(one, 1).rounds[0].weight for one in samples)
        require(0 < weight < min(before, 3 / math.log(n)), f"W_1 is {weight:.3f} at n = {n}")
        before = weight


@claim(
    "thm-2.2",
    place="Section 2, Theorem 2.2",
    statement="If m / (log n)^3 diverges, each of AdaBoost's weights W_t tends to 0 almost surely.",
    verdict=Standing.WRITTEN,
    coq=("thm_2_2",),
    covers=(
        "Coq proves a summable bound on the chance of a miss; Borel-Cantelli is the step left on paper. "
        "The printed proof stands once Proposition 2.1 is repaired and |W_j| is put for W_j. The errata "
        "also prove that W_2, W_3, ... are 0 for large n, and z3 settles the key inequality. On "
        f"{LARGE_SAMPLES}, 0 < W_1 < 3 / ln n and W_2 to W_10 are 0. On all of 2..n, W_2 is not 0 at n = "
        "1,072, and is 0 from there to 1,500."
    ),
)
def _(depth: Depth) -> None:
    odd, even, odd_p, even_p = z3.Reals("odd even odd_p even_p")  # shares of the sample, as in the errata
    plenty = [100 * odd >= 48, 100 * even >= 48, odd + even <= 1]
    few = [100 * odd_p <= 19, 100 * even_p <= 19]
    prove((odd - odd_p) / (2 * odd) + (even - even_p) / (2 * (1 - odd)) > HALF, *plenty, *few)
    for n, samples in log_samples(3, 3, depth):
        for sample in samples:
            first, *later = boost(sample, 10).rounds
            require(0 < first.weight < 3 / math.log(n), f"W_1 is {first.weight:.3f} at n = {n}")
            require([one.error for one in later] == [HALF] * 9, f"a later weight is not 0 at n = {n}")
    moving = [
        n for n in range(1_072, depth.pick(1_500, 20_000) + 1) if boost(Population(n), 2).stalled_at != 2
    ]
    require(moving == [1_072], f"W_2 is not 0 for n in {moving[:5]}")


@claim(
    "eq-4",
    place=PROOF,
    statement="Update (4) gives positive weights that sum to 1.",
    verdict=Standing.PROVED,
    covers=(
        "sympy: for 0 < epsilon < 1, it divides the wrong points by 2 epsilon and the others by "
        f"2 (1 - epsilon). The engine does the same in {SMALL_RUNS}."
    ),
)
def _(depth: Depth) -> None:
    odds = sympy.Symbol("odds", positive=True)
    error = 1 / (1 + odds)  # any number strictly between 0 and 1
    raised = sympy.exp(sympy.log(1 / error - 1) / 2)
    total = error * raised + (1 - error) / raised
    require(sympy.simplify(raised / total - 1 / (2 * error)) == 0, "a wrong point gets another factor")
    require(
        sympy.simplify(1 / raised / total - 1 / (2 - 2 * error)) == 0, "a right point gets another factor"
    )
    require(all(sum(step.after) == 1 and min(step.after) > 0 for step in _small_steps(depth)), "not in a run")


@claim(
    "step-2.2-one-round",
    place=PROOF,
    statement="A round multiplies each weight by a factor between exp(-2 W_t) and exp(2 W_t).",
    verdict=Standing.FALSE,
    cause=Cause.NEGATIVE_WEIGHT,
    covers="On (4, 9, 25), W_1 < 0 and it reads 2/3 <= 1/2 <= 1/6. z3 proves the correction for every error.",
    correction="Put |W_t| for W_t.",
)
def _(depth: Depth) -> None:
    step = _negative_step()
    reads = (step.before[0] / step.growth, step.after[0], step.before[0] * step.growth)
    require(reads == (Fraction(2, 3), HALF, Fraction(1, 6)), f"it reads {reads}")
    error = z3.Real("error")
    bound = z3.If(2 * error <= 1, (1 - error) / error, error / (1 - error))
    for factor in (1 / (2 * error), 1 / (2 - 2 * error)):
        prove(z3.And(1 / bound <= factor, factor <= bound), error > 0, error < 1)


@claim(
    "step-2.2-product",
    place=PROOF,
    statement="So after t rounds each weight is within a factor exp(2 (W_1 + ... + W_t)) of 1/m, for all n.",
    verdict=Standing.FALSE,
    cause=Cause.NEGATIVE_WEIGHT,
    covers=f"It fails on (4, 9, 25) at t = 1. The correction holds in {SMALL_RUNS}.",
    correction="Sum the |W_j|.",
)
def _(depth: Depth) -> None:
    step = _negative_step()
    require(not _within(step.after[0], Fraction(1, 3), step.growth), "it holds on (4, 9, 25)")
    for step in _small_steps(depth):
        start = Fraction(1, len(step.after))
        require(all(_within(share, start, step.spread) for share in step.after), "the correction fails")


@claim(
    "step-2.2-eps-sandwich",
    place=PROOF,
    statement="So the error of round t + 1 is within that factor of the error of round 1.",
    verdict=Standing.FALSE,
    cause=Cause.NEGATIVE_WEIGHT,
    covers=f"On (4, 9, 25) it reads 4/3 <= 1/2 <= 1/3. The correction holds in {SMALL_RUNS}.",
    correction="Sum the |W_j|.",
)
def _(depth: Depth) -> None:
    step = _negative_step()
    reads = (step.first_error / step.growth, step.next_error, step.first_error * step.growth)
    require(reads == (Fraction(4, 3), HALF, Fraction(1, 3)), f"it reads {reads}")
    for step in _small_steps(depth):
        require(_within(step.next_error, step.first_error, step.spread), "the correction fails")


@claim(
    "step-2.2-induction",
    place=PROOF,
    statement="So if W_1 to W_t tend to 0, the error of round t + 1 tends to 1/2, and its weight to 0.",
    verdict=Standing.PROVED,
    covers=(
        "z3, from the corrected bounds: if the factor is within delta <= 1/10 of 1, and the first error "
        "within delta of 1/2, the next is within 2 delta of 1/2. sympy takes the limit of the weight."
    ),
)
def _(depth: Depth) -> None:
    factor, first, later, delta = z3.Reals("factor first later delta")
    near = (10 * delta <= 1, factor >= 1, factor <= 1 + delta, z3.Abs(first - HALF) <= delta)
    prove(z3.Abs(later - HALF) <= 2 * delta, *near, first / factor <= later, later <= first * factor)
    error = sympy.Symbol("error")
    require(sympy.limit(sympy.log(1 / error - 1) / 2, error, sympy.S.Half, "+-") == 0, "the limit is not 0")


@claim(
    "def-vote",
    place=AFTER,
    statement="The output of AdaBoost is the sign of the sum of W_t h_t(x).",
    verdict=Standing.CHECKED,
    covers=(
        "The sign of 0 is a matter of convention, and vcsearch counts it as a mistake. On (4, 9) every "
        "weight is 0, and so is the sum."
    ),
)
def _(depth: Depth) -> None:
    run = boost([4, 9], 10)
    require(all(one.error == HALF for one in run.rounds) and run.score(4) == 0, "a weight is not 0")
    require(run.rounds[-1].vote_error == 1, "a sum of 0 does not count as a mistake")


@claim(
    "rem-output-useless",
    place=AFTER,
    statement="For a fixed number of rounds and large n, the vote is of next to no use for primality.",
    verdict=Standing.WRITTEN,
    covers=(
        f"The errata prove that for large n the vote is h_2. After 10 rounds on {LARGE_SAMPLES} it is, and "
        "its error is above 2/5."
    ),
)
def _(depth: Depth) -> None:
    for n, samples in log_samples(3, 3, depth):
        require(generalisation_error(2, n) > Fraction(2, 5), f"h_2 does better at n = {n}")
        for sample in samples:
            voters = [(one.hypothesis, one.weight > 0) for one in boost(sample, 10).rounds if one.weight]
            require(voters == [(2, True)], f"the vote is not h_2 at n = {n}")


@claim(
    "rem-no-better-than-odd",
    place=AFTER,
    statement="The vote does no better than the rule that calls every odd number prime.",
    verdict=Standing.WRITTEN,
    covers=(
        "We read that rule as h_2; 'prime if and only if odd' makes one more mistake, at 2. After 10 rounds "
        "on all of 2..n, the vote errs once for each odd composite, for n = 9 to 150, 1,072 and 1,073."
    ),
)
def _(depth: Depth) -> None:
    for n in (*range(9, depth.pick(150, 1_071) + 1), 1_072, 1_073):
        odd_composites = sum(not is_prime(x) for x in range(3, n + 1, 2))
        vote_errors = boost(Population(n), 10).rounds[-1].vote_error * (n - 1)
        require(
            vote_errors == odd_composites == sum(is_wrong(2, x) for x in range(2, n + 1)), f"not at n = {n}"
        )
