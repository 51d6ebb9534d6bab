"""Evaluate the definitions in Statements.v on a grid, and compare them with those that vcsearch uses.

Run `make -C proofs` first. The exit status is 0 if all agree, 1 on a difference, and 2 if Coq could not run.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import vcsearch
from vcsearch.model.classes import IntegerClass

PROOFS = Path(__file__).resolve().parent
CANDIDATES = range(61)  # 0 and 1 belong to no class
INDICES = range(2, 41)
POINTS = range(2, 131)
PARAMETERS = (2, 3, 4, 5, 7, 12, 30)
REDUCED = range(2, 37)

PREAMBLE = """\
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements.
Set Printing Depth 1000000.
"""

Rows = list[list[int]]


@dataclass(frozen=True)
class Comparison:
    """A Coq term that lists rows of numbers, and the rows that Python expects, in any order."""

    subject: str
    term: str
    expected: Rows


def coq_range(values: range) -> str:
    return f"range {values[0]} {values[-1]}"


def classes() -> Iterator[tuple[str, IntegerClass]]:
    """Each class, as a Coq term and as a Python object."""
    yield "H", vcsearch.H()
    yield "H'", vcsearch.HPrime()
    for n in PARAMETERS:
        yield f"H'_upto {n}", vcsearch.HPrimeUpTo(n)
        yield f"Hk {n}", vcsearch.Hk(n)
        yield f"Hk' {n}", vcsearch.HkPrime(n)


def comparisons() -> Iterator[Comparison]:
    for name, cls in classes():
        yield Comparison(
            f"{cls}, members d",
            f"[seq [:: d] | d <- {coq_range(CANDIDATES)} & member ({name}) d]",
            [[d] for d in CANDIDATES if d in cls],
        )
        yield Comparison(
            f"{cls}, pairs [d, x] with label 0",
            f"[seq [:: d; x] | d <- {coq_range(INDICES)},"
            f" x <- [seq x <- {coq_range(POINTS)} | ~~ label ({name}) d x]]",
            [[d, x] for d in INDICES for x in POINTS if cls.label(d, x) == 0],
        )
    for k in REDUCED:
        system = vcsearch.Hk(k).reduction().system
        yield Comparison(
            f"reduced H_{k}, sets",
            f"undup (reduced_sets {k})",
            [sorted(cast("list[int]", points)) for points in system],
        )


def evaluate(terms: Sequence[str]) -> list[Rows]:
    """The value of each term, from one run of Coq."""
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory, "Grid.v")
        source.write_text(PREAMBLE + "".join(f"Eval vm_compute in {term}.\n" for term in terms))
        command = ["coqc", "-w", "none", "-R", str(PROOFS), "VCSearch", str(source)]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    # Coq prints a value as "= [:: [:: 2; 4]; [::]] : type".
    values = re.findall(r"=\s(.*?)\s:\s", output, re.DOTALL)
    return [json.loads(value.replace("::", "").replace(";", ",")) for value in values]


def differences(comparison: Comparison, found: Rows) -> Iterator[str]:
    coq, python = set(map(tuple, found)), set(map(tuple, comparison.expected))
    for side, extra in (("Coq", coq - python), ("Python", python - coq)):
        if extra:
            yield f"{comparison.subject}: {len(extra)} only in {side}, first {list(min(extra))}"


def main() -> int:
    grid = list(comparisons())
    try:
        values = evaluate([comparison.term for comparison in grid])
    except (OSError, subprocess.SubprocessError) as error:
        detail = getattr(error, "stderr", None) or error
        print(f"Coq could not run. Install it, then run `make -C proofs`.\n{detail}", file=sys.stderr)
        return 2
    problems = [line for pair in zip(grid, values, strict=True) for line in differences(*pair)]
    print("\n".join(problems) or f"Coq and Python agree in all {len(grid)} comparisons.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
