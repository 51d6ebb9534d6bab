"""The search as an engine."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from vcsearch.engines.search import cluster, small, workers
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.maximum import larger_and_larger
from vcsearch.model.classes import Reduction
from vcsearch.model.engine import Answer
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.groups import Map


def hired(threads: int, scheduler: object) -> AbstractContextManager[workers.Workers]:
    """The workers of the scheduler if there is one, and else threads."""
    return workers.threads(threads) if scheduler is None else cluster.cluster(scheduler)


@dataclass(frozen=True)
class Search:
    """Searches on `threads`, or on the cluster of `scheduler`."""

    reduction: Reduction
    threads: int
    scheduler: object = None
    checkpoint: Checkpoint | None = None
    symmetries: list[Map] = field(default_factory=list)  # it fills in all that it knows
    name = "search"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        system = self.reduction.system
        if self.scheduler is None and not self.checkpoint and (settled := small.settle(system)):
            yield self.reduction.points(settled.witness) if settled.witness else ()
            yield Refutation(len(settled.witness) + 1, "search")
            return
        size = 0
        with hired(self.threads, self.scheduler) as hands, Automorphisms(system) as symmetries:
            for found in larger_and_larger(system, hands, symmetries, watch, self.checkpoint):
                if len(found) > size:
                    size = len(found)
                    yield self.reduction.points(found)
            self.symmetries.extend(symmetries.generators)
            yield Refutation(size + 1, "search")
