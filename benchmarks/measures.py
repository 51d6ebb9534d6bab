"""Times the dimensions next to VC, warm, on the inputs of a data folder and on seeded classes."""

import argparse
import time
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations
from pathlib import Path

import numpy as np
from inputs import listed
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.questions.table import DIMENSIONS, chosen

NAMES = [name for name in chosen(None) if name != "vc"]
PEELED = ("karate", "polblogs", "vote", "facebook_combined", "chess")
PLAIN_SECONDS = 15


def random_class(seed: int, sets: int, points: int, density: float = 0.5) -> vc.SetSystem:
    rows = np.random.default_rng(seed).random((sets, points)) < density
    return vc.SetSystem.from_sets([np.flatnonzero(row).tolist() for row in rows], range(points))


def timed(name: str, system: vc.SetSystem, time_limit: float) -> tuple[float, str]:
    seconds, result = median_time(partial(DIMENSIONS[name], system, time_limit=time_limit), 3, patience=0.5)
    return seconds, result.as_range()


def real_inputs(folder: Path) -> None:
    print_header("input", "Littlestone", "seconds", "recursive teaching", "seconds")
    for one in listed(folder):
        if one.group in ("easy", "hard"):
            system = one.read()
            peeled = timed("recursive-teaching", system, 5) if one.name in PEELED else ("", "")
            print_row(one.name, *timed("littlestone", system, 3)[::-1], *peeled[::-1])


def small_classes() -> None:
    print_header("20 random classes of 30 sets on 12 points", "settled", "slowest seconds")
    classes = [random_class(seed, 30, 12) for seed in range(20)]
    runs = [median_time(partial(vc.measure, one, NAMES, time_limit=2), 1) for one in classes]
    settled = sum(all(one.status == "exact" for one in results.values()) for _, results in runs)
    print_row("all six", settled, max(seconds for seconds, _ in runs))


def larger_classes() -> None:
    print_header("random class, 1 s for each", *NAMES)
    for sets, points in ((60, 16), (100, 20), (200, 30), (1000, 40)):
        system = random_class(0, sets, points)
        print_row(f"{sets} sets on {points} points", *(timed(name, system, 1)[1] for name in NAMES))


def plain_littlestone(system: vc.SetSystem) -> int | None:
    """The definition, memoised, with integers as bitsets. None if it takes too long."""
    sets, deadline = set(map(frozenset, system)), time.perf_counter() + PLAIN_SECONDS
    columns = {sum(1 << i for i, one in enumerate(sets) if x in one) for x in system.points}

    @cache
    def depth(some: int) -> int:
        if time.perf_counter() > deadline:
            raise TimeoutError
        sides = {some & column for column in columns} - {0, some}
        return max((1 + min(depth(side), depth(some ^ side)) for side in sides), default=0)

    try:
        return depth(2 ** len(sets) - 1)
    except TimeoutError:
        return None


def contests() -> Iterator[tuple[str, vc.SetSystem]]:
    spans = [range(*ends) for ends in combinations(range(63), 2)]
    yield "intervals on 62 points", vc.SetSystem.from_sets([[], *spans])
    yield "200 random sets on 20 points", random_class(0, 200, 20)


def against_python() -> None:
    print_header("class", "Littlestone", "seconds", "plain Python", "ratio")
    for name, system in contests():
        seconds, value = timed("littlestone", system, 5)
        plain_seconds, plain = median_time(partial(plain_littlestone, system), 1)
        if plain is not None and str(plain) != value:
            raise SystemExit(f"{name}: {value}, but {plain} by the definition")
        over = "over " if plain is None else ""
        print_row(name, value, seconds, f"{over}{plain_seconds:.3g}", f"{over}{plain_seconds / seconds:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the files of manifest.tsv")
    arguments = parser.parse_args()
    vc.measure(random_class(0, 30, 12))  # loads the kernels
    if arguments.data:
        real_inputs(arguments.data)
    small_classes()
    larger_classes()
    against_python()


if __name__ == "__main__":
    main()
