"""What a computation established, and what it rests on."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from vcsearch.integers import to_text

Evidence = Literal["counting", "theorem", "drup", "z3", "search"]
Status = Literal["exact", "bounds", "infinite"]


@dataclass(frozen=True)
class Refutation:
    """A DRUP proof that no `size` points are shattered, for the CNF that `encoding` names."""

    encoding: str
    size: int
    proof: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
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
            "evidence": list(self.evidence),
            "construction": self.construction,
            "notes": list(self.notes),
        }
