"""Writing SMT-LIB 2, and running z3 on it. z3 reads text far faster than its Python API builds terms."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from vcsearch.model.encoding import Model
from vcsearch.model.waiting import batches, wait_for
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.integers import to_text

APPROXIMATE_DIGITS = 30
MAX_STEPS = 2**32 - 1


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


def sum_of(terms: Iterable[str]) -> str:
    return _joined("+", "0", list(terms))


def product_of(terms: Iterable[str]) -> str:
    return _joined("*", "1", [term for term in terms if term != "1"])


def numeral(number: int | Fraction) -> str:
    """An exact number.

    >>> numeral(3), numeral(Fraction(-1, 2))
    ('3', '(- (/ 1 2))')
    """
    if number < 0:
        return f"(- {numeral(-number)})"
    top = to_text(number.numerator)
    return top if number.denominator == 1 else f"(/ {top} {to_text(number.denominator)})"


def declared(names: Iterable[str], sort: str) -> Iterator[str]:
    return (f"(declare-const {name} {sort})" for name in names)


class Undecided(Stopped):
    """z3 answered `unknown`."""


class Session:
    """Solvers for one thread at a time, which is all that a z3 context can serve.

    `steps` limits each question by z3's own count of its work, and 0 is no limit.
    """

    def __init__(self, watch: Watch, steps: int = 0) -> None:
        import z3

        self._context, self._watch, self._steps = z3.Context(), watch, steps

    def solver(
        self, *, clauses_only: bool = False, polynomial_reals: bool = False, steps: int = 0
    ) -> "Solver":
        """z3 has a faster core for `clauses_only`, and a complete one for `polynomial_reals`."""
        import z3

        if clauses_only:
            solver = z3.SolverFor("QF_FD", ctx=self._context)
        elif polynomial_reals:
            solver = z3.Tactic("qfnra-nlsat", self._context).solver()
        else:
            solver = z3.SimpleSolver(ctx=self._context)
            solver.set(relevancy=0)
        solver.set(ctrl_c=False, rlimit=min(steps or self._steps, MAX_STEPS))
        return Solver(solver, self._watch)


class Solver:
    """Takes commands, and may be asked again after more."""

    def __init__(self, solver: Any, watch: Watch) -> None:
        import z3

        self._solver, self._watch, context = solver, watch, solver.ctx
        self._flag = cache(lambda name: z3.Bool(name, context))
        self._denial = cache(lambda name: z3.Not(z3.Bool(name, context)))

    def add(self, commands: Iterable[str]) -> None:
        for batch in batches(commands, self._watch):
            self._solver.from_string("".join(batch))

    def check(self, assumed: Mapping[str, bool] | None = None) -> Model | None:
        """A model in which the `assumed` Booleans have these values, or None for unsat."""
        import z3

        self._watch.check()
        solver = self._solver
        literals = [(self._flag if holds else self._denial)(name) for name, holds in (assumed or {}).items()]
        answer = wait_for(lambda: solver.check(*literals), solver.interrupt, self._watch)
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            raise Undecided(f"z3 gave up: {solver.reason_unknown()}")
        model = solver.model()
        constants = cache(lambda: {one.name(): one for one in model.decls()})

        def number(name: str) -> Fraction:
            if name not in constants():
                return Fraction(0)  # any value will do
            found = model.get_interp(constants()[name])
            text = (found.approx(APPROXIMATE_DIGITS) if z3.is_algebraic_value(found) else found).as_string()
            return Fraction(*(int(Decimal(part)) for part in text.split("/")))

        return Model(
            holds=lambda name: z3.is_true(model.eval(self._flag(name), model_completion=True)),
            integer=lambda name: int(number(name)),
            number=number,
        )


def solve(commands: Iterable[str], watch: Watch, *, clauses_only: bool = False) -> Model | None:
    """A model of these commands, or None for unsat."""
    solver = Session(watch).solver(clauses_only=clauses_only)
    solver.add(commands)
    return solver.check()
