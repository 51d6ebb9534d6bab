"""What the classes on the integers 2, 3, 4, ... have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer


@dataclass(frozen=True)
class Reduction:
    """A finite system with the same VC-dimension as a class, and nothing else in common with it.

    `lift` turns the indices of a shattered set of the system into as many integers that the class shatters.
    """

    system: SetSystem
    lift: Callable[[Sequence[int]], list[int]]


class IntegerClass(ABC):
    """Hypotheses h_d on the integers from 2. Each is identified with the set that it rejects (labels 0).

    `d in cls` tells whether h_d belongs to the class.
    """

    @abstractmethod
    def __contains__(self, d: int) -> bool: ...

    @abstractmethod
    def rejects(self, d: int, x: int) -> bool:
        """Whether h_d(x) = 0."""

    @abstractmethod
    def _possible_rejecters(self, x: int) -> Iterable[int]:
        """Finitely many d, among them all that reject x."""

    def label(self, d: int, x: int) -> int:
        """h_d(x)."""
        return int(not self.rejects(d, x))

    def rejecters(self, x: int) -> list[int]:
        """Every d in the class with h_d(x) = 0."""
        return [d for d in self._possible_rejecters(x) if self.rejects(d, x) and d in self]

    def _indices(self) -> Iterable[int]:
        return (d for d in count(2) if d in self)

    def restrict(self, points: Iterable[int]) -> SetSystem:
        """The traces of the whole class on these integers. Each set is labelled with its d.

        >>> from vcsearch import Hk
        >>> system = Hk(3).restrict([12, 18])
        >>> dict(zip(system.set_labels, system))
        {2: [], 4: [12], 6: [12, 18], 9: [18]}
        """
        domain = list(dict.fromkeys(require_integer("a point", x, 2) for x in points))
        rejected: dict[int, list[int]] = {}
        memberships = 0
        for x in domain:
            for d in self.rejecters(x):
                rejected.setdefault(d, []).append(x)
                memberships += 1
            require_size(sets=len(rejected), memberships=memberships)
        if (spare := next((d for d in self._indices() if d not in rejected), None)) is not None:
            rejected[spare] = []
        labels = sorted(rejected)
        note = f"the sets that {self} rejects, on {len(domain):,} chosen integers"
        return SetSystem.from_sets(
            map(rejected.__getitem__, labels), domain, set_labels=labels, notes=(note,)
        )

    def hypotheses_for(self, points: Sequence[int]) -> list[int]:
        """A d for each pattern that these points show, by rising pattern."""
        system = self.restrict(points)
        return [system.set_label(row) for row in system.hypotheses_for(points)]

    def realises(self, witness: Sequence[int], hypotheses: Sequence[int]) -> bool:
        """Whether hypothesis i rejects just the points j with bit j of i set, for every i."""
        return (
            len(hypotheses) == 2 ** len(witness)
            and all(x >= 2 for x in witness)
            and all(
                d in self and all(self.rejects(d, x) == bool(pattern >> j & 1) for j, x in enumerate(witness))
                for pattern, d in enumerate(hypotheses)
            )
        )

    def reduction(self) -> Reduction:
        """A finite system on which a complete search settles the dimension of the class."""
        raise InputError(f"{self} has infinite VC-dimension, so no finite search settles it")
