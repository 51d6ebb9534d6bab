"""The search as an engine."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from vcsearch.engines.search import cluster, workers
from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.maximum import larger_and_larger
from vcsearch.model.classes import Reduction
from vcsearch.model.engine import Answer
from vcsearch.model.result import Refutation
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch


@dataclass(frozen=True)
class Search:
    """Searches on `threads`, or on the cluster of `scheduler`."""

    reduction: Reduction
    threads: int
    scheduler: object = None
    checkpoint: Checkpoint | None = None
    name = "search"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        pool: AbstractContextManager[workers.Workers]
        pool = workers.threads(self.threads) if self.scheduler is None else cluster.cluster(self.scheduler)
        size = 0
        with pool as hands:
            for found in larger_and_larger(self.reduction.system, hands, watch, self.checkpoint):
                if len(found) > size:
                    size = len(found)
                    yield self.reduction.points(found)
            yield Refutation(size + 1, "search")


def dimension_of(system: SetSystem, threads: int, watch: Watch) -> int:
    with workers.threads(threads) as hands:
        return max(map(len, larger_and_larger(system, hands, watch)))
