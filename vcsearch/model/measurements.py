"""Results for the dimensions next to VC, each with a witness that a person can read."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from vcsearch.model.bounds import NO_CLASH, RECURSIVE_TEACHING, STAR
from vcsearch.model.classes import Table
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.integers import abridge, to_text
from vcsearch.support.text import braced, counted

MAX_PRINTED_DEPTH = 6
MAX_PRINTED_COLUMNS = 12
MAX_PRINTED_ROWS = 64
MAX_PRINTED_POINTS = 30


@dataclass(frozen=True, repr=False)
class Measurement(Result):
    """The witness shows one bound, and `evidence` is what the other rests on. `hypotheses` index the sets.

    Attributes:
        hardest: For a teaching dimension, the sets that need `lower` points.
    """

    problem: SetSystem
    hardest: tuple[int, ...] = ()
    shows_upper: ClassVar[bool] = False  # which bound the witness shows

    @property
    def witness_size(self) -> int | None:
        """The bound that the witness shows."""
        return None if self.witness is None else len(self.witness)

    def set_name(self, index: int) -> str:
        return abridge(self.problem.set_label(index))

    def _table(self) -> Table | None:
        return None


@dataclass(frozen=True, repr=False)
class MistakeTree(Measurement):
    """`witness[i]` is the point at node i, whose children are 2i + 1 (no) and 2i + 2 (yes).

    `hypotheses` has a set for each leaf, from the answers no, no, ... to the answers yes, yes, ...
    """

    @property
    def witness_size(self) -> int | None:
        return None if self.witness is None else len(self.witness).bit_length()

    def node_name(self, node: int) -> str:
        """The question at a node, or the set at a leaf."""
        points, leaves = self.witness or (), self.hypotheses or ()
        if node < len(points):
            return f"{abridge(points[node])}?"
        return f"set {self.set_name(leaves[node - len(points)])}"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def _witness_lines(self) -> list[str]:
        if not (depth := self.witness_size):
            return []
        cut = f", down to depth {MAX_PRINTED_DEPTH - 1}" if depth > MAX_PRINTED_DEPTH else ""
        shown = MAX_PRINTED_DEPTH - 1 if cut else depth
        title = f"Witness: a tree of depth {depth} that asks whether the set holds a point{cut}"
        return [title, self.node_name(0), *self._branches(0, shown, "")]

    def _branches(self, node: int, depth: int, indent: str) -> Iterator[str]:
        if depth:
            for child, answer, rail in ((2 * node + 1, "+- no: ", "|  "), (2 * node + 2, "`- yes: ", "   ")):
                yield indent + answer + self.node_name(child)
                yield from self._branches(child, depth - 1, indent + rail)


@dataclass(frozen=True, repr=False)
class Pattern(Measurement):
    """A star or a chain on the points `witness`.

    In a star, set i + 1 of `hypotheses` differs from set 0 at point i alone. In a chain, set i holds just the
    first i points.
    """

    def _witness_lines(self) -> list[str]:
        return [] if self.witness is None else [f"Witness: {_some(self.witness)}"]

    def _table(self) -> Table | None:
        if not (self.witness and self.hypotheses and len(self.witness) <= MAX_PRINTED_COLUMNS):
            return None
        positions, rows = self.problem.indices(self.witness), []
        for index in self.hypotheses:
            held = _members(self.problem, index)
            rows.append([self.set_name(index), *(str(int(position in held)) for position in positions)])
        legend = "Each later set differs from the first at one point." if self.quantity == STAR else ""
        return Table(["set", *map(abridge, self.witness)], rows, legend)


@dataclass(frozen=True, repr=False)
class TeachingPlan(Measurement):
    """`witness[i]` holds the points that teach the set `hypotheses[i]`. Of equal sets, only one is listed."""

    shows_upper = True

    @property
    def witness_size(self) -> int | None:
        return None if self.witness is None else max(map(len, self.lessons.values()), default=0)

    @property
    def lessons(self) -> dict[int, Any]:
        """For the index of each set, in the order of teaching, the points that teach it."""
        return dict(zip(self.hypotheses or (), self.witness or (), strict=True))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"hardest": [to_text(self.problem.set_label(i)) for i in self.hardest]}

    def _entry_to_json(self, entry: Any) -> object:
        return list(map(to_text, entry))

    def _claim(self) -> str:
        return "Lower bound"

    def _witness_lines(self) -> list[str]:
        lines = []
        if self.witness_size is not None:
            lines.append(f"Witness: each set is taught by at most {counted(self.witness_size, 'point')}")
        if self.hardest:
            among = ", even among these sets alone" if self.quantity == RECURSIVE_TEACHING else ""
            names = _some([self.problem.set_label(index) for index in self.hardest])
            lines.append(f"Sets that need {counted(self.lower, 'point')}{among}: {names}")
        return lines

    def _table(self) -> Table | None:
        rows, lessons = [], self.lessons
        for index in list(lessons)[:MAX_PRINTED_ROWS]:
            held = {self.problem.points[position] for position in _members(self.problem, index)}
            sides = ([x for x in lessons[index] if (x in held) == side] for side in (True, False))
            rows.append([self.set_name(index), *map(_some, sides)])
        legend = {
            RECURSIVE_TEACHING: "No set of a later row fits a row.",
            NO_CLASH: "No two sets fit each other's rows.",
        }.get(self.quantity, "No other set fits a row.")
        if len(lessons) > len(rows):
            legend += f" These are the first {len(rows)} of {len(lessons):,} rows."
        return Table(["set", "holds", "lacks"], rows, legend) if rows else None


def _members(system: SetSystem, index: int) -> set[int]:
    return set(system.members[system.starts[index] : system.starts[index + 1]].tolist())


def _some(labels: Any) -> str:
    more = len(labels) - MAX_PRINTED_POINTS
    return braced(labels[:MAX_PRINTED_POINTS]) + (f" and {more:,} more" if more > 0 else "")
