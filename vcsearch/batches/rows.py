"""One row of a sweep."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from vcsearch.paper.laws import paper_bounds
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import abridge, to_text


def describe(parameters: dict[str, int]) -> str:
    return ", ".join(f"{name} = {abridge(value)}" for name, value in parameters.items())


@dataclass(frozen=True)
class Row:
    """Bounds on the dimension at one choice of parameters. A row that a law answers has no witness."""

    parameters: dict[str, int]
    lower: int
    upper: int
    evidence: tuple[str, ...]
    witness: tuple[str, ...] | None

    @property
    def status(self) -> str:
        return "exact" if self.lower == self.upper else "bounds"

    @property
    def dimension(self) -> int | None:
        return self.lower if self.status == "exact" else None

    @property
    def paper_bounds(self) -> tuple[int | None, int] | None:
        """Proposition 3.2's bounds, for the classes with a parameter k."""
        return paper_bounds(self.parameters["k"]) if "k" in self.parameters else None

    def merge(self, later: Row) -> Row:
        """The best of two computations of the same dimension."""
        found = self if self.lower > later.lower else later
        refuted = self if self.upper < later.upper else later
        if found.lower > refuted.upper:
            raise CheckError(
                f"two rows for {describe(self.parameters)} disagree: "
                f"at least {found.lower}, and at most {refuted.upper}"
            )
        return replace(found, upper=refuted.upper, evidence=refuted.evidence)

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {name: to_text(value) for name, value in self.parameters.items()}
        fields |= {
            "status": self.status,
            "vc_dimension": self.dimension,
            "lower": self.lower,
            "upper": self.upper,
        }
        if bounds := self.paper_bounds:
            fields["paper_lower"], fields["paper_upper"] = bounds
        witness = None if self.witness is None else list(self.witness)
        return fields | {"evidence": list(self.evidence), "witness": witness}
