"""What a computation established, and what it rests on."""

import html
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from vcsearch.model.setsystem import SetSystem
from vcsearch.support.integers import abridge, to_text
from vcsearch.support.text import braced, printable, text_table

Evidence = Literal["counting", "theorem", "drup", "z3", "search"]
Status = Literal["exact", "bounds", "infinite"]

MAX_TABLE_POINTS = 5


@dataclass(frozen=True)
class Refutation:
    """A DRUP proof that no `size` points are shattered, for the CNF that `encoding` names."""

    encoding: str
    size: int
    proof: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, repr=False)
class Result:
    """Bounds on a VC-dimension. They meet in an exact answer.

    Attributes:
        problem: The `SetSystem`, or the class on the integers.
        lower: The size of the witness.
        upper: None when the dimension is infinite.
        witness: A shattered set in the user's labels, or None if it is too large to write out.
        hypotheses: Entry i cuts out the witness points j for which bit j of i is set. It is the index of
            a set in a `SetSystem`, and for a class on the integers the d whose h_d rejects those points.
        evidence: What the upper bound rests on.
        notes: Whatever else a reader needs, such as which methods ran.
        construction: How to build the witness, where it is not written out.
        refutation: The proof behind the evidence "drup".
        interrupted: Whether the user pressed Ctrl-C, which a loop over many problems should heed.
    """

    problem: Any
    lower: int
    upper: int | None
    witness: tuple[Hashable, ...] | None
    hypotheses: tuple[int, ...] | None
    evidence: tuple[Evidence, ...]
    notes: tuple[str, ...] = ()
    construction: str | None = None
    refutation: Refutation | None = None
    interrupted: bool = False

    @property
    def status(self) -> Status:
        if self.upper is None:
            return "infinite"
        return "exact" if self.lower == self.upper else "bounds"

    @property
    def dimension(self) -> int | None:
        """The VC-dimension if it is known exactly and finite, and otherwise None."""
        return self.lower if self.status == "exact" else None

    def to_json(self) -> dict[str, Any]:
        """The value that `--json` prints."""
        return {
            "status": self.status,
            "vc_dimension": self.dimension,
            "lower": self.lower,
            "upper": self.upper,
            "witness": None if self.witness is None else [to_text(point) for point in self.witness],
            "hypotheses": self._hypothesis_labels(),
            "evidence": list(self.evidence),
            "construction": self.construction,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Result: {self._headline()}>"

    def __str__(self) -> str:
        lines = "\n".join(map(printable, [self._headline(), *self._details()]))
        return f"{lines}\n\n{text_table(table[0], table[1:])}" if (table := self._table()) else lines

    def _repr_html_(self) -> str:
        def cells(row: list[str], tag: str) -> str:
            return "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row)

        rows = "".join(f"<tr>{cells(row, 'td' if i else 'th')}</tr>" for i, row in enumerate(self._table()))
        body = f"{cells([self._headline()], 'strong')}{cells(self._details(), 'div')}<table>{rows}</table>"
        # These classes keep MathJax away from labels with dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'

    def _headline(self) -> str:
        value = {
            "exact": f"{self.lower} (exact)",
            "bounds": f"between {self.lower} and {self.upper} (bounds only)",
            "infinite": f"infinite (a shattered set of size {self.lower} is shown)",
        }[self.status]
        return f"{self.problem}: VC-dimension {value}"

    def _details(self) -> list[str]:
        lines = []
        if self.witness is not None:
            lines.append(f"Witness: {braced(self.witness)}")
        if self.construction:
            lines.append(f"Construction: {self.construction}")
        if self.evidence:
            claim = "Infinite dimension" if self.upper is None else "Upper bound"
            lines.append(f"{claim} rests on: {', '.join(self.evidence)}")
        return lines + [f"- {note}" for note in self.notes]

    def _hypothesis_labels(self) -> list[str] | None:
        if self.hypotheses is None:
            return None
        label = self.problem.set_label if isinstance(self.problem, SetSystem) else int
        return [to_text(label(hypothesis)) for hypothesis in self.hypotheses]

    def _table(self) -> list[list[str]]:
        """Each hypothesis with its values on the witness: 1 for a member, 0 for a rejected integer."""
        if not self.witness or len(self.witness) > MAX_TABLE_POINTS:
            return []
        is_system = isinstance(self.problem, SetSystem)
        header = [
            "set" if is_system else "d",
            *(abridge(x) if is_system else f"h_d({abridge(x)})" for x in self.witness),
        ]
        return [header] + [
            [abridge(label), *("01"[pattern >> j & 1 == is_system] for j in range(self.lower))]
            for pattern, label in enumerate(self._hypothesis_labels() or [])
        ]
