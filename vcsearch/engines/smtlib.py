"""Writing SMT-LIB 2, and running z3 on it. z3 reads text far faster than its Python API builds terms."""

from collections.abc import Callable, Iterable

from vcsearch.engines.waiting import batches, wait_for
from vcsearch.watch import Stopped, Watch


def any_of(terms: Iterable[str]) -> str:
    """A disjunction. The standard wants at least two operands for `or` and `and`.

    >>> any_of([]), any_of(["a"]), any_of(["a", "b"])
    ('false', 'a', '(or a b)')
    """
    return _joined("or", "false", list(terms))


def all_of(terms: Iterable[str]) -> str:
    return _joined("and", "true", list(terms))


def _joined(operator: str, neutral: str, terms: list[str]) -> str:
    return f"({operator} {' '.join(terms)})" if len(terms) > 1 else "".join(terms) or neutral


def signed(term: str, holds: object) -> str:
    return term if holds else f"(not {term})"


def solve(commands: Iterable[str], watch: Watch, *, integers: bool = False) -> Callable[[str], int] | None:
    """A look-up of each constant's value in a model (0 or 1 for a Boolean), or None for unsat."""
    import z3

    # A context of its own, because one context must not serve two threads.
    context = z3.Context()
    solver = z3.SimpleSolver(ctx=context) if integers else z3.SolverFor("QF_FD", ctx=context)
    solver.set(ctrl_c=False)
    if integers:
        solver.set(relevancy=0)
    for batch in batches(commands, watch):
        solver.from_string("".join(batch))
    answer = wait_for(solver.check, solver.interrupt, watch)
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Stopped(f"z3 gave up: {solver.reason_unknown()}")
    model = solver.model()
    if integers:
        return lambda name: int(model.eval(z3.Int(name, context), model_completion=True).as_long())
    return lambda name: int(z3.is_true(model.eval(z3.Bool(name, context), model_completion=True)))
