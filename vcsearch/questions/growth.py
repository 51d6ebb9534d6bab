"""The growth function: the most patterns that any m points show."""

import math
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from vcsearch.formats.objects import Neighbourhoods, Source, as_set_system
from vcsearch.model.bounds import Bounds
from vcsearch.model.watch import Interrupted, OnProgress, Stopped, Watch
from vcsearch.questions.dimension import Symmetries, vc_dimension
from vcsearch.questions.staged import Means, run_stages
from vcsearch.support.files import FilePath
from vcsearch.support.integers import require_integer
from vcsearch.support.plotting import saved_plot

if TYPE_CHECKING:
    from distributed import Client

    from vcsearch.engines.search.stages import Setting

WHOLE_DOMAIN = 20  # up to this many points, every size is computed by default
MAX_SIZE = 1000


@dataclass(frozen=True)
class Growth(Bounds):
    """The growth function at one size. `points`, at most `size` of them, show `lower` patterns."""

    upper: int
    size: int
    sauer_shelah: int
    points: tuple[Hashable, ...]


def sauer_shelah(size: int, dimension: int) -> int:
    """The most patterns that a class of this dimension can show on `size` points."""
    return sum(math.comb(size, i) for i in range(dimension + 1))


def growth_function(
    source: Source,
    up_to: int | None = None,
    *,
    neighbourhoods: Neighbourhoods | None = None,
    symmetries: Symmetries = (),
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
    checkpoint: FilePath | None = None,
    scheduler: "str | Client | None" = None,
) -> list[Growth]:
    """The growth function at the sizes 0..`up_to`.

    By default that is every size on up to 20 points, and otherwise up to one past the VC-dimension.
    The time limit leaves bounds in the sizes that are not finished, as does `Interrupted` after Ctrl-C.

    >>> intervals = [range(a, b) for a in range(5) for b in range(a, 5)]
    >>> [growth.value for growth in growth_function(intervals)]
    [1, 2, 4, 7, 11]
    """
    watch = Watch(time_limit)
    means = Means(threads=threads, progress=progress, checkpoint=checkpoint, scheduler=scheduler)
    system = as_set_system(source, neighbourhoods).with_symmetries(symmetries)
    point_count = len(system.points)
    if up_to is not None:
        up_to = min(require_integer("the largest size", up_to, 0), point_count)
        require_integer("the largest size", up_to, 0, MAX_SIZE)
    try:
        known = vc_dimension(system, time_limit=watch.seconds_left(), **means)
    except Interrupted as interruption:
        known, watch.interrupted = interruption.result, True
    if up_to is None:
        up_to = point_count if point_count <= WHOLE_DOMAIN else min(known.lower + 1, point_count)
    values = []
    for size in range(up_to + 1):
        bound = sauer_shelah(size, point_count if known.upper is None else known.upper)
        points = (known.witness or ())[:size]
        shown, most = min(2 ** len(points), system.set_count), min(bound, system.set_count)
        values.append(Growth(shown, most, size, bound, points))
    if known.status == "exact" and not watch.interrupted:
        with suppress(Stopped):
            run_stages(lambda setting: _settle(values, setting), known.problem.finite(), watch, **means)
    return watch.deliver(values[:])


def _settle(values: list[Growth], setting: "Setting") -> None:
    """Close the bounds in `values`, size by size."""
    from vcsearch.engines.search.traces import Tracing

    search, system, watch = Tracing(setting), setting.system, setting.watch
    values[:] = [replace(value, upper=min(value.upper, search.distinct_sets)) for value in values]
    for size in range(1, len(values)):
        if values[size].value is not None:
            continue
        watch.check()
        ceilings = [value.upper for value in values[: size + 1]]
        for count, indices in search.most_traces(ceilings, values[size].lower):
            if count > values[size].lower:
                points = tuple(system.points[index] for index in indices)
                values[size:] = [replace(value, lower=count, points=points) for value in values[size:]]
            watch.bounds = Bounds(count, values[size].upper)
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
