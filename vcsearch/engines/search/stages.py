"""Searches that go through one size after another: counts, lists and the growth function."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.checkpoint import Checkpoint
from vcsearch.engines.search.core import core_of, rows_of
from vcsearch.engines.search.frontier import Stage, saves_enough
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.pieces import Goal, Outcome, share_done
from vcsearch.engines.search.sparse import occurrences
from vcsearch.engines.search.workers import Workers, work_through
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Watch


@dataclass(frozen=True)
class Setting:
    """What such a search works on, and with."""

    system: SetSystem
    workers: Workers
    symmetries: Automorphisms
    watch: Watch
    checkpoint: Checkpoint | None = None


class StagedSearch(ABC):
    """Runs the pieces of a stage, saves it, and plans it again if new symmetries save enough."""

    question: str  # its name in a checkpoint

    def __init__(self, setting: Setting) -> None:
        self._setting, self._rows = setting, rows_of(setting.system)
        self._degrees = occurrences(self._rows)

    @abstractmethod
    def _planned(self, stage: Stage) -> Stage:
        """The stage with all its work still to do."""

    @abstractmethod
    def _goal(self, stage: Stage) -> Goal: ...

    @abstractmethod
    def _after(self, stage: Stage, outcome: Outcome) -> Stage: ...

    def _core(self, stage: Stage) -> Core:
        return core_of(self._rows, self._degrees, stage.order, stage.size)

    def _steps(self, blank: Stage) -> Iterator[Stage]:
        """Yields the stage several times a second. If it ends, the last one has no piece left."""
        setting, saved = self._setting, self._setting.checkpoint
        stage = (saved and saved.stage(self.question, blank.size)) or self._planned(blank)

        def current_task() -> tuple[Core, Goal]:
            return core, self._goal(stage)

        try:
            yield stage
            while stage.pieces:
                start, core = stage, self._core(stage)
                for pieces, outcome in work_through(stage.pieces, current_task, setting.workers):
                    stage = self._after(replace(stage, pieces=pieces), outcome) if outcome else stage
                    yield stage
                    if not stage.pieces:
                        return
                    setting.watch.done = share_done(stage.pieces)
                    if saved and saved.is_due():
                        saved.save_stage(self.question, stage)
                    setting.watch.check()
                    if again := self._better_plan(start, stage, outcome.work if outcome else 0):
                        yield (stage := again)
                        break
        finally:
            if saved:
                saved.save_stage(self.question, stage)

    def _better_plan(self, start: Stage, now: Stage, work: int) -> Stage | None:
        """A resumed search finds its old symmetries once more, and must not give up its work for them."""
        if not self._setting.symmetries.have_grown(work, self._setting.watch, now.order):
            return None
        again = self._planned(now)
        return again if saves_enough(start, now, again, now.size) else None
