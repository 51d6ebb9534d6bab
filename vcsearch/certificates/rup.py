"""Replaying a DRUP proof by unit propagation alone, with no solver.

The same two functions run as plain Python on a small proof, and compiled by numba on a large one.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from vcsearch.support.errors import CheckError, LimitError
from vcsearch.support.integers import abridge

MAX_CLAUSES = 2_000_000
MAX_INTERPRETED = 10_000_000  # clauses of the formula times clauses of the proof
STEPS_PER_CALL = 500  # the time limit and Ctrl-C are noticed between calls

_LINE = re.compile(r"(d )?((?:-?[1-9][0-9]{0,8} )*)0")


class State(NamedTuple):
    """Variable v has the literals 2v and 2v + 1. Clause c watches its first two, as nodes 2c and 2c + 1."""

    literals: Any  # clause c is literals[starts[c]:starts[c + 1]]
    starts: Any
    resume: Any  # where each clause last found a literal to watch
    deleted: Any
    first_node: Any  # for each literal, a linked list of the nodes that watch it
    next_node: Any
    true: Any
    trail: Any  # the true literals, in the order of their assignment
    totals: Any  # how many literals hold without assumptions, and whether those already conflict


def replay(
    formula: Iterable[Sequence[int]], proof: Sequence[str], between: Callable[[], object] = tuple
) -> None:
    """Raise CheckError unless the proof shows that the formula is unsatisfiable. `between` may stop it.

    >>> replay([[1, 2], [1, -2], [-1, 2], [-1, -2]], ["1 0", "d 1 2 0", "0"])
    """
    if not proof or proof[-1] != "0":
        raise CheckError("the proof is cut short: it does not end with the empty clause")
    literals, starts, steps, given = _parse(formula, proof)
    clause_count, literal_count = len(starts) - 1, max(literals, default=0) + 2
    state = State(
        literals,
        starts,
        resume=[2] * clause_count,
        deleted=[0] * clause_count,
        first_node=[-1] * literal_count,
        next_node=[-1] * (2 * clause_count),
        true=[0] * literal_count,
        trail=[0] * literal_count,
        totals=[0, 0],
    )
    run: Callable[..., int] = _take_steps
    todo: Any = steps
    if given * (clause_count - given) > MAX_INTERPRETED:
        run, todo = _compiled(), np.array(steps, np.int32)
        state = State(*(np.array(part, np.int32) for part in state))
    for start in range(0, len(steps), STEPS_PER_CALL):
        between()
        if (failed := run(state, todo[start : start + STEPS_PER_CALL], given)) >= 0:
            line = start + failed - given
            raise CheckError(
                f"line {line + 1} of the proof, {abridge(proof[line])!r}, does not follow by unit propagation"
            )


def _parse(
    formula: Iterable[Sequence[int]], proof: Sequence[str]
) -> tuple[Sequence[int], list[int], list[int], int]:
    """All clauses; the steps, c to add clause c and ~c to delete it; and how many clauses are given."""
    literals = array("i")
    starts, steps = [0], []
    present: dict[bytes, list[int]] = {}

    def coded(clause: Iterable[int]) -> "array[int]":
        return array("i", sorted({2 * literal if literal > 0 else 1 - 2 * literal for literal in clause}))

    def add(clause: "array[int]") -> None:
        steps.append(len(starts) - 1)
        present.setdefault(clause.tobytes(), []).append(len(starts) - 1)
        literals.extend(clause)
        starts.append(len(literals))

    for given_clause in formula:
        add(coded(given_clause))
        if len(steps) > MAX_CLAUSES:
            raise LimitError(f"the formula is past the limit of {MAX_CLAUSES:,} clauses")
    given, last_literal = len(steps), max(literals, default=0) | 1
    for number, line in enumerate(proof, 1):
        if not (match := _LINE.fullmatch(line)):
            raise CheckError(f"line {number} of the proof, {abridge(line)!r}, is not a clause")
        clause = coded(map(int, match[2].split()))
        if clause and clause[-1] > last_literal:
            raise CheckError(f"line {number} of the proof uses a variable that the formula does not have")
        if not match[1]:
            add(clause)
        elif copies := present.get(clause.tobytes()):
            steps.append(~copies.pop())
            if not copies:
                del present[clause.tobytes()]
        else:
            raise CheckError(f"line {number} of the proof deletes a clause that is not there")
    return literals, starts, steps, given


@cache
def _compiled() -> Callable[..., int]:
    from vcsearch.support.compiling import checked_kernels

    return checked_kernels([_take_steps], [_propagate])[0]


def _take_steps(state: State, steps: Any, given: int) -> int:
    """The place in `steps` of the first clause that does not follow, or -1."""
    literals, starts, _, deleted, first_node, next_node, true, trail, totals = state
    for place, clause in enumerate(steps):
        if totals[1]:
            break
        if clause < 0:
            # What the clause has forced stays assigned. That is sound, since the formula implies it.
            deleted[~clause] = 1
            continue
        start, fixed = starts[clause], totals[0]
        stop, satisfied = start, False
        # Bring the literals that are not false to the front.
        for i in range(start, starts[clause + 1]):
            literal = literals[i]
            satisfied = satisfied or true[literal] == 1
            if not true[literal ^ 1]:
                literals[i], literals[stop] = literals[stop], literal
                stop += 1
        if satisfied:
            continue
        if clause >= given:
            top, conflict = fixed, False
            for i in range(start, stop):
                conflict = conflict or true[literals[i]] == 1
                true[literals[i] ^ 1], trail[top] = 1, literals[i] ^ 1
                top += 1
            if not conflict:
                top, conflict = _propagate(state, fixed, top)
            for i in range(fixed, top):
                true[trail[i]] = 0
            if not conflict:
                return place
        if stop == start:
            totals[1] = 1
        elif stop == start + 1:
            true[literals[start]], trail[fixed] = 1, literals[start]
            totals[0], totals[1] = _propagate(state, fixed, fixed + 1)
        else:
            for node in range(2 * clause, 2 * clause + 2):
                watched = literals[start + (node & 1)]
                next_node[node], first_node[watched] = first_node[watched], node
    return -1


def _propagate(state: State, done: int, top: int) -> tuple[int, bool]:
    """Extend trail[:top] by all that trail[done:top] forces. Gives its length, and whether it conflicts."""
    literals, starts, resume, deleted, first_node, next_node, true, trail, _ = state
    conflict = False
    while done < top and not conflict:
        false = trail[done] ^ 1
        done += 1
        following, first_node[false] = first_node[false], -1
        while following >= 0:
            node, following = following, next_node[following]
            clause = node >> 1
            if deleted[clause]:
                continue
            start = starts[clause]
            mine, other = start + (node & 1), literals[start + 1 - (node & 1)]
            if not conflict and not true[other]:
                length, i = starts[clause + 1] - start, resume[clause]
                for _ in range(length - 2):
                    if not true[literals[start + i] ^ 1]:
                        literals[mine], literals[start + i], resume[clause] = literals[start + i], false, i
                        break
                    i = i + 1 if i + 1 < length else 2
                else:
                    conflict = true[other ^ 1] == 1
                    if not conflict:
                        true[other], trail[top] = 1, other
                        top += 1
            next_node[node], first_node[literals[mine]] = first_node[literals[mine]], node
    return top, conflict
