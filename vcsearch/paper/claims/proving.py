"""Settling a statement for all values with z3."""

from typing import Any

import z3

from vcsearch.paper.claims.registry import Undecided, require

MAX_STEPS = 20_000_000  # z3's own count of its work, which unlike a time limit is the same on every machine


def prove(conclusion: Any, *premises: Any) -> None:
    """Require z3 to show that the premises can hold, and that they imply the conclusion for all values."""
    solver = z3.Solver()
    # Left to itself, z3 takes Ctrl-C for its own and answers "unknown".
    solver.set(rlimit=MAX_STEPS, ctrl_c=False)
    solver.add(*premises)
    require(_has_model(solver), f"z3 finds no values with {premises}")
    solver.add(z3.Not(conclusion))
    require(not _has_model(solver), f"z3 refutes {conclusion}")


def _has_model(solver: z3.Solver) -> bool:
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(f"z3 gave up: {solver.reason_unknown()}")
    return bool(answer == z3.sat)
