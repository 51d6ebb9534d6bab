"""Keeping long loops and outside solvers answerable to the watch and to Ctrl-C."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain, islice
from typing import TypeVar

from vcsearch.model.watch import Watch

Item = TypeVar("Item")


def batches(items: Iterable[Item], watch: Watch) -> Iterator[list[Item]]:
    """The items, a few milliseconds' worth at a time, with a look at the watch before each batch."""
    remaining = iter(items)
    while batch := list(islice(remaining, 2000)):
        watch.check()
        yield batch


def watched(items: Iterable[Item], watch: Watch) -> Iterator[Item]:
    return chain.from_iterable(batches(items, watch))


def wait_for(work: Callable[[], Item], interrupt: Callable[[], object], watch: Watch) -> Item:
    """The result of `work`, which runs in a thread and is ended by `interrupt` if this one is stopped."""
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        try:
            while wait([running], 0.05).not_done:
                watch.check()
        finally:
            # An interrupt that comes before the solver has started is lost, so repeat it.
            while not running.done():
                interrupt()
                wait([running], 0.01)
    return running.result()
