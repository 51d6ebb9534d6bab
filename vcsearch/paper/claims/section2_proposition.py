"""Proposition 2.1: the error of ERM tends to 1/2. docs/errata-section-2.md repairs its proof."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from statistics import mean

import sympy
import z3
from flint import arb

from vcsearch.learning import bounds, erm, generalisation_error, p_not_two
from vcsearch.learning.bounds import ball
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import Cause, Depth, Standing, claim, require
from vcsearch.paper.claims.section2_tools import HALF, Counts, is_wrong, log_samples, small_samples
from vcsearch.paper.multiples import H
from vcsearch.support.primes import is_prime, primes_up_to

PLACE = "Section 2, proof of Proposition 2.1"
TIED_TO_COUNTS = "The formula matches a direct count for n up to 2,000."


def _counts(depth: Depth) -> list[Counts]:
    return list(Counts.up_to(depth.pick(2_000, 20_000)))


def _walk(values: Sequence[int]) -> int:
    """T: the even composites less the odd ones."""
    return sum(0 if is_prime(x) else 1 if x % 2 == 0 else -1 for x in values)


def _check_repaired_bound(depth: Depth) -> None:
    """The steps of the repaired proof: P(d_S != 2) <= pi(n) exp(-m/98) for n >= 10."""
    k = z3.Int("k")
    prove(7 * (k / 2 - k / 3) >= k - 1, k >= 10)
    for n in range(10, depth.pick(150, 1_000)):
        rejected = {p: sum(H().rejects(p, x) for x in range(2, n + 1)) for p in primes_up_to(n)}
        leads = [bounds.lead_walk(n, p).mean for p in rejected if p > 2]
        counted = [Fraction(rejected[2] - rejected[p], n - 1) for p in rejected if p > 2]
        require(leads == counted, f"a mean lead of h_2 is wrong at n = {n}")
        require(min(leads) == leads[0] == Fraction(n // 2 - n // 3, n - 1), f"h_3 is not closest at n = {n}")
    for n, m in product((10, 15, 21, 100), (30, 100, 300)):
        rivals = sum(bounds.lead_walk(n, p).below_zero(m) for p in primes_up_to(n)[1:])
        require(
            min(rivals, 1) <= bounds.repaired_bound(n, m), f"the repaired bound fails at n = {n}, m = {m}"
        )


def _check_cut_bound(depth: Depth) -> None:
    """The bound free of pi(n) is at least the series in the errata, summed far past where the bound stops."""
    k, half = z3.Ints("k half")
    prove(7 * (half - 1) >= 3 * (k - 1), k >= 14, half == k / 2)
    n, cut = 10**6, ball(Fraction(5, 12))
    odd_primes = primes_up_to(depth.pick(20_000, n))[1:]
    shares = [ball(Fraction(n // 2 - 1, n - 1)), *(1 / arb(p) for p in odd_primes)]
    bases = [(share / cut) ** cut * ((1 - share) / (1 - cut)) ** (1 - cut) for share in shares]
    for p, base in zip(odd_primes, bases[1:], strict=True):
        require(base < 1 and base < 2 / arb(p) ** cut, f"the term of {p} is too large")
    for m in (3, 5, 8):
        require(sum(base**m for base in bases) < bounds.cut_bound(n, m), f"the bound is too small at m = {m}")


@claim(
    "prop-2.1-prob",
    place="Section 2, Proposition 2.1",
    statement="If m / (log n)^2 diverges, the error of ERM on 2..n tends to 1/2 in probability.",
    verdict=Standing.PROVED,
    coq=("prop_2_1",),
    covers=(
        "The printed proof needs step-2.1-walk, so the errata give another. z3 settles its key inequalities "
        "for all n, and its two bounds are compared with direct sums. With m = (ln n)^2, the mean distance "
        "from 1/2 over 20 samples falls at n = 10^5, 10^7 and 10^9, and is below 2 / ln n."
    ),
)
def _(depth: Depth) -> None:
    _check_repaired_bound(depth)
    _check_cut_bound(depth)
    before = HALF
    for n, samples in log_samples(2, 20, depth):
        distance = mean(abs(generalisation_error(erm(one).divisor, n) - HALF) for one in samples)
        require(distance < before and ball(distance) < 2 / arb(n).log(), f"it is {distance} at n = {n}")
        before = distance


@claim(
    "prop-2.1-as",
    place="Section 2, Proposition 2.1",
    statement="If m / (log n)^3 diverges, that error tends to 1/2 almost surely.",
    verdict=Standing.WRITTEN,
    coq=("prop_2_1",),
    covers=(
        "Coq proves a summable bound on the chance of a miss; Borel-Cantelli is the step left on paper. "
        "sympy: the bound n exp(-m/98) is summable once m >= 294 ln n. No simulation tests 'almost surely'."
    ),
)
def _(depth: Depth) -> None:
    _check_repaired_bound(depth)
    n = sympy.Symbol("n", integer=True, positive=True)
    total = sympy.summation(n * sympy.exp(-294 * sympy.log(n) / 98), (n, 1, sympy.oo))
    require(total.is_finite, "the bound is not summable")


@claim(
    "step-2.1-even-count",
    place=PLACE,
    statement="The number t(n) of even integers in 2..n is floor(n/2).",
    verdict=Standing.PROVED,
    covers=f"z3: the step of the induction on n. {TIED_TO_COUNTS}",
)
def _(depth: Depth) -> None:
    n = z3.Int("n")
    prove((n + 1) / 2 == n / 2 + z3.If((n + 1) % 2 == 0, 1, 0), n >= 2)
    require(all(counts.t == counts.n // 2 for counts in _counts(depth)), "the count differs")


@claim(
    "step-2.1-even-density",
    place=PLACE,
    statement="t(n) / (n-1) is within 1 / (2(n-1)) of 1/2.",
    verdict=Standing.PROVED,
    covers="z3, for all n.",
)
def _(depth: Depth) -> None:
    c, known = Counts.unknown()
    prove(z3.Abs(c.t / (c.n - 1) - HALF) <= 1 / (2 * (c.n - 1)), known)


@claim(
    "step-2.1-h2-error",
    place=PLACE,
    statement="The error of h_2 on 2..n is 1 - pi(n)/(n-1) - (t(n)-1)/(n-1).",
    verdict=Standing.CHECKED,
    covers=f"{TIED_TO_COUNTS} In the derivation, f is a misprint for r.",
)
def _(depth: Depth) -> None:
    errors = 0
    for c in _counts(depth):
        errors += is_wrong(2, c.n)
        require(c.h2_error == Fraction(errors, c.n - 1) == generalisation_error(2, c.n), f"not at n = {c.n}")


@claim(
    "step-2.1-h2-gap",
    place=PLACE,
    statement="That error is within (3/2 + pi(n)) / (n-1) of 1/2.",
    verdict=Standing.PROVED,
    covers="z3, for all n, from the formula for the error.",
)
def _(depth: Depth) -> None:
    c, known = Counts.unknown()
    prove(z3.Abs(c.h2_error - HALF) <= (c.pi + Fraction(3, 2)) / (c.n - 1), known)


@claim(
    "step-2.1-h2-limit",
    place=PLACE,
    statement="That bound tends to 0, so from some N on it is at most epsilon/2.",
    verdict=Standing.CITED,
    covers=(
        "sympy takes the limit, given Chebyshev's pi(n) <= 2n / ln n. It is slow: as far as 20,000, "
        "N is 143 for epsilon = 1/2, and 8,485 for 1/4."
    ),
)
def _(depth: Depth) -> None:
    n = sympy.Symbol("n", positive=True)
    bound = (sympy.Rational(3, 2) + 2 * n / sympy.log(n)) / (n - 1)
    require(sympy.limit(bound, n, sympy.oo) == 0, "the limit is not 0")
    counts = list(Counts.up_to(depth.pick(20_000, 500_000)))
    for inverse, least in ((2, 143), (4, 8_485)):
        last = max(c.n for c in counts if inverse * (3 + 2 * int(c.pi)) > c.n - 1)
        require(last + 1 == least, f"N is {last + 1} for epsilon = 1/{inverse}")


@claim(
    "step-2.1-union",
    place=PLACE,
    statement="For n >= N, the error of ERM is further than epsilon from 1/2 only if d_S != 2.",
    verdict=Standing.PROVED,
    covers="z3: both inclusions of events, for all values of the two errors.",
)
def _(depth: Depth) -> None:
    chosen, two, epsilon = z3.Reals("chosen two epsilon")
    far, moved = z3.Abs(chosen - HALF) > epsilon, z3.Abs(chosen - two) > epsilon / 2
    prove(z3.Or(moved, z3.Abs(two - HALF) > epsilon / 2), far)
    prove(chosen != two, moved, epsilon > 0)


@claim(
    "step-2.1-y-law",
    place=PLACE,
    statement=(
        "Y is 1 on an even composite, -1 on an odd one and 0 on a prime. "
        "Then P(Y = 1) = (t(n)-1)/(n-1) and P(Y = -1) = (n - t(n) - pi(n))/(n-1)."
    ),
    verdict=Standing.CHECKED,
    covers=TIED_TO_COUNTS,
)
def _(depth: Depth) -> None:
    steps: Counter[int] = Counter()
    for c in _counts(depth):
        steps[_walk([c.n])] += 1
        walk = bounds.parity_walk(c.n)
        stated = (c.up * walk.size, c.down * walk.size)
        require(stated == (steps[1], steps[-1]) == (walk.up, walk.down), f"not at n = {c.n}")


@claim(
    "step-2.1-y-strict",
    place=PLACE,
    statement="For the n >= N that the proof has fixed, P(Y = 1) > P(Y = -1).",
    verdict=Standing.PROVED,
    covers="z3, for all n >= 5. A direct count agrees for n = 4 to 99.",
)
def _(depth: Depth) -> None:
    c, known = Counts.unknown()
    prove(c.up > c.down, known, c.pi >= 3)  # from n = 5 on
    ties = [n for n in range(2, 100) if (walk := bounds.parity_walk(n)).up <= walk.down]
    require(ties == [2, 3], f"it fails at {ties}")


@claim(
    "step-2.1-walk",
    place=PLACE,
    statement="If the sum T of the Y is at least 0, then d_S = 2.",
    verdict=Standing.FALSE,
    cause=Cause.WALK,
    covers=(
        "The sample (6, 9) has T = 0 and d_S = 3, and (6, 6, 9) has T = 1 and d_S = 3. Both can be drawn at "
        "every n >= 9, and repeating them gives larger m. The proof needs this step. The correction holds "
        "on every sample of up to 3 values from 11 small integers."
    ),
    correction="d_S = 2 exactly when no odd prime rejects more points of the sample than 2 does.",
)
def _(depth: Depth) -> None:
    for values, total in (((6, 9), 0), ((6, 6, 9), 1), ((6, 6, 9) * 1_000, 1_000)):
        require((_walk(values), erm(values).divisor) == (total, 3), f"{values[:3]} is no counterexample")
    for sample in small_samples(depth, weighted=False):
        two, *odd = (sum(H().rejects(p, x) for x in sample.values) for p in primes_up_to(25))
        require((erm(sample).divisor == 2) == (max(odd) <= two), f"the correction fails on {sample.values}")


@claim(
    "step-2.1-walk-converse",
    place=PLACE,
    statement="If d_S = 2, then T >= 0.",
    verdict=Standing.FALSE,
    cause=Cause.WALK,
    covers=(
        "The sample (4, 9, 25) has T = -1 and d_S = 2. No rule for ties helps: on (4, 4, 9, 25, 49), "
        "T = -1 and 2 is the only minimiser. The correction holds on the samples of step-2.1-walk."
    ),
    correction="If d_S = 2, no odd prime has more proper multiples in the sample than 2 has.",
)
def _(depth: Depth) -> None:
    for values, minimisers in (((4, 9, 25), (2, 3, 5)), ((4, 4, 9, 25, 49), (2,))):
        require((_walk(values), erm(values).minimisers) == (-1, minimisers), f"{values} is no counterexample")
    for sample in small_samples(depth, weighted=False):
        even = sum(_walk([x]) == 1 for x in sample.values)
        most = max(sum(H().rejects(p, x) for x in sample.values) for p in primes_up_to(25)[1:])
        require(erm(sample).divisor != 2 or even >= most, f"the correction fails on {sample.values}")


@claim(
    "step-2.1-prob-equality",
    place=PLACE,
    statement="P(d_S != 2) = P(T < 0).",
    verdict=Standing.FALSE,
    cause=Cause.WALK,
    covers=(
        "At n = 9 and m = 2, the 64 samples give 11/64 and 9/64. For large n and m the left side is the "
        "smaller, which is the harmless direction: at n = 10^6 and m = 800, by a factor of over 100. The "
        "correction holds exactly for n = 9, 15, 25 and 40, with m up to 5."
    ),
    correction=(
        "P(d_S != 2) is at least the probability that 3 rejects more points than 2 does, and at most "
        "the sum of these probabilities over all odd primes."
    ),
)
def _(depth: Depth) -> None:
    pairs = list(product(range(2, 10), repeat=2))
    not_two, below = sum(erm(s).divisor != 2 for s in pairs), sum(_walk(s) < 0 for s in pairs)
    require((not_two, below) == (11, 9), f"the counts are {not_two} and {below}")
    require(p_not_two(9, 2).value * 64 == 11, "the exact engine departs from the count of d_S != 2")
    require(bounds.parity_walk(9).below_zero(2) * 64 == 9, "the exact engine departs from the count of T < 0")
    below_zero = bounds.parity_walk(10**6).below_zero(800)
    require(100 * bounds.cut_bound(10**6, 800) < ball(below_zero), "the two are close at n = 10^6")
    for n, m in product(depth.pick((9, 15, 25, 40), tuple(range(9, 101))), range(1, 6)):
        rivals = [bounds.lead_walk(n, p).below_zero(m) for p in primes_up_to(n)[1:]]
        require(
            rivals[0] <= p_not_two(n, m).value <= sum(rivals), f"the correction fails at n = {n}, m = {m}"
        )


@claim(
    "step-2.1-mean",
    place=PLACE,
    statement="The mean of Y is mu = (2(t(n)-1) + pi(n))/(n-1) - 1.",
    verdict=Standing.PROVED,
    covers=f"z3, for all n, from the law of Y. {TIED_TO_COUNTS}",
)
def _(depth: Depth) -> None:
    c, known = Counts.unknown()
    prove(c.up - c.down == c.mu, known)
    require(all(c.mu == bounds.parity_walk(c.n).mean for c in _counts(depth)), "the walk has another mean")


@claim(
    "step-2.1-mean-lower",
    place=PLACE,
    statement="For large n, mu >= 1/ln n - 1/n.",
    verdict=Standing.CHECKED,
    covers="In interval arithmetic up to 20,000. It holds from n = 16 on, and fails at 15.",
)
def _(depth: Depth) -> None:
    counts = Counts.up_to(depth.pick(20_000, 500_000))
    failures = [c.n for c in counts if not ball(c.mu) >= 1 / arb(c.n).log() - 1 / arb(c.n)]
    require(failures == [2, 3, 4, 5, 7, 9, 10, 11, 15], f"it fails at {failures[-10:]}")


@claim(
    "step-2.1-log-ineq",
    place=PLACE,
    statement="1/ln n - 1/n >= 1/(2 ln n).",
    verdict=Standing.PROVED,
    covers="z3 reduces it to n >= 2 ln n. sympy: that holds at n = 2, and the difference rises from there.",
)
def _(depth: Depth) -> None:
    n, log = z3.Reals("n log")
    prove(1 / log - 1 / n >= 1 / (2 * log), log > 0, n >= 2 * log)
    past_two = sympy.Symbol("x", nonnegative=True)
    difference = (2 + past_two) - 2 * sympy.log(2 + past_two)
    require(difference.subs(past_two, 0).is_positive, "it fails at n = 2")
    require(sympy.together(difference.diff(past_two)).is_nonnegative, "the difference does not rise")


@claim(
    "step-2.1-mean-positive",
    place=PLACE,
    statement="mu > 0 for large n.",
    verdict=Standing.PROVED,
    covers="z3, for all n >= 5. It holds at n = 4 too.",
)
def _(depth: Depth) -> None:
    c, known = Counts.unknown()
    prove(c.mu > 0, known, c.pi >= 3)
    require([bounds.parity_walk(n).mean > 0 for n in (3, 4, 5)] == [False, True, True], "it starts elsewhere")


@claim(
    "step-2.1-hoeffding",
    place=PLACE,
    statement="P(T < 0) <= exp(-m mu^2 / 2).",
    verdict=Standing.CITED,
    covers="Hoeffding's inequality. Exact values obey it at n = 4 to 40 and 1,000, for 12 m up to 200.",
)
def _(depth: Depth) -> None:
    for n, m in product((*range(4, depth.pick(40, 400) + 1), 1_000), (*range(1, 9), 20, 50, 100, 200)):
        walk = bounds.parity_walk(n)
        require(ball(walk.below_zero(m)) <= walk.hoeffding(m), f"not at n = {n}, m = {m}")


@claim(
    "step-2.1-combined",
    place=PLACE,
    statement="So, for large n, P(d_S != 2) <= exp(-m mu^2 / 2). The proof uses this without stating it.",
    verdict=Standing.WRITTEN,
    covers=(
        "The walk does not give it, but the repaired bound does, for every m. That is checked in interval "
        "arithmetic at n = 10^4 and 10^6, for m = 200, 300, ..., 5,000. The paper is right to ask for large "
        "n, as it fails at n = 9, m = 249."
    ),
)
def _(depth: Depth) -> None:
    require(bounds.paper_bound_holds(9, 249) is False, "it is not refuted at n = 9, m = 249")
    for n, m in product((10**4, 10**6), range(200, 5_001, depth.pick(100, 1))):
        require(bounds.paper_bound_holds(n, m), f"not at n = {n}, m = {m}")


@claim(
    "step-2.1-exponent",
    place=PLACE,
    statement="For large n, m mu^2 >= m / (8 (ln n)^2), which diverges.",
    verdict=Standing.CHECKED,
    covers=(
        "For n = 4 to 2,000, in interval arithmetic. z3: mu >= 1/(2 ln n) gives the same bound on the "
        "exponent m mu^2 / 2, which is the one that the proof needs."
    ),
)
def _(depth: Depth) -> None:
    mu, log = z3.Reals("mu log")
    prove(mu**2 / 2 >= 1 / (8 * log**2), log > 0, mu >= 1 / (2 * log))
    failures = [c.n for c in _counts(depth) if not ball(c.mu**2) >= 1 / (8 * arb(c.n).log() ** 2)]
    require(failures == [2, 3], f"it fails at {failures[-10:]}")


@claim(
    "step-2.1-summable",
    place=PLACE,
    statement="If m / (log n)^3 diverges, the exponent is at least (1 + delta) ln n for large n.",
    verdict=Standing.PROVED,
    covers="z3: m >= 64 (1 + delta) (ln n)^3 will do, even with the misprint (8 ln n)^2 for 8 (ln n)^2.",
)
def _(depth: Depth) -> None:
    m, log, delta = z3.Reals("m log delta")
    for divisor in ((8 * log) ** 2, 8 * log**2):
        prove(m / divisor >= (1 + delta) * log, log > 0, delta > 0, m >= 64 * (1 + delta) * log**3)


@claim(
    "step-2.1-series",
    place=PLACE,
    statement="The sum of n^-(1 + delta) is finite, so the Borel-Cantelli lemma applies.",
    verdict=Standing.PROVED,
    covers="sympy: the integral that bounds the sum from n = 2 is 1/delta, for every delta > 0.",
)
def _(depth: Depth) -> None:
    x, delta = sympy.symbols("x delta", positive=True)
    antiderivative = -(x**-delta) / delta
    require(sympy.simplify(antiderivative.diff(x) - x ** -(1 + delta)) == 0, "the antiderivative is wrong")
    integral = sympy.limit(antiderivative, x, sympy.oo) - antiderivative.subs(x, 1)
    require(integral == 1 / delta, f"the integral is {integral}")
