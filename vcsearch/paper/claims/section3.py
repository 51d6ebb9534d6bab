"""Section 3: the classes of finite progressions."""

import math
from collections.abc import Iterator
from itertools import combinations

import z3

from vcsearch.classes.lattices import lattices
from vcsearch.paper import laws
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import Cause, Depth, Standing, claim, require
from vcsearch.paper.claims.shattering import (
    CONSTRUCTIONS,
    SINGLE_POINTS,
    constructions,
    labels,
    largest_shattered,
    require_equal,
    searched_dimension,
)
from vcsearch.paper.progressions import Hk, HkPrime
from vcsearch.questions.shattering import is_shattered, shattered_sets
from vcsearch.support.integers import ceil_log2, floor_log2
from vcsearch.support.primes import divisors, factorise, first_primes, prime_count, primes_up_to

OPENING = "Section 3, opening"
EXAMPLES = "Section 3, examples"
LEMMA_PROOF = "Section 3, proof of Lemma 3.1"
PROPOSITION = "Section 3, Proposition 3.2"
PROPOSITION_PROOF = "Section 3, proof of Proposition 3.2"
SHATTERED = "every shattered set of the reduced H_k for k <= 12, and the largest at k = 30, as real integers"


def _shattered(depth: Depth) -> Iterator[tuple[Hk, list[int]]]:
    every_size = depth.pick(12, 32)
    for cls in map(Hk, [*range(2, every_size + 1), depth.pick(30, 60)]):
        reduction = cls.reduction()
        largest = searched_dimension(cls)
        for size in range(1 if cls.k <= every_size else largest, largest + 1):
            for points in shattered_sets(reduction.system, size, threads=1):
                lifted = reduction.points(reduction.system.indices(points))
                require(is_shattered(cls, lifted), f"{cls} does not shatter {lifted}")
                yield cls, lifted


def _require_dimension(cls: Hk, dimension: int) -> None:
    require_equal(searched_dimension(cls), dimension, f"{cls} by search")
    require_equal(laws.by_theorem(cls).dimension, dimension, f"{cls} by its law")


def _zeros(cls: Hk, d: int) -> list[int]:
    return [x for x in range(2, (cls.k + 2) * d) if cls.label(d, x) == 0]


@claim(
    "def-hk-zero-set",
    place=OPENING,
    statement="h_{d,k} labels 0 exactly 2d, ..., kd, and H'_k keeps the hypotheses with d prime.",
    verdict=Standing.CHECKED,
    covers="d and k up to 20.",
)
def _(depth: Depth) -> None:
    values = range(2, depth.pick(21, 61))
    for k in values:
        require_equal([d for d in values if d in HkPrime(k)], primes_up_to(values[-1]), f"H'_{k}")
        for d in values:
            require_equal(_zeros(Hk(k), d), [*range(2 * d, k * d + 1, d)], f"the zeros of h_{{{d},{k}}}")


@claim(
    "rem-hk-primes",
    place=OPENING,
    statement="No h_{d,k} rejects a prime.",
    verdict=Standing.CHECKED,
    covers="k <= 11, with d and the primes up to 200.",
)
def _(depth: Depth) -> None:
    largest = depth.pick(200, 2000)
    for cls in map(Hk, range(2, 12)):
        for q in primes_up_to(largest):
            require(all(cls.label(d, q) for d in range(2, largest + 1)), f"{cls} rejects the prime {q}")


@claim(
    "ex-h2",
    place=EXAMPLES,
    statement="H_2 and H'_2 have VC-dimension 1.",
    verdict=Standing.PROVED,
    covers="A complete search of each.",
    coq=("ex_h2",),
)
def _(depth: Depth) -> None:
    _require_dimension(Hk(2), 1)
    _require_dimension(HkPrime(2), 1)


@claim(
    "step-h2-reason",
    place=EXAMPLES,
    statement="If c_1 = 2d, then no other point is 2d, so h_{d,2} cannot reject both c_1 and c_2.",
    verdict=Standing.CHECKED,
    covers="d <= 100. The printed sentence has the labels 0 and 1 exchanged, which is a misprint.",
)
def _(depth: Depth) -> None:
    for d in range(2, depth.pick(101, 1001)):
        require_equal(_zeros(Hk(2), d), [2 * d], f"the zeros of h_{{{d},2}}")


@claim(
    "ex-12-18",
    place=EXAMPLES,
    statement="With k = 3, the divisors 6, 4, 9, 7 label (12, 18) as 00, 01, 10, 11.",
    verdict=Standing.PROVED,
    covers="All four patterns, from the definition.",
)
def _(depth: Depth) -> None:
    require_equal(labels(Hk(3), [6, 4, 9, 7], [12, 18]), ["00", "01", "10", "11"], "the labels")


@claim(
    "ex-h3",
    place=EXAMPLES,
    statement="H_3 has VC-dimension 2.",
    verdict=Standing.PROVED,
    covers="A complete search. The paper leaves the easy upper bound to the reader.",
    coq=("ex_h3",),
)
def _(depth: Depth) -> None:
    _require_dimension(Hk(3), 2)


@claim(
    "step-h4-shape",
    place=EXAMPLES,
    statement="Three points that H_4 shattered would be 2d, 3d and 4d for some d.",
    verdict=Standing.CHECKED,
    covers="No h_{d,4} with d <= 100 rejects any other three points.",
)
def _(depth: Depth) -> None:
    for d in range(2, depth.pick(101, 1001)):
        require_equal([*combinations(_zeros(Hk(4), d), 3)], [(2 * d, 3 * d, 4 * d)], f"d = {d}")


@claim(
    "step-h4-cases",
    place=EXAMPLES,
    statement="The pair (2d, 4d) is neither (3e, 4e) nor (2e, 3e), so no hypothesis rejects it without 3d.",
    verdict=Standing.PROVED,
    covers="z3, for all d and e. The case (2e, 4e), which the paper omits, forces e = d.",
)
def _(depth: Depth) -> None:
    d, e = z3.Ints("d e")

    def rejects(x: z3.ArithRef) -> z3.BoolRef:
        return z3.Or([x == zero // 2 * e for zero in _zeros(Hk(4), 2)])

    prove(z3.And(e == d, rejects(3 * d)), d >= 2, e >= 2, rejects(2 * d), rejects(4 * d))


@claim(
    "ex-h4",
    place=EXAMPLES,
    statement="H_4 has VC-dimension 2.",
    verdict=Standing.PROVED,
    covers="A complete search. The paper leaves the easy lower bound to the reader.",
    coq=("ex_h4",),
)
def _(depth: Depth) -> None:
    _require_dimension(Hk(4), 2)


@claim(
    "step-h3p-equations",
    place=EXAMPLES,
    statement="For H'_3 to shatter a pair, primes q < p < r need 2p = 3q and 3p = 2r, which is impossible.",
    verdict=Standing.PROVED,
    covers="z3, for all integers: the patterns force those equations, and they make p a multiple of 6.",
)
def _(depth: Depth) -> None:
    p, q, r, low, high = z3.Ints("p q r low high")

    def rejects(d: z3.ArithRef, x: z3.ArithRef) -> z3.BoolRef:
        return z3.Or([x == zero // 2 * d for zero in _zeros(HkPrime(3), 2)])

    both = z3.And(p >= 2, low < high, rejects(p, low), rejects(p, high))
    singly = z3.And(rejects(q, low), z3.Not(rejects(q, high)), rejects(r, high), z3.Not(rejects(r, low)))
    prove(z3.And(2 * p == 3 * q, 3 * p == 2 * r, q < p, p < r, p % 6 == 0), both, singly)


@claim(
    "ex-h3p",
    place=EXAMPLES,
    statement="H'_3 has VC-dimension 1.",
    verdict=Standing.PROVED,
    covers="A complete search.",
    coq=("ex_h3p",),
)
def _(depth: Depth) -> None:
    _require_dimension(HkPrime(3), 1)


@claim(
    "lem-3.1-factors",
    place="Section 3, Lemma 3.1",
    statement="If H_k shatters l points, then each has at least 2^(l-1) divisors other than 1.",
    verdict=Standing.PROVED,
    covers=f"On {SHATTERED}.",
    coq=("lem_3_1_factors",),
)
def _(depth: Depth) -> None:
    for cls, points in _shattered(depth):
        require(all(len(divisors(x)) > 2 ** (len(points) - 1) for x in points), f"{cls} shatters {points}")


@claim(
    "lem-3.1-bound",
    place="Section 3, Lemma 3.1",
    statement="If H_k shatters l points, then 2^(l-1) <= k - 1.",
    verdict=Standing.PROVED,
    covers="A complete search for each k <= 60. The bound is met at k = 2 and 3.",
    coq=("lem_3_1_bound",),
)
def _(depth: Depth) -> None:
    slack = {k: k - 1 - 2 ** (searched_dimension(Hk(k)) - 1) for k in range(2, depth.pick(61, 531))}
    require_equal({k: room for k, room in slack.items() if room <= 0}, {2: 0, 3: 0}, "k - 1 - 2^(l-1)")


@claim(
    "step-3.1-rejecters",
    place=LEMMA_PROOF,
    statement="If H_k shatters l points, then at least 2^(l-1) hypotheses reject each of them.",
    verdict=Standing.CHECKED,
    covers=f"On {SHATTERED}.",
)
def _(depth: Depth) -> None:
    for cls, points in _shattered(depth):
        require(
            all(len(cls.rejecters(x)) >= 2 ** (len(points) - 1) for x in points), f"{cls} shatters {points}"
        )


@claim(
    "step-3.1-multipliers",
    place=LEMMA_PROOF,
    statement="At most k - 1 hypotheses reject a point, since each has its own multiplier in 2..k.",
    verdict=Standing.CHECKED,
    covers="Every d, for k <= 8 and x <= 120.",
)
def _(depth: Depth) -> None:
    for cls in map(Hk, range(2, depth.pick(9, 13))):
        for x in range(2, depth.pick(121, 1001)):
            multipliers = [x // d for d in range(2, x + 1) if cls.rejects(d, x)]
            allowed = set(multipliers) & set(range(2, cls.k + 1))
            require(len(allowed) == len(multipliers), f"{cls} rejects {x} with the multipliers {multipliers}")


@claim(
    "rem-hsw",
    place="Section 3, before Proposition 3.2",
    statement="Theorem 3.1 of Helmbold, Sloan and Warmuth is a like result, for the multiples of d in -n..n.",
    verdict=Standing.CITED,
    covers=(
        "We have not read that theorem. A search confirms the likeness: for n <= 30, that class has "
        "dimension r where the product of the first r primes is the last one at most 2n."
    ),
)
def _(depth: Depth) -> None:
    for n in range(1, depth.pick(31, 220)):
        size = len(largest_shattered(lattices(n)))
        require(
            math.prod(first_primes(size)) <= 2 * n < math.prod(first_primes(size + 1)), f"it fails at n = {n}"
        )


@claim(
    "prop-3.2-lower",
    place=PROPOSITION,
    statement="VCdim(H'_k) >= floor(log2 pi(eta)), where eta = floor(log2(k) / 2).",
    verdict=Standing.UNDEFINED,
    covers=(
        "It has no value exactly for k < 16. A complete search for k = 16..70, and a checked witness at each "
        "k up to 4^311 where the bound rises."
    ),
    correction="For k < 16 it takes the logarithm of 0, and so says nothing. It is true for every k >= 16.",
    coq=("prop_3_2_lower",),
)
def _(depth: Depth) -> None:
    for k in range(2, depth.pick(71, 401)):
        bound = laws.paper_bounds(k)[0]
        require((bound is None) == (k < 16), f"the bound is {bound} at k = {k}")
        require(bound is None or bound <= searched_dimension(HkPrime(k)), f"it fails at k = {k}")
    for size in range(1, depth.pick(7, 11)):
        eta = first_primes(2**size)[-1]
        require_equal(
            [laws.paper_bounds(4**eta + step)[0] for step in (-1, 0)], [size - 1, size], f"k = 4^{eta}"
        )
        require(laws.by_theorem(HkPrime(4**eta)).lower >= size, f"it fails at k = 4^{eta}")


@claim(
    "prop-3.2-middle",
    place=PROPOSITION,
    statement="VCdim(H'_k) <= VCdim(H_k).",
    verdict=Standing.PROVED,
    covers="A complete search of both for k <= 40, and the two laws at the powers of ten up to 10^100.",
    coq=("prop_3_2_middle",),
)
def _(depth: Depth) -> None:
    for k in range(2, depth.pick(41, 401)):
        require(searched_dimension(HkPrime(k)) <= searched_dimension(Hk(k)), f"it fails at k = {k}")
    for exponent in range(1, depth.pick(101, 2001)):
        primes, integers = (laws.by_theorem(cls(10**exponent), witness=False) for cls in (HkPrime, Hk))
        require((primes.upper or 0) <= integers.lower, f"it fails at k = 10^{exponent}")


@claim(
    "prop-3.2-upper",
    place=PROPOSITION,
    statement="VCdim(H_k) <= ceil(log2(k - 1)) + 1.",
    verdict=Standing.PROVED,
    covers="A complete search for k <= 60, which meets the bound at k = 2 and 3, and the law up to 10^100.",
    coq=("prop_3_2_upper",),
)
def _(depth: Depth) -> None:
    slack = {k: laws.paper_bounds(k)[1] - searched_dimension(Hk(k)) for k in range(2, depth.pick(61, 531))}
    require_equal(
        {k: room for k, room in slack.items() if room <= 0}, {2: 0, 3: 0}, "the bound less the dimension"
    )
    for exponent in range(1, depth.pick(101, 2001)):
        size = laws.by_theorem(Hk(10**exponent), witness=False).lower
        require(size <= laws.paper_bounds(10**exponent)[1], f"it fails at k = 10^{exponent}")


@claim(
    "step-3.2-contradiction",
    place=PROPOSITION_PROOF,
    statement="l >= ceil(log2(k - 1)) + 2 contradicts Lemma 3.1.",
    verdict=Standing.PROVED,
    covers="z3, for any real value of the logarithm, and in integers for k <= 10,000.",
)
def _(depth: Depth) -> None:
    log, ceiling, size = z3.Real("log"), z3.Int("ceiling"), z3.Int("size")
    prove(size - 1 > log, ceiling - 1 < log, log <= ceiling, size >= ceiling + 2)
    for k in range(2, depth.pick(10**4, 10**6) + 1):
        require(2 ** (ceil_log2(k - 1) + 1) > k - 1, f"it fails at k = {k}")


@claim(
    "step-3.2-enough-primes",
    place=PROPOSITION_PROOF,
    statement="If l <= floor(log2 pi(n)), then there are 2^l primes up to n. Corollary 1.3 uses this too.",
    verdict=Standing.CHECKED,
    covers="n = 2..500.",
)
def _(depth: Depth) -> None:
    for n in range(2, depth.pick(501, 10_001)):
        require(first_primes(2 ** floor_log2(prime_count(n)))[-1] <= n, f"it fails at n = {n}")


@claim(
    "step-3.2-factor",
    place=PROPOSITION_PROOF,
    statement="For i in A_m, the point c_i is p_m times the product of its other primes.",
    verdict=Standing.CHECKED,
    covers=f"Factorisations, for {CONSTRUCTIONS}.",
)
def _(depth: Depth) -> None:
    for points, subset_of in constructions(depth):
        for i, point in enumerate(points):
            expected = {p: 1 for p, subset in subset_of.items() if subset >> i & 1}
            require(factorise(point) == expected, f"it fails for {len(points)} points")


@claim(
    "step-3.2-witness",
    place=PROPOSITION_PROOF,
    statement="H'_k shatters the constructed points if each of those products of other primes is at most k.",
    verdict=Standing.FALSE,
    cause=Cause.ONE_POINT,
    covers=(
        "At k = 64 the proof builds one point, a prime, which is not shattered. The point 4 is, for "
        f"k <= 100; and so is the construction, for {CONSTRUCTIONS}."
    ),
    correction="The product must also be at least 2. That fails only for one point; then take the point 4.",
)
def _(depth: Depth) -> None:
    require_equal(laws.paper_bounds(64)[0], 1, "the number of points at k = 64")
    require(not any(is_shattered(HkPrime(64), [p]) for p in SINGLE_POINTS), "a prime is shattered")
    require(all(is_shattered(HkPrime(k), [4]) for k in range(2, 101)), "4 is not shattered")
    for points, _ in constructions(depth):
        k = max(x // min(factorise(x)) for x in points)
        require(is_shattered(HkPrime(k), points), f"{len(points)} points are not shattered")


@claim(
    "step-3.2-primorial",
    place=PROPOSITION_PROOF,
    statement="A product of different primes up to n is at most 4^n (Hardy and Wright, Theorem 415).",
    verdict=Standing.CITED,
    covers="n <= 20,000.",
)
def _(depth: Depth) -> None:
    product = 1
    for p in primes_up_to(depth.pick(20_000, 300_000)):
        product *= p
        require(product <= 1 << 2 * p, f"it fails at n = {p}")


@claim(
    "step-3.2-choice",
    place=PROPOSITION_PROOF,
    statement="n <= floor(log2(k) / 2) gives 4^n <= k, and also n <= k, as the proof assumes.",
    verdict=Standing.CHECKED,
    covers=(
        "The lower bound l that vcsearch reports is the largest whose 2^l primes are at most such an n: "
        "for k = 16..10,000, and on both sides of each later power of 4 up to 4^200."
    ),
)
def _(depth: Depth) -> None:
    primes = first_primes(64)
    near_powers = (4**n + step for n in range(3, 201) for step in (-1, 0))
    for k in [*range(16, depth.pick(10**4, 10**6) + 1), *near_powers]:
        fitting = [size for size in range(7) if 4 ** primes[2**size - 1] <= k]
        require_equal(laws.paper_bounds(k)[0], max(fitting), f"the number of points at k = {k}")
