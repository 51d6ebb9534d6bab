"""The picture of a shattered set: one panel for each pattern. Floats only draw here."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from vcsearch.classes.formulas.conditions import Atom, fold
from vcsearch.classes.formulas.definition import Definition, Point, Setting, coordinates
from vcsearch.classes.formulas.polynomials import substituted, value
from vcsearch.support.errors import LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.plotting import saved_plot
from vcsearch.support.text import braced

MAX_POINTS = 8
PIXELS = 240
MARGIN = 0.45  # around the witness, as a share of its extent
GAP = 0.08  # between panels, which are 1 wide
LINE_HEIGHT = 0.14  # of a panel with one variable


def draw(
    definition: Definition, witness: Sequence[Point], hypotheses: Sequence[Setting], path: FilePath
) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.patches import Rectangle

    if len(witness) > MAX_POINTS:
        raise LimitError(f"a plot shows up to {MAX_POINTS} points, and the witness has {len(witness)}")
    is_flat = len(definition.variables) == 1
    places = np.array(list(map(coordinates, witness)), float).reshape(-1, len(definition.variables))
    corner, side = _window(places)
    ticks = (start + side * (np.arange(PIXELS) + 0.5) / PIXELS for start in corner)
    mesh = np.array(np.meshgrid(*ticks))
    grid = dict(zip(definition.variables, mesh.round() if definition.is_on_integers else mesh, strict=True))
    height = LINE_HEIGHT if is_flat else 1
    spots = np.column_stack([(places - corner) / side, np.full(len(places), height / 2)])[:, :2]

    columns = 2 ** (len(witness) // 2 if is_flat else math.ceil(len(witness) / 2))
    inches, font = (2.4, 8) if columns <= 4 else (1.3, 5)
    captions = [textwrap.fill(str(setting), 36) for setting in hypotheses]
    pitch = height + GAP + max(caption.count("\n") + 1 for caption in captions) * font / 58 / inches
    width, depth = columns * (1 + GAP), len(hypotheses) // columns * pitch
    with saved_plot(path) as axes:
        for pattern, setting in enumerate(hypotheses):
            left, top = pattern % columns * (1 + GAP), -(pattern // columns) * pitch
            bottom = top - height
            axes.imshow(
                np.atleast_2d(_region(definition, setting, grid)),
                ListedColormap(["white", "#b5d3ee"]),
                vmin=0,
                vmax=1,
                origin="lower",
                extent=(left, left + 1, bottom, top),
            )
            axes.add_patch(Rectangle((left, bottom), 1, height, fill=False, color="grey", linewidth=0.5))
            fills = ["black" if pattern >> j & 1 else "white" for j in range(len(witness))]
            axes.scatter(
                left + spots[:, 0], bottom + spots[:, 1], 12 * inches, fills, edgecolors="black", zorder=3
            )
            axes.text(left, bottom - 0.02, captions[pattern], size=font, va="top", parse_math=False)
        size = max(width * inches, 5)
        title = (
            textwrap.fill(line, int(12 * size)) for line in (str(definition), f"shatters {braced(witness)}")
        )
        axes.set_title("\n".join(title), size=10, parse_math=False)
        axes.set(xlim=(-GAP, width), ylim=(-depth, GAP))
        axes.set_axis_off()
        axes.figure.set_size_inches(size, depth * inches + 1)  # type: ignore[union-attr]


def _window(places: np.ndarray) -> tuple[np.ndarray, float]:
    """The low corner and the side of a square around the points."""
    low, high = (places.min(0), places.max(0)) if len(places) else (places.sum(0),) * 2
    side = (float((high - low).max()) or 2) * (1 + 2 * MARGIN)
    return (low + high - side) / 2, side


def _region(definition: Definition, setting: Setting, grid: Mapping[str, np.ndarray]) -> np.ndarray:
    blank = np.zeros_like(grid[definition.variables[0]])

    def pixels(atom: Atom) -> Any:
        p = tuple((monomial, float(c)) for monomial, c in substituted(atom.polynomial, setting))
        heights = blank + value(p, grid)  # type: ignore[arg-type]
        if atom.relation == "==" and not definition.is_on_integers:
            # A curve has no area, so take the pixels within one step of it.
            return abs(heights) <= sum(abs(np.gradient(heights, axis=axis)) for axis in range(blank.ndim))
        return atom.accepts(heights)

    return fold(
        definition.condition,
        pixels,
        np.logical_not,
        lambda parts: reduce(np.logical_and, parts, blank == 0),
        lambda parts: reduce(np.logical_or, parts, blank != 0),
    )
