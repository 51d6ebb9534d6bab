"""Which engines each method runs."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Literal

from vcsearch.engines.sat import Cadical
from vcsearch.engines.smt import Z3, Clauses
from vcsearch.model.bounds import Evidence
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.encoding import Encoding
from vcsearch.model.engine import Answer, Engine
from vcsearch.model.result import Refutation, Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import OnProgress, Stopped, Watch
from vcsearch.questions.job import Job
from vcsearch.questions.laws import by_theorem
from vcsearch.support.errors import LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.text import counted

if TYPE_CHECKING:
    from vcsearch.engines.search.checkpoint import Checkpoint

Method = Literal["auto", "search", "z3", "sat", "theorem"]


@dataclass(frozen=True)
class Plan:
    method: Method
    threads: int
    scheduler: object
    checkpoint: FilePath | None


def small_result(problem: HypothesisClass) -> Result | None:
    """The result for a small set system, which takes less time than starting a thread would."""
    if not isinstance(problem, SetSystem):
        return None
    from vcsearch.engines.search.small import settle

    if not (settled := settle(problem)):
        return None
    witness, size = tuple([problem.points[x] for x in settled.witness]), len(settled.witness)
    evidence: tuple[Evidence, ...] = (
        ("search", "counting") if size == problem.counting_bound() else ("search",)
    )
    return Result(size, size, problem, witness, tuple(settled.hypotheses), evidence, tuple(problem.remarks()))


def solve(job: Job, plan: Plan, progress: OnProgress) -> Result:
    """Run the plan under the job's watch. If that stops it, the result holds the bounds so far."""
    saved = None
    with ExitStack() as cleanup:
        if plan.checkpoint is not None:
            from vcsearch.engines.search.checkpoint import checkpoint_at

            saved = cleanup.enter_context(checkpoint_at(plan.checkpoint))
        try:
            result = job.watch.run(lambda: _work(job, plan, saved), progress)
        except Stopped as reason:
            job.notes.append(f"stopped early: {reason}")
            result = job.result()
    return replace(result, notes=(*result.notes, *saved.remarks())) if saved else result


def _work(job: Job, plan: Plan, saved: "Checkpoint | None") -> Result:
    if not saved and plan.scheduler is None and (own := job.problem.engine(plan.method)):
        job.run(own, "")
        return job.result()
    method = plan.method
    if method != "theorem":
        job.count()
    if method == "auto" and not saved and not job.own_reduction:
        method = "theorem" if job.problem.law() else "z3"
    if method == "theorem":
        return by_theorem(job.problem)
    if method == "z3":
        _ask_z3(job)
        return job.result()
    from vcsearch.engines.search.engine import Search

    search, system = Search(job.reduction, plan.threads, plan.scheduler, saved), job.reduction.system
    if method == "sat":
        job.run(_SatAfter(search, Cadical(job.reduction)), job.reduction_scope())
    else:
        size = len(job.run(search, job.reduction_scope()).found)
        if method == "auto" and job.reduction_scope():
            _confirm_by_z3(job, size)
    if system is job.problem and (found := len(search.symmetries) - len(system.symmetries)) > 0:
        # The result carries them, for its certificate.
        job.problem = replace(system, symmetries=[images.astype("int32") for images in search.symmetries])
        job.notes.append(f"the search found and checked {counted(found, 'generator')} of symmetries")
    return job.result()


@dataclass(frozen=True)
class _SatAfter:
    """Takes only the witness from the search, and asks CaDiCaL about the sizes above it."""

    search: Engine
    cadical: Cadical
    name = "search, then CaDiCaL"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        size = 0
        for answer in self.search.answers(watch):
            if not isinstance(answer, Refutation):
                size = len(answer)
                yield answer
        yield from replace(self.cadical, first_size=size + 1).answers(watch)


def _ask_z3(job: Job) -> None:
    own = job.problem.z3_encoding()
    if not own or not own.is_practical():
        _run_z3(job, Clauses(job.reduction), count(1))
    elif job.ceiling is not None and job.ceiling > own.max_size:
        raise LimitError(f"{job.problem} may shatter more than z3's limit of {own.max_size} points")
    else:
        _run_z3(job, own, _sizes(own, 1, job.ceiling))


def _confirm_by_z3(job: Job, size: int) -> None:
    """Ask z3 for a set of the size that the search found, and for a larger one, if both are quick."""
    first = max(size, 1)
    for encoding in filter(None, (job.problem.z3_encoding(), Clauses(job.reduction))):
        if encoding.is_quick(first) and (size == job.ceiling or encoding.is_quick(size + 1)):
            return _run_z3(job, encoding, _sizes(encoding, first, job.ceiling))
    return job.notes.append("z3 did not run, as it is slow at this size")


def _sizes(encoding: Encoding, first: int, ceiling: int | None) -> Iterable[int]:
    """Past the counting bound a refutation is a pigeonhole problem, which is slow and adds little."""
    return count(first) if ceiling is None or encoding.is_quick(ceiling + 1) else range(first, ceiling + 1)


def _run_z3(job: Job, encoding: Encoding, sizes: Iterable[int]) -> None:
    job.run(Z3(encoding, sizes), job.reduction_scope() if encoding.is_clauses else encoding.scope)
