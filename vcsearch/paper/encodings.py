"""z3 on the classes themselves, with no reduction to a finite set system."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from vcsearch.engines.smtlib import all_of, any_of, signed
from vcsearch.model.encoding import Encoding, Model, Script
from vcsearch.model.watch import Watch
from vcsearch.paper.laws.assignments import point_rejected_by
from vcsearch.support.primes import first_primes

MAX_K = 64
MAX_PRACTICAL_K = 30
QUICK_K = 20
QUICK_SIZE = 5


@dataclass(frozen=True)
class Progressions(Encoding):
    """H_k."""

    k: int
    logic, scope, max_size = "QF_LIA", "over all the integers, with no reduction", 6

    def script(self, size: int, watch: Watch) -> Script:
        return Script(
            _progressions(self.k, size), lambda model: [model.integer(f"x{j}") for j in range(size)]
        )

    def is_quick(self, size: int) -> bool:
        return self.k <= QUICK_K and size <= QUICK_SIZE

    def is_practical(self) -> bool:
        return self.k <= MAX_PRACTICAL_K


@dataclass(frozen=True)
class DivisibilityTypes(Encoding):
    """H'_{<=n}."""

    n: int
    logic, scope, max_size = "QF_UF", "on divisibility types", 8

    def script(self, size: int, watch: Watch) -> Script:
        primes = self._primes(size)

        def points(model: Model) -> list[int]:
            return [point_rejected_by([p for p in primes if model.holds(f"h{p}_x{j}")]) for j in range(size)]

        return Script(_divisibility_types(primes, size), points)

    def is_quick(self, size: int) -> bool:
        # With too few primes, a refutation is a pigeonhole problem.
        return size <= 3 or (size <= QUICK_SIZE and len(self._primes(size)) == 2**size)

    def _primes(self, size: int) -> list[int]:
        """Any set of primes rejects some integer that no other prime does, so the first 2^size will serve."""
        return [p for p in first_primes(2**size) if p <= self.n]


def _progressions(k: int, size: int) -> Iterator[str]:
    """Unbounded integers x0 < x1 < ..., and for each pattern P a hypothesis dP.

    If h_d rejects xi, then xi = a d for some a in 2..k, and h_d rejects xj just when a xj = b xi for some b
    in 2..k. That test is named r<i>_<a>_<j>; all patterns share it, which is what makes z3 fast.
    """
    points, multipliers = range(size), range(2, k + 1)
    yield from (f"(declare-const x{j} Int)" for j in points)
    yield "(assert (>= x0 2))"
    yield from (f"(assert (< x{i} x{j}))" for i, j in pairwise(points))
    ratios = sorted({Fraction(b, a) for a, b in combinations(multipliers, 2)})
    for i, j in combinations(points, 2):
        at_most = {q: f"(<= (* {q.denominator} x{j}) (* {q.numerator} x{i}))" for q in ratios}
        at_least = {q: f"(>= (* {q.denominator} x{j}) (* {q.numerator} x{i}))" for q in ratios}
        # These hold for all positive integers. Stating them saves z3 from finding each one by arithmetic.
        yield from (f"(assert (or {at_most[q]} {at_least[q]}))" for q in ratios)
        for low, high in pairwise(ratios):
            yield f"(assert (=> {at_most[low]} {at_most[high]}))"
            yield f"(assert (=> {at_least[high]} {at_least[low]}))"
            yield f"(assert (=> {at_most[low]} (not {at_least[high]})))"
        equals = {q: f"(and {at_most[q]} {at_least[q]})" for q in ratios}
        for a in multipliers:
            upwards = any_of(equals[Fraction(b, a)] for b in range(a + 1, k + 1))
            downwards = any_of(equals[Fraction(a, b)] for b in range(2, a))
            yield f"(define-fun r{i}_{a}_{j} () Bool {upwards})"
            yield f"(define-fun r{j}_{a}_{i} () Bool {downwards})"
    # The empty pattern needs no constraint: the largest point, taken as d, rejects none.
    for pattern in range(1, 2**size):
        yield f"(declare-const d{pattern} Int)"
        yield f"(assert (>= d{pattern} 2))"
        rejected = [i for i in points if pattern >> i & 1]
        # The last rejected point defines d. The others add consequences, which guide z3.
        for i in rejected:
            cases = []
            for a in multipliers:
                tests = [signed(f"r{i}_{a}_{j}", j in rejected) for j in points if j != i]
                cases.append(all_of([f"(= x{i} (* {a} d{pattern}))", *tests] if i == rejected[-1] else tests))
            yield f"(assert {any_of(cases)})"


def _divisibility_types(primes: list[int], size: int) -> Iterator[str]:
    """h<p>_x<j> says that p properly divides point j. Some prime must cut out each pattern."""
    yield from (f"(declare-const h{p}_x{j} Bool)" for p in primes for j in range(size))
    # The primes are interchangeable, so 2 may be the one that rejects every point.
    yield from (f"(assert h2_x{j})" for j in range(size))
    for pattern in range(2**size):
        cuts = (all_of(signed(f"h{p}_x{j}", pattern >> j & 1) for j in range(size)) for p in primes)
        yield f"(assert {any_of(cuts)})"
