"""Where commands write: answers to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING

from vcsearch.support.text import printable, text_table

if TYPE_CHECKING:
    from vcsearch.model.watch import Progress


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    BOUNDS = 3


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(text_table(header, rows))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[float | None, str], None]]:
    """Yields `update(share_done, text)`. The bar shows only on a terminal, and vanishes at the end."""
    if not sys.stderr.isatty():
        yield lambda share_done, text: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(text, total=None)
        yield lambda share_done, text: bar.update(
            task, description=text, completed=share_done, total=None if share_done is None else 1
        )


@contextmanager
def shown_progress(describe: Callable[["Progress"], str]) -> Iterator[Callable[["Progress"], None]]:
    with progress_bar("Starting") as update:
        yield lambda progress: update(progress.done, describe(progress))
