"""Integer lattices on a line (Helmbold, Sloan and Warmuth, SIAM J. Comput. 21, 1992)."""

import numpy as np

from vcsearch.model.families import Domain, parameters
from vcsearch.model.setsystem import SetSystem

RADII = Domain(0, 100_000)


@parameters(n=RADII)
def lattices(n: int) -> SetSystem:
    """The sets dZ for d >= 0, on the points -n..n. Every d > n gives {0}, as d = 0 does.

    >>> list(lattices(2))
    [[0], [-2, -1, 0, 1, 2], [-2, 0, 2]]
    """
    n = RADII.require("n", n)
    return SetSystem.from_sets(
        [[0], *(range(-(n // d) * d, n + 1, d) for d in range(1, n + 1))],
        range(-n, n + 1),
        set_labels=range(n + 1),
        notes=(f"the sets dZ on -{n}..{n}",),
        origin={"class": "lattices", "n": str(n)},
        symmetries=[np.arange(2 * n, -1, -1, dtype=np.int32)],
    )
