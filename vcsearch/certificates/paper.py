"""The checker's own definitions of the paper's classes. They share no code with the package `paper`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpz

from vcsearch.certificates import theorems
from vcsearch.certificates.fields import Fields
from vcsearch.certificates.subject import Theorem
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.integers import abridge
from vcsearch.support.primes import is_prime, primes_up_to

MAX_PRIME = 10**100
MAX_QUICK_K = 2_500
MAX_REDUCED_K = 40_000
MAX_REDUCED_PRIME_K = 2_000
MAX_REDUCED_N = 60
MAX_WITNESS_WORK = 10**10  # hypotheses times the bits of all the numbers in one test of each point

# Each class by its name, with whether d must be prime and the parameters that it may have.
CLASSES: dict[str, tuple[bool, list[list[str]]]] = {
    "H": (False, [[]]),
    "H-prime": (True, [[], ["n"]]),
    "Hk": (False, [["k"]]),
    "Hk-prime": (True, [["k"]]),
}


@dataclass(frozen=True)
class PaperClass:
    """h_d rejects 2d, 3d, ..., kd, for d from 2 up to n. None means no such bound."""

    primes_only: bool
    k: int | None = None
    n: int | None = None

    @classmethod
    def named(cls, problem: Fields) -> "PaperClass":
        primes_only, allowed = CLASSES[problem["class"]]
        given = [name for name in problem if name != "class"]
        if given not in allowed:
            listed = abridge(", ".join(given)) or "no parameter"
            raise InputError(f"damaged: the class {problem['class']} does not go with {listed}")
        parameters = {name: int(fmpz(problem[name])) for name in given}
        if min(parameters.values(), default=2) < 2:
            raise InputError(f"damaged: {given[0]} must be at least 2")
        return cls(primes_only, **parameters)

    def __str__(self) -> str:
        bound = f"_{abridge(self.k)}" if self.k else f"_{{<={abridge(self.n)}}}" if self.n else ""
        return ("H'" if self.primes_only else "H") + bound

    def has(self, d: int) -> bool:
        if d < 2 or (self.n is not None and d > self.n):
            return False
        if self.primes_only and d > MAX_PRIME:
            raise LimitError(
                f"the hypothesis {abridge(d)} is past the limit of {abridge(MAX_PRIME)} for primes"
            )
        return not self.primes_only or is_prime(d)

    def rejects(self, d: Any, x: Any) -> bool:
        return x % d == 0 and x >= 2 * d and (self.k is None or x <= self.k * d)

    def check_witness(self, fields: Fields) -> None:
        points = list(map(fmpz, fields["witness"]))
        hypotheses = list(map(fmpz, fields["hypotheses"]))
        if len(hypotheses) * sum(x.bit_length() for x in points) > MAX_WITNESS_WORK:
            raise LimitError(f"the witness is past the limit of {MAX_WITNESS_WORK:,} bits times hypotheses")
        if min(points, default=2) < 2:
            raise CheckError(f"the witness point {min(points)} is not in the domain 2, 3, 4, ...")
        for pattern, d in enumerate(hypotheses):
            if not self.has(int(d)):
                raise CheckError(f"hypothesis {pattern} is d = {abridge(d)}, which is not in {self}")
            for j, x in enumerate(points):
                if self.rejects(d, x) != bool(pattern >> j & 1):
                    verb = "reject" if pattern >> j & 1 else "accept"
                    raise CheckError(
                        f"hypothesis {pattern}, d = {abridge(d)}, does not {verb} the point {abridge(x)}"
                    )

    def counting_argument(self, size: int) -> str | None:
        """Why no `size` points are shattered, or None if counting does not show it."""
        if self.k is not None and (self.k - 1).bit_length() < size:
            return f"at most k - 1 hypotheses reject a point, and size {size} needs 2^{size - 1} (Lemma 3.1)"
        if self.n is not None:
            fewest, most, basis = theorems.prime_count_bounds(self.n)
            if most.bit_length() <= size:
                return f"size {size} needs 2^{size} hypotheses (Corollary 1.3), which is too many by {basis}"
            if fewest.bit_length() <= size:
                raise LimitError("the bounds on pi(n) leave it open, and there are too many primes to count")
        return None

    def theorem(self) -> Theorem | None:
        if self.n is not None:
            return theorems.primes_up_to(self.n)
        if self.k is None:
            return theorems.unbounded()
        return theorems.hk_prime(self.k) if self.primes_only else theorems.hk(self.k)

    def can_be_refuted(self, patiently: bool) -> bool:
        if self.k is None:
            return self.n is not None and self.n <= MAX_REDUCED_N
        return self.k <= (
            MAX_REDUCED_PRIME_K if self.primes_only else MAX_REDUCED_K if patiently else MAX_QUICK_K
        )

    @cached_property
    def system(self) -> SetSystem:
        """The finite system of the same dimension that docs/certificates.md specifies."""
        if not self.can_be_refuted(patiently=True):
            raise LimitError(f"{self} is past the limits of the checker's reductions")
        if self.k is None:
            primes = primes_up_to(self.n or 0)
            types = np.arange(2 ** len(primes))
            return _system(
                range(len(types)), [np.flatnonzero(types >> i & 1) for i in range(len(primes))], primes
            )
        multipliers = np.arange(2, self.k + 1)
        if self.primes_only:
            multiples = np.outer(primes_up_to(self.k), multipliers)
            points = np.unique(multiples)
            return _system(points.tolist(), [multipliers[:0], *np.searchsorted(points, multiples)], None)
        # The fraction u/v rejects ut for each t with ut and vt in 2..k. The point x has the index x - 2.
        k, fractions = self.k, [(self.k + 1, 1), *_fractions(self.k)]
        traces = [
            u * np.arange(1 if min(u, v) > 1 else 2, k // max(u, v) + 1, dtype=np.int32) - 2
            for u, v in fractions
        ]
        return _system(range(2, k + 1), traces, fractions)

    def lift(self, indices: Sequence[int]) -> list[int]:
        system = self.system
        points: list[Any] = [system.points[i] for i in indices]
        if self.k is None:
            # Squares, so that each prime of a type divides its point properly.
            return [
                math.prod(p * p for i, p in enumerate(system.set_labels or ()) if x >> i & 1) for x in points
            ]
        if self.primes_only:
            return points
        # This makes each fraction that is used a whole d >= 2.
        used = [Fraction(*system.set_label(index)) for index in system.realisers(indices).values()]
        scale = math.lcm(*(fraction.denominator for fraction in used))
        return [x * scale * (2 if scale * min(used) == 1 else 1) for x in points]


def _system(points: Sequence[int], sets: list[Any], labels: Sequence[Any] | None) -> SetSystem:
    starts = np.cumsum([0, *map(len, sets)], dtype=np.int64)
    return SetSystem(points, starts, np.concatenate(sets, dtype=np.int32), labels)


def _fractions(k: int) -> Iterator[tuple[int, int]]:
    """Coprime u and v up to k. The v > 1 with the same k // max(u, v) have one trace, so one serves."""
    for u in range(1, k + 1):
        yield u, 1
        high = k
        while high > 1:
            low = k // (k // high + 1) + 1  # the least v with the quotient of `high`
            low = 2 if low <= u else low
            if v := next((v for v in range(high, low - 1, -1) if math.gcd(u, v) == 1), None):
                yield u, v
            high = low - 1
