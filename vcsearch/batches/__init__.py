"""The dimension of a built-in class at each value of one parameter."""

from vcsearch.batches.grids import log_grid
from vcsearch.batches.rows import Row
from vcsearch.batches.running import sweep
from vcsearch.batches.table import Sweep

__all__ = ["Row", "Sweep", "log_grid", "sweep"]
