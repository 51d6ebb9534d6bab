"""z3 on a Boolean encoding of any finite set system."""

from collections.abc import Iterator
from math import comb

from vcsearch.engines import cnf
from vcsearch.engines.smtlib import any_of, signed, solve
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.errors import LimitError

QUICK_ENTRIES = 50_000
QUICK_CLAUSES = 10_000
QUICK_CHOICES = 25_000


def find_shattered(system: SetSystem, size: int, watch: Watch) -> tuple[int, ...] | None:
    """The indices of `size` shattered points, or None if z3 shows that there are none.

    >>> system = SetSystem.from_sets([[], ["a"], ["c"], ["a", "b", "c"]], points="abc")
    >>> find_shattered(system, 2, Watch()), find_shattered(system, 3, Watch())
    ((0, 2), None)
    """
    formula = cnf.encode(system, size, watch)
    model = solve(commands(formula), watch, clauses_only=True)
    return None if model is None else formula.chosen(lambda variable: model.holds(f"v{variable}"))


def is_quick(system: SetSystem, size: int) -> bool:
    """Whether `find_shattered` should take well under a second, judged by size alone."""
    if cnf.entries(system) > QUICK_ENTRIES:
        return False
    try:
        formula = cnf.encode(system, size, Watch())
    except LimitError:
        return False
    return formula.counts()[1] <= QUICK_CLAUSES and comb(len(formula.points), size) <= QUICK_CHOICES


def commands(formula: cnf.Formula) -> Iterator[str]:
    """The formula in SMT-LIB, with variable i named vi."""
    for variable in range(1, formula.counts()[0] + 1):
        yield f"(declare-const v{variable} Bool)"
    for clause in formula.clauses():
        yield f"(assert {any_of(signed(f'v{abs(literal)}', literal > 0) for literal in clause)})"
