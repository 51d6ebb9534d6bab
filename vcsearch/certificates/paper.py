"""The checker's own definitions of the paper's classes. They share no code with vcsearch.classes."""

import math
from dataclasses import dataclass
from typing import Any

from flint import fmpz

from vcsearch.certificates.formula import Family
from vcsearch.certificates.reading import Fields
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.integers import abridge
from vcsearch.support.primes import is_prime, prime_count, primes_up_to

MAX_PRIME = 10**100
MAX_COUNTED_N = 10**11
MAX_REDUCED_K = 2_000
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

    @property
    def unbounded(self) -> bool:
        return self.k is None and self.n is None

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
        # By Chebyshev, pi(n) is at least n over its number of bits, so some claims fail without a count.
        if self.n is not None and (self.n // self.n.bit_length()).bit_length() <= size:
            if self.n > MAX_COUNTED_N:
                raise LimitError(f"primes are counted only up to {abridge(MAX_COUNTED_N)}")
            if (count := prime_count(self.n)).bit_length() <= size:
                return f"pi(n) = {count}, and size {size} needs 2^{size} hypotheses (Corollary 1.3)"
        return None

    def family(self) -> Family:
        """The finite system of the same dimension that docs/certificates.md specifies."""
        if self.n is not None and self.n <= MAX_REDUCED_N:
            count = prime_count(self.n)
            types = range(2**count)
            return Family(len(types), {tuple(t for t in types if t >> i & 1) for i in range(count)})
        if self.k is None or self.k > MAX_REDUCED_K:
            raise LimitError(
                f"{self} is past the limits for a proof: k <= {MAX_REDUCED_K:,}, n <= {MAX_REDUCED_N}"
            )
        k = self.k
        if self.primes_only:
            primes = primes_up_to(k)
            points = sorted({a * p for p in primes for a in range(2, k + 1)})
            place = {x: i for i, x in enumerate(points)}
            return Family(len(points), {(), *(tuple(place[a * p] for a in range(2, k + 1)) for p in primes)})
        # The fraction u/v rejects ut for each t with ut and vt in 2..k. The point x has the index x - 2.
        steps = {
            (u, 1 if min(u, v) > 1 else 2, k // max(u, v))
            for u in range(1, k + 1)
            for v in range(1, k + 1)
            if math.gcd(u, v) == 1
        }
        traces = (tuple(u * t - 2 for t in range(first, last + 1)) for u, first, last in steps)
        return Family(k - 1, {(), *traces})
