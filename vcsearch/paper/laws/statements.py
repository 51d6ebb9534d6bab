"""The law of each class, with its reason and its witness."""

from vcsearch.model.classes import Law
from vcsearch.paper.laws import thresholds
from vcsearch.paper.laws.assignments import assigned_witness, largest_first
from vcsearch.paper.laws.counting import primes_available
from vcsearch.paper.laws.primorials import EXCEPTIONS, hk_dimension, hk_witness
from vcsearch.support.integers import MAX_TYPED_DIGITS, abridge, floor_log2, require_integer

MAX_PARAMETER = 10**MAX_TYPED_DIGITS
OURS = "(ours, not the paper's, and proved in Coq)"


def any_size(size: int) -> Law:
    """H' shatters a set of every size, and so H does too. The witness has `size` points."""
    reason = "Theorem 1.1: a set of every size is shattered"
    return Law(size, None, reason, lambda: assigned_witness(largest_first(size)), _by_primes(size))


def hk(k: int) -> Law:
    size = hk_dimension(require_integer("k", k, 2, MAX_PARAMETER))
    if k in EXCEPTIONS:
        reason = f"the primorial law {OURS}, in which k = {k} is one of three exceptions"
    else:
        reason = (
            f"the primorial law {OURS}: P_{size - 1} <= k < P_{size}, "
            "where P_r is the product of the first r primes"
        )
    construction = (
        f"the points sP and sP/p for each prime p of P, where P is the product of the first {size - 1} "
        f"primes, and s is the product of the largest power <= k of each of the first {size} primes"
    )
    return Law(size, size, reason, lambda: hk_witness(k), construction)


def hk_prime(k: int) -> Law:
    lower, upper = thresholds.hk_prime_dimension(require_integer("k", k, 2, MAX_PARAMETER))
    if lower < upper:
        known = thresholds.threshold(upper)
        reason = (
            f"k lies inside the bracket {abridge(known.lower)} <= K_{upper} <= {abridge(known.upper)}, "
            f"so it is open whether {upper} points are shattered"
        )
    else:
        reason = (
            f"the threshold law {OURS}: K_{lower} <= k < K_{lower + 1}, "
            "where K_l is the least k with dimension l; past K_3, Coq does not prove the values"
        )
        if lower < thresholds.MAX_SIZE and (following := thresholds.threshold(lower + 1).value):
            reason += f"; K_{lower + 1} = {abridge(following, 60)} comes from a complete search"
    return Law(lower, upper, reason, lambda: assigned_witness(thresholds.threshold(lower).assignment))


def primes_up_to(n: int) -> Law:
    fewest, most = primes_available(require_integer("n", n, 2, MAX_PARAMETER))
    lower, upper = floor_log2(fewest), floor_log2(most)
    if fewest == most:
        count = f"pi(n) = {fewest}"
    else:
        count = f"2^{lower} <= pi(n) < 2^{upper + 1} by Dusart's bounds (arXiv:1002.0442)"
    reason = f"Corollary 1.3: the dimension is floor(log2 pi(n)), and {count}"
    return Law(lower, upper, reason, any_size(lower).witness, _by_primes(lower), ("counting", "theorem"))


def _by_primes(size: int) -> str:
    return (
        f"give each subset of the {abridge(size)} points its own prime among the first 2^{abridge(size)}, "
        "and let each point be the product of the primes of the subsets that hold it"
    )
