"""Two dimensions of a table of functions. Each is the VC-dimension of a system whose points are tests."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from vcsearch.classes.functions import FunctionSystem, graphs, subgraphs
from vcsearch.formats.options import UNDEFINED, Options
from vcsearch.formats.reading import read
from vcsearch.model import bounds
from vcsearch.model.functions import Functions, as_functions, as_margin, as_partial
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.questions.asking import Question
from vcsearch.questions.dimension import VC
from vcsearch.questions.keywords import Keywords
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.spelling import option


def table_of(source: Any, asked: Sequence[bounds.Quantity], **reading: Any) -> Functions:
    """The table for these dimensions. It keeps a margin only if one of them needs it."""
    is_partial, is_fat = list(asked) == [bounds.PARTIAL], bounds.FAT_SHATTERING in asked
    margin = reading.pop("margin", None) if is_fat else None
    if is_partial and reading.get("missing") == UNDEFINED:
        del reading["missing"]
    if reading:
        raise InputError(f"{option(min(reading))} does not apply to a table's {asked[0].title}")
    if isinstance(source, SetSystem) and not isinstance(source, FunctionSystem):
        raise InputError("expected a table whose rows are functions, not a set system")
    source = source.functions if isinstance(source, FunctionSystem) else source
    table = as_partial(source) if is_partial else as_functions(source)
    if table.is_partial and not is_partial:
        raise InputError(f"a partial class has only the {bounds.PARTIAL.title}")
    if is_fat:
        table.require_real()
        return table if margin is None else replace(table, margin=as_margin(margin))
    return table if table.margin is None else replace(table, margin=None)


def read_table(path: FilePath, reading: Mapping[str, Any], is_partial: bool = False) -> Any:
    """The table in a file, by the reading options of a command. A partial class is read as a matrix is."""
    from vcsearch.formats.functions import read_functions

    if reading.get("missing", UNDEFINED if is_partial else None) == UNDEFINED:
        return read(path, **{**reading, "missing": UNDEFINED})
    if others := reading.keys() - {"delimiter", "columns", "encoding", "skip_lines", "comments"}:
        raise InputError(f"{option(min(others))} does not apply to a table of functions")
    return read_functions(path, Options.checked(**reading))


def _of_tests(
    quantity: bounds.Quantity, sets: str, build: Callable[[Functions], SetSystem]
) -> Question[Result]:
    def takes(source: Any, **reading: Any) -> SetSystem:
        functions = table_of(source, [quantity], **reading)
        # A sweep or a batch has built the system already.
        is_built = isinstance(source, FunctionSystem) and source.build is build
        return source if is_built else build(functions)

    return replace(VC, quantity=quantity, convention=f"VC of the sets {sets}", takes=takes, of_functions=True)


PSEUDO = _of_tests(bounds.PSEUDO, "{(x, t) : f(x) >= t}", subgraphs)
GRAPH = _of_tests(bounds.GRAPH, "{(x, f(x))}", graphs)


def pseudo_dimension(table: Any, **options: Unpack[Keywords]) -> Result:
    """The VC-dimension of the sets {(x, t) : f(x) >= t} (Pollard, 1984). It takes `vc_dimension`'s options.

    Each row of the table is a function f to the real numbers, and each column a point x. It may be a list
    of rows, a dict of named rows, a NumPy array or a DataFrame. The witness holds pairs (x, t).

    >>> print(*pseudo_dimension([[0, 0.5], [0, 7], [2, 0.5], [3, 9]]).witness, sep=", ")
    f(0) >= 2, f(1) >= 7
    """
    return PSEUDO(table, **options)


def graph_dimension(table: Any, **options: Unpack[Keywords]) -> Result:
    """The VC-dimension of the sets {(x, f(x))} (Natarajan, 1989). It takes `vc_dimension`'s options.

    The table is as for `pseudo_dimension`, with any labels as values. The witness holds pairs (x, label).

    >>> print(*graph_dimension([["a", "x"], ["a", "y"], ["b", "x"], ["c", "z"]]).witness, sep=", ")
    f(0) = a, f(1) = x
    """
    return GRAPH(table, **options)
