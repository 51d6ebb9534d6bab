"""'Some `size` points are shattered' in the standard formats that other solvers and proof checkers read."""

import json
from collections.abc import Iterator

from vcsearch.engines import cnf, sat, smt
from vcsearch.engines.waiting import watched
from vcsearch.model.classes import IntegerClass
from vcsearch.model.result import Refutation
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.paper import encodings
from vcsearch.paper.progressions import Hk
from vcsearch.registry import Problem
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge


def dimacs(problem: Problem, size: int, watch: Watch) -> str:
    """The CNF. Its comments tell which variable puts which point in which slot."""
    formula, comments = _formula(problem, size, watch)
    return "".join(f"c {line}\n" for line in comments) + cnf.dimacs(formula, watch)


def drat(problem: Problem, size: int, watch: Watch) -> str:
    """A proof that the CNF of `dimacs` is unsatisfiable. It uses only the DRUP part of DRAT."""
    answer = sat.find_shattered(_system(problem), size, watch)
    if not isinstance(answer, Refutation):
        raise InputError(f"there is nothing to refute: a set of size {size} is shattered")
    return "\n".join(answer.proof) + "\n"


def smtlib(problem: Problem, size: int, watch: Watch) -> str:
    """The SMT-LIB 2 script that z3 is given: on the class itself where it has one, and otherwise the CNF.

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
    if isinstance(problem, IntegerClass) and encodings.fits(problem, size):
        comments = [_question(problem, size)]
        logic, commands = (
            "QF_LIA" if isinstance(problem, Hk) else "QF_UF",
            encodings.commands(problem, size),
        )
    else:
        formula, comments = _formula(problem, size, watch)
        logic, commands = "QF_UF", smt.commands(formula)
    lines = [
        *(f"; {line}" for line in comments),
        f"(set-logic {logic})",
        *watched(commands, watch),
        "(check-sat)",
    ]
    return "\n".join(lines) + "\n"


def _system(problem: Problem) -> SetSystem:
    return problem if isinstance(problem, SetSystem) else problem.reduction().system


def _question(problem: Problem, size: int) -> str:
    name = f"this system of {problem}" if isinstance(problem, SetSystem) else problem
    return f"Satisfiable exactly when {name} shatters a set of size {size}."


def _formula(problem: Problem, size: int, watch: Watch) -> tuple[cnf.Formula, list[str]]:
    system = _system(problem)
    formula = cnf.encode(system, size, watch)
    return formula, [_question(problem, size), *_legend(formula, system, system is not problem)]


def _legend(formula: cnf.Formula, system: SetSystem, reduced: bool) -> Iterator[str]:
    yield f"Encoding {cnf.ENCODING} of vcsearch{', on the finite reduction of the class' if reduced else ''}."
    yield f"Counting rules out {len(system.points) - len(formula.points)} of the {len(system.points)} points."
    for place, index in enumerate(formula.points):
        variables = " ".join(str(formula.at(slot, place)) for slot in range(formula.size))
        # JSON keeps any label on one line of ASCII.
        yield f"Point {json.dumps(abridge(system.points[index], 200))} is chosen by variables {variables}"
