"""H, H' and H'_{<=n}, in which h_d rejects the proper multiples 2d, 3d, 4d, ... of d."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vcsearch.model.classes import IntegerClass, Reduction
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.primes import divisors, factorise, is_prime, primes_up_to

MAX_REDUCED_N = 72  # 20 primes, and so a million divisibility types


@dataclass(frozen=True)
class H(IntegerClass):
    """h_d for every d >= 2.

    >>> [H().label(3, x) for x in (3, 6, 7)]
    [1, 0, 1]
    """

    def __str__(self) -> str:
        return "H"

    def __contains__(self, d: int) -> bool:
        return d >= 2

    def rejects(self, d: int, x: int) -> bool:
        return x > d and x % d == 0

    def _possible_rejecters(self, x: int) -> Iterable[int]:
        return divisors(x)


@dataclass(frozen=True)
class HPrime(H):
    """h_p for every prime p."""

    def __str__(self) -> str:
        return "H'"

    def __contains__(self, d: int) -> bool:
        return is_prime(d)

    def _possible_rejecters(self, x: int) -> Iterable[int]:
        return factorise(x)


@dataclass(frozen=True)
class HPrimeUpTo(HPrime):
    """h_p for every prime p <= n."""

    n: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "n", require_integer("n", self.n, 2))

    def __str__(self) -> str:
        return f"H'_{{<={abridge(self.n)}}}"

    def __contains__(self, d: int) -> bool:
        return d <= self.n and is_prime(d)

    def _possible_rejecters(self, x: int) -> Iterable[int]:
        return factorise(x, self.n)

    def _indices(self) -> Iterable[int]:
        return filter(is_prime, range(2, self.n + 1))

    def reduction(self) -> Reduction:
        """A point matters only through the primes that reject it, so each set of primes is one point."""
        primes = primes_up_to(require_integer(f"for a search of {self}, n", self.n, 2, MAX_REDUCED_N))
        types = np.arange(2 ** len(primes))
        sets, members = np.nonzero([types >> i & 1 for i in range(len(primes))])

        def lift(indices: Sequence[int]) -> list[int]:
            return [point_rejected_by([p for i, p in enumerate(primes) if kind >> i & 1]) for kind in indices]

        return Reduction(SetSystem.from_pairs(range(len(types)), len(primes), sets, members), lift)


def point_rejected_by(primes: Sequence[int]) -> int:
    """The least integer that exactly these primes reject. One prime alone needs its square: h_p(p) = 1.

    >>> point_rejected_by([2, 5]), point_rejected_by([2])
    (10, 4)
    """
    return primes[0] ** 2 if len(primes) == 1 else max(math.prod(primes), 2)
