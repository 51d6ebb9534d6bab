"""`vc_dimension`, and its choice of methods."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, get_args

from vcsearch.engines.sat import Cadical
from vcsearch.engines.smt import Z3, Clauses
from vcsearch.formats.objects import Neighbourhoods, Source, as_class, as_set_system
from vcsearch.model.encoding import Encoding
from vcsearch.model.result import Result
from vcsearch.model.watch import OnProgress, Stopped, Watch
from vcsearch.questions.checked import checked
from vcsearch.questions.job import Job
from vcsearch.questions.laws import by_theorem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.threads import thread_count

if TYPE_CHECKING:
    from distributed import Client

Method = Literal["auto", "search", "z3", "sat", "theorem"]
METHODS = get_args(Method)
Symmetries = Iterable[Mapping[Any, Any] | Callable[[Any], Any]]


class Options(TypedDict, total=False):
    """The keywords of `vc_dimension`, for the functions that pass them on."""

    method: Method
    check: bool
    symmetries: Symmetries
    threads: int | None
    time_limit: float | None
    progress: OnProgress
    checkpoint: FilePath | None
    scheduler: "str | Client | None"


def vc_dimension(
    source: Source,
    *,
    method: Method = "auto",
    check: bool = False,
    neighbourhoods: Neighbourhoods | None = None,
    symmetries: Symmetries = (),
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
    checkpoint: FilePath | None = None,
    scheduler: "str | Client | None" = None,
) -> Result:
    """The size of a largest shattered set, with a checked witness.

    Some points are *shattered* if each of their subsets is what some set holds of them (Vapnik and
    Chervonenkis, 1971).

    Args:
        source: Sets, a matrix whose rows are sets, a networkx graph, a `SetSystem` or a `HypothesisClass`.
        method: "auto" searches. Where a class is reduced, it adds z3 if that is quick. It turns to the
            class's law where the search is not quick.
        check: Have the independent checker confirm the upper bound. `evidence` then includes "checker".
        neighbourhoods: For a graph, "closed" (the default) or "open". It makes a square matrix a graph.
        symmetries: Automorphisms, as dicts or functions on the points. The search checks and uses them.
        threads: By default, one for each core.
        time_limit: After this many seconds the result holds the bounds so far.
        progress: Called with a `Progress` about ten times a second.
        checkpoint: A file in which the search saves its state, and from which it resumes.
        scheduler: A Dask scheduler's address, or a `distributed.Client`, to search on.

    Raises:
        Interrupted: After Ctrl-C. Its `result` holds the bounds so far.

    >>> vc_dimension([{1}, {2}, {1, 2}, set()]).witness
    (1, 2)
    """
    require_method(method)
    threads, watch = thread_count(threads), Watch(time_limit)
    needs_search = checkpoint is not None or scheduler is not None
    if needs_search and method not in ("auto", "search"):
        raise InputError(f"a checkpoint or scheduler needs the method search, not {method}")
    problem = as_class(source, neighbourhoods)
    if symmetries := list(symmetries):
        problem = problem.finite().with_symmetries(symmetries)
    if method == "auto" and not needs_search and not problem.is_quick_to_search():
        method = "theorem"
    job, own_engine = Job(problem, watch), None if needs_search else problem.engine(method)
    saved = None

    def work() -> Result:
        if own_engine:
            job.run(own_engine, "")
            return job.result()
        if method == "theorem":
            return by_theorem(problem)
        job.count()
        if method == "z3":
            _ask_z3(job)
        elif method == "sat":
            job.run(Cadical(job.reduction), job.reduction_scope())
        else:
            from vcsearch.engines.search.engine import Search

            size = len(job.run(Search(job.reduction, threads, scheduler, saved), job.reduction_scope()).found)
            if method == "auto" and job.reduction_scope():
                _confirm_by_z3(job, size)
        return job.result()

    with ExitStack() as cleanup:
        if checkpoint is not None:
            from vcsearch.engines.search.checkpoint import checkpoint_at

            saved = cleanup.enter_context(checkpoint_at(checkpoint))
        try:
            result = watch.run(work, progress)
        except Stopped as reason:
            job.notes.append(f"stopped early: {reason}")
            result = job.result()
    if saved:
        result = replace(result, notes=(*result.notes, *saved.remarks()))
    result = watch.deliver(replace(result, interrupted=watch.interrupted))
    if check:
        return checked(result, threads=threads, time_limit=watch.seconds_left(), progress=progress)
    return result


def dual_dimension(source: Source, **options: Unpack[Options]) -> Result:
    """The VC-dimension with points and sets exchanged. It takes the options of `vc_dimension`.

    >>> dual_dimension([{1, 2}, {1, 3}, {4}]).dimension
    2
    """
    return vc_dimension(as_set_system(source).dual(), **options)


def require_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; the methods are {', '.join(METHODS)}")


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
    job.run(Z3(encoding, sizes), encoding.scope or job.reduction_scope())
