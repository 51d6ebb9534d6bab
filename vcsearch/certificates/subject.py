"""What the checker needs to know of the problem that a certificate is about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from vcsearch.certificates.fields import Fields
from vcsearch.model.bounds import Bounds
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch


@dataclass(frozen=True)
class Theorem(Bounds):
    """Bounds from a theorem in proofs/. An `upper` of None says that the dimension is infinite."""

    reason: str
    points: Callable[[int], str]  # describes a shattered set of any size up to `lower`
    search: Callable[[Watch], Sequence[Any] | None] | None = None  # for `upper` shattered points


@dataclass(frozen=True)
class Effort:
    """What a check may use. With a `program`, that refutes in place of the refuter in Python."""

    watch: Watch
    threads: int
    program: Path | None = None
    patient: bool = True


@runtime_checkable
class Algebraic(Protocol):
    """A subject with no finite system, which has arguments of its own."""

    def arguments(self, fields: Fields, watch: Watch) -> dict[str, str]:
        """A finding for each argument that confirms the upper bound. False evidence raises CheckError."""


class Subject(Protocol):
    def check_witness(self, fields: Fields) -> None:
        """Raise CheckError unless each hypothesis shows its pattern on the witness."""

    def counting_argument(self, size: int) -> str | None:
        """Why no `size` points are shattered, or None if counting does not show it."""

    def theorem(self) -> Theorem | None: ...

    def can_be_refuted(self, patiently: bool) -> bool:
        """Whether to give `system` to the refuter. Without patience, only where that is quick."""

    @property
    def system(self) -> SetSystem:
        """A finite system of the same dimension."""

    def lift(self, indices: Sequence[int]) -> Sequence[Any]:
        """The problem's points for shattered points of `system`."""
