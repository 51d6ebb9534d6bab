"""The dimension of a built-in class at each value of one parameter."""

from vcsearch.sweeps.grids import log_grid
from vcsearch.sweeps.rows import Row
from vcsearch.sweeps.running import sweep
from vcsearch.sweeps.table import Sweep

__all__ = ["Row", "Sweep", "log_grid", "sweep"]
