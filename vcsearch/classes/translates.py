"""Translates of a subset of a finite abelian group."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from vcsearch.model.setsystem import SetSystem, require_size
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge, require_integer


def translates(subset: Iterable[int] | Iterable[Sequence[int]], group: int | Sequence[int]) -> SetSystem:
    """The sets g + `subset`, each labelled g, with the translations as symmetries.

    `group` is n for the integers mod n, or (n1, n2, ...) for a product of such groups, whose elements are
    tuples.

    >>> list(translates([0, 1], 3))
    [[0, 1], [1, 2], [2, 0]]
    >>> translates([(0, 0), (1, 2)], (2, 3))
    <SetSystem: 6 sets on 6 points>
    """
    orders = [
        require_integer("a group order", n, 1) for n in (group if isinstance(group, Iterable) else [group])
    ]
    if not orders:
        raise InputError("the group needs at least one order")
    size = math.prod(orders)
    require_size(size, size)

    def coordinates(element: Any) -> tuple[int, ...]:
        try:
            parts = element if isinstance(group, Iterable) else [element]
            return tuple(part.__index__() % n for part, n in zip(parts, orders, strict=True))
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"{abridge(repr(element))} is not an element of the group {group}") from None

    offsets = sorted(set(map(coordinates, subset)))
    require_size(memberships=size * len(offsets))
    grid = np.arange(size, dtype=np.int32).reshape(orders)

    def shifted(offset: Sequence[int]) -> Any:
        return np.roll(grid, [-step for step in offset], range(len(orders))).ravel()

    elements = list(product(*map(range, orders))) if isinstance(group, Iterable) else range(size)
    return SetSystem(
        elements,
        np.arange(size + 1, dtype=np.int64) * len(offsets),
        np.array([shifted(offset) for offset in offsets], np.int32).T.ravel(),
        set_labels=elements,
        symmetries=[shifted(unit) for unit in np.eye(len(orders), dtype=int).tolist()],
    )
