"""Section 2, before Proposition 2.1: the ERM rule, and why there is no weak learner."""

import random
from fractions import Fraction

import z3

from vcsearch.learning import Population, Sample, boost, coverage, erm, generalisation_error, risk
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import Cause, Depth, Standing, claim, require
from vcsearch.paper.claims.section2_tools import (
    DIVISORS,
    HALF,
    SMALL_SAMPLES,
    counted_risk,
    is_wrong,
    small_samples,
)
from vcsearch.paper.multiples import H, HPrime
from vcsearch.support.primes import factorise, first_primes, is_prime, primes_up_to

PLACE = "Section 2, before Proposition 2.1"


def _coprime_products(m: int) -> list[int]:
    primes = first_primes(2 * m)
    return [p * q for p, q in zip(primes[::2], primes[1::2], strict=True)]


@claim(
    "rem-primes-suffice",
    place=PLACE,
    statement="Nothing is lost by using prime divisors only: H and H' reach the same least risk.",
    verdict=Standing.CHECKED,
    covers=f"Point by point, on {SMALL_SAMPLES}.",
)
def _(depth: Depth) -> None:
    for sample in small_samples(depth):
        risks = {d: counted_risk(sample, d) for d in DIVISORS}
        best_prime = min(risks[d] for d in DIVISORS if d in HPrime())
        require(best_prime == min(risks.values()) == erm(sample).risk, f"they differ on {sample.values}")


@claim(
    "rem-erm-only-primes",
    place=PLACE,
    statement="Every ERM rule over H returns a hypothesis of H'.",
    verdict=Standing.FALSE,
    cause=Cause.TIES,
    covers=f"On the sample (8), h_4 has risk 0. The correction holds on {SMALL_SAMPLES}.",
    correction="The least minimiser is a prime. Other minimisers need not be.",
)
def _(depth: Depth) -> None:
    require(counted_risk(Sample([8]), 4) == 0, "h_4 errs on 8")
    require(erm([8], "integers").minimisers == (2, 4), "the minimisers on (8) are not 2 and 4")
    for sample in small_samples(depth):
        least = min(DIVISORS, key=lambda d: counted_risk(sample, d))
        require(least in HPrime(), f"the least minimiser on {sample.values} is {least}")


@claim(
    "id-risk-composites",
    place=PLACE,
    statement="Only the composite points of a sample add to the weighted risk.",
    verdict=Standing.CHECKED,
    covers="No h_d errs on a prime, for d and primes up to 300.",
)
def _(depth: Depth) -> None:
    limit = depth.pick(300, 3_000)
    for x in primes_up_to(limit):
        require(not any(is_wrong(d, x) for d in range(2, limit + 1)), f"some h_d errs on the prime {x}")


@claim(
    "id-risk-one-minus-d",
    place=PLACE,
    statement="The weighted risk L(S,d) is 1 - D(S,d).",
    verdict=Standing.FALSE,
    cause=Cause.PRIMES_IN_RISK,
    covers=f"On the sample (2), L = 0 and 1 - D = 1. The correction holds on {SMALL_SAMPLES}.",
    correction="L(S,d) is the total weight of the composite points, less D(S,d).",
)
def _(depth: Depth) -> None:
    require(counted_risk(Sample([2]), 2) == 0 == coverage([2], 2), "L and D are not both 0 on (2)")
    for sample in small_samples(depth):
        pairs = zip(sample.values, sample.weights, strict=True)
        composite = Fraction(sum(weight for x, weight in pairs if not is_prime(x)), sample.total)
        for d in DIVISORS:
            corrected = composite - coverage(sample, d)
            require(counted_risk(sample, d) == corrected == risk(sample, d), f"d = {d} on {sample.values}")


@claim(
    "step-ds-is-erm",
    place=PLACE,
    statement="The least maximiser d_S of D(S,d) minimises the risk.",
    verdict=Standing.CHECKED,
    covers=f"On {SMALL_SAMPLES}. The slip in L = 1 - D does not depend on d, so it does no harm here.",
)
def _(depth: Depth) -> None:
    for sample in small_samples(depth):
        maximiser = max(DIVISORS, key=lambda d: coverage(sample, d))
        minimiser = min(DIVISORS, key=lambda d: counted_risk(sample, d))
        require(maximiser == minimiser == erm(sample, "integers").divisor, f"they differ on {sample.values}")


@claim(
    "step-divisor-dominates",
    place=PLACE,
    statement="If the prime p divides d, then D(S,d) <= D(S,p).",
    verdict=Standing.PROVED,
    covers="z3: a proper multiple of ap is a proper multiple of p. The hypotheses agree, up to 200.",
)
def _(depth: Depth) -> None:
    p, a, b = z3.Reals("p a b")
    prove(z3.And((a * p) * b == p * (a * b), a * b >= 2), p >= 2, a >= 1, b >= 2)
    for x in range(2, depth.pick(200, 5_000) + 1):
        for d in H().rejecters(x):
            require(
                all(H().rejects(q, x) for q in factorise(d)), f"h_{d} rejects {x}, but a factor of d does not"
            )


@claim(
    "step-ds-prime",
    place=PLACE,
    statement="d_S is a prime.",
    verdict=Standing.CHECKED,
    covers="With D taken over every d, on 100 seeded samples of 1 to 10 values up to 100.",
)
def _(depth: Depth) -> None:
    for seed in range(depth.pick(100, 5_000)):
        sample = Sample.uniform(100, 1 + seed % 10, seed)
        maximiser = max(range(2, 101), key=lambda d: coverage(sample, d))
        require(is_prime(maximiser) and maximiser == erm(sample).divisor, f"{maximiser} on {sample.values}")


@claim(
    "ex-coprime-sample",
    place=PLACE,
    statement="On the sample p_1 p_2, p_3 p_4, ..., every h_d has risk at least 1 less the largest weight.",
    verdict=Standing.CHECKED,
    covers="Up to 30 points, with equal and with rising weights. The least risk equals the bound.",
)
def _(depth: Depth) -> None:
    for m in range(1, depth.pick(30, 300) + 1):
        for weights in (None, range(1, m + 1)):
            sample = Sample(_coprime_products(m), weights)
            bound = 1 - Fraction(max(sample.weights), sample.total)
            require(erm(sample, "integers").risk == bound, f"the least risk on {m} points is not {bound}")


@claim(
    "rem-error-large",
    place=PLACE,
    statement="The least risk can be made arbitrarily large, which we read as arbitrarily near 1.",
    verdict=Standing.CHECKED,
    covers="It is 999/1000 on 1,000 coprime composites.",
)
def _(depth: Depth) -> None:
    m = depth.pick(1_000, 100_000)
    require(erm(_coprime_products(m)).risk == 1 - Fraction(1, m), "the least risk is not 1 - 1/m")


@claim(
    "rem-no-weak-learner",
    place=PLACE,
    statement="There is no gamma > 0 such that every weighted sample has an h_d of risk at most 1/2 - gamma.",
    verdict=Standing.PROVED,
    covers="On the sample (4, 9) the least risk is exactly 1/2. No d past 9 rejects either point.",
)
def _(depth: Depth) -> None:
    sample = Sample([4, 9])
    require(min(counted_risk(sample, d) for d in DIVISORS) == HALF == erm(sample).risk, "it is not 1/2")


@claim(
    "rem-no-hope",
    place=PLACE,
    statement="Boosting H' cannot recover primality.",
    verdict=Standing.WRITTEN,
    covers=(
        "200 seeded votes with non-negative weights err on 2..n at least as often as h_2; the errata prove "
        "this for all. With the constant 'composite' added to H', boosting makes no mistake on 2..n for n = "
        "10, 30, 100 and 1,000."
    ),
)
def _(depth: Depth) -> None:
    source = random.Random(0)
    for _ in range(depth.pick(200, 5_000)):
        n = source.randint(9, 100)
        vote = {p: source.randrange(10) ** 3 for p in first_primes(source.randint(1, 6))}
        scores = {x: sum(w * (2 * H().label(p, x) - 1) for p, w in vote.items()) for x in range(2, n + 1)}
        errors = sum(score <= 0 if is_prime(x) else score >= 0 for x, score in scores.items())
        require(errors >= generalisation_error(2, n) * (n - 1), f"the vote {vote} beats h_2 at n = {n}")
    for n in depth.pick((10, 30, 100, 1_000), (10, 30, 100, 1_000, 10_000)):
        run = boost(Population(n), 50_000, "with-constant", stop_at_zero=True)
        learned = all((run.score(x) > 0) == is_prime(x) for x in range(2, n + 1))
        require(learned, f"with the constant, the vote still errs at n = {n}")
