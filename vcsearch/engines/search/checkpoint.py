"""Saves the frontier of a search, and reads it back."""

import hashlib
import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.frontier import Frontier
from vcsearch.engines.search.pieces import Piece
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, sole_use, write_atomically

FORMAT = "vcsearch-checkpoint"
VERSION = 1
SAVE_SECONDS = 2.0


@contextmanager
def checkpoint_at(path: FilePath) -> Iterator["Checkpoint"]:
    """The checkpoint in this file, which no other run can use meanwhile."""
    with sole_use(path):
        checkpoint = Checkpoint(Path(path))
        try:
            yield checkpoint
        finally:
            checkpoint.close()


class Checkpoint:
    """The checkpoint file of one search."""

    def __init__(self, path: Path) -> None:
        self.path, self._next_save = path, 0.0
        self._resumed = self._saved = self._closed = False
        self._failure, self._writing = "", threading.Lock()

    def open(self, system: SetSystem) -> Frontier | None:
        """The frontier to resume from, if the file exists."""
        self._system, self._digest = system, system.digest()
        frontier = self._load() if self.path.exists() else None
        self._resumed = frontier is not None
        return frontier

    def close(self) -> None:
        """A stopped search may still be inside a long step, and must not write once the lock is gone."""
        with self._writing:
            self._closed = True

    def remarks(self) -> Iterator[str]:
        if self._resumed:
            yield "the search resumed from a checkpoint, and trusts the work recorded there"
        if self._failure or not self._saved:
            yield f"the checkpoint was not saved: {self._failure or 'the search was still being set up'}"

    def save_if_due(self, frontier: Frontier) -> None:
        if time.monotonic() >= self._next_save:
            self.save(frontier)

    def save(self, frontier: Frontier) -> None:
        """A failed write is reported, and the search goes on."""
        content = {
            "format": FORMAT,
            "version": VERSION,
            "problem": self._digest,
            "witness": frontier.witness,
            "order": frontier.order.tolist(),
            "pieces": [
                {
                    "chosen": p.chosen,
                    "candidates": p.candidates.tolist(),
                    "leads": p.leads.tolist(),
                    "share": p.share,
                }
                for p in frontier.pieces
            ],
        }
        try:
            with self._writing:
                if not self._closed:
                    write_atomically(self.path, json.dumps(content | {"checksum": _checksum(content)}) + "\n")
                    self._saved, self._failure = True, ""
        except InputError as error:
            if not self._failure:
                logging.getLogger("vcsearch").warning("The checkpoint was not saved: %s", error)
            self._failure = str(error)
        self._next_save = time.monotonic() + SAVE_SECONDS

    def _load(self) -> Frontier:
        try:
            content = json.loads(self.path.read_bytes())
            if content["format"] != FORMAT:
                raise ValueError
            if content["version"] != VERSION:
                raise self._refusal(
                    f"has format version {content['version']}, and this release reads {VERSION}"
                )
            if content.pop("checksum") != _checksum(content):
                raise ValueError
            if content["problem"] != self._digest:
                raise self._refusal("belongs to another problem")
            return self._frontier(content)
        except InputError:
            raise
        except OSError as error:
            raise self._refusal(f"cannot be read: {error.strerror}") from error
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self._refusal("is damaged, or is not a checkpoint") from error

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"the checkpoint {self.path} {reason}; it is left as it is, so name another file")

    def _frontier(self, content: dict[str, Any]) -> Frontier:
        """Kernels check no bounds, so every index is checked here."""
        witness = _indices(content["witness"], len(self._system.points)).tolist()
        order = _indices(content["order"], len(self._system.points))
        if 2 ** len(witness) > max(self._system.set_count, 1) or (
            witness and len(self._system.realisers(witness)) < 2 ** len(witness)
        ):
            raise ValueError
        pieces = []
        for piece in content["pieces"]:
            chosen, candidates = np.split(
                _indices(piece["chosen"] + piece["candidates"], len(order)), [len(piece["chosen"])]
            )
            leads = np.sort(_indices(piece["leads"], len(candidates)))
            if len(chosen) > len(witness) or not len(leads) or not 0 <= piece["share"] <= 2:
                raise ValueError
            pieces.append(Piece(tuple(chosen.tolist()), candidates.astype(np.uint32), leads, piece["share"]))
        return Frontier(tuple(witness), order.astype(np.uint32), tuple(pieces))


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _indices(values: list[Any], bound: int) -> NDArray[np.int64]:
    if len(set(values)) < len(values) or not all(
        type(value) is int and 0 <= value < bound for value in values
    ):
        raise ValueError
    return np.array(values, np.int64)
