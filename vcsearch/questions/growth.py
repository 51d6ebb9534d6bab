"""The growth function: the most patterns that any m points show."""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from vcsearch.model.watch import Progress, Stopped, Watch
from vcsearch.questions.dimension import vc_dimension
from vcsearch.questions.shattering import finite_system
from vcsearch.support.files import FilePath
from vcsearch.support.integers import require_integer
from vcsearch.support.plotting import saved_plot

if TYPE_CHECKING:
    from vcsearch.engines.search.sparse import Lists

WHOLE_DOMAIN = 20  # up to this many points, every size is computed by default
MAX_SIZE = 1000


@dataclass(frozen=True)
class Growth:
    """The growth function at one size. `points`, at most `size` of them, show `lower` patterns."""

    size: int
    lower: int
    upper: int
    sauer_shelah: int
    points: tuple[Hashable, ...]

    @property
    def value(self) -> int | None:
        """The exact value, or None if the search was stopped first."""
        return self.lower if self.lower == self.upper else None


def sauer_shelah(size: int, dimension: int) -> int:
    """The most patterns that a class of this dimension can show on `size` points."""
    return sum(math.comb(size, i) for i in range(dimension + 1))


def growth_function(
    source: Any,
    up_to: int | None = None,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> list[Growth]:
    """The growth function at the sizes 0..`up_to`.

    By default that is every size on up to 20 points, and otherwise up to one past the VC-dimension.
    The time limit and Ctrl-C leave bounds in the sizes that are not finished.

    >>> intervals = [range(a, b) for a in range(5) for b in range(a, 5)]
    >>> [growth.value for growth in growth_function(intervals)]
    [1, 2, 4, 7, 11]
    """
    from vcsearch.engines.search.core import arrange, numbered, rows_of
    from vcsearch.engines.search.sparse import occurrences

    system = finite_system(source)
    point_count = len(system.points)
    if up_to is not None:
        up_to = min(require_integer("the largest size", up_to, 0), point_count)
        require_integer("the largest size", up_to, 0, MAX_SIZE)
    watch = Watch(time_limit)
    known = vc_dimension(system, threads=threads, time_limit=time_limit, progress=progress)
    assert known.upper is not None and known.witness is not None
    if up_to is None:
        up_to = point_count if point_count <= WHOLE_DOMAIN else min(known.lower + 1, point_count)

    rows = rows_of(system)
    # Twins add no pattern, and nor do points in all sets or in none.
    order, (columns, _), _ = arrange(rows, occurrences(rows), numbered(point_count), 1)
    distinct = columns.bound
    values = []
    for size in range(up_to + 1):
        bound = sauer_shelah(size, known.upper)
        points = known.witness[:size]
        values.append(Growth(size, min(2 ** len(points), distinct), min(bound, distinct), bound, points))
    if known.status == "exact" and not known.interrupted:
        labels = [system.points[i] for i in order.tolist()]
        with suppress(Stopped):
            watch.run(lambda: _settle(columns, labels, values, watch), progress)
    return list(values)


def _settle(columns: "Lists", labels: list[Hashable], values: list[Growth], watch: Watch) -> None:
    """Close the bounds in `values`, size by size."""
    from vcsearch.engines.search.traces import most_traces

    for size in range(1, len(values)):
        if values[size].value is not None:
            continue
        ceilings = [value.upper for value in values[: size + 1]]
        for count, places in most_traces(columns, ceilings, values[size].lower):
            if count > values[size].lower:
                points = tuple(labels[place] for place in places)
                values[size:] = [replace(value, lower=count, points=points) for value in values[size:]]
            watch.progress = Progress(count, values[size].upper, (size - 1) / (len(values) - 1))
            watch.check()
        # One more point at most doubles the patterns.
        values[size:] = [
            replace(value, upper=min(value.upper, count << i)) for i, value in enumerate(values[size:])
        ]


def plot_growth(values: list[Growth], path: FilePath) -> None:
    """Draw the growth function beside the Sauer-Shelah bound, to a .png, .svg or .pdf file."""
    sizes = [value.size for value in values]
    exact = [value for value in values if value.value is not None]
    with saved_plot(path) as axes:
        axes.plot(
            sizes,
            [float(value.sauer_shelah) for value in values],
            "--",
            color="C1",
            label="Sauer-Shelah bound",
        )
        axes.plot(
            [value.size for value in exact], [value.lower for value in exact], "o-", label="growth function"
        )
        if open_values := [value for value in values if value.value is None]:
            axes.vlines(
                *zip(*((v.size, v.lower, v.upper) for v in open_values), strict=True),
                lw=5,
                alpha=0.5,
                label="bounds only",
            )
        axes.set_yscale("symlog", base=2, linthresh=1)
        axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        axes.set(xlabel="number of points", ylabel="most patterns")
        axes.legend()
