"""The one way to ask a question: it keeps the time, the bounds so far and the checkpoint, and checks."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, Unpack

from vcsearch.formats.objects import as_class
from vcsearch.model.answers import Answer, assuming, noting
from vcsearch.model.bounds import Quantity
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.result import Result
from vcsearch.model.run import DEFAULTS, Run
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Stopped, Watch
from vcsearch.questions.keywords import Keywords, run_of
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.spelling import option
from vcsearch.support.threads import thread_count

if TYPE_CHECKING:
    from vcsearch.engines.search.checkpoint import Checkpoint

STOPPED = "stopped early: "  # starts the note that says why

Found = TypeVar("Found", covariant=True)


class Job(NamedTuple):
    """What a solver works on, and with."""

    problem: Any
    quantity: Quantity
    run: Run
    watch: Watch
    checkpoint: "Checkpoint | None"


class Solver(Protocol[Found]):
    def solve(self) -> Found:
        """Runs in a thread of its own. It calls `watch.check` often, which raises Stopped."""

    def so_far(self) -> Found:
        """What is known after a stop. `solve` may still be inside a long step."""


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """One row of the table of questions. Call it with a source and the keywords of `vc_dimension`.

    Attributes:
        convention: The definition in a few words, to print beside the value.
        takes: Makes the problem from a source and the options of reading it.
        refuses: The options of `Run` that it has no use for, each with the reason.
        at_once: The answer if that takes less time than starting a thread would, and otherwise None.
        of_functions: Whether its source is a table of functions.
    """

    quantity: Quantity
    convention: str
    takes: Callable[..., Any]
    solver: Callable[..., Solver[Answer]]
    refuses: Mapping[str, str] = field(default_factory=dict)
    at_once: Callable[[Any, Quantity, Run], Answer | None] | None = None
    of_functions: bool = False

    def __call__(self, source: Any, **keywords: Unpack[Keywords]) -> Answer:
        return ask(self, source, run_of(keywords))

    def given(self, **details: Any) -> "Question[Answer]":
        """The question with its own arguments, such as a size, which go to its solver."""
        return replace(self, solver=partial(self.solver, **details))

    def require(self, run: Run) -> None:
        """Refuse options that are wrong, or of no use here."""
        if run is not DEFAULTS:
            run.require_valid()
        for name, reason in self.refuses.items():
            if getattr(run, name) != getattr(DEFAULTS, name):
                raise InputError(f"{option(name)} does not apply to the {self.quantity.title}: {reason}")


def any_class(source: Any, **reading: Any) -> HypothesisClass:
    if "margin" in reading:
        raise InputError(f"{option('margin')} applies only to the fat-shattering dimension")
    return source if isinstance(source, HypothesisClass) and not reading else as_class(source, **reading)


def finite_class(source: Any, **reading: Any) -> SetSystem:
    system = (problem := any_class(source, **reading)).finite()
    return system if system is problem else replace(system, name=str(problem), trusted=True)


def ask(question: Question[Answer], source: Any, run: Run) -> Answer:
    """The answer, or what is known of it at the time limit. After Ctrl-C that comes inside `Interrupted`."""
    question.require(run)
    watch, problem = Watch(run.time_limit), question.takes(source, **run.reading)
    if run.symmetries:
        problem = problem.finite().with_symmetries(run.symmetries)
    answer = question.at_once(problem, question.quantity, run) if question.at_once else None
    if answer is None:
        answer = _solved(question, problem, run, watch)
    elif run.progress and isinstance(answer, Result):
        watch.bounds, watch.done = answer, 1
        watch.report(run.progress)
    if isinstance(problem, SetSystem):
        answer = assuming(answer, problem.assumption)
    answer = _delivered(answer, watch)
    return checked(answer, run._replace(time_limit=watch.seconds_left())) if run.check else answer


def _solved(question: Question[Answer], problem: HypothesisClass, run: Run, watch: Watch) -> Answer:
    checkpoint = None
    with ExitStack() as cleanup:
        if run.checkpoint is not None:
            from vcsearch.engines.search.checkpoint import checkpoint_at

            checkpoint = cleanup.enter_context(checkpoint_at(run.checkpoint))
        solver = question.solver(Job(problem, question.quantity, run, watch, checkpoint))
        try:
            answer = watch.run(solver.solve, run.progress)
        except Stopped as reason:
            answer = noting(solver.so_far(), f"{STOPPED}{reason}")
    return noting(answer, *checkpoint.remarks()) if checkpoint else answer


def checked(answer: Answer, run: Run = DEFAULTS, *, patient: bool = True) -> Answer:
    """The answer with the evidence "checker", or else a note. Unless `patient`, a law may serve."""
    from vcsearch.certificates.answers import confirmed
    from vcsearch.certificates.subject import Effort

    watch = Watch(run.time_limit)
    if isinstance(answer, Result):
        if answer.upper is None and not answer.infinite:
            return answer
        watch.bounds = answer
    effort = Effort(watch, thread_count(run.threads), patient=patient)
    try:
        return _delivered(watch.run(partial(confirmed, answer, effort), run.progress), watch)
    except (Stopped, LimitError) as reason:
        return _delivered(noting(answer, f"the checker did not finish: {reason}"), watch)


def _delivered(answer: Answer, watch: Watch) -> Answer:
    return watch.deliver(replace(answer, interrupted=True)) if watch.interrupted else answer
