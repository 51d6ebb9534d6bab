"""Several dimensions of one system at once."""

import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent import futures
from contextvars import copy_context
from functools import partial
from importlib import import_module
from typing import Any, Unpack

from vcsearch.model.answers import noting
from vcsearch.model.result import Result
from vcsearch.model.run import Run
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import REPORT_SECONDS, Progress, Watch, so_far
from vcsearch.questions.asking import Question, ask, finite_class
from vcsearch.questions.functions import table_of
from vcsearch.questions.inequalities import tightened
from vcsearch.questions.keywords import Means, run_of
from vcsearch.questions.table import chosen
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

DEFAULT_SECONDS = 15
MEMBERSHIPS_PER_SECOND = 200_000  # a large system gets more time

OnResult = Callable[[str, Result], object] | None
OnBounds = Callable[[dict[str, Progress]], object] | None


def measure(
    source: Any,
    only: str | Iterable[str] | None = None,
    *,
    progress: OnBounds = None,
    on_result: OnResult = None,
    **options: Unpack[Means],
) -> dict[str, Result]:
    """The dimensions by name, all sought at the same time. Known inequalities tighten any that stay open.

    It takes the options of `vc_dimension`.

    Args:
        only: Some of vc, littlestone, teaching, recursive-teaching, no-clash, star and threshold. For a
            table of functions, some of pseudo, graph, natarajan, ds, fat-shattering and partial.
        time_limit: For all of them together. By default 15 seconds, and 5 more for each million
            memberships. `math.inf` is no limit.
        progress: Called about ten times a second, with a `Progress` for each name that is still at work.
        on_result: Called with each name and result, once that is final.

    Raises:
        Interrupted: After Ctrl-C. Its `result` holds all the bounds so far.

    >>> {name: one.dimension for name, one in measure([[], [1], [2], [3]], "vc,star").items()}
    {'vc': 1, 'star': 3}
    """
    return side_by_side(chosen(only), source, run_of(options), progress, on_result)


def side_by_side(
    questions: Mapping[str, Question[Result]],
    source: object,
    run: Run,
    progress: OnBounds,
    on_result: OnResult,
) -> dict[str, Result]:
    """Ask each question in a thread of its own, so that a hard one holds up no other."""
    watch = Watch(run.time_limit)
    for question in questions.values():
        question.require(run)
    if run.checkpoint is not None and len(questions) > 1:
        raise InputError(f"a checkpoint holds the search for one dimension; name it with {option('only')}")
    asked = [question.quantity for question in questions.values()]
    problem = (partial(table_of, asked=asked) if question.of_functions else finite_class)(
        source, **run.reading
    )
    # Threads that import one package at the same time can deadlock.
    import_module("vcsearch.support.compiling")
    import_module("vcsearch.certificates")
    memberships = len(problem.members) if isinstance(problem, SetSystem) else 0
    allowance = DEFAULT_SECONDS + memberships // MEMBERSHIPS_PER_SECOND
    if is_rationed := run.time_limit is None and not run.needs_search:
        watch = Watch(allowance)
    halt, now = threading.Event(), dict.fromkeys(questions, Progress(0, None))
    results: dict[str, Result] = {}
    announced: set[str] = set()

    def answer(name: str) -> Result:
        def report(bounds: Progress) -> None:
            now[name] = bounds
            if halt.is_set():
                raise KeyboardInterrupt  # Ctrl-C itself reaches only the main thread

        own = run._replace(reading={}, time_limit=watch.seconds_left(), progress=report)
        result = so_far(ask, questions[name], problem, own)
        is_done = result.status == "exact" and (not run.check or "checker" in result.evidence)
        if is_rationed and not is_done and not watch.seconds_left():
            return noting(result, f"to go on past the default of {allowance} s, give {option('time_limit')}")
        return result

    def announce(name: str) -> None:
        if name not in announced:
            announced.add(name)
            if on_result:
                on_result(name, results[name])

    with futures.ThreadPoolExecutor(len(questions)) as pool:
        tasks = {pool.submit(copy_context().run, answer, name): name for name in questions}
        try:
            while running := [task for task, name in tasks.items() if name not in results]:
                if progress:
                    progress({tasks[task]: now[tasks[task]] for task in running})
                for task in futures.wait(running, REPORT_SECONDS, futures.FIRST_COMPLETED).done:
                    results[tasks[task]] = task.result()
                    if task.result().status == "exact":
                        announce(tasks[task])
        except KeyboardInterrupt:
            watch.interrupted = True
        finally:
            halt.set()
    results = tightened({name: task.result() for task, name in tasks.items()})
    for name in results:
        announce(name)
    return watch.deliver(results)
