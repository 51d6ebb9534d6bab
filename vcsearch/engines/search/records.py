"""The states of searches as JSON, for checkpoints. Kernels check no bounds, so reading checks every index."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from vcsearch.engines.search.frontier import Frontier, Stage
from vcsearch.engines.search.pieces import Piece
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.machine import Words

Record = dict[str, Any]


def of_frontier(frontier: Frontier) -> Record:
    return {
        "witness": frontier.witness,
        "order": frontier.order.tolist(),
        "pieces": _of_pieces(frontier.pieces),
    }


def of_stage(stage: Stage) -> Record:
    return {
        "order": stage.order.tolist() if stage.pieces else [],
        "pieces": _of_pieces(stage.pieces),
        "count": stage.count,
        "sets": [points for batch in stage.sets for points in batch.tolist()],
        "symmetries": [images.tolist() for images in stage.symmetries],
    }


def _of_pieces(pieces: Iterable[Piece]) -> list[Record]:
    return [
        {"chosen": p.chosen, "candidates": p.candidates.tolist(), "leads": p.leads.tolist(), "share": p.share}
        | ({} if p.weight == 1 else {"weight": p.weight})
        for p in pieces
    ]


def to_frontier(record: Record, system: SetSystem) -> Frontier:
    witness, order = (_indices(record[field], len(system.points)) for field in ("witness", "order"))
    patterns = 2 ** len(witness)
    if len(witness) and (patterns > system.set_count or len(system.realisers(witness.tolist())) < patterns):
        raise ValueError
    pieces = tuple(_to_piece(piece, len(order), len(witness) + 1) for piece in record["pieces"])
    return Frontier(tuple(witness.tolist()), order.astype(np.uint32), pieces)


def to_stage(record: Record, system: SetSystem, size: int) -> Stage:
    count = len(system.points)
    order = _indices(record["order"], count).astype(np.uint32)
    pieces = tuple(_to_piece(piece, len(order), size) for piece in record["pieces"])
    sets = (_rows(record["sets"], size, count),) if record["sets"] else ()
    symmetries = tuple(_rows(record["symmetries"], count, count)) if record["symmetries"] else ()
    return Stage(size, order, pieces, _natural(record["count"]), sets, symmetries)


def _to_piece(record: Record, places: int, size: int) -> Piece:
    points, depth = _indices(record["chosen"] + record["candidates"], places), len(record["chosen"])
    leads, weight = np.sort(_indices(record["leads"], len(points) - depth)), _natural(record.get("weight", 1))
    if depth >= size or not len(leads) or not 0 <= record["share"] <= 2:
        raise ValueError
    return Piece(tuple(record["chosen"]), points[depth:].astype(np.uint32), leads, record["share"], weight)


def _natural(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError
    return value


def _indices(values: list[Any], bound: int) -> Words:
    return _rows([values], len(values), bound)[0] if values != [] else np.zeros(0, np.int64)


def _rows(lists: list[list[Any]], length: int, bound: int) -> Words:
    """Each list has `length` distinct indices below `bound`."""
    rows = np.array(lists)
    if rows.dtype.kind != "i" or rows.shape[1:] != (length,) or rows.min() < 0 or rows.max() >= bound:
        raise ValueError
    if not np.diff(np.sort(rows)).all():
        raise ValueError
    return rows.astype(np.int64)
