"""A picture of a mistake tree."""

from vcsearch.model.measurements import MistakeTree
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.plotting import saved_plot
from vcsearch.support.text import printable

MAX_DRAWN_DEPTH = 5
LABEL_WIDTH = 16


def plot_tree(result: MistakeTree, path: FilePath) -> None:
    """Draw the witness of `littlestone_dimension` to a .png, .svg or .pdf file; of a deep tree, the top."""
    if not isinstance(result, MistakeTree):
        raise InputError("only a result of littlestone_dimension has a tree to draw")
    depth = result.witness_size or 0
    shown = depth if depth <= MAX_DRAWN_DEPTH else MAX_DRAWN_DEPTH - 1
    with saved_plot(path) as axes:
        for node in range(2 ** (shown + 1) - 1 if depth else 0):
            x, y = _place(node)
            if node:
                parent_x, parent_y = _place((node - 1) // 2)
                answer, style = ("lacks the point", "--") if node % 2 else ("holds the point", "-")
                label = answer if node <= 2 else None
                axes.plot([parent_x, x], [parent_y, y], style, color="0.4", linewidth=1, label=label)
            box = {
                "boxstyle": "round,pad=0.2",
                "facecolor": "#fdf0d5" if x == depth else "#dbe9f6",
                "linewidth": 0,
            }
            name = printable(abridge(result.node_name(node), LABEL_WIDTH))
            size = 6 if x == MAX_DRAWN_DEPTH else 9
            axes.text(x, y, name, ha="center", va="center", fontsize=size, bbox=box, parse_math=False)
        if depth:
            axes.legend(loc="upper left", frameon=False, fontsize=9)
        top = "The top of a" if shown < depth else "A"
        axes.set(title=f"{top} mistake tree of depth {depth}", xlim=(-0.5, shown + 0.5), ylim=(1, 0))
        axes.set_axis_off()


def _place(node: int) -> tuple[int, float]:
    """The root is at the left, since labels are wider than they are tall."""
    level = (node + 1).bit_length() - 1
    return level, (node + 1.5) / 2**level - 1
