"""Several dimensions of one system at once."""

import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent import futures
from contextvars import copy_context
from importlib import import_module
from typing import Any

from vcsearch.formats.objects import Neighbourhoods, Source, as_set_system
from vcsearch.model.result import Result
from vcsearch.model.watch import REPORT_SECONDS, Interrupted, Progress, Watch
from vcsearch.questions.measures.definitions import MEASURES
from vcsearch.questions.measures.inequalities import tightened
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option

OnResult = Callable[[str, Result], object] | None
OnBounds = Callable[[dict[str, Progress]], object] | None


def measure(
    source: Source,
    only: str | Iterable[str] | None = None,
    *,
    neighbourhoods: Neighbourhoods | None = None,
    check: bool = False,
    time_limit: float | None = None,
    progress: OnBounds = None,
    on_result: OnResult = None,
) -> dict[str, Result]:
    """The dimensions by name, all sought at the same time. Known inequalities tighten any that stay open.

    Args:
        only: Some of vc, littlestone, teaching, recursive-teaching, no-clash, star and threshold.
        time_limit: For all of them together.
        progress: Called about ten times a second, with a `Progress` for each name that is still at work.
        on_result: Called with each name and result, once that is final.

    Raises:
        Interrupted: After Ctrl-C. Its `result` holds all the bounds so far.

    >>> {name: one.dimension for name, one in measure([[], [1], [2], [3]], "vc,star").items()}
    {'vc': 1, 'star': 3}
    """
    asked, watch = chosen(only, MEASURES), Watch(time_limit)
    system = as_set_system(source, neighbourhoods)
    return side_by_side(asked, system, check, watch, progress, on_result)


def chosen(only: str | Iterable[str] | None, known: Mapping[str, Any]) -> dict[str, Any]:
    """The entries of `known` that a user named."""
    names = list(known) if only is None else only.replace(",", " ").split() if isinstance(only, str) else only
    if not isinstance(names, Iterable) or not (names := list(names)):
        raise InputError(f"{option('only')} must name some of {', '.join(known)}")
    for name in names:
        if name not in list(known):
            raise InputError(f"unknown measure {abridge(repr(name))}; the measures are {', '.join(known)}")
    return {name: known[name] for name in names}


def side_by_side(
    questions: Mapping[str, Callable[..., Result]],
    source: object,
    check: bool,
    watch: Watch,
    progress: OnBounds,
    on_result: OnResult,
) -> dict[str, Result]:
    """Ask each question in a thread of its own, so that a hard one holds up no other."""
    # Threads that import Numba at the same time can deadlock.
    import_module("vcsearch.support.compiling")
    halt, now = threading.Event(), dict.fromkeys(questions, Progress(0, None))
    results: dict[str, Result] = {}
    announced: set[str] = set()

    def answer(name: str) -> Result:
        def report(bounds: Progress) -> None:
            now[name] = bounds
            if halt.is_set():
                raise KeyboardInterrupt  # Ctrl-C itself reaches only the main thread

        try:
            return questions[name](source, check=check, time_limit=watch.seconds_left(), progress=report)
        except Interrupted as interruption:
            return interruption.result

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
