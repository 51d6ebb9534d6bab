"""CaDiCaL on the CNF of any finite set system. Its 'no' comes with a proof that can be replayed."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice, takewhile

from vcsearch.engines import cadical, cnf
from vcsearch.engines.smtlib import Undecided
from vcsearch.model.classes import Reduction
from vcsearch.model.engine import Answer, climb
from vcsearch.model.result import Refutation
from vcsearch.model.waiting import wait_for, watched
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.errors import LimitError

MAX_CLAUSES = 2_000_000  # what the checker replays
FEW_CLAUSES = 4_000  # a process takes longer to start than a smaller formula to solve
CONFLICTS_PER_SPELL = 2_000
CONFLICTS_PER_QUESTION = 50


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
    return Refutation(size, "drup", encoding, _up_to_the_empty_clause(lines))


def _up_to_the_empty_clause(lines: Iterable[str]) -> tuple[str, ...]:
    """That clause ends a proof, but the solver may go on deleting others."""
    return (*takewhile("0".__ne__, lines), "0")


def solve_clauses(
    clauses: Iterable[list[int]], size: int, encoding: str, watch: Watch
) -> set[int] | Refutation:
    """The same for a formula that is not yet text."""
    rest = iter(clauses)
    if len(first := list(islice(rest, FEW_CLAUSES))) == FEW_CLAUSES:
        lines = (" ".join(map(str, clause)) + " 0\n" for clause in watched(chain(first, rest), watch))
        return solve("c the solver needs no header\n" + "".join(lines), size, encoding, watch)
    solver = Incremental(watch, first)
    solver.allow(sys.maxsize)
    model = solver.solve()
    return Refutation(size, "drup", encoding, solver.whole_proof()) if model is None else model


class Incremental:
    """CaDiCaL in this process, for a formula that grows between questions. Its 'no' comes with a proof."""

    def __init__(self, watch: Watch, clauses: Iterable[list[int]] = ()) -> None:
        from pysat.solvers import Cadical195

        self.units: set[int] = set()
        self._watch, self._clause_count, self._conflicts = watch, 0, 0
        self._solver = Cadical195(with_proof=True)
        # Removed variables would come back with later clauses, which a DRUP proof cannot follow.
        self._solver.configure({"stabilize": 0, "elim": 0, "decompose": 0})
        self._solver.append_formula(clauses)

    def add(self, clause: list[int]) -> None:
        self._clause_count += 1
        if not self._clause_count % 4096:
            self._watch.check()
        if self.units.isdisjoint(clause):
            rest = [literal for literal in clause if -literal not in self.units]
            self._solver.add_clause(rest)
            if len(rest) == 1:
                self.units.update(rest)

    def allow(self, conflicts: int) -> None:
        """The effort for the questions from now on. Each question counts as some conflicts too."""
        self._conflicts = conflicts

    def solve(self) -> set[int] | None:
        """The true literals of a model, or None if there is none. It raises Undecided past the effort."""
        solver = self._solver
        while self._conflicts > 0:
            self._watch.check()
            if (
                self._clause_count > MAX_CLAUSES
                or os.fstat(solver.prfile.fileno()).st_size > cadical.MAX_PROOF_BYTES
            ):
                raise LimitError("the formula or its proof grew past the limit")
            # The solver cannot be interrupted, and holds Python's lock, so it works in short spells.
            solver.conf_budget(CONFLICTS_PER_SPELL)
            before = solver.accum_stats()["conflicts"]
            satisfiable = solver.solve_limited()
            self._conflicts -= solver.accum_stats()["conflicts"] - before + CONFLICTS_PER_QUESTION
            if satisfiable is not None:
                return set(solver.get_model()) if satisfiable else None
        raise Undecided("CaDiCaL needs more effort")

    def whole_proof(self) -> tuple[str, ...]:
        return _up_to_the_empty_clause(self._solver.get_proof())

    def proof(self) -> tuple[str, ...]:
        """It deletes only clauses that it has added, so it fits the formula before `add` shortened it."""
        lines, added = [], Counter[frozenset[str]]()
        for line in self.whole_proof():
            clause = frozenset(line.removeprefix("d ").split())
            if not line.startswith("d") or added[clause]:
                added[clause] += -1 if line.startswith("d") else 1
                lines.append(line)
        return tuple(lines)


def _run_solver(dimacs: str, watch: Watch) -> list[str]:
    command = [sys.executable, "-P", cadical.__file__, str(os.getpid())]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as solver:
        output, complaint = wait_for(lambda: solver.communicate(dimacs), solver.kill, watch)
    if solver.returncode or not output.startswith(("sat\n", "unsat\n")):
        reason = complaint.strip().rpartition("\n")[2] or f"it ended with status {solver.returncode}"
        raise Stopped(f"CaDiCaL gave up: {reason}")
    return output.splitlines()
