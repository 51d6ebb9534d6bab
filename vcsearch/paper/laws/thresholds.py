"""The thresholds K_l: H'_k shatters l points exactly when k >= K_l.

thresholds.json holds an assignment for each size, and K_l itself where a complete search found it.
`vcsearch thresholds --recompute --table PATH` writes that file.
"""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from vcsearch.model.bounds import Bounds
from vcsearch.paper.laws.assignments import least_k, root_bound
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import require_integer

TABLE = Path(__file__).with_name("thresholds.json")
MAX_SIZE = 12  # K_13 has over 17,000 digits, far past any k that is accepted


@dataclass(frozen=True)
class Threshold(Bounds):
    """Bounds on K_size. The points of `assignment` are shattered from k = `upper` on."""

    upper: int
    size: int
    assignment: tuple[int, ...] = field(repr=False)


def threshold(size: int) -> Threshold:
    """What is known of the least k at which H'_k shatters `size` points.

    >>> threshold(3)
    Threshold(lower=385, upper=385, size=3)
    """
    return _stored(require_integer("size", size, 1, MAX_SIZE))


@cache
def _stored(size: int) -> Threshold:
    return from_record(json.loads(TABLE.read_text(encoding="utf-8"))[size - 1], size)


def from_record(record: dict[str, Any], size: int) -> Threshold:
    """Both ends are computed afresh. Only the optimality of an assignment is taken from the record."""
    assignment = tuple(record["assignment"])
    if sorted(assignment) != list(range(1, 2**size)):
        raise CheckError(f"the stored assignment for K_{size} does not give each subset one prime")
    upper = least_k(assignment)
    if record["optimum"] is None:
        return Threshold(root_bound(size), upper, size, assignment)
    if int(record["optimum"]) != upper:
        raise CheckError(f"the stored assignment for K_{size} does not attain the stored value")
    return Threshold(upper, upper, size, assignment)


def hk_prime_dimension(k: int) -> tuple[int, int]:
    """Bounds on VCdim(H'_k). They meet unless k lies inside the bracket of a threshold.

    >>> hk_prime_dimension(384), hk_prime_dimension(385)
    ((2, 2), (3, 3))
    """
    for size in range(2, MAX_SIZE + 1):
        if k < (known := _stored(size)).upper:
            return size - 1, size - 1 if k < known.lower else size
    require_integer("k", k, 2, _past_the_table() - 1)
    return MAX_SIZE, MAX_SIZE


@cache
def _past_the_table() -> int:
    return root_bound(MAX_SIZE + 1)
