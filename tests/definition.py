"""The bare definitions, in the plainest Python, and the random systems that engines are held against."""

from itertools import combinations

from hypothesis import strategies as st

from vcsearch import SetSystem


def traces(sets, points):
    return {frozenset(points) & frozenset(one) for one in sets}


def shatters(sets, points):
    return len(traces(sets, points)) == 2 ** len(points)


def shattered_sets(system, size):
    sets = list(system)
    return [chosen for chosen in combinations(system.points, size) if shatters(sets, chosen)]


def dimension(system):
    size = 0
    while shattered_sets(system, size + 1):
        size += 1
    return size


@st.composite
def systems(draw, max_points=7, max_sets=40):
    """Random systems, the empty family and the empty domain among them."""
    count = draw(st.integers(0, max_points))
    size = draw(st.integers(0, max_sets))
    masks = draw(st.lists(st.integers(0, 2**count - 1), min_size=size, max_size=size))
    return SetSystem.from_sets([[x for x in range(count) if mask >> x & 1] for mask in masks], range(count))
