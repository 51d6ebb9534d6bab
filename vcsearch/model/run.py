"""How a question is to be answered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from vcsearch.model.watch import OnProgress
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.threads import thread_count

Method = Literal["auto", "search", "z3", "sat", "theorem"]
METHODS = get_args(Method)
Symmetry = Mapping[Any, Any] | Callable[[Any], Any]


class Run(NamedTuple):
    """The options of every question. `vc_dimension` describes them."""

    method: Method = "auto"
    check: bool = False
    symmetries: Sequence[Symmetry] = ()
    threads: int | None = None
    time_limit: float | None = None
    progress: OnProgress = None
    checkpoint: FilePath | None = None
    scheduler: object = None
    reading: Mapping[str, Any] = {}  # how a Python object becomes sets, or a table with a margin

    def require_valid(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"unknown method {self.method!r}; the methods are {', '.join(METHODS)}")
        if self.method not in ("auto", "search") and self.needs_search:
            raise InputError(f"a checkpoint or scheduler needs the method search, not {self.method}")
        if self.threads is not None:
            thread_count(self.threads)

    @property
    def needs_search(self) -> bool:
        return self.checkpoint is not None or self.scheduler is not None


DEFAULTS = Run()
