"""Groups of permutations, given by generators. A permutation is the array of its images."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Map = NDArray[np.integer]

SAMPLES = 12  # random elements; this many generate most groups
MIXING = 40


def orbits(generators: Sequence[Map], count: int) -> Map:
    """For each of `count` points, the least point of its orbit.

    >>> orbits([np.array([0, 3, 1, 2])], 4).tolist()
    [0, 1, 1, 1]
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    sources, images = np.tile(np.arange(count), len(generators)), np.concatenate(generators)
    _, labels = connected_components(coo_array((np.ones(len(images)), (sources, images)), (count, count)))
    return np.unique(labels, return_index=True)[1][labels]


def stabiliser(generators: Sequence[Map], x: int) -> list[Map]:
    """Elements of the group that fix x, without the identity. Almost always they generate all that do.

    They are Schreier generators, made from random elements with a fixed seed.
    """
    elements = _random_elements(generators, 2 * SAMPLES)
    moves = [*elements[:SAMPLES], *(move for move in generators if move[x] != x)]
    steps = [(move, np.argsort(move)) for move in moves]
    # Breadth first, so that each point of the orbit has a short way back to x.
    way_back: dict[int, Map | None] = {x: None}
    reached = [x]
    for point in reached:
        for move, inverse in steps:
            if (image := int(move[point])) not in way_back:
                way_back[image] = inverse
                reached.append(image)
    fixing = {}
    for element in [*generators, *elements[SAMPLES:]]:
        while (back := way_back.get(int(element[x]))) is not None:
            element = back[element]
        if element[x] == x and (element != np.arange(len(element))).any():
            fixing[element.astype(np.int32).tobytes()] = element
    return list(fixing.values())


def _random_elements(generators: Sequence[Map], count: int) -> list[Map]:
    """By product replacement (Celler, Leedham-Green, Murray, Niemeyer and O'Brien, 1995)."""
    rng, pool = random.Random(0), list(generators) * max(2, -(-SAMPLES // len(generators)))
    product, elements = pool[0], list[Map]()
    for step in range(MIXING + 2 * len(pool) + 3 * count):
        i, j = rng.sample(range(len(pool)), 2)
        pool[i] = pool[i][pool[j]]
        product = product[pool[i]]
        if step % 3 == 0:
            elements = [*elements[1 - count :], product]
    return elements
