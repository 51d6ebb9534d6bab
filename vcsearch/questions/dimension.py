"""`vc_dimension`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, get_args

from vcsearch.formats.objects import Neighbourhoods, Source, as_class, as_set_system
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import OnProgress, Watch
from vcsearch.questions.checked import checked
from vcsearch.questions.job import Job
from vcsearch.questions.methods import Method, Plan, small_result, solve
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.threads import thread_count

if TYPE_CHECKING:
    from distributed import Client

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
    watch = Watch(time_limit)
    needs_search = checkpoint is not None or scheduler is not None
    if needs_search and method not in ("auto", "search"):
        raise InputError(f"a checkpoint or scheduler needs the method search, not {method}")
    threads, problem = thread_count(threads), as_class(source, neighbourhoods)
    if symmetries := list(symmetries):
        problem = problem.finite().with_symmetries(symmetries)
    if method == "auto" and not needs_search and not problem.is_quick_to_search():
        method = "theorem"
    result = (
        small_result(problem) if method in ("auto", "search") and not (needs_search or progress) else None
    )
    if result is None:
        result = solve(Job(problem, watch), Plan(method, threads, scheduler, checkpoint), progress)
        result = watch.deliver(replace(result, interrupted=watch.interrupted))
    return (
        checked(result, threads=threads, time_limit=watch.seconds_left(), progress=progress)
        if check
        else result
    )


def vc_dimensions(
    sources: Iterable[Source], *, neighbourhoods: Neighbourhoods | None = None, **options: Unpack[Options]
) -> Iterator[Result]:
    """The result for each source, lazily and in order. A small one takes microseconds.

    It takes the options of `vc_dimension`, and a time limit is for each source.

    >>> [result.dimension for result in vc_dimensions([[{1}], [{1}, {2}]])]
    [0, 1]
    """
    if not isinstance(sources, Iterable) or isinstance(sources, str | SetSystem):
        raise InputError("expected several set systems or graphs; for one, call vc_dimension")
    options["threads"] = thread_count(options.get("threads"))
    return (vc_dimension(source, neighbourhoods=neighbourhoods, **options) for source in sources)


def dual_dimension(source: Source, **options: Unpack[Options]) -> Result:
    """The VC-dimension with points and sets exchanged. It takes the options of `vc_dimension`.

    >>> dual_dimension([{1, 2}, {1, 3}, {4}]).dimension
    2
    """
    return vc_dimension(as_set_system(source).dual(), **options)


def require_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; the methods are {', '.join(METHODS)}")
