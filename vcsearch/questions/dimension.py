"""The VC-dimension."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from vcsearch.formats.objects import Source
from vcsearch.formats.options import UNDEFINED
from vcsearch.model.bounds import VC_DIMENSION
from vcsearch.model.functions import Functions
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.questions.asking import Question, any_class, ask, finite_class
from vcsearch.questions.keywords import Keywords, run_of
from vcsearch.questions.methods import DimensionSolver, small_result
from vcsearch.support.errors import InputError

VC = Question(
    VC_DIMENSION, "the most points that are shattered", any_class, DimensionSolver, at_once=small_result
)


def vc_dimension(source: Source, **options: Unpack[Keywords]) -> Result:
    """The size of a largest shattered set, with a checked witness.

    Some points are *shattered* if each of their subsets is what some set holds of them (Vapnik and
    Chervonenkis, 1971). Every other question takes the same options, or says why it has no use for one.

    Args:
        source: Sets, a matrix whose rows are sets, a networkx graph, a `SetSystem` or a `HypothesisClass`.
        method: "auto" searches. Where a class is reduced, it adds z3 if that is quick. It turns to the
            class's law where the search is not quick. The others are "search", "z3", "sat" and "theorem".
        check: Have the independent checker confirm the answer. `evidence` then includes "checker".
        symmetries: Automorphisms, as dicts or functions on the points. The search checks and uses them.
        threads: The most that one search or check uses. By default, one for each core.
        time_limit: After this many seconds the result holds the bounds so far.
        progress: Called with a `Progress` about ten times a second.
        checkpoint: A file in which the search saves its state, and from which it resumes.
        scheduler: A Dask scheduler's address, or a `distributed.Client`, to search on.
        neighbourhoods: For a graph, "closed" (the default) or "open". It makes a square matrix a graph.
        arcs: For a directed graph, which neighbours count: "out", "in" or "both".
        nonzero: For a matrix of counts or weights: a cell counts unless it is 0.
        missing: What NaN in a matrix means: 0, or "undefined" for the `partial_dimension`.

    Raises:
        Interrupted: After Ctrl-C. Its `result` holds the bounds so far.

    >>> vc_dimension([{1}, {2}, {1, 2}, set()]).witness
    (1, 2)
    """
    if isinstance(source, Functions) or options.get("missing") == UNDEFINED:
        from vcsearch.questions.beyond_sets import PARTIAL

        return PARTIAL(source, **options)
    return ask(VC, source, run_of(options))


def vc_dimensions(sources: Iterable[Source], **options: Unpack[Keywords]) -> Iterator[Result]:
    """The result for each source, lazily and in order. A small one takes microseconds.

    It takes the options of `vc_dimension`, and a time limit is for each source.

    >>> [result.dimension for result in vc_dimensions([[{1}], [{1}, {2}]])]
    [0, 1]
    """
    if not isinstance(sources, Iterable) or isinstance(sources, str | SetSystem):
        raise InputError("expected several set systems or graphs; for one, call vc_dimension")
    VC.require(run := run_of(options))
    return (ask(VC, source, run) for source in sources)


def dual_dimension(source: Source, **options: Unpack[Keywords]) -> Result:
    """The VC-dimension with points and sets exchanged. It takes the options of `vc_dimension`.

    >>> dual_dimension([{1, 2}, {1, 3}, {4}]).dimension
    2
    """
    run = run_of(options)
    return ask(VC, finite_class(source, **run.reading).dual(), run._replace(reading={}))
