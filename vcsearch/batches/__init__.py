"""One question, asked of many problems."""

from vcsearch.batches.grids import log_grid
from vcsearch.batches.rows import Row
from vcsearch.batches.sweeping import sweep
from vcsearch.batches.table import Sweep

__all__ = ["Row", "Sweep", "log_grid", "sweep"]
