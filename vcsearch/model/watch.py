"""The clock that a long computation answers to."""

import math
import numbers
import time
from collections.abc import Callable
from concurrent import futures
from contextvars import copy_context
from dataclasses import dataclass, replace
from typing import TypeVar

from vcsearch.support.errors import InputError

REPORT_SECONDS = 0.1
GRACE_SECONDS = 0.4
INTERRUPTED = "it was interrupted"

Answer = TypeVar("Answer")


class Stopped(Exception):
    """A method gave up without an answer. The message says why."""


@dataclass
class Progress:
    """The bounds so far, and a rough share of the work done if the method can tell."""

    lower: int = 0
    upper: int | None = None
    done: float | None = None


class Watch:
    """Holds the time limit and the progress. Engines call `check` several times a second."""

    def __init__(self, time_limit: float | None = None) -> None:
        if time_limit is not None and not (isinstance(time_limit, numbers.Real) and time_limit >= 0):
            raise InputError(f"the time limit must be a number of seconds, at least 0, not {time_limit!r}")
        self.progress = Progress()
        self._deadline = time.monotonic() + (math.inf if time_limit is None else float(time_limit))
        self.interrupted = False  # by Ctrl-C
        self._abandoned = False

    def check(self) -> None:
        """Raise Stopped once the time is up or the user has interrupted."""
        if self._abandoned:
            raise Stopped(INTERRUPTED)
        if time.monotonic() >= self._deadline:
            raise Stopped("the time limit was reached")

    def run(
        self, work: Callable[[], Answer], on_progress: Callable[[Progress], object] | None = None
    ) -> Answer:
        """Do `work` in a thread of its own, and report its progress from this one.

        So Ctrl-C never lands in the middle of an engine's bookkeeping, and the caller gets Stopped on time
        even while a long step, which cannot call `check`, runs to its end.
        """
        pool = futures.ThreadPoolExecutor(1)
        answer = pool.submit(copy_context().run, work)
        pool.shutdown(wait=False)
        try:
            try:
                while True:
                    if on_progress:
                        on_progress(replace(self.progress))
                    if futures.wait([answer], REPORT_SECONDS).done:
                        break
                    self.check()
            except KeyboardInterrupt:
                self.interrupted = True
                raise Stopped(INTERRUPTED) from None
            finally:
                self._abandoned = True
                futures.wait([answer], GRACE_SECONDS)
        except Stopped as stopped:
            if not answer.done() or isinstance(answer.exception(), Stopped):
                raise stopped from None
        return answer.result()
