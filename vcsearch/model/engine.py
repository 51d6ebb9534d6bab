"""What every engine offers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch

Answer = Sequence[Any] | Refutation  # shattered points, or that no set of some size is shattered


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    def answers(self, watch: Watch) -> Iterator[Answer]:
        """Ever larger shattered sets, and refutations, in any order. It raises Stopped if it gives up."""


def climb(ask: Callable[[int], Answer], sizes: Iterable[int]) -> Iterator[Answer]:
    """The answers of a solver that decides one size at a time."""
    for size in sizes:
        yield (answer := ask(size))
        if isinstance(answer, Refutation):
            return
