"""`vc_dimension`: chooses the methods, and weighs what they found."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Literal, get_args

from vcsearch.formats.objects import as_set_system
from vcsearch.model.classes import IntegerClass
from vcsearch.model.result import Evidence, Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Progress, Stopped, Watch
from vcsearch.paper import laws
from vcsearch.paper.laws.counting import primes_available
from vcsearch.paper.multiples import H, HPrime, HPrimeUpTo
from vcsearch.paper.progressions import Hk, HkPrime
from vcsearch.questions.methods import Attempt, Job
from vcsearch.registry import Problem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import floor_log2, require_integer
from vcsearch.support.text import braced
from vcsearch.support.threads import thread_count

Method = Literal["auto", "search", "z3", "sat", "theorem"]
METHODS = get_args(Method)

SHOWN_OF_INFINITE = 3
QUICK_SEARCH = {Hk: 2_500, HkPrime: 400, HPrimeUpTo: 60}  # the largest k or n
SOLVER_LIMITS: dict[type, int] = {Hk: 2_000, HkPrime: 2_000, HPrimeUpTo: 3_670}


def vc_dimension(
    source: Any,
    *,
    method: Method = "auto",
    neighbourhoods: Literal["open", "closed"] | None = None,
    symmetries: Iterable[Mapping[Any, Any] | Callable[[Any], Any]] = (),
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    checkpoint: FilePath | None = None,
    scheduler: Any = None,
) -> Result:
    """The size of a largest shattered set, with a checked witness.

    Args:
        source: Sets, a matrix whose rows are sets, a networkx graph, a `SetSystem` or a class of the paper.
        method: "auto" searches. On the paper's classes it adds z3 where that is quick, and turns to a
            theorem where the search is not.
        neighbourhoods: For a graph, "closed" (the default) or "open". It makes a square matrix a graph.
        symmetries: Automorphisms, as dicts or functions on the points. The search checks and uses them.
        threads: By default, one for each core.
        time_limit: After this many seconds, as after Ctrl-C, the result holds the bounds so far.
        progress: Called with a `Progress` about ten times a second.
        checkpoint: A file in which the search saves its state, and from which it resumes.
        scheduler: A Dask scheduler's address, or a `distributed.Client`, to search on.

    >>> vc_dimension([{1}, {2}, {1, 2}, set()]).witness
    (1, 2)
    """
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; the methods are {', '.join(METHODS)}")
    threads = thread_count(threads)
    search_only = checkpoint is not None or scheduler is not None
    if search_only and method not in ("auto", "search"):
        raise InputError(f"a checkpoint or scheduler needs the method search, not {method}")
    problem = _problem(source, neighbourhoods, list(symmetries))
    if method in ("z3", "sat") and type(problem) in SOLVER_LIMITS:
        [(name, value)] = vars(problem).items()
        require_integer(f"for the method {method}, {name}", value, 2, SOLVER_LIMITS[type(problem)])
    watch = Watch(time_limit)
    if method == "theorem" or (method == "auto" and not search_only and not _is_quick_to_search(problem)):
        return _by_theorem(problem)
    if time_limit is not None and method in ("auto", "search"):
        _load_kernels()
        watch = Watch(time_limit)

    job = Job(problem, _counting_bound(problem), watch)
    watch.progress.upper = job.ceiling

    def work() -> None:
        if method in ("auto", "search"):
            job.search(threads, scheduler, checkpoint)
        if method == "auto" and isinstance(problem, IntegerClass):
            job.z3_if_quick()
        elif method == "z3":
            job.z3()
        elif method == "sat":
            job.sat()

    try:
        watch.run(work, progress)
    except Stopped as reason:
        job.notes.append(f"stopped early: {reason}")
    return replace(_weigh(job), interrupted=watch.interrupted)


def _problem(source: Any, neighbourhoods: Any, symmetries: list[Any]) -> Problem:
    if not isinstance(source, IntegerClass):
        system = as_set_system(source, neighbourhoods)
        return system.with_symmetries(symmetries) if symmetries else system
    if neighbourhoods is not None or symmetries:
        raise InputError(f"{source} takes neither neighbourhoods nor symmetries")
    return source


def _is_quick_to_search(problem: Problem) -> bool:
    if isinstance(problem, SetSystem):
        return True
    return type(problem) in QUICK_SEARCH and max(vars(problem).values()) <= QUICK_SEARCH[type(problem)]


def _by_theorem(problem: Problem) -> Result:
    if isinstance(problem, SetSystem):
        raise InputError("the method theorem is only for the paper's classes")
    if type(problem) in (H, HPrime):
        return laws.shattered_by_primes(problem, SHOWN_OF_INFINITE)
    return laws.by_theorem(problem)


@cache
def _load_kernels() -> None:
    """Compile the search now, so that the wait does not eat the time limit."""
    if vc_dimension([[], [1], [2], [1, 2]], threads=1).interrupted:
        raise KeyboardInterrupt


def _counting_bound(problem: Problem) -> int:
    """Shattering l points takes 2^l sets. For H_k, 2^(l-1) of the k - 1 multipliers must fit each point."""
    if isinstance(problem, SetSystem):
        return min(len(problem.points), floor_log2(max(problem.set_count, 1)))
    if isinstance(problem, Hk):
        return floor_log2(problem.k - 1) + 1
    if isinstance(problem, HPrimeUpTo):
        return floor_log2(primes_available(problem.n)[1])
    raise InputError(f"{problem} has infinite VC-dimension, so no search or solver settles it")


def _weigh(job: Job) -> Result:
    """Check every witness, hold the methods against each other, and keep the best bounds."""
    # A stopped method may still be running, so work on copies.
    problem, attempts = job.problem, [replace(attempt) for attempt in job.attempts]
    witnesses = [
        _checked(problem, attempt.lift(attempt.found) if attempt.found else []) for attempt in attempts
    ]
    witness, hypotheses = max(witnesses or [_checked(problem, [])], key=lambda pair: len(pair[0]))
    uppers: dict[Evidence, int] = {a.evidence: a.upper for a in attempts if a.upper is not None}
    uppers["counting"] = job.ceiling
    upper = min(uppers.values())
    if len(witness) > upper:
        raise CheckError(
            f"the methods disagree on {problem}: {braced(witness)} is shattered, "
            f"but the upper bound by {min(uppers, key=uppers.__getitem__)} is {upper}"
        )

    notes = list(problem.notes) if isinstance(problem, SetSystem) else []
    if not hypotheses:
        notes.append("the family has no sets, so it shatters nothing; its dimension is 0 by convention")
    if isinstance(problem, IntegerClass):
        notes += map(_account, attempts)
        if len(attempts) > 1 and all(len(attempt.found) == upper for attempt in attempts):
            notes.append(f"{' and '.join(attempt.name for attempt in attempts)} agree")
    evidence = tuple(kind for kind, bound in uppers.items() if bound == upper)
    refutation = next((attempt.refutation for attempt in attempts if attempt.refutation), None)
    return Result(
        problem, len(witness), upper, witness, hypotheses, evidence, (*notes, *job.notes), None, refutation
    )


def _account(attempt: Attempt) -> str:
    refuted = "" if attempt.upper is None else f", and none of size {attempt.upper + 1}"
    return f"{attempt.name}{attempt.scope}: a shattered set of size {len(attempt.found)}{refuted}"


def _checked(problem: Problem, points: Sequence[Any]) -> tuple[tuple[Hashable, ...], tuple[int, ...]]:
    """The points and a hypothesis for each pattern, straight from the definition."""
    hypotheses = problem.hypotheses_for(points)
    if points and len(hypotheses) < 2 ** len(points):
        raise CheckError(f"an engine returned {braced(points)}, which {problem} does not shatter")
    return tuple(points), tuple(hypotheses)
