"""CaDiCaL on the CNF of any finite set system. Its 'no' comes with a proof that can be replayed."""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, takewhile

from vcsearch.engines import cadical, cnf
from vcsearch.model.classes import Reduction
from vcsearch.model.engine import Answer, climb
from vcsearch.model.result import Refutation
from vcsearch.model.waiting import wait_for
from vcsearch.model.watch import Stopped, Watch


@dataclass(frozen=True)
class Cadical:
    """Asks CaDiCaL about each size in turn, from `first_size` on."""

    reduction: Reduction
    first_size: int = 1
    name = "CaDiCaL"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        return climb(lambda size: find_shattered(self.reduction, size, watch), count(self.first_size))


def find_shattered(reduction: Reduction, size: int, watch: Watch) -> Answer:
    """`size` shattered points, or a DRUP proof that there are none.

    >>> from vcsearch import SetSystem
    >>> reduction = SetSystem.from_sets([[], ["a"], ["c"], ["a", "b", "c"]]).reduction()
    >>> find_shattered(reduction, 2, Watch()), find_shattered(reduction, 3, Watch())
    (['a', 'c'], Refutation(size=3, evidence='drup'))
    """
    formula = cnf.encode(reduction.system, size, watch)
    answer = solve(cnf.dimacs(formula, watch), formula.size, cnf.ENCODING, watch)
    return answer if isinstance(answer, Refutation) else reduction.points(formula.chosen(answer.__contains__))


def solve(dimacs: str, size: int, encoding: str, watch: Watch) -> set[int] | Refutation:
    """The true literals of a model of the formula for this size, or a DRUP proof that it has none."""
    answer, *lines = _run_solver(dimacs, watch)
    if answer == "sat":
        return set(map(int, lines))
    # The solver may go on deleting clauses after the empty one, which ends a proof.
    return Refutation(size, "drup", encoding, (*takewhile("0".__ne__, lines), "0"))


def _run_solver(dimacs: str, watch: Watch) -> list[str]:
    command = [sys.executable, "-P", cadical.__file__, str(os.getpid())]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as solver:
        output, complaint = wait_for(lambda: solver.communicate(dimacs), solver.kill, watch)
    if solver.returncode or not output.startswith(("sat\n", "unsat\n")):
        reason = complaint.strip().rpartition("\n")[2] or f"it ended with status {solver.returncode}"
        raise Stopped(f"CaDiCaL gave up: {reason}")
    return output.splitlines()
