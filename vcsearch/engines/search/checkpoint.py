"""Saves the frontier of a search, and reads it back."""

import hashlib
import json
import logging
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search.frontier import Frontier
from vcsearch.engines.search.pieces import Piece
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, require_writable, write_atomically

FORMAT = "vcsearch-checkpoint"
VERSION = 1
SAVE_SECONDS = 2.0


class Checkpoint:
    """The checkpoint file of one search. `resumed` is the frontier that it held, if it existed."""

    def __init__(self, path: FilePath, system: SetSystem) -> None:
        self.path, self.failure = Path(path), ""
        self._system, self._digest = system, system.digest()
        self._next_save = 0.0
        require_writable(path)
        self.resumed = self._load() if self.path.exists() else None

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
            write_atomically(self.path, json.dumps(content | {"checksum": _checksum(content)}) + "\n")
            self.failure = ""
        except InputError as error:
            if not self.failure:
                logging.getLogger("vcsearch").warning("The checkpoint was not saved: %s", error)
            self.failure = str(error)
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
