"""What the paper's classes share."""

from collections.abc import Hashable, Sequence
from dataclasses import fields
from typing import Any, ClassVar

from vcsearch.classes.integers import IntegerClass
from vcsearch.model.classes import Table
from vcsearch.model.families import Domain
from vcsearch.paper.least_witness import least_witness
from vcsearch.support.integers import abridge, to_text

PARAMETER = Domain(2)
MAX_EXPLAINED = 10**6  # points up to this are shown as products
_THEOREMS = ("reduction", "counting_bound", "law", "is_quick_to_search", "z3_encoding", "sweep_columns")


class PaperClass(IntegerClass):
    """h_d rejects some proper multiples of d. Each subclass is a dataclass of its parameters."""

    name: ClassVar[str]  # in commands and certificates

    def __init_subclass__(cls) -> None:
        # A user's subclass is another class, of which the paper's theorems say nothing.
        if not cls.__module__.startswith(f"{__package__}."):
            for method in (*_THEOREMS, "identity", "__str__", "symbol"):
                if method not in vars(cls):
                    setattr(cls, method, getattr(IntegerClass, method))

    def __post_init__(self) -> None:
        for name, value in self._parameters().items():
            object.__setattr__(self, name, PARAMETER.require(name, value))

    def _parameters(self: Any) -> dict[str, int]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def identity(self) -> dict[str, str]:
        return {"class": self.name} | {name: to_text(value) for name, value in self._parameters().items()}

    def tidy(self, witness: Sequence[int]) -> list[int]:
        return least_witness(self, len(witness), max(witness, default=0)) or sorted(witness)

    def notation(self) -> tuple[str, str]:
        """How a hypothesis is written, and the multiples that it rejects."""
        return "h_d", "2d, 3d, 4d, ..."

    def table(self, witness: Sequence[Hashable], hypotheses: Sequence[int]) -> Table:
        """The labels from 00...0 to 11...1, as the paper lists them, and the reason for each 0."""
        points: Sequence[Any] = witness
        name, multiples = self.notation()
        header = ["d", *(f"{name}({abridge(x)})" for x in points), "why 0"]
        rows = [
            [
                abridge(d),
                *(str(self.label(d, x)) for x in points),
                ", ".join(f"{x} = {x // d} x {d}" for x in points if self.rejects(d, x)),
            ]
            for d in sorted(hypotheses, key=lambda d: [self.label(d, x) for x in points])
        ]
        if max(points) > MAX_EXPLAINED:
            header, rows = header[:-1], [row[:-1] for row in rows]
        return Table(header, rows, f"{name}(x) is 0 if x is one of {multiples}, and otherwise 1.")
