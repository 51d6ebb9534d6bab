"""Sets up the searches that count, list and find the growth function."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypedDict, Unpack

from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import OnProgress, Watch
from vcsearch.support.files import FilePath
from vcsearch.support.threads import thread_count

if TYPE_CHECKING:
    from distributed import Client

    from vcsearch.engines.search.stages import Setting


class Means(TypedDict):
    """The keywords of `vc_dimension` that say how a search runs."""

    threads: int | None
    progress: OnProgress
    checkpoint: FilePath | None
    scheduler: "str | Client | None"


def run_stages(
    work: Callable[["Setting"], None], system: SetSystem, watch: Watch, **means: Unpack[Means]
) -> None:
    """Do the work under the watch, which may raise Stopped."""
    from vcsearch.engines.search.automorphisms import Automorphisms
    from vcsearch.engines.search.checkpoint import checkpoint_at
    from vcsearch.engines.search.engine import hired
    from vcsearch.engines.search.stages import Setting

    threads, path = thread_count(means["threads"]), means["checkpoint"]

    def run() -> None:
        if saved:
            saved.open(system)
        with hired(threads, means["scheduler"]) as workers, Automorphisms(system) as symmetries:
            work(Setting(system, workers, symmetries, watch, saved))

    with ExitStack() as cleanup:
        saved = None if path is None else cleanup.enter_context(checkpoint_at(path))
        try:
            watch.run(run, means["progress"])
        finally:
            # These answers have no notes to carry the remarks.
            for remark in saved.remarks() if saved else ():
                logging.getLogger("vcsearch").warning("Note: %s.", remark)
