"""Runs pieces on the workers of a dask.distributed cluster."""

import logging
import time
import warnings
from collections.abc import Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from vcsearch.engines.search import tuning
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Outcome, Piece
from vcsearch.engines.search.workers import Workers
from vcsearch.model.watch import Stopped
from vcsearch.support.errors import InputError

CONNECT_SECONDS = 3
RECOUNT_SECONDS = 2
PIECES_PER_THREAD = 2  # one waits while the other runs, which hides the round trip


class _Cluster:
    budgets = tuning.CLUSTER_SPELL

    def __init__(self, client: Any) -> None:
        self._client = client
        self._core: Core | None = None
        self._shared_core: Any = None
        self._threads, self._next_count = 1, 0.0
        self._running: set[Any] = set()

    @property
    def slots(self) -> int:
        """Workers may join and leave at any time."""
        if time.monotonic() >= self._next_count:
            try:
                threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError, AttributeError) as error:
                raise Stopped("the connection to the scheduler was lost") from error
            if self._threads and not threads:
                logging.getLogger("vcsearch").warning("The cluster has no worker. Waiting for one to join.")
            self._threads, self._next_count = threads, time.monotonic() + RECOUNT_SECONDS
        return PIECES_PER_THREAD * max(self._threads, 1)

    def submit(self, core: Core, piece: Piece, goal: Goal, budget: int) -> "futures.Future[Outcome]":
        # `partial` keeps Dask from taking the arguments apart.
        if core is not self._core:
            # Unlike scattered data, a task's result survives the loss of every worker that held it.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                self._core, self._shared_core = core, self._client.submit(partial(_same, core), pure=False)
        task = self._client.submit(
            partial(goal.work_on, piece=piece, budget=budget), self._shared_core, pure=False
        )
        outcome: futures.Future[Outcome] = futures.Future()
        self._running.add(task)
        task.add_done_callback(partial(self._deliver, outcome))
        return outcome

    def _deliver(self, outcome: "futures.Future[Outcome]", task: Any) -> None:
        self._running.discard(task)
        try:
            outcome.set_result(task.result())
        except Exception as error:
            outcome.set_exception(Stopped(f"the cluster was lost, or failed to run a piece: {error!r}"))

    def release(self) -> None:
        for task in [*self._running, self._shared_core]:
            if task is not None:
                task.release()


def _same(core: Core) -> Core:
    return core


@contextmanager
def cluster(scheduler: Any) -> Iterator[Workers]:
    """The workers behind a scheduler's address, or behind a `distributed.Client`, which stays open."""
    try:
        from distributed import Client
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        raise InputError('a scheduler needs Dask; run pip install "dask[distributed]"') from error
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str) and scheduler.strip():
            # Dask logs tracebacks for a lost connection, which the result reports in one line.
            stack.enter_context(silence_logging_cmgr(logging.CRITICAL))
            try:
                client = stack.enter_context(Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False))
            except (OSError, ValueError) as error:
                raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
        elif not isinstance(scheduler, Client):
            raise InputError(f"the scheduler must be an address or a distributed.Client, not {scheduler!r}")
        workers = _Cluster(client)
        stack.callback(workers.release)
        yield workers
