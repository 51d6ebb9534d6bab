"""A large family, by tabu search among those that a group keeps.

A (d+1)-uniform family has VC-dimension at most d if each member has a subset that no member cuts out of it.
So it is an independent set of *choices*: an orbit of members, and the trace that they are to lack. Without
a bound on the dimension, an orbit has one choice, and only antichains and intersections make conflicts.
"""

import random
from collections.abc import Sequence
from math import gcd

import numpy as np
from numpy.typing import NDArray

from vcsearch.model.properties import Properties
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.groups import orbits
from vcsearch.support.machine import Words

MAX_CELLS = 70_000_000  # of the table of conflicts
STEPS_PER_ORBIT = 40
MAX_WORK = 100_000_000  # steps times choices; a fraction of a second
TENURE = 3
RANDOM_MOVES = 0.005

Group = Sequence[Sequence[int]]


def applies(asked: Properties) -> bool:
    dimension = asked.vc_at_most
    return not asked.teaching_at_least and (dimension is None or asked.uniform == dimension + 1)


def random_group(points: int, rng: random.Random) -> Group:
    """A rotation of some equal cycles, and up to two maps that permute its powers. Such groups are small."""
    length = min(points, rng.choice([2, 2, 3, 3, *range(2, points + 1)]))
    cycles = max(1, points // length - rng.choice([0, 0, 1]))
    rest = range(cycles * length, points)
    generators = [[c * length + (i + 1) % length for c in range(cycles) for i in range(length)] + list(rest)]
    for _ in range(rng.choice([0, 1, 1, 2])):
        unit = rng.choice([u for u in range(1, length + 1) if gcd(u, length) == 1])
        shifts = {c: rng.randrange(length) for c in rng.sample(range(cycles), cycles)}
        images = [
            c * length + (unit * i + shift) % length for c, shift in shifts.items() for i in range(length)
        ]
        power = images = images + rng.sample(rest, len(rest))
        for _ in range(rng.choice([0, 0, 1, 2])):
            power = [images[x] for x in power]
        generators.append(power)
    return generators


def large_family(asked: Properties, group: Group, seed: int) -> list[int]:
    """The best that one short search finds, as bit masks."""
    masks = np.array(asked.candidates(), np.int64)
    holds = masks[:, None] >> np.arange(asked.points) & 1
    moves = [np.searchsorted(masks, holds @ (1 << np.array(images))) for images in group]
    leaders, orbit, weights = np.unique(orbits(moves, len(masks)), return_inverse=True, return_counts=True)
    traces = 1 if asked.vc_at_most is None else 2 << asked.vc_at_most
    if len(leaders) ** 2 * traces > MAX_CELLS:
        return []
    # spoils[b, a, t]: with the orbit b in the family, the orbit a cannot choose t.
    spoils = np.zeros((len(leaders), len(leaders), traces), bool)
    for a, leader in enumerate(leaders):
        common = masks & masks[leader]
        if asked.vc_at_most is not None:
            spoils[orbit, a, holds[:, holds[leader] == 1] @ (1 << np.arange(asked.vc_at_most + 1))] = True
        if asked.antichain:
            spoils[orbit[(common == masks) & (common != masks[leader])], a] = True
        if asked.intersecting:
            spoils[orbit[common == 0], a] = True
    steps = min(STEPS_PER_ORBIT * len(leaders), MAX_WORK // (len(leaders) * traces))
    return masks[_search(spoils, weights, steps, seed)[orbit] >= 0].tolist()


@kernel
def _search(spoils: NDArray[np.bool_], weights: Words, steps: int, seed: int) -> Words:
    """Each orbit's choice in the best family met, or -1. A step takes a choice, and drops its conflicts."""
    np.random.seed(seed)
    count, _, traces = spoils.shape
    losses, barred_until = np.zeros((count, traces), np.int32), np.zeros((count, traces), np.int32)
    for a in range(count):
        for t in range(traces):
            barred_until[a, t] = steps if spoils[a, a, t] else -1
    chosen, best = np.full(count, -1), np.full(count, -1)
    size = best_size = 0
    for step in range(steps):
        a, t = divmod(_best_choice(weights, losses, barred_until, chosen, step), traces)
        if a < 0 or np.random.random() < RANDOM_MOVES:
            a, t = np.random.randint(count), np.random.randint(traces)
        if spoils[a, a, t]:
            continue
        for b in range(count):
            if chosen[b] >= 0 and (b == a or spoils[b, a, t] or spoils[a, b, chosen[b]]):
                _weigh_conflicts(spoils, losses, b, chosen[b], -weights[b])
                barred_until[b, chosen[b]] = step + TENURE + np.random.randint(TENURE + 1)
                chosen[b], size = -1, size - weights[b]
        _weigh_conflicts(spoils, losses, a, t, weights[a])
        chosen[a], size = t, size + weights[a]
        if size > best_size:
            best, best_size = chosen.copy(), size
    return best


@helper
def _best_choice(weights: Words, losses: NDArray, barred_until: NDArray, chosen: Words, step: int) -> int:
    """One at random among those that gain the most, as a flat index, or -1."""
    count, traces = losses.shape
    best, most, ties = -1, -(1 << 30), 0
    for a in range(count):
        for t in range(traces if chosen[a] < 0 else 0):
            gain = weights[a] - losses[a, t]
            if gain >= most and barred_until[a, t] < step:
                ties, most = 1 if gain > most else ties + 1, gain
                if ties == 1 or np.random.random() * ties < 1:
                    best = a * traces + t
    return best


@helper
def _weigh_conflicts(spoils: NDArray[np.bool_], losses: NDArray, a: int, t: int, weight: int) -> None:
    """Each choice that conflicts with (a, t) would now lose this much more."""
    for b in range(len(losses)):
        with_all = spoils[b, a, t]
        for u in range(losses.shape[1]):
            losses[b, u] += weight * (with_all | spoils[a, b, u])
