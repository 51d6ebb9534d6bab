"""Wide sets that differ only in a few *telling* points, as those of the hubs of K(5, n) do.

A wide set is walked once for each of its points, which costs the square of its size. So the telling points go
last in the order. Before them the wide sets are equal, and that makes most of the other leads hopeless.
"""

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.search import tuning
from vcsearch.engines.search.core import cells_of, core_of, numbered, walking_steps
from vcsearch.engines.search.local import Core
from vcsearch.engines.search.sparse import Indices, first_twins, occurrences, transpose


def _is_slow_to_walk(core: Core) -> bool:
    return bool(walking_steps(core.rows) > tuning.WIDE_PASSES * int(core.rows.starts[-1]))


def telling_points(core: Core) -> NDArray[np.bool_] | None:
    """Marks them, if they are few and many wide sets are equal without them."""
    if not _is_slow_to_walk(core):
        return None
    sizes = np.diff(core.rows.starts)
    wide = np.flatnonzero(sizes >= tuning.MIN_WIDE).astype(np.uint32)
    wide_rows = transpose(core.columns, sizes, wide)
    twins = first_twins(wide_rows)
    is_telling = np.bincount(twins)[twins] < tuning.MIN_WIDE // 2
    if not 0 < is_telling.mean() < 1 - tuning.KEPT_SHARE:
        return None
    others = np.flatnonzero(~is_telling).astype(np.uint32)
    is_copy = first_twins(transpose(wide_rows, occurrences(wide_rows), others)) != numbered(len(wide))
    costs = np.square(sizes[wide], dtype=float)
    return is_telling if 2 * costs[is_copy].sum() >= costs[~is_copy].sum() else None


def hopeless_leads(core: Core, chosen: tuple[int, ...], candidates: Indices, wanted: int) -> Indices:
    """Candidates before the first hub that are in no shattered set with `chosen` and others before it.

    The core's rules hold in each cell too. They are worth their cost only if a hub has been chosen.
    """
    degrees = np.diff(core.columns.starts)
    is_hub = degrees > tuning.GIANT * np.median(degrees[candidates])
    if not (is_hub[list(chosen)].any() and _is_slow_to_walk(core)):
        return candidates[:0]
    left = early = candidates[~np.logical_or.accumulate(is_hub[candidates])]
    cell_of = cells_of(core.columns, chosen)
    for cell in np.argsort(np.bincount(cell_of))[: tuning.SORTED_CELLS]:
        if len(left):
            sets = np.flatnonzero(cell_of == cell).astype(np.uint32)
            rows = transpose(core.columns, np.diff(core.rows.starts), sets)
            left = left[np.diff(core_of(rows, occurrences(rows), left, wanted).columns.starts) > 0]
    return np.setdiff1d(early, left)
