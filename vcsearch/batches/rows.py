"""One row of a sweep."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from vcsearch.batches.journal import Cells, words
from vcsearch.model.bounds import Bounds
from vcsearch.model.classes import Column
from vcsearch.model.result import Result
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import abridge, to_text


def describe(parameters: dict[str, int]) -> str:
    return ", ".join(f"{name} = {abridge(value)}" for name, value in parameters.items())


@dataclass(frozen=True)
class Row(Bounds):
    """Bounds on the dimension at one choice of parameters. A row that a law answers has no witness."""

    parameters: dict[str, int]
    evidence: tuple[str, ...]
    witness: tuple[str, ...] | None
    columns: tuple[Column, ...] = ()

    @classmethod
    def of(cls, parameters: dict[str, int], result: Result) -> Row:
        witness = None if result.witness is None else tuple(map(to_text, result.witness))
        columns = tuple(result.problem.sweep_columns())
        return cls(result.lower, result.upper, parameters, result.evidence, witness, columns)

    @classmethod
    def from_cells(cls, parameters: dict[str, int], cells: Cells) -> Row | None:
        """What a line of a CSV file claims, true or not."""
        try:
            lower, upper = int(cells["lower"]), int(cells["upper"]) if cells["upper"] else None
            return cls(lower, upper, parameters, words(cells["evidence"]), words(cells["witness"]))
        except (KeyError, ValueError):
            return None

    def may_replace(self, claimed: Row | None) -> bool:
        """Bounds do not overwrite an exact value that they agree with: it may have taken hours."""
        return not (
            claimed and claimed.value is not None and self.value is None and claimed.agrees_with(self)
        )

    @property
    def dimension(self) -> int | None:
        return self.value

    def merge(self, later: Row) -> Row:
        """The best of two computations of the same dimension."""
        if not self.agrees_with(later):
            both = f"{self.in_words()}, and {later.in_words()}"
            raise CheckError(f"two rows for {describe(self.parameters)} disagree: {both}")
        found = self if self.lower > later.lower else later
        refuted = min(later, self, key=lambda row: math.inf if row.upper is None else row.upper)
        return replace(found, upper=refuted.upper, evidence=refuted.evidence)

    def to_json(self) -> dict[str, Any]:
        return {
            **{name: to_text(value) for name, value in self.parameters.items()},
            "status": self.status,
            "vc_dimension": self.dimension,
            "lower": self.lower,
            "upper": self.upper,
            **{column.key: column.value for column in self.columns},
            "evidence": list(self.evidence),
            "witness": None if self.witness is None else list(self.witness),
        }
