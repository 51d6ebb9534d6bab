"""Evaluate the definitions in Statements.v on a grid, and compare them with those that vcsearch uses.

A definition that Coq cannot run is replaced by its program in Evaluation.v, which is proved equal to it.
Run `make -C proofs` first. The exit status is 0 if all agree, 1 on a difference, and 2 if Coq could not run.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import vcsearch
from vcsearch.classes.integers import IntegerClass
from vcsearch.paper.laws import paper_bounds, threshold
from vcsearch.paper.laws.primorials import _primorials

PROOFS = Path(__file__).resolve().parent
CANDIDATES = range(61)  # 0 and 1 belong to no class
INDICES = range(2, 41)
POINTS = range(2, 131)
PARAMETERS = (2, 3, 4, 5, 7, 12, 30)
REDUCED = range(2, 37)
REDUCED_PRIME = range(2, 19)
PRIMORIAL_BITS = 256
BOUNDED = (*range(2, 301), 16383, 16384)  # the lower bound of Proposition 3.2 moves at 16, 64 and 16384
THRESHOLDS = range(1, 4)  # K_4 is a minimum over 15! assignments
ASSIGNMENTS = range(2, 7)

PREAMBLE = """\
From Coq Require Import NArith.
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Evaluation.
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


def coq_list(items: Iterable[object]) -> str:
    return f"[:: {'; '.join(map(str, items))}]"


def classes() -> Iterator[tuple[str, IntegerClass]]:
    """Each class, as a Coq term and as a Python object."""
    yield "H", vcsearch.H()
    yield "H'", vcsearch.HPrime()
    for n in PARAMETERS:
        yield f"H'_upto {n}", vcsearch.HPrimeUpTo(n)
        yield f"Hk {n}", vcsearch.Hk(n)
        yield f"Hk' {n}", vcsearch.HkPrime(n)


def hypotheses() -> Iterator[Comparison]:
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


def reduced_sets(cls: IntegerClass, shift: int = 0) -> Rows:
    return [sorted(x + shift for x in cast("list[int]", points)) for points in cls.reduction().system]


def reductions() -> Iterator[Comparison]:
    for k in REDUCED:
        yield Comparison(f"reduced H_{k}, sets", f"undup (reduced_sets {k})", reduced_sets(vcsearch.Hk(k)))
    for k in REDUCED_PRIME:
        yield Comparison(f"reduced H'_{k}, sets", f"progression_sets {k}", reduced_sets(vcsearch.HkPrime(k)))
    for n in REDUCED_PRIME:
        yield Comparison(
            f"reduced H'_{{<={n}}}, sets with 2 added to each point",
            f"bit_sets (prime_pi {n})",
            reduced_sets(vcsearch.HPrimeUpTo(n), shift=2),
        )


def laws() -> Iterator[Comparison]:
    primorials = _primorials(PRIMORIAL_BITS)
    yield Comparison(
        "primorials, pairs [r, P_r]",
        f"[seq [:: bin_of_nat r; run_primorial r] | r <- range 1 {len(primorials)}]",
        [[r, product] for r, product in enumerate(primorials, 1)],
    )
    # Python uses eta only inside the lower bound, which it leaves out where pi(eta) = 0.
    bounds = {k: paper_bounds(k) for k in BOUNDED}
    yield Comparison(
        "Proposition 3.2, pairs [k, lower bound from eta]",
        f"[seq [:: k; trunc_log 2 (prime_pi (eta k))] | k <- {coq_list(BOUNDED)} & 0 < prime_pi (eta k)]",
        [[k, lower] for k, (lower, _) in bounds.items() if lower is not None],
    )
    yield Comparison(
        "Proposition 3.2, pairs [k, upper bound]",
        f"[seq [:: k; up_log 2 (k - 1) + 1] | k <- {coq_list(BOUNDED)}]",
        [[k, upper] for k, (_, upper) in bounds.items()],
    )
    yield Comparison(
        "thresholds, rows [l, lower bound on K_l, upper bound]",
        f"[seq let K := run_threshold l in [:: l; K; K] | l <- {coq_range(THRESHOLDS)}]",
        [[known.size, known.lower, known.upper] for known in map(threshold, THRESHOLDS)],
    )
    for known in map(threshold, ASSIGNMENTS):
        subsets = coq_list(
            coq_list("true" if subset >> i & 1 else "false" for i in range(known.size))
            for subset in known.assignment
        )
        yield Comparison(
            f"the stored assignment for K_{known.size}, cost",
            f"[:: [:: run_cost {known.size} {subsets}]]",
            [[known.upper]],
        )


def evaluate(terms: Sequence[str]) -> list[Rows]:
    """The value of each term, from one run of Coq."""
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory, "Grid.v")
        source.write_text(PREAMBLE + "".join(f"Eval vm_compute in {term}.\n" for term in terms))
        command = ["coqc", "-w", "none", "-R", str(PROOFS), "VCSearch", str(source)]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    # Coq prints a value as "= [:: [:: 2; 4]; [::]] : type", and a binary number as "2%num".
    values = re.findall(r"=\s(.*?)\s:\s", output, re.DOTALL)
    return [json.loads(re.sub(r"::|%\w+", "", value).replace(";", ",")) for value in values]


def differences(comparison: Comparison, found: Rows) -> Iterator[str]:
    coq, python = set(map(tuple, found)), set(map(tuple, comparison.expected))
    for side, extra in (("Coq", coq - python), ("Python", python - coq)):
        if extra:
            yield f"{comparison.subject}: {len(extra)} only in {side}, first {list(min(extra))}"


def main() -> int:
    grid = [*hypotheses(), *reductions(), *laws()]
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
