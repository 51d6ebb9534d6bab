"""`python -m vcsearch.paper.laws.regenerate`: compute the thresholds, for the package and for data/."""

import argparse
import json
from collections.abc import Iterable
from typing import Any

from vcsearch.paper.laws.assignments import assigned_witness, least_k
from vcsearch.paper.laws.balancing import balanced_assignment
from vcsearch.paper.laws.optimal import optimal_assignment, threshold_by_branching
from vcsearch.paper.laws.thresholds import MAX_SIZE, TABLE, Threshold, from_record
from vcsearch.paper.progressions import HkPrime
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import require_writable, write_atomically
from vcsearch.support.integers import abridge, to_text

MAX_EXACT_SIZE = 5


def compute_record(size: int) -> dict[str, Any]:
    """One entry of the packaged table."""
    if size <= MAX_EXACT_SIZE:
        assignment = optimal_assignment(size)
        return {"size": size, "optimum": str(least_k(assignment)), "assignment": assignment}
    # Six points leave few swaps to choose from, so they need more luck.
    return {"size": size, "optimum": None, "assignment": balanced_assignment(size, 5000 if size == 6 else 20)}


def confirm(known: Threshold) -> None:
    """Check the witness from the definition, and the value by the other methods that reach it."""
    from vcsearch.questions.dimension import vc_dimension

    if not HkPrime(known.upper).realises(*assigned_witness(known.assignment)):
        raise CheckError(f"the witness for K_{known.size} is not shattered")
    if 2 <= known.size <= 4 and threshold_by_branching(known.size) != known.upper:
        raise CheckError(f"the two searches disagree on K_{known.size}")
    if 2 <= known.size <= 3:
        found = [vc_dimension(HkPrime(k), method="search").dimension for k in (known.upper - 1, known.upper)]
        if found != [known.size - 1, known.size]:
            raise CheckError(f"a direct search disagrees on K_{known.size}")


def as_csv(table: Iterable[Threshold]) -> str:
    lines = ["size,status,lower,upper,witness"]
    for known in table:
        witness = " ".join(map(to_text, sorted(assigned_witness(known.assignment)[0])))
        lines.append(f"{known.size},{known.status},{to_text(known.lower)},{to_text(known.upper)},{witness}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vcsearch.paper.laws.regenerate", description=__doc__)
    parser.add_argument("--csv", default="data/thresholds.csv", help="default: %(default)s")
    parser.add_argument("--table", default=TABLE, help="default: the copy inside the package")
    arguments = parser.parse_args()
    records, table = [], []
    try:
        require_writable(arguments.csv)
        require_writable(arguments.table)
    except InputError as error:
        parser.error(str(error))
    for size in range(1, MAX_SIZE + 1):
        records.append(compute_record(size))
        table.append(known := from_record(records[-1], size))
        confirm(known)
        gap = (known.upper - known.lower) / known.lower
        print(
            f"K_{size} " + (f"<= {abridge(known.upper)}, gap {gap:.1e}" if gap else f"= {known.upper}"),
            flush=True,
        )
    lines = (json.dumps(record, separators=(",", ":")) for record in records)
    write_atomically(arguments.table, "[\n" + ",\n".join(lines) + "\n]\n")
    write_atomically(arguments.csv, as_csv(table))


if __name__ == "__main__":
    main()
