"""The squares mod p (McDonald, Sahay and Wyman, arXiv:2210.03789)."""

from dataclasses import replace

import numpy as np

from vcsearch.classes.translates import translates
from vcsearch.model.families import Domain, parameters
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.primes import factorise, is_prime

PRIMES = Domain(2, 10_000, is_prime, "prime")


@parameters(p=PRIMES)
def squares(p: int) -> SetSystem:
    """The translates of {x^2 mod p}, 0 included, for a prime p.

    >>> next(iter(squares(7)))
    [0, 1, 2, 4]
    """
    p = PRIMES.require("p", p)
    system = translates({x * x % p for x in range(p)}, p)
    # Multiplying by a square permutes the translates, and a squared primitive root generates those maps.
    root = next(g for g in range(1, p) if all(pow(g, (p - 1) // q, p) != 1 for q in factorise(p - 1)))
    scaling = (np.arange(p) * root**2 % p).astype(np.int32)
    return replace(
        system,
        notes=(f"the translates of the squares mod {p}",),
        origin={"class": "squares", "p": str(p)},
        symmetries=[*system.symmetries, scaling],
    )
