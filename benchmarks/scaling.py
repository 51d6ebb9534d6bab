"""One long search on one thread, on two, and on two Dask workers; and an estimate for many workers."""

import argparse
import heapq
import sys
from collections.abc import Iterable
from concurrent import futures
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

from distributed import Client, LocalCluster
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.engines.search import tuning, workers
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.cluster import PIECES_PER_THREAD
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.maximum import larger_and_larger
from vcsearch.engines.search.pieces import Goal, Outcome, Piece
from vcsearch.model.watch import Watch

ROUND_TRIP = 0.01  # seconds assumed from handing out a piece to its start, and as much for the way back
HANDLING = 0.003  # seconds that the scheduler spends on each piece, one at a time


@dataclass
class SimulatedCluster:
    """Runs each piece here and times it, but reports its outcome only when a cluster would have."""

    count: int
    budgets: tuple[int, int] = tuning.CLUSTER_SPELL
    now: float = 0.0
    free_at: list[float] = field(default_factory=list)
    due: list[tuple[float, int, "futures.Future[Outcome]", Outcome]] = field(default_factory=list)

    @property
    def slots(self) -> int:
        return PIECES_PER_THREAD * self.count

    def submit(self, core: Core, piece: Piece, goal: Goal, budget: int) -> "futures.Future[Outcome]":
        seconds, outcome = median_time(lambda: goal.work_on(core, piece, budget), repeats=1)
        self.now += HANDLING
        free = heapq.heappop(self.free_at) if len(self.free_at) == self.count else 0
        end = max(self.now + ROUND_TRIP, free) + seconds
        heapq.heappush(self.free_at, end)
        future: futures.Future[Outcome] = futures.Future()
        heapq.heappush(self.due, (end + ROUND_TRIP, id(future), future, outcome))
        return future

    def wait(self, running: Iterable["futures.Future[Outcome]"], *_: object) -> tuple[set[Any], None]:
        if not self.due:  # the warm start, which runs in the calling thread
            return set(running), None
        end, _, future, outcome = heapq.heappop(self.due)
        self.now = max(self.now, end)
        future.set_result(outcome)
        return {future}.intersection(running), None  # a search that starts again abandons its pieces


def estimate(system: vc.SetSystem, count: int) -> float:
    cluster = SimulatedCluster(count)
    # The system brings its symmetries, and the search must not wait for more on the simulated clock.
    with (
        mock.patch.object(workers.futures, "wait", cluster.wait),
        mock.patch.object(tuning, "LOOK_WORK", 10**18),
    ):
        list(larger_and_larger(system, cluster, Automorphisms(system), Watch()))
    return cluster.now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--p", type=int, default=541, help="search the squares mod this prime")
    system = vc.squares(parser.parse_args().p)
    vc.vc_dimension(vc.squares(101))  # loads the kernels

    print_header("search on", "seconds", "speed-up")
    alone, expected = median_time(lambda: vc.vc_dimension(system, threads=1).dimension)
    print_row("1 thread", alone, 1)

    def measure(name: str, **options: Any) -> None:
        seconds, dimension = median_time(lambda: vc.vc_dimension(system, **options).dimension)
        if dimension != expected:
            sys.exit(f"{name} gave {dimension}, and one thread {expected}")
        print_row(name, seconds, alone / seconds)

    measure("2 threads", threads=2)
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as local, Client(local) as client:
        measure("2 one-thread Dask workers", scheduler=client)
    seconds = estimate(system, 64)
    print_row("64 workers, an estimate", seconds, alone / seconds)


if __name__ == "__main__":
    main()
