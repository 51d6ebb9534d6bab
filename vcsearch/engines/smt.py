"""z3 as an engine, and the Boolean encoding that serves any reduction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import comb

from vcsearch.engines import cnf
from vcsearch.engines.smtlib import any_of, signed, solve
from vcsearch.model.classes import Reduction
from vcsearch.model.encoding import Encoding, Script
from vcsearch.model.engine import Answer, climb
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.errors import LimitError
from vcsearch.support.integers import require_integer

QUICK_ENTRIES = 50_000
QUICK_CLAUSES = 10_000
QUICK_CHOICES = 25_000


@dataclass(frozen=True)
class Z3:
    """Asks z3 about each of `sizes` in turn."""

    encoding: Encoding
    sizes: Iterable[int]
    name = "z3"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        return climb(lambda size: find_shattered(self.encoding, size, watch), self.sizes)


def find_shattered(encoding: Encoding, size: int, watch: Watch) -> Answer:
    """`size` shattered points, unless z3 shows that there are none.

    >>> from vcsearch import SetSystem
    >>> clauses = Clauses(SetSystem.from_sets([[], ["a"], ["c"], ["a", "b", "c"]]).reduction())
    >>> find_shattered(clauses, 2, Watch()), find_shattered(clauses, 3, Watch())
    (['a', 'c'], Refutation(size=3, evidence='z3'))
    """
    script = encoding.script(require_integer("for z3, the size", size, 1, encoding.max_size), watch)
    model = solve(script.commands, watch, clauses_only=encoding.is_clauses)
    return Refutation(size, "z3") if model is None else script.points(model)


@dataclass(frozen=True)
class Clauses(Encoding):
    """The CNF of a finite system, with variable i named vi."""

    reduction: Reduction
    logic = "QF_UF"
    is_clauses = True

    def script(self, size: int, watch: Watch) -> Script:
        formula = cnf.encode(self.reduction.system, size, watch)
        constants = (f"(declare-const v{variable} Bool)" for variable in range(1, formula.counts()[0] + 1))
        assertions = (
            f"(assert {any_of(signed(f'v{abs(literal)}', literal > 0) for literal in clause)})"
            for clause in formula.clauses()
        )
        return Script(
            chain(constants, assertions),
            lambda model: self.reduction.points(formula.chosen(lambda v: model.holds(f"v{v}"))),
            cnf.legend(formula, self.reduction),
        )

    def is_quick(self, size: int) -> bool:
        if cnf.entries(self.reduction.system) > QUICK_ENTRIES:
            return False
        try:
            formula = cnf.encode(self.reduction.system, size, Watch())
        except LimitError:
            return False
        return formula.counts()[1] <= QUICK_CLAUSES and comb(len(formula.points), size) <= QUICK_CHOICES
