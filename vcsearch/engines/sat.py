"""CaDiCaL on the CNF of any finite set system. Its 'no' comes with a proof that can be replayed."""

import os
import subprocess
import sys
from itertools import takewhile

from vcsearch.engines import cadical, cnf
from vcsearch.engines.waiting import wait_for
from vcsearch.model.result import Refutation
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Stopped, Watch


def find_shattered(system: SetSystem, size: int, watch: Watch) -> tuple[int, ...] | Refutation:
    """The indices of `size` shattered points, or a DRUP proof that there are none.

    >>> system = SetSystem.from_sets([[], ["a"], ["c"], ["a", "b", "c"]], points="abc")
    >>> find_shattered(system, 2, Watch()), find_shattered(system, 3, Watch())
    ((0, 2), Refutation(encoding='slots-1', size=3))
    """
    formula = cnf.encode(system, size, watch)
    answer, *lines = _run_solver(cnf.dimacs(formula, watch), watch)
    if answer == "sat":
        return formula.chosen(set(map(int, lines)).__contains__)
    # The solver may go on deleting clauses after the empty one, which ends a proof.
    return Refutation(cnf.ENCODING, formula.size, (*takewhile("0".__ne__, lines), "0"))


def _run_solver(dimacs: str, watch: Watch) -> list[str]:
    command = [sys.executable, "-P", cadical.__file__, str(os.getpid())]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as solver:
        output, complaint = wait_for(lambda: solver.communicate(dimacs), solver.kill, watch)
    if solver.returncode or not output.startswith(("sat\n", "unsat\n")):
        reason = complaint.strip().rpartition("\n")[2] or f"it ended with status {solver.returncode}"
        raise Stopped(f"CaDiCaL gave up: {reason}")
    return output.splitlines()
