"""Settling a statement for all values with z3."""

from typing import Any

import z3

from vcsearch.paper.claims.registry import require


def prove(conclusion: Any, *premises: Any) -> None:
    """Require z3 to show that the premises can hold, and that they imply the conclusion for all values."""
    solver = z3.Solver()
    solver.set(rlimit=20_000_000)
    solver.add(*premises)
    require(solver.check() == z3.sat, f"z3 finds no values with {premises}")
    solver.add(z3.Not(conclusion))
    require(solver.check() == z3.unsat, f"z3 does not prove {conclusion}")
