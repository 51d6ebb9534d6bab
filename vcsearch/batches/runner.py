"""Asks one question of one problem after another, for sweeps and streams alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.watch import Interrupted, Stopped, Watch
from vcsearch.questions.checked import checked
from vcsearch.questions.dimension import require_method, vc_dimension
from vcsearch.questions.laws import from_law
from vcsearch.questions.methods import Method
from vcsearch.support.errors import InputError
from vcsearch.support.threads import thread_count

Value = TypeVar("Value")


@dataclass(frozen=True)
class Question:
    """The time limit is for each problem. Bad options are refused here, before any work."""

    method: Method = "auto"
    check: bool = False
    threads: int | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        require_method(self.method)
        thread_count(self.threads)
        Watch(self.time_limit)

    def is_plain(self) -> bool:
        """Whether the search alone answers it."""
        return self.method in ("auto", "search") and not self.check

    def takes(self, evidence: tuple[str, ...]) -> bool:
        """Whether a saved exact answer with this evidence will do."""
        return not self.check or "checker" in evidence

    def by_law(self, problem: HypothesisClass, watch: Watch) -> Result | None:
        law = within(watch, problem.law) if self.method in ("auto", "theorem") else None
        if law and law.upper is None:
            raise InputError(f"{problem} has infinite VC-dimension, so it cannot be tabulated")
        return self._finish(lambda: from_law(problem, law, witness=False), watch) if law else None

    def answer(self, problem: HypothesisClass, watch: Watch) -> Result:
        """After Ctrl-C the result says that it is `interrupted`, so that the caller can save it first."""
        limit = watch.seconds_left()
        return self._finish(
            lambda: vc_dimension(problem, method=self.method, threads=self.threads, time_limit=limit), watch
        )

    def _finish(self, ask: Callable[[], Result], watch: Watch) -> Result:
        try:
            result = ask()
            return (
                checked(result, threads=self.threads, time_limit=watch.seconds_left())
                if self.check
                else result
            )
        except Interrupted as interruption:
            return interruption.result


def within(watch: Watch, step: Callable[[], Value]) -> Value | None:
    """A step that does not look at the clock, or None if the time runs out first."""
    if watch.seconds_left() == float("inf"):
        return step()
    try:
        value = watch.run(step)
    except Stopped:
        value = None
    if watch.interrupted:
        raise KeyboardInterrupt
    return value
