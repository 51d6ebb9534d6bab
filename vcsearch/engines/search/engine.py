"""The search as an engine."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from vcsearch.engines.protocol import Answer
from vcsearch.engines.search import cluster, workers
from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.maximum import larger_and_larger
from vcsearch.model.classes import Reduction
from vcsearch.model.result import Refutation
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch
from vcsearch.support.files import FilePath


@dataclass(frozen=True)
class Search:
    """Searches on `threads`, or on the cluster of `scheduler`. `remark` takes notes for the result."""

    reduction: Reduction
    threads: int
    scheduler: object
    checkpoint: FilePath | None
    remark: Callable[[str], object]
    name = "search"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        system = self.reduction.system
        checkpoint = None if self.checkpoint is None else Checkpoint(self.checkpoint, system)
        if checkpoint and checkpoint.resumed:
            self.remark("the search resumed from a checkpoint, and trusts the work recorded there")
        pool: AbstractContextManager[workers.Workers]
        pool = workers.threads(self.threads) if self.scheduler is None else cluster.cluster(self.scheduler)
        size = 0
        try:
            with pool as hands:
                for found in larger_and_larger(system, hands, watch, checkpoint):
                    if len(found) > size:
                        size = len(found)
                        yield self.reduction.points(found)
                yield Refutation(size + 1, "search")
        finally:
            if checkpoint and checkpoint.failure:
                self.remark(f"the checkpoint was not saved: {checkpoint.failure}")


def dimension_of(system: SetSystem, threads: int, watch: Watch) -> int:
    with workers.threads(threads) as hands:
        return max(map(len, larger_and_larger(system, hands, watch)))
