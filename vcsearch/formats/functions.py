"""Tables of functions as text: each line is a function, and each column a point."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal, InvalidOperation

import numpy as np

from vcsearch.formats.document import opened
from vcsearch.formats.labels import NUMBER
from vcsearch.formats.layout import Layout, as_origin, from_origin
from vcsearch.formats.notations import cut
from vcsearch.formats.options import UNDEFINED, Options, parse_columns
from vcsearch.formats.reading import reread
from vcsearch.formats.rules import settle_functions
from vcsearch.formats.table import Table
from vcsearch.model.functions import Functions, as_partial
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option

FORMAT = "functions"  # in an origin


def read_functions(path: FilePath, options: Options) -> Functions:
    """A delimited file in which every line is a function. What may be a header or names is refused."""

    with opened(path, options) as document:
        document.decode()
        return _from_cells(*settle_functions(document))


def reread_functions(path: FilePath, origin: Mapping[str, str]) -> Functions:
    """Read a file just as it was read for the table that has this `origin`."""

    format, options, layout = from_origin(origin)
    if options.missing == UNDEFINED:
        return as_partial(reread(path, origin))
    if format != FORMAT:
        raise InputError(f"{abridge(dict(origin), 100)} are not the options of a table of functions")
    with opened(path, options) as document:
        document.decode()
        return _from_cells(cut(document, layout), layout)


def _from_cells(table: Table, layout: Layout) -> Functions:

    document, width, columns = table.document, table.width, layout.columns
    table.refuse_rows(table.widths != width, f"does not have the {width:,} cells of the widest row")
    chosen = parse_columns(columns, width) if columns else list(range(width))
    in_use = np.tile(np.isin(np.arange(width), chosen), len(table))
    is_missing = table.per_label(lambda label: label.lower() in ("", "nan", "na", "n/a", "#n/a"), bool)
    cause = f"is a missing value; a partial class needs {option('missing', UNDEFINED)}"
    table.refuse_cells(in_use & is_missing[table.cells], cause)
    try:
        pointed = (label.replace(",", ".") if layout.delimiter != "," else label for label in table.labels)
        values = [
            Decimal(number) if NUMBER.fullmatch(number) else label
            for number, label in zip(pointed, table.labels, strict=True)
        ]
    except InvalidOperation:
        raise InputError("a number has too large an exponent") from None
    rows = [
        [values[cell] for cell in row] for row in table.cells.reshape(len(table), width)[:, chosen].tolist()
    ]
    functions = Functions(rows, [column + 1 for column in chosen], (table.lines + document.skipped).tolist())
    summary = f"read {functions}; each line is a function, and each column a point, named by its number"
    origin = as_origin(FORMAT, document.options, layout)
    return replace(functions, notes=(summary, *document.notes), origin=origin)
