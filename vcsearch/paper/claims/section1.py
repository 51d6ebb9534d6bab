"""Section 1: the primes shatter sets of every size."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import sympy
import z3

from vcsearch.model.setsystem import SetSystem
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import Cause, Depth, Standing, claim, require
from vcsearch.paper.claims.shattering import (
    CONSTRUCTIONS,
    SINGLE_POINTS,
    construction,
    constructions,
    labels,
    require_equal,
    searched_dimension,
)
from vcsearch.paper.laws import by_theorem, shattered_by_primes
from vcsearch.paper.multiples import H, HPrime, HPrimeUpTo
from vcsearch.questions.shattering import is_shattered, shattered_sets
from vcsearch.support.integers import floor_log2
from vcsearch.support.primes import factorise, prime_count, primes_up_to

OPENING = "Section 1, opening"
THEOREM_PROOF = "Section 1, proof of Theorem 1.1"
COROLLARY_PROOF = "Section 1, proof of Corollary 1.2"
BEFORE_COROLLARY = "Section 1, before Corollary 1.3"
SHATTERED = "every shattered point or pair up to 80 and every shattered triple up to 800"


def _shattered(depth: Depth) -> Iterator[tuple[list[Any], dict[int, int]]]:
    """The sets that H' shatters on an interval, each with a prime for every pattern."""
    for size, largest in ((1, depth.pick(80, 2000)), (2, depth.pick(80, 250)), (3, depth.pick(800, 1500))):
        found = shattered_sets(HPrime().restrict(range(2, largest + 1)), size, threads=1)
        require(found, f"no {size} points up to {largest} are shattered")
        for points in found:
            system = HPrime().restrict(points)  # type: ignore[arg-type]
            rows = system.realisers(range(size))
            yield list(points), {subset: system.set_label(row) for subset, row in rows.items()}


def _primes_of(i: int, prime_of: dict[int, int]) -> list[int]:
    return [p for subset, p in prime_of.items() if subset >> i & 1]


@claim(
    "def-zero-set",
    place=OPENING,
    statement="h_p labels 0 exactly 2p, 3p, 4p, ...; so 'divisible by p' there excludes p itself.",
    verdict=Standing.CHECKED,
    covers="p <= 100 and x <= 500.",
)
def _(depth: Depth) -> None:
    stop = depth.pick(501, 5001)
    for p in primes_up_to(stop // 5):
        zeros = [x for x in range(2, stop) if HPrime().label(p, x) == 0]
        require(zeros == [*range(2 * p, stop, p)], f"the zeros of h_{p} start {zeros[:3]}")


@claim(
    "rem-primes-accepted",
    place=OPENING,
    statement="No h_p rejects a prime.",
    verdict=Standing.CHECKED,
    covers="Every h_d, for d and the primes up to 300.",
)
def _(depth: Depth) -> None:
    largest = depth.pick(300, 3000)
    for q in primes_up_to(largest):
        require(all(H().label(d, q) for d in range(2, largest + 1)), f"the prime {q} is rejected")


@claim(
    "rem-sieve",
    place=OPENING,
    statement="H' is the sieve of Eratosthenes: the primes are the integers that no h_p rejects.",
    verdict=Standing.CHECKED,
    covers="x <= 10,000.",
)
def _(depth: Depth) -> None:
    largest = depth.pick(10**4, 10**6)
    survivors = [x for x in range(2, largest + 1) if not HPrime().rejecters(x)]
    require(survivors == primes_up_to(largest), f"the survivors start {survivors[:5]}")


@claim(
    "ex-6-10",
    place="Section 1, first example",
    statement="The primes 2, 3, 5, 7 label (6, 10) as 00, 01, 10, 11, so H' has dimension at least 2.",
    verdict=Standing.PROVED,
    covers="All four patterns, from the definition.",
)
def _(depth: Depth) -> None:
    require_equal(labels(HPrime(), [2, 3, 5, 7], [6, 10]), ["00", "01", "10", "11"], "the labels")


@claim(
    "ex-6-10-factors",
    place="Section 1, first example",
    statement="6 and 10 have 2^2 - 1 prime factors between them.",
    verdict=Standing.PROVED,
    covers="Both factorisations.",
)
def _(depth: Depth) -> None:
    require_equal(len(factorise(6) | factorise(10)), 2**2 - 1, "the number of primes")


@claim(
    "id-binomial-sum",
    place=THEOREM_PROOF,
    statement="The binomial coefficients C(n, k) for k = 1..n add up to 2^n.",
    verdict=Standing.FALSE,
    cause=Cause.SUMMATION_INDEX,
    covers="sympy, for all n: the sum is 2^n - 1, and from k = 0 it is 2^n.",
    correction="Start the sum at k = 0. Nothing else changes.",
)
def _(depth: Depth) -> None:
    n, k = sympy.symbols("n k", integer=True, positive=True)
    for start, total in ((1, 2**n - 1), (0, 2**n)):
        found = sympy.summation(sympy.binomial(n, k), (k, start, n))
        require_equal(sympy.simplify(found - total), 0, f"the error of the sum from {start}")


@claim(
    "id-half-subsets",
    place=THEOREM_PROOF,
    statement="Each of n indices lies in C(n-1, 0) + ... + C(n-1, n-1) = 2^(n-1) subsets.",
    verdict=Standing.PROVED,
    covers="sympy gives the sum for all n. The subsets of each size are counted for n <= 9.",
)
def _(depth: Depth) -> None:
    others, j = sympy.symbols("others j", integer=True, nonnegative=True)
    total = sympy.summation(sympy.binomial(others, j), (j, 0, others))
    require_equal(sympy.simplify(total), 2**others, "the sum")
    for n in range(1, depth.pick(10, 17)):
        holding = [sum(0 in subset for subset in combinations(range(n), size + 1)) for size in range(n)]
        require_equal(holding, [math.comb(n - 1, size) for size in range(n)], f"n = {n}")


@claim(
    "eq-1-factor-count",
    place="Section 1, equation (1)",
    statement="Each of the n points of (1) is a product of 2^(n-1) different primes.",
    verdict=Standing.CHECKED,
    covers=f"Factorisations, for {CONSTRUCTIONS}.",
)
def _(depth: Depth) -> None:
    for points, _ in constructions(depth):
        for point in points:
            require_equal([*factorise(point).values()], [1] * 2 ** (len(points) - 1), "the exponents")


@claim(
    "step-1.1-proper",
    place=THEOREM_PROOF,
    statement="For n >= 2, each point of (1) is larger than its prime factors.",
    verdict=Standing.CHECKED,
    covers=f"Factorisations, for {CONSTRUCTIONS}.",
)
def _(depth: Depth) -> None:
    for points, _ in constructions(depth):
        require(all(max(factorise(x)) < x for x in points), f"one of {len(points)} points is a prime")


@claim(
    "step-1.1-pattern",
    place=THEOREM_PROOF,
    statement="For n >= 2, the k-th prime rejects c_i exactly when i is in A_k.",
    verdict=Standing.CHECKED,
    covers=f"From the definition, for {CONSTRUCTIONS}.",
)
def _(depth: Depth) -> None:
    for points, subset_of in constructions(depth):
        primes = sorted(subset_of, key=subset_of.__getitem__)
        require(HPrime().realises(points, primes), f"a pattern on {len(points)} points is wrong")


@claim(
    "step-1.1-shatter",
    place=THEOREM_PROOF,
    statement="For n >= 2, H' shatters the n points of (1), however the subsets are labelled.",
    verdict=Standing.CHECKED,
    covers=f"The traces of the whole class, for {CONSTRUCTIONS}.",
)
def _(depth: Depth) -> None:
    for points, _ in constructions(depth):
        require(len(set(points)) == len(points), "two points coincide")
        require(is_shattered(HPrime(), points), f"{len(points)} points are not shattered")


@claim(
    "rem-finite-class",
    place=THEOREM_PROOF,
    statement="A finite class has finite dimension, since l points take 2^l hypotheses.",
    verdict=Standing.CHECKED,
    covers="Every subset of the points, in every non-empty class on 3 points.",
)
def _(depth: Depth) -> None:
    points = range(depth.pick(3, 4))
    subsets = [subset for size in range(len(points) + 1) for subset in combinations(points, size)]
    for count in range(1, 2 ** len(points) + 1):
        for family in combinations(subsets, count):
            system = SetSystem.from_sets(family, points)
            largest = max(len(subset) for subset in subsets if is_shattered(system, subset))
            require(2**largest <= count, f"{family} shatters {largest} points")


@claim(
    "thm-1.1",
    place="Section 1, Theorem 1.1",
    statement="There are infinitely many primes if and only if H' has infinite VC-dimension.",
    verdict=Standing.PROVED,
    covers="For each n <= 8, the first 2^n primes shatter n points, which they do not without the last.",
    coq=("thm_1_1",),
)
def _(depth: Depth) -> None:
    for size in range(1, depth.pick(9, 12)):
        result: Any = shattered_by_primes(HPrime(), size)
        last = max(result.hypotheses)
        require_equal(prime_count(last), 2**size, "the number of primes used")
        found = [is_shattered(HPrimeUpTo(n), result.witness) for n in (last - 1, last)]
        require_equal(found, [False, True], f"{size} points, with the primes below {last} and up to it")


@claim(
    "cor-1.2-each",
    place="Section 1, Corollary 1.2",
    statement="If H' shatters n points, then each has at least 2^(n-1) different prime factors.",
    verdict=Standing.PROVED,
    covers=f"The search lists {SHATTERED}.",
    coq=("cor_1_2_each",),
)
def _(depth: Depth) -> None:
    for points, _ in _shattered(depth):
        require(all(len(factorise(x)) >= 2 ** (len(points) - 1) for x in points), f"it fails on {points}")


@claim(
    "cor-1.2-product",
    place="Section 1, Corollary 1.2",
    statement="If H' shatters n points, then their product has at least 2^n - 1 different prime factors.",
    verdict=Standing.PROVED,
    covers=f"The search lists {SHATTERED}.",
    coq=("cor_1_2_product",),
)
def _(depth: Depth) -> None:
    for points, _ in _shattered(depth):
        require(len(factorise(math.prod(points))) >= 2 ** len(points) - 1, f"it fails on {points}")


@claim(
    "step-1.2-primes",
    place=COROLLARY_PROOF,
    statement="Each subset of a shattered set can be given a prime of its own that rejects just that subset.",
    verdict=Standing.CHECKED,
    covers=f"On {SHATTERED}.",
)
def _(depth: Depth) -> None:
    for points, prime_of in _shattered(depth):
        require_equal(len(set(prime_of.values())), 2 ** len(points), f"the primes for {points}")
        require(HPrime().realises(points, [p for _, p in sorted(prime_of.items())]), f"it fails on {points}")


@claim(
    "eq-2",
    place="Section 1, equation (2)",
    statement="A point of a shattered set is larger than the prime of each subset that holds it.",
    verdict=Standing.CHECKED,
    covers=f"On {SHATTERED}.",
)
def _(depth: Depth) -> None:
    for points, prime_of in _shattered(depth):
        require(all(x > max(_primes_of(i, prime_of)) for i, x in enumerate(points)), f"it fails on {points}")


@claim(
    "eq-3",
    place="Section 1, equation (3)",
    statement="The product of the primes of the subsets that hold a point of a shattered set divides it.",
    verdict=Standing.CHECKED,
    covers=f"On {SHATTERED}.",
)
def _(depth: Depth) -> None:
    for points, prime_of in _shattered(depth):
        for i, x in enumerate(points):
            require(x % math.prod(_primes_of(i, prime_of)) == 0, f"it fails on {points}")


@claim(
    "step-1.2-quantifier",
    place=COROLLARY_PROOF,
    statement="Every subset but the empty one holds some index i, so its prime divides some c_i.",
    verdict=Standing.CHECKED,
    covers=f"On {SHATTERED}.",
)
def _(depth: Depth) -> None:
    for points, prime_of in _shattered(depth):
        dividing = {subset for subset, p in prime_of.items() if any(x % p == 0 for x in points)}
        require(dividing >= set(range(1, 2 ** len(points))), f"it fails on {points}")


@claim(
    "rem-3-implies-2",
    place="Section 1, after Corollary 1.2",
    statement="Equation (3) implies (2), so that each of those primes rejects the point.",
    verdict=Standing.FALSE,
    cause=Cause.ONE_POINT,
    covers="For n = 1, the point 2 satisfies (3) with the prime 2, but h_2(2) = 1. z3 proves the correction.",
    correction="It holds for n >= 2, where each point has at least two primes.",
)
def _(depth: Depth) -> None:
    require_equal(labels(HPrime(), [2], [2]), ["1"], "h_2 on the single point")
    p, other_primes, quotient = z3.Reals("p other_primes quotient")
    prove(p * other_primes * quotient > p, p >= 2, other_primes >= 2, quotient >= 1)


@claim(
    "step-1.3-witness",
    place=BEFORE_COROLLARY,
    statement="The primes up to n shatter the set (1) of floor(log2 pi(n)) points.",
    verdict=Standing.FALSE,
    cause=Cause.ONE_POINT,
    covers="For n = 3..6 it is one point, and fails with either labelling. Corrected, it holds for n <= 140.",
    correction="For one point, (1) gives a prime, which nothing rejects. Take the point 4.",
)
def _(depth: Depth) -> None:
    for n in range(2, depth.pick(141, 1700)):
        cls, size = HPrimeUpTo(n), floor_log2(prime_count(n))
        require(is_shattered(cls, construction(range(2**size))), f"the correction fails for {cls}")
        if size == 1:
            require(not any(is_shattered(cls, [p]) for p in SINGLE_POINTS), f"{cls} shatters a prime")


@claim(
    "step-1.3-size",
    place=BEFORE_COROLLARY,
    statement="H'_{<=n} has at most pi(n) hypotheses.",
    verdict=Standing.CHECKED,
    covers="It has exactly pi(n), for n <= 200.",
)
def _(depth: Depth) -> None:
    for cls in map(HPrimeUpTo, range(2, depth.pick(201, 1501))):
        require_equal(sum(d in cls for d in range(2 * cls.n + 2)), prime_count(cls.n), f"the size of {cls}")


@claim(
    "cor-1.3",
    place="Section 1, Corollary 1.3",
    statement="H'_{<=n} has VC-dimension floor(log2 pi(n)), for every n >= 2: that is, unless it is empty.",
    verdict=Standing.PROVED,
    covers="A complete search agrees for n = 2..40, and checked witnesses as far as n = 1619.",
    coq=("cor_1_3",),
)
def _(depth: Depth) -> None:
    for cls in map(HPrimeUpTo, range(2, depth.pick(41, 60))):
        require_equal(searched_dimension(cls), floor_log2(prime_count(cls.n)), cls)
    for size, n in enumerate((3, 7, 19, 53, 131, 311, 719, 1619), start=1):
        require_equal([by_theorem(HPrimeUpTo(m)).dimension for m in (n - 1, n)], [size - 1, size], f"n = {n}")


@claim(
    "rem-not-pac",
    place="Section 1, end",
    statement="Neither H' nor H is PAC learnable.",
    verdict=Standing.CITED,
    covers="It follows from Theorem 1.1 by the fundamental theorem of PAC learning. Both shatter 8 points.",
)
def _(depth: Depth) -> None:
    size = depth.pick(8, 12)
    for cls in (H(), HPrime()):
        require_equal(len(shattered_by_primes(cls, size).witness or ()), size, f"the witness for {cls}")
