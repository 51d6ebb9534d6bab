"""The protocol of a class's encoding for z3."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from vcsearch.model.watch import Watch


class Model(NamedTuple):
    """Looks up a constant by its name. For an irrational one, `number` gives a fraction near it."""

    holds: Callable[[str], bool]
    integer: Callable[[str], int]
    number: Callable[[str], Fraction]


class Script(NamedTuple):
    """SMT-LIB commands, and how to read the shattered points from a model of them."""

    commands: Iterable[str]
    points: Callable[[Model], Sequence[Any]]
    comments: Iterable[str] = ()


class Encoding(ABC):
    """'Some `size` points are shattered', in SMT-LIB."""

    logic: str
    scope = ""  # what z3 looks at, as in "over all the integers"
    max_size = 64
    is_clauses = False  # z3 has a faster solver for those

    @abstractmethod
    def script(self, size: int, watch: Watch) -> Script:
        """Satisfiable exactly when some `size` points are shattered."""

    def is_quick(self, size: int) -> bool:
        """Whether z3 should answer well within a second."""
        return False

    def is_practical(self) -> bool:
        """If not, it is only exported, and z3 gets the reduction."""
        return True
