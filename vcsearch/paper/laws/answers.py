"""The laws as results, each with a witness that is checked against the definition."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from vcsearch.model.classes import IntegerClass
from vcsearch.model.result import Result
from vcsearch.paper.laws import thresholds
from vcsearch.paper.laws.assignments import assigned_witness, largest_first
from vcsearch.paper.laws.counting import primes_available
from vcsearch.paper.laws.primorials import EXCEPTIONS, hk_dimension, hk_witness
from vcsearch.paper.multiples import H, HPrime, HPrimeUpTo
from vcsearch.paper.progressions import Hk, HkPrime
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.integers import MAX_TYPED_DIGITS, abridge, floor_log2, require_integer

MAX_WRITTEN_POINTS = 12  # checking l points takes 2^l hypotheses
MAX_PARAMETER = 10**MAX_TYPED_DIGITS


def has_law(problem: object) -> bool:
    """Whether `by_theorem` answers for this problem."""
    return type(problem) in _LAWS


def by_theorem(cls: IntegerClass, *, witness: bool = True) -> Result:
    """The dimension of H_k, H'_k or H'_{<=n}, without a search. `witness=False` skips building the points.

    >>> by_theorem(Hk(10**100)).dimension, by_theorem(HkPrime(385)).witness
    (54, (510, 546, 770))
    """
    if not has_law(cls):
        raise InputError(
            f"no theorem here gives a finite dimension for {cls}, only for H_k, H'_k and H'_{{<=n}}"
        )
    for name, value in vars(cls).items():
        require_integer(name, value, 2, MAX_PARAMETER)
    result = _LAWS[type(cls)](cls)
    return _with_witness(result) if witness else result


def shattered_by_primes(cls: IntegerClass, size: int) -> Result:
    """Theorem 1.1: a set of any size that H' shatters, and so H too.

    >>> shattered_by_primes(HPrime(), 2).witness
    (6, 10)
    """
    if type(cls) not in (H, HPrime):
        raise InputError(f"{cls} has finite VC-dimension; only H and H' shatter a set of every size")
    size = require_integer("size", size, 0)
    note = "Theorem 1.1: a set of every size is shattered"
    return _with_witness(Result(cls, size, None, None, None, ("theorem",), (note,)))


def _hk(cls: Hk) -> Result:
    size = hk_dimension(cls.k)
    if cls.k in EXCEPTIONS:
        note = f"the primorial law, in which k = {cls.k} is one of three exceptions"
    else:
        note = (
            f"the primorial law: P_{size - 1} <= k < P_{size}, where P_r is the product of the first r primes"
        )
    return Result(cls, size, size, None, None, ("theorem",), (note,))


def _hk_prime(cls: HkPrime) -> Result:
    lower, upper = thresholds.hk_prime_dimension(cls.k)
    if lower < upper:
        known = thresholds.threshold(upper)
        note = (
            f"k lies inside the bracket {abridge(known.lower)} <= K_{upper} <= {abridge(known.upper)}, "
            f"so it is open whether {upper} points are shattered"
        )
    else:
        note = f"the threshold law: K_{lower} <= k < K_{lower + 1}, where K_l is the least k with dimension l"
        if lower < thresholds.MAX_SIZE and thresholds.threshold(lower + 1).status == "exact":
            note += f"; K_{lower + 1} = {thresholds.threshold(lower + 1).upper} comes from a complete search"
    return Result(cls, lower, upper, None, None, ("theorem",), (note,))


def _primes_up_to(cls: HPrimeUpTo) -> Result:
    fewest, most = primes_available(cls.n)
    lower, upper = floor_log2(fewest), floor_log2(most)
    if fewest == most:
        count = f"pi(n) = {fewest}"
    else:
        count = f"2^{lower} <= pi(n) < 2^{upper + 1} by Dusart's bounds (arXiv:1002.0442)"
    note = f"Corollary 1.3: the dimension is floor(log2 pi(n)), and {count}"
    return Result(cls, lower, upper, None, None, ("counting", "theorem"), (note,))


_LAWS: dict[type, Callable[[Any], Result]] = {Hk: _hk, HkPrime: _hk_prime, HPrimeUpTo: _primes_up_to}


def _construction(cls: IntegerClass, size: int) -> str:
    if type(cls) is Hk:
        return (
            f"the points sP and sP/p for each prime p of P, where P is the product of the first {size - 1} "
            f"primes, and s is the product of the largest power <= k of each of the first {size} primes"
        )
    return (
        f"give each subset of the {abridge(size)} points its own prime among the first 2^{abridge(size)}, "
        "and let each point be the product of the primes of the subsets that hold it"
    )


def _with_witness(result: Result) -> Result:
    cls, size = result.problem, result.lower
    if size > MAX_WRITTEN_POINTS:
        note = f"a witness is written out and checked only up to {MAX_WRITTEN_POINTS} points"
        return replace(result, notes=(*result.notes, note), construction=_construction(cls, size))
    if type(cls) is Hk:
        points, hypotheses = hk_witness(cls.k)
    elif type(cls) is HkPrime:
        points, hypotheses = assigned_witness(thresholds.threshold(size).assignment)
    else:
        points, hypotheses = assigned_witness(largest_first(size))
    if len(points) != size or not cls.realises(points, hypotheses):
        raise CheckError(f"{cls} does not shatter the {size} points that its law promises")
    return replace(result, witness=tuple(points), hypotheses=tuple(hypotheses))
