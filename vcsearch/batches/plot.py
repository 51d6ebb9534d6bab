"""The plot of a sweep."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from vcsearch.batches.rows import Row
from vcsearch.support.integers import abridge

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_MARKED = 120
SYMBOLS = {"Hk": "$H_k$", "Hk-prime": "$H'_k$", "H-prime": r"$H'_{\leq n}$"}


def draw(axes: "Axes", name: str, parameter: str, rows: Sequence[Row]) -> None:
    from matplotlib.ticker import MaxNLocator

    x = _positions(axes, parameter, [row.parameters[parameter] for row in rows])
    marker = "o" if len(rows) <= MAX_MARKED else ""

    def curve(heights: Sequence[int | None], label: str, color: str, width: float = 1) -> None:
        if all(height is None for height in heights):
            return
        y = [math.nan if height is None else height for height in heights]
        axes.step(
            x,
            y,
            where="post",
            label=label,
            color=color,
            lw=width,
            marker=marker,
            ms=2 * width,
            zorder=2 + width,
        )
        if heights[-1] is not None:
            axes.annotate(
                str(y[-1]), (x[-1], y[-1]), (5, 0), textcoords="offset points", color=color, va="center"
            )

    paper = [bounds for row in rows if (bounds := row.paper_bounds)]
    curve([upper for _, upper in paper], "Upper bound of Proposition 3.2", "C3")
    curve([row.dimension for row in rows], "Exact VC-dimension", "C0", width=2)
    curve([lower for lower, _ in paper], "Lower bound of Proposition 3.2", "C2")
    if unsettled := [
        (at, row.lower, row.upper) for at, row in zip(x, rows, strict=True) if row.status != "exact"
    ]:
        at, lower, upper = zip(*unsettled, strict=True)
        axes.vlines(at, lower, upper, color="C1", linewidth=2, label="Bounds only")

    fixed = "".join(f", {key} = {value}" for key, value in rows[0].parameters.items() if key != parameter)
    axes.set(title=f"VC-dimension of {SYMBOLS.get(name, name)}{fixed}", ylabel="VC-dimension")
    axes.update_datalim([(x[0], 0), (x[0], rows[0].upper + 0.5)])
    axes.margins(x=0.07)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.figure.legend(
        loc="outside lower center", ncols=3 if len(unsettled) == 0 else 2, frameon=False, fontsize="small"
    )


def _positions(axes: "Axes", parameter: str, values: Sequence[int]) -> list[float]:
    """Label the horizontal axis, and place the values on it. They may be far too large for floats."""
    from matplotlib.ticker import MaxNLocator

    first, last = values[0], values[-1]
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    if first > 0 and last >= 1000 * first:
        axes.set_xlabel(parameter)
        axes.xaxis.set_major_formatter(lambda exponent, _: f"$10^{{{exponent:.0f}}}$")
        return [math.log10(value) for value in values]
    origin = first if first > 10**4 * (last - first) + 10**6 else 0
    exponent = int(math.log10(last - origin)) if last - origin > 10**6 else 0
    label = f"({parameter} - {abridge(origin, 24)})" if origin else parameter
    axes.set_xlabel(
        f"{label} / $10^{{{exponent}}}$" if exponent else label.removeprefix("(").removesuffix(")")
    )
    if exponent:
        axes.xaxis.set_major_locator(MaxNLocator())
    return [(value - origin) / 10**exponent for value in values]
