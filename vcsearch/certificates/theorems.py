"""The checker's own reading of the theorems in proofs/Statements.v, for classes past the refuter."""

import math
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, partial

from flint import fmpz

from vcsearch.certificates import thresholds
from vcsearch.certificates.subject import Theorem
from vcsearch.support.integers import abridge
from vcsearch.support.primes import MAX_COUNTED, first_primes, prime_count
from vcsearch.support.text import braced

MAX_WRITTEN = 8  # points
MAX_THRESHOLD = 13
ALWAYS_COUNTED = 10**11


def _named(name: str, what: str) -> str:
    return f"{what}, which Coq proves as {name}"


def unbounded() -> Theorem:
    return Theorem(0, None, _named("thm_1_1", "Theorem 1.1"), by_primes)


def primes_up_to(n: int) -> Theorem:
    fewest, most, basis = prime_count_bounds(n)
    reason = f"{_named('cor_1_3', 'Corollary 1.3')}, and {basis}"
    return Theorem(fewest.bit_length() - 1, most.bit_length() - 1, reason, by_primes)


def prime_count_bounds(n: int) -> tuple[int, int, str]:
    """Bounds on pi(n), and what they rest on. They have the same number of bits, if a count can see to it."""
    if n > ALWAYS_COUNTED:
        log = Fraction(Decimal(n).ln(Context(prec=50)))  # correctly rounded
        low, high = log - Fraction(1, 10**40), log + Fraction(1, 10**40)
        fewest = math.ceil(n * (1 / high + 1 / high**2 + 2 / high**3))
        most = math.floor(n * (1 / low + 1 / low**2 + Fraction("2.334") / low**3))
        if fewest.bit_length() == most.bit_length() or n > MAX_COUNTED:
            return fewest, most, "the bounds on pi(n) in Theorem 6.9 of Dusart, arXiv:1002.0442"
    return (count := prime_count(n)), count, f"the count pi(n) = {count}"


def hk(k: int) -> Theorem:
    size = {2: 1, 6: 2, 7: 2}.get(k) or 1 + len(_primes_of_primorial(k))
    return Theorem(size, size, _named("hk_law", "the primorial law"), partial(hk_points, k))


def _primes_of_primorial(k: int) -> list[int]:
    """The first primes, as many as multiply to at most k."""
    product = 1
    return [p for p in first_primes(k.bit_length()) if product <= k and (product := product * p) <= k]


def hk_points(k: int, size: int) -> str:
    """For k >= 9, as in the proof of the law. docs/mathematics.md has the construction."""
    primes = first_primes(size)
    if size > MAX_WRITTEN:
        return (
            f"sP and each sP/p, where p runs over the first {size - 1} primes, P is their product, "
            f"and s is the product of the largest power <= k of each of the first {size} primes"
        )
    scale = math.prod(p ** (len(_powers(p, k)) - 1) for p in primes)
    primorial = math.prod(primes[:-1])
    return braced(sorted(scale * primorial // p for p in (1, *primes[:-1])))


def _powers(p: int, k: int) -> list[int]:
    powers = [1]
    while powers[-1] * p <= k:
        powers.append(powers[-1] * p)
    return powers


def hk_prime(k: int) -> Theorem | None:
    """K_l is at most the cost of one assignment, and at least a geometric mean that no assignment beats."""
    lower = upper = 1
    while _least_cost(upper + 1) <= k:
        upper += 1
        if upper == MAX_THRESHOLD:
            return None
        if max(x // _least_prime(x, upper) for x in assigned_points(upper)) <= k:
            lower = upper
    law = _named("hk_prime_thresholds", "the threshold law")
    search = partial(thresholds.shattered_points, upper, k) if upper <= thresholds.MAX_SIZE else None
    return Theorem(lower, upper, f"{law}, and bounds on K_l that Coq does not prove", by_primes, search)


def _least_prime(x: int, size: int) -> int:
    return next(p for p in first_primes(2**size) if x % p == 0)


def _largest_first(size: int) -> list[tuple[int, int]]:
    """Each non-empty subset of the points with a prime. Larger subsets get smaller primes."""
    subsets = sorted(range(1, 2**size), key=int.bit_count, reverse=True)
    return list(zip(subsets, first_primes(len(subsets)), strict=True))


@cache
def _least_cost(size: int) -> int:
    """A lower bound on K_size. docs/mathematics.md proves it."""
    product = math.prod(
        (fmpz(p) ** subset.bit_count() for subset, p in _largest_first(size)[1:]), start=fmpz(1)
    )
    return int((product - 1).root(size)) + 1


def assigned_points(size: int) -> list[int]:
    """Equation (1) of the paper. A single point is 4, since h_2 does not reject 2."""
    assignment = _largest_first(size)
    return (
        [math.prod(p for subset, p in assignment if subset >> i & 1) for i in range(size)]
        if size > 1
        else [4]
    )


def by_primes(size: int) -> str:
    if size > MAX_WRITTEN:
        return (
            f"the {abridge(size)} points of the paper's equation (1), with smaller primes for larger subsets"
        )
    return braced(sorted(assigned_points(size)))
