"""'Some `size` points are shattered' in the standard formats that other solvers and proof checkers read."""

from vcsearch.engines import cnf, sat, smt
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Refutation
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer


def dimacs(problem: HypothesisClass, size: int, watch: Watch) -> str:
    """The CNF. Its comments tell which variable puts which point in which slot."""
    reduction = problem.reduction()
    formula = cnf.encode(reduction.system, size, watch)
    comments = [_question(problem, size), *cnf.legend(formula, reduction)]
    return "".join(f"c {line}\n" for line in comments) + cnf.dimacs(formula, watch)


def drat(problem: HypothesisClass, size: int, watch: Watch) -> str:
    """A proof that the CNF of `dimacs` is unsatisfiable. It uses only the DRUP part of DRAT."""
    answer = sat.find_shattered(problem.reduction(), size, watch)
    if not isinstance(answer, Refutation):
        raise InputError(f"there is nothing to refute: a set of size {size} is shattered")
    return "\n".join(answer.proof) + "\n"


def smtlib(problem: HypothesisClass, size: int, watch: Watch) -> str:
    """The SMT-LIB 2 script that z3 is given: the class's own encoding if it has one, and otherwise the CNF.

    >>> from vcsearch import Hk
    >>> print(smtlib(Hk(3), 1, Watch()), end="")
    ; Satisfiable exactly when H_3 shatters a set of size 1.
    (set-logic QF_LIA)
    (declare-const x0 Int)
    (assert (>= x0 2))
    (declare-const d1 Int)
    (assert (>= d1 2))
    (assert (or (= x0 (* 2 d1)) (= x0 (* 3 d1))))
    (check-sat)
    """
    encoding = problem.z3_encoding()
    if encoding is None or (size > encoding.max_size and problem.reduction_if_any()):
        encoding = smt.Clauses(problem.reduction())
    script = encoding.script(require_integer("the size", size, 1, encoding.max_size), watch)
    lines = [
        *(f"; {line}" for line in (_question(problem, size), *script.comments)),
        f"(set-logic {encoding.logic})",
        *watched(script.commands, watch),
        "(check-sat)",
    ]
    return "\n".join(lines) + "\n"


def _question(problem: HypothesisClass, size: int) -> str:
    return f"Satisfiable exactly when {cnf.one_line(problem)[1:-1]} shatters a set of size {size}."
