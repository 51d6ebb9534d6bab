"""The time limit and the Ctrl-C that a long computation answers to."""

import math
import numbers
import traceback
from array import array
from collections.abc import Callable
from concurrent import futures
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from vcsearch.model.bounds import Bounds
from vcsearch.support import clock
from vcsearch.support.errors import InputError

REPORT_SECONDS = 0.1
GRACE_SECONDS = 0.4
INTERRUPTED = "it was interrupted"
_NOTHING_KNOWN = Bounds(0, None)

Answer = TypeVar("Answer")
P = ParamSpec("P")


class Stopped(Exception):
    """A method gave up without an answer. The message says why."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a computation. `result` is what the call would return, with the bounds so far."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """A process pool pickles it, and would hang if it could not build it again."""
        return type(self), (self.result,)


class Unfinished(TimeoutError):
    """A list or count was cut short, and would mislead if it were returned. `result` is the part done."""

    def __init__(self, reason: str, result: Any) -> None:
        super().__init__(reason)
        self.result = result

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), (str(self), self.result)


def so_far(ask: Callable[P, Answer], *arguments: P.args, **options: P.kwargs) -> Answer:
    """The answer, or after Ctrl-C the part of it that was done."""
    try:
        return ask(*arguments, **options)
    except Interrupted as interruption:
        return interruption.result


@dataclass(frozen=True)
class Progress(Bounds):
    """The bounds so far, and a rough share of the work done if the method can tell."""

    done: float | None = None


OnProgress = Callable[[Progress], object] | None


class Watch:
    """Holds the time limit and the progress. Engines call `check` several times a second."""

    def __init__(self, time_limit: float | None = None) -> None:
        if time_limit is not None and not (isinstance(time_limit, numbers.Real) and time_limit >= 0):
            raise InputError(f"the time limit must be a number of seconds, at least 0, not {time_limit!r}")
        self.bounds = _NOTHING_KNOWN
        self.done: float | None = None
        self.interrupted = False  # by Ctrl-C
        self._deadline = math.inf if time_limit is None else clock.now() + float(time_limit)
        self.flag = array("q", [0])  # set once nobody waits for the work; a kernel can read it

    def seconds_left(self) -> float:
        return math.inf if self._deadline == math.inf else max(self._deadline - clock.now(), 0)

    def is_over(self) -> bool:
        return bool(self.flag[0]) or not self.seconds_left()

    def check(self) -> None:
        """Raise Stopped once the time is up or the user has interrupted."""
        if not self.seconds_left():
            raise Stopped("the time limit was reached")
        if self.flag[0]:
            raise Stopped(INTERRUPTED)

    def run(self, work: Callable[[], Answer], on_progress: OnProgress = None) -> Answer:
        """Do `work` in a thread of its own, and report its progress from this one.

        So Ctrl-C never lands in the middle of an engine's bookkeeping, and the caller gets Stopped on time
        even while a long step, which cannot call `check`, runs to its end. Running out of memory also stops
        the work, and so keeps the bounds.
        """
        pool = futures.ThreadPoolExecutor(1)
        answer = pool.submit(copy_context().run, work)
        pool.shutdown(wait=False)
        try:
            self._wait_for(answer, on_progress)
        except Stopped:
            if not answer.done() or isinstance(answer.exception(), Stopped):
                raise
        try:
            return answer.result()
        except MemoryError as error:
            traceback.clear_frames(error.__traceback__)  # they hold the arrays, and the caller needs room
            raise Stopped("the memory ran out") from None

    def _wait_for(self, answer: "futures.Future[Any]", on_progress: OnProgress) -> None:
        try:
            while True:
                if on_progress:
                    on_progress(Progress(self.bounds.lower, self.bounds.upper, self.done))
                if futures.wait([answer], REPORT_SECONDS).done:
                    return
                self.check()
        except BaseException as error:
            self.flag[0], self.interrupted = 1, isinstance(error, KeyboardInterrupt)
            futures.wait([answer], GRACE_SECONDS)
            if self.interrupted:
                raise Stopped(INTERRUPTED) from None
            raise

    def report(self, on_progress: Callable[[Progress], object]) -> None:
        """Report once, on work that has ended. The callback may raise Ctrl-C, as it may in `run`."""
        try:
            on_progress(Progress(self.bounds.lower, self.bounds.upper, self.done))
        except KeyboardInterrupt:
            self.interrupted = True

    def deliver(self, result: Answer) -> Answer:
        """Every question ends here: it returns its result, or after Ctrl-C raises it."""
        if self.interrupted:
            raise Interrupted(result)
        return result
