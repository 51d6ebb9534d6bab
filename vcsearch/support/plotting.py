"""The one way in which plots are made and saved."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath, require_writable, write_atomically

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf")


def require_plot_path(path: FilePath) -> str:
    """The image format that `path` names. Call this before a long computation."""
    image_format = Path(path).suffix.lower().removeprefix(".")
    if image_format not in FORMATS:
        raise InputError(f"cannot write a plot to {path}: the name must end in .png, .svg or .pdf")
    require_writable(path)
    return image_format


@contextmanager
def saved_plot(path: FilePath) -> Iterator["Axes"]:
    """Yields axes to draw on, then saves them. Draw users' labels with `parse_math=False`."""
    from matplotlib.figure import Figure

    image_format = require_plot_path(path)
    figure = Figure(figsize=(7.5, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.grid(alpha=0.25)
    yield axes
    image = io.BytesIO()
    figure.savefig(image, format=image_format)
    write_atomically(path, image.getvalue())
