"""Sets as integers, in which bit j stands for point j."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import LimitError

MAX_CELLS = 100_000_000


def require_room(sets: int, points: int, what: str) -> None:
    """Refuse to form this many sets, counted before equal ones merge."""
    # An integer in a Python set costs as much as some dozens of points do.
    if sets * max(points, 32) > MAX_CELLS:
        raise LimitError(
            f"{what} need {sets:,} sets on {points:,} points, past the limit of {MAX_CELLS:,} for the product"
        )


def to_masks(system: SetSystem) -> list[int]:
    table = np.zeros((system.set_count, len(system.points)), bool)
    table[system.owners(), system.members] = True
    return [int.from_bytes(row.tobytes(), "little") for row in np.packbits(table, axis=1, bitorder="little")]


def from_masks(masks: Sequence[int], points: Sequence[Hashable], **details: Any) -> SetSystem:
    """The system of these sets.

    >>> list(from_masks([0b001, 0b110], "abc"))
    [['a'], ['b', 'c']]
    """
    width = (len(points) + 7) // 8
    packed = np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in masks), np.uint8)
    table = np.unpackbits(packed.reshape(len(masks), width), axis=1, count=len(points), bitorder="little")
    starts = np.concatenate([[0], np.cumsum(table.sum(axis=1))]).astype(np.int64)
    members = np.broadcast_to(np.arange(len(points), dtype=np.int32), table.shape)[table.view(bool)]
    return SetSystem(points, starts, members, **details)
