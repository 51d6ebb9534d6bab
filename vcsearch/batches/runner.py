"""Asks one question of one problem after another, for sweeps and streams alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from vcsearch.batches.rows import Row
from vcsearch.model.bounds import QUANTITIES
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.watch import Stopped, Watch, so_far
from vcsearch.questions.checked import checked
from vcsearch.questions.dimension import require_method, vc_dimension
from vcsearch.questions.laws import from_law
from vcsearch.questions.measures import MEASURES
from vcsearch.questions.methods import Method
from vcsearch.support.errors import InputError
from vcsearch.support.threads import thread_count

Value = TypeVar("Value")


@dataclass(frozen=True)
class Question:
    """The time limit is for each problem. Bad options are refused here, before any work."""

    measure: str = "vc"
    method: Method = "auto"
    check: bool = False
    threads: int | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        if self.measure not in QUANTITIES:
            raise InputError(f"unknown measure {self.measure!r}; the measures are {', '.join(QUANTITIES)}")
        require_method(self.method)
        if self.measure != "vc" and self.method != "auto":
            raise InputError(f"the method {self.method} is only for the VC-dimension")
        thread_count(self.threads)
        Watch(self.time_limit)

    def blank(self, parameters: dict[str, int], problem: HypothesisClass | None = None) -> Row:
        """The row of a problem of which nothing is known."""
        columns = problem.sweep_columns() if problem and self.measure == "vc" else ()
        return Row(0, None, parameters, (), None, tuple(columns), QUANTITIES[self.measure])

    def is_plain(self) -> bool:
        """Whether the search alone answers it."""
        return self.measure == "vc" and self.method in ("auto", "search") and not self.check

    def takes(self, evidence: tuple[str, ...]) -> bool:
        """Whether a saved exact answer with this evidence will do."""
        return not self.check or "checker" in evidence

    def by_law(self, problem: HypothesisClass, watch: Watch) -> Result | None:
        law = (
            within(watch, problem.law)
            if self.measure == "vc" and self.method in ("auto", "theorem")
            else None
        )
        if law and law.upper is None:
            raise InputError(f"{problem} has infinite VC-dimension, so it cannot be tabulated")
        if not law:
            return None
        # The built-in laws are proved. Any other must show its witness.
        result = from_law(problem, law, witness=problem.identity() is None)
        return (
            so_far(checked, result, threads=self.threads, time_limit=watch.seconds_left())
            if self.check
            else result
        )

    def answer(self, problem: HypothesisClass, watch: Watch) -> Result:
        """After Ctrl-C the result says that it is `interrupted`, so that the caller can save it first."""
        options: dict[str, Any] = {"check": self.check, "time_limit": watch.seconds_left()}
        if self.measure == "vc":
            return so_far(vc_dimension, problem, method=self.method, threads=self.threads, **options)
        return so_far(MEASURES[self.measure], problem, **options)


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
