"""z3 on the classes themselves, with no reduction to a finite set system."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise

from vcsearch.engines.smtlib import all_of, any_of, signed, solve
from vcsearch.model.classes import IntegerClass
from vcsearch.model.watch import Watch
from vcsearch.paper.multiples import HPrimeUpTo, point_rejected_by
from vcsearch.paper.progressions import Hk
from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer
from vcsearch.support.primes import first_primes

MAX_K = 64
MAX_SIZE = {Hk: 6, HPrimeUpTo: 8}
QUICK_K = 20
QUICK_SIZE = 5


def applies_to(cls: object) -> bool:
    """Whether the class is an H_k or an H'_{<=n}. Linear arithmetic cannot say 'prime', as H'_k needs."""
    return type(cls) in MAX_SIZE


def fits(cls: IntegerClass, size: int) -> bool:
    """Whether there is an encoding, and the question is within its limits."""
    return applies_to(cls) and size <= MAX_SIZE[type(cls)] and not (isinstance(cls, Hk) and cls.k > MAX_K)


def find_shattered(cls: IntegerClass, size: int, watch: Watch) -> tuple[int, ...] | None:
    """`size` integers that the class shatters, or None if z3 shows that there are none.

    >>> len(find_shattered(Hk(8), 3, Watch())), find_shattered(Hk(7), 3, Watch())
    (3, None)
    """
    model = solve(commands(cls, size), watch)
    if model is None:
        return None
    if isinstance(cls, HPrimeUpTo):
        primes = _primes(cls, size)
        return tuple(point_rejected_by([p for p in primes if model.holds(f"h{p}_x{j}")]) for j in range(size))
    return tuple(model.integer(f"x{j}") for j in range(size))


def is_quick(cls: IntegerClass, size: int) -> bool:
    """Whether `find_shattered` applies and should take well under a second, judged by size alone."""
    if not applies_to(cls) or size > QUICK_SIZE:
        return False
    if isinstance(cls, HPrimeUpTo):
        # With too few primes, a refutation is a pigeonhole problem.
        return size <= 3 or len(_primes(cls, size)) == 2**size
    return isinstance(cls, Hk) and cls.k <= QUICK_K


def commands(cls: IntegerClass, size: int) -> Iterator[str]:
    """SMT-LIB for: the class shatters some `size` integers."""
    if not applies_to(cls):
        raise InputError(f"z3 has no encoding of {cls} over the integers")
    size = require_integer("for z3 over the integers, the size", size, 1, MAX_SIZE[type(cls)])
    if isinstance(cls, Hk):
        return _progressions(require_integer("for z3 over the integers, k", cls.k, 2, MAX_K), size)
    assert isinstance(cls, HPrimeUpTo)
    return _divisibility_types(_primes(cls, size), size)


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


def _primes(cls: HPrimeUpTo, size: int) -> list[int]:
    """Any set of primes rejects some integer that no other prime does, so the first 2^size will serve."""
    return [p for p in first_primes(2**size) if p <= cls.n]


def _divisibility_types(primes: list[int], size: int) -> Iterator[str]:
    """h<p>_x<j> says that p properly divides point j. Some prime must cut out each pattern."""
    yield from (f"(declare-const h{p}_x{j} Bool)" for p in primes for j in range(size))
    # The primes are interchangeable, so 2 may be the one that rejects every point.
    yield from (f"(assert h2_x{j})" for j in range(size))
    for pattern in range(2**size):
        cuts = (all_of(signed(f"h{p}_x{j}", pattern >> j & 1) for j in range(size)) for p in primes)
        yield f"(assert {any_of(cuts)})"
