"""Asks one question of one problem after another, for sweeps and streams alike."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from vcsearch.batches.rows import Row
from vcsearch.model.bounds import VC_DIMENSION
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.run import Run
from vcsearch.model.watch import Stopped, Watch, so_far
from vcsearch.questions.asking import Question, ask, checked
from vcsearch.questions.laws import from_law
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, make_folder

Value = TypeVar("Value")


class Outcome(NamedTuple):
    """A row, and the result that gave it. A row with no result was not computed by `ask`."""

    row: Row
    result: Result | None = None
    from_file: bool = False


@dataclass(frozen=True)
class Runner:
    """The run's time limit is for each problem. Bad options are refused here, before any work."""

    question: Question[Result]
    run: Run
    certificates: FilePath | None = None

    def __post_init__(self) -> None:
        self.question.require(self.run)
        if self.run.checkpoint is not None or self.run.symmetries:
            raise InputError("a checkpoint or a symmetry belongs to one problem, and here there are many")
        self.watch()
        if self.certificates is not None:
            make_folder(self.certificates)

    @property
    def is_vc(self) -> bool:
        return self.question.quantity is VC_DIMENSION

    def watch(self) -> Watch:
        return Watch(self.run.time_limit)

    def problem(self, source: Any) -> HypothesisClass:
        return self.question.takes(source, **self.run.reading)

    def blank(self, parameters: dict[str, int], problem: HypothesisClass | None = None) -> Row:
        """The row of a problem of which nothing is known."""
        columns = problem.sweep_columns() if problem is not None and self.is_vc else ()
        return Row(0, None, parameters, (), None, tuple(columns), self.question.quantity)

    def is_plain(self) -> bool:
        """Whether the search alone answers it, and a row is all that is wanted."""
        searches = self.is_vc and self.run.method in ("auto", "search")
        return searches and not self.run.check and self.certificates is None

    def is_done(self, row: Row) -> bool:
        """Whether the row is all that was asked for."""
        return row.status == "exact" and (not self.run.check or "checker" in row.evidence)

    def by_law(self, problem: HypothesisClass, watch: Watch) -> Result | None:
        if not (
            self.is_vc and self.run.method in ("auto", "theorem") and (law := within(watch, problem.law))
        ):
            return None
        if law.upper is None:
            raise InputError(f"the law of {problem} gives an infinite dimension, which cannot be tabulated")
        # The built-in laws are proved, so their witnesses are built only for a certificate.
        wants_witness = problem.identity() is None or self.certificates is not None
        result = from_law(problem, law, witness=wants_witness)
        if not self.run.check:
            return result
        answer = so_far(checked, result, self._within(watch))
        if "checker" in answer.evidence or wants_witness or answer.interrupted or watch.is_over():
            return answer
        # Just above a threshold, the checker has no witness of its own.
        return so_far(checked, from_law(problem, law, witness=True), self._within(watch))

    def outcome(
        self, problem: HypothesisClass, blank: Row, saved: Row | None, name: str, watch: Watch
    ) -> Outcome:
        """The saved row if it will do. After Ctrl-C the result is `interrupted`, and is saved first."""
        if saved and self.is_done(saved) and self._has_certificate(problem, saved, name):
            return Outcome(saved, from_file=True)
        result = so_far(ask, self.question, problem, self._within(watch))
        row = Row.of(blank.parameters, result)
        # A row claims no more than its certificate does.
        return Outcome(saved.merge(row) if saved and self.certificates is None else row, result)

    def certify(self, result: Result | None, name: str) -> None:
        if result and self.certificates is not None:
            from vcsearch.certificates import write_certificate

            write_certificate(result, self._path(name))

    def _has_certificate(self, problem: HypothesisClass, row: Row, name: str) -> bool:
        if self.certificates is None:
            return True
        from vcsearch.certificates.problems import problem_fields
        from vcsearch.certificates.reading import read_certificate

        try:
            fields = read_certificate(self._path(name))
        except InputError:
            return False
        claims = {"quantity": row.quantity.key, "lower": row.lower, "upper": row.upper}
        return claims.items() <= fields.items() and fields["problem"] == problem_fields(
            problem, row.quantity.key
        )

    def _path(self, name: str) -> Path:
        return Path(self.certificates or "", f"{name}-{self.question.quantity.key}.json")

    def _within(self, watch: Watch) -> Run:
        return self.run._replace(time_limit=watch.seconds_left(), reading={})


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
