"""Times the dimensions of seeded tables of functions, and their definitions in plain Python."""

import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

import numpy as np
from measuring import median_time, print_header, print_row

from vcsearch.questions.table import DIMENSIONS

PLAIN_SECONDS = 40
OPTIONS = {"partial": {}, "natarajan": {}, "fat-shattering": {"margin": 0.5}, "ds": {}}


def random_table(name: str, rows: int, columns: int) -> list[list[int | None]]:
    """Four values. A partial class has 0 and 1, and a gap in a quarter of its cells."""
    rng = np.random.default_rng(0)
    values = rng.integers(4, size=(rows, columns))
    return (
        np.where(values, rng.integers(2, size=values.shape), None) if name == "partial" else values
    ).tolist()


def is_shattered(name: str, traces: set[tuple], size: int) -> Iterator[bool]:
    if name == "ds":
        before = None
        while before != (before := len(traces)):
            for j in range(size):
                lines = Counter(one[:j] + one[j + 1 :] for one in traces)
                traces = {one for one in traces if lines[one[:j] + one[j + 1 :]] > 1}
        yield bool(traces)
    elif name == "fat-shattering":
        for levels in product(range(3), repeat=size):
            yield len({tuple(map(int.__gt__, one, levels)) for one in traces}) == 2**size
    else:
        for choice in product([(0, 1)] if name == "partial" else combinations(range(4), 2), repeat=size):
            yield traces.issuperset(product(*choice))


def plain(name: str, rows: list[list[int | None]]) -> int | None:
    """Tries every set of each size. None if it takes too long."""
    deadline, columns = time.perf_counter() + PLAIN_SECONDS, list(zip(*rows, strict=True))
    for size in range(1, len(columns) + 1):
        for part in combinations(columns, size):
            if any(is_shattered(name, set(zip(*part, strict=True)), size)):
                break
            if time.perf_counter() > deadline:
                return None
        else:
            return size - 1
    return len(columns)


def main() -> None:
    print_header("dimension", "200 x 30", "seconds", "with check", "plain Python", "500 x 40", "seconds")
    for name, options in OPTIONS.items():
        ask = partial(DIMENSIONS[name], time_limit=60, **options)
        ask(rows := random_table(name, 200, 30))
        seconds, result = median_time(partial(ask, rows))
        checking, checked = median_time(partial(ask, rows, check=True), 1)
        slow, value = median_time(partial(plain, name, rows), 1)
        if value not in (None, result.dimension):
            raise SystemExit(f"plain Python gives {value} for {name}")
        larger, other = median_time(partial(ask, random_table(name, 500, 40), time_limit=20), 1)
        checking = checking if "checker" in checked.evidence else "over 60"
        slow = f"over {PLAIN_SECONDS}" if value is None else slow
        print_row(name, result.as_range(), seconds, checking, slow, other.as_range(), larger)


if __name__ == "__main__":
    main()
