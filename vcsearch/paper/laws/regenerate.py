"""Computing the thresholds K_l afresh, and writing them down."""

import json
from collections.abc import Iterable
from typing import Any

from vcsearch.certificates.thresholds import shattered_points
from vcsearch.model.watch import Watch
from vcsearch.paper.laws.assignments import assigned_witness, least_k
from vcsearch.paper.laws.balancing import balanced_assignment
from vcsearch.paper.laws.thresholds import Threshold
from vcsearch.paper.progressions import HkPrime
from vcsearch.questions.dimension import vc_dimension
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import to_text

MAX_EXACT_SIZE = 6


def compute_record(size: int) -> dict[str, Any]:
    """One entry of the packaged table."""
    if size <= MAX_EXACT_SIZE:
        from vcsearch.paper.laws.optimal import optimal_assignment

        assignment = optimal_assignment(size)
        return {"size": size, "optimum": str(least_k(assignment)), "assignment": assignment}
    return {"size": size, "optimum": None, "assignment": balanced_assignment(size, attempts=20)}


def checked_witness(known: Threshold) -> list[int]:
    """Points that H'_k shatters at the top of the bracket."""
    points, primes = assigned_witness(known.assignment)
    if not HkPrime(known.upper).realises(points, primes):
        raise CheckError(f"the witness for K_{known.size} is not shattered")
    return sorted(points)


def confirm(known: Threshold) -> None:
    """Check the witness from the definition, and the value by the other methods that reach it."""
    checked_witness(known)
    if known.size > 1 and known.value and shattered_points(known.size, known.upper - 1, Watch()):
        raise CheckError(f"the two searches disagree on K_{known.size}")
    if 2 <= known.size <= 3:
        found = [vc_dimension(HkPrime(k), method="search").dimension for k in (known.upper - 1, known.upper)]
        if found != [known.size - 1, known.size]:
            raise CheckError(f"a direct search disagrees on K_{known.size}")


def as_csv(table: Iterable[Threshold]) -> str:
    lines = ["size,status,lower,upper,witness"]
    for known in table:
        witness = " ".join(map(to_text, checked_witness(known)))
        lines.append(f"{known.size},{known.status},{to_text(known.lower)},{to_text(known.upper)},{witness}")
    return "\n".join(lines) + "\n"


def as_table(records: Iterable[dict[str, Any]]) -> str:
    """The text of the packaged table."""
    return "[\n" + ",\n".join(json.dumps(record, separators=(",", ":")) for record in records) + "\n]\n"
