"""The clock that a long computation answers to."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from vcsearch.errors import InputError

REPORT_SECONDS = 0.1


class Stopped(Exception):
    """A method gave up without an answer. The message says why."""


@dataclass
class Progress:
    """The bounds so far, and a rough share of the work done if the method can tell."""

    lower: int = 0
    upper: int | None = None
    done: float | None = None


class Watch:
    """Holds the time limit and passes progress on. Engines call `check` several times a second."""

    def __init__(
        self, time_limit: float | None = None, on_progress: Callable[[Progress], object] | None = None
    ) -> None:
        if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
            raise InputError(f"the time limit must be a number of seconds, at least 0, not {time_limit!r}")
        self.progress = Progress()
        self._deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
        self._on_progress = on_progress
        self._next_report = 0.0

    def check(self) -> None:
        """Report progress if that is due, and raise Stopped once the time is up."""
        now = time.monotonic()
        if self._on_progress and now >= self._next_report:
            self._next_report = now + REPORT_SECONDS
            self._on_progress(Progress(**vars(self.progress)))
        if now >= self._deadline:
            raise Stopped("the time limit was reached")
