"""Writing SMT-LIB 2, and running z3 on it. z3 reads text far faster than its Python API builds terms."""

from collections.abc import Iterable
from functools import partial

from vcsearch.model.encoding import Model
from vcsearch.model.waiting import batches, wait_for
from vcsearch.model.watch import Stopped, Watch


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


def solve(commands: Iterable[str], watch: Watch, *, clauses_only: bool = False) -> Model | None:
    """A model of these commands, or None for unsat. z3 has a faster core for `clauses_only`."""
    import z3

    # A context of its own, because one context must not serve two threads.
    context = z3.Context()
    solver = z3.SolverFor("QF_FD", ctx=context) if clauses_only else z3.SimpleSolver(ctx=context)
    solver.set(ctrl_c=False)
    if not clauses_only:
        solver.set(relevancy=0)
    for batch in batches(commands, watch):
        solver.from_string("".join(batch))
    answer = wait_for(solver.check, solver.interrupt, watch)
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Stopped(f"z3 gave up: {solver.reason_unknown()}")
    value = partial(solver.model().eval, model_completion=True)
    return Model(
        holds=lambda name: z3.is_true(value(z3.Bool(name, context))),
        integer=lambda name: value(z3.Int(name, context)).as_long(),
    )
