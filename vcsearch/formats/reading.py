"""Choosing a file's format, and calling its reader."""

import importlib
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NoReturn

from vcsearch.formats.ambiguity import AmbiguityError, Reading, ambiguous, tried_out
from vcsearch.formats.document import Document, opened
from vcsearch.formats.layout import COMPLETE, Layout, as_origin, from_origin
from vcsearch.formats.options import UNDEFINED, Options, delimiter_name
from vcsearch.formats.unpacking import NUMPY
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option

_HEAD_BYTES = 2_000_000  # enough to tell which formats to offer


@dataclass(frozen=True)
class Format:
    """Its reader is in the module of its name: `parse(table, layout)` if `laid_out`, or `parse(document)`."""

    description: str
    options: tuple[str, ...]  # those that apply, beside the encoding and the lines to skip
    extensions: tuple[str, ...] = ()
    header: bytes | None = None  # a pattern for the start of the text
    laid_out: bool = False
    reader: str | None = None  # as module.function, if it is elsewhere


_TABLE = ("delimiter", "columns", "labels", "comments")
_GRAPH = ("arcs", "neighbourhoods")
_VALUES = ("nonzero", "missing")
# Source and target start the header. If it has a delimiter, titles and other cells may come first.
_TITLE = rb'(?:"?sep=.*+|[^\n\t,;|]*+[\t,;| ]*+)\n\s*+'
_SOURCE, _TARGET = (rb'(?=(?:.*[\t,;|] *)?"?%b"? *[\n\t,;|])' % name for name in (b"source", b"target"))
_EDGE_HEADER = rb'(?i)(?:\s*+[#%%].*+)*+\s*+(?:"?source"?[ \t,;|]+"?target"?[\s,;|]|(?:%b){0,3}%b%b)' % (
    _TITLE,
    _SOURCE,
    _TARGET,
)
_XML = rb"(?s)(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,4000}?)?<%b[\s>]"
_NODE_LINK = rb'(?s)\s*\{(?!.*?"incidences"\s*:)(?=.*?"nodes"\s*:\s*\[\s*[]{]).*?"(?:links|edges)"\s*:'
_NO_FORMAT = "neither its extension nor its header settles the format"
# The formats that no extension or header need give away, and what they say of a line.
_LINES = {
    "sets": "a line is a set",
    "edges": "a line is an edge",
    "matrix": "a line is a row of a matrix",
    "memberships": "a line is a set's name and a point",
    "adjacency": "a line is a vertex and its neighbours",
}
FORMATS = {
    "sets": Format("a set list", _TABLE, laid_out=True),
    "matrix": Format("a 0/1 matrix", _TABLE + _GRAPH + _VALUES, laid_out=True),
    "edges": Format(
        "an edge list", (*_TABLE, *_GRAPH, "nonzero"), (".edges", ".edgelist", ".dot", ".gv"), laid_out=True
    ),
    "memberships": Format("a membership table", (*_TABLE, "nonzero"), laid_out=True),
    "adjacency": Format("adjacency lists", _TABLE + _GRAPH, (".adjlist",), laid_out=True),
    "node-link": Format("node-link JSON", _GRAPH, (), _NODE_LINK, reader="node_link.parse"),
    "hif": Format(
        "a HIF file", (), (".hif", ".json"), rb'\s*\{\s*"(incidences|nodes|edges|metadata|network-type)"\s*:'
    ),
    "hmetis": Format("an hMETIS file", (), (".hgr",), laid_out=True),
    "metis": Format("a METIS file", _GRAPH, (".metis",), laid_out=True),
    "pace": Format(
        "a PACE or DIMACS file",
        _GRAPH,
        (".gr", ".col", ".clq", ".dimacs"),
        rb"(?:\s*+[c#%].*+)*+\s*p[ \t]+[a-z]{2,}[ \t]+[0-9]+[ \t]+[0-9]+[ \t]*\n",
    ),
    "mtx": Format("a Matrix Market file", _GRAPH, (".mtx",), rb"(?i)\s*%%?MatrixMarket\s"),
    "graph6": Format("a graph6 file", _GRAPH, (".g6", ".graph6"), rb"\s*>>graph6<<"),
    "sparse6": Format(
        "a sparse6 file", _GRAPH, (".s6", ".sparse6"), rb"\s*>>sparse6<<", reader="graph6.parse"
    ),
    "digraph6": Format(
        "a digraph6 file", _GRAPH, (".d6", ".digraph6"), rb"\s*>>digraph6<<", reader="graph6.parse"
    ),
    "graphml": Format("a GraphML file", _GRAPH, (".graphml",), _XML % b"graphml"),
    "gexf": Format("a GEXF file", _GRAPH, (".gexf",), _XML % b"gexf", reader="graphml.parse"),
    "gml": Format("a GML file", _GRAPH, (".gml",), rb"(?:\s*+(?:#|Creator|Version).*+)*+\s*graph\s*\[\s"),
    "pajek": Format(
        "a Pajek file",
        _GRAPH,
        (".net", ".pajek"),
        rb"(?i)(?:\s*+(?:%|\*network).*+)*+\s*\*vertices[ \t]+[0-9]",
    ),
    "cxt": Format("a formal context", (), (".cxt",)),
    "gmt": Format("gene sets", (), (".gmt",), reader="sets.parse_gmt"),
    "sif": Format("a SIF file", _GRAPH, (".sif",), reader="adjacency.parse_sif"),
    "numpy": Format("a NumPy file", _GRAPH + _VALUES, (".npy", ".npz"), NUMPY, reader="arrays.parse"),
}


def read(
    path: FilePath,
    format: str | None = None,
    *,
    neighbourhoods: str | None = None,
    arcs: str | None = None,
    nonzero: bool = False,
    missing: int | str | None = None,
    delimiter: str | None = None,
    columns: str | Iterable[int] | None = None,
    encoding: str | None = None,
    skip_lines: int | None = None,
    labels: str | None = None,
    comments: str | None = None,
) -> SetSystem:
    """The set system or graph in a file, which may be compressed. Its `notes` say how it was understood.

    Args:
        path: The file, or "-" for standard input.
        format: sets, matrix, edges, memberships, adjacency, or another of `FORMATS`. It is needed unless
            the extension or the header settles it.
        neighbourhoods: "closed", the default for a graph, or "open". Either makes a square matrix a graph.
        arcs: "out", "in" or "both": the neighbours of a vertex in a directed graph.
        nonzero: A cell of a matrix, or a pair by its third column, counts unless it is 0.
        missing: 0 takes ?, NA, NaN and empty cells in a matrix for 0. "undefined" gives a partial class in
            place of a set system, for `partial_dimension`.
        delimiter: comma, semicolon, tab, space, pipe or one punctuation mark.
        columns: The columns to read, counted from 1: [1, 3], "1,3", "2..9" or "2..".
        encoding: The encoding of the text, if not UTF-8.
        skip_lines: How many lines to skip at the top. 0 says that a list has no title or header.
        labels: "as-typed" keeps every label. "tidied" merges equal numbers, drops padding and splits lists.
        comments: "none", "hash" for remarks at the ends of lines too, or a further mark, such as "@".

    Raises:
        InputError: The file is malformed, ambiguous or past a limit. If it is ambiguous, the error's
            `readings` are the further arguments that choose each reading.
    """
    options = Options.checked(
        neighbourhoods=neighbourhoods,
        arcs=arcs,
        nonzero=nonzero,
        missing=missing,
        delimiter=delimiter,
        columns=columns,
        encoding=encoding,
        skip_lines=skip_lines,
        labels=labels,
        comments=comments,
    )
    if format is not None:
        _require_format(format)
    with opened(path, options) as document:
        raw = replace(document)
        try:
            return _read(document, format)
        except AmbiguityError as doubt:
            if doubt.cause == _NO_FORMAT:
                raise
            raise tried_out(doubt, partial(_attempt, raw, format)) from None


def _read(document: Document, format: str | None) -> SetSystem:
    raw = replace(document)
    _decode(document, format or _by_header(document) or _by_extension(document))
    is_partial = document.options.missing == UNDEFINED
    format = _settle_format(document, format) or ("matrix" if is_partial else _ask_for_format(raw))
    for one in _TABLE + _GRAPH + _VALUES:
        if getattr(document.options, one) is not None and one not in FORMATS[format].options:
            raise document.error(f"{option(one)} does not apply to {FORMATS[format].description}")
    if not FORMATS[format].laid_out:
        return _described(_parser(format)(document), document, format)
    from vcsearch.formats.rules import settle

    table, layout = settle(document, format)
    return _described(_parser(format)(table, layout), document, format, layout)


def _attempt(raw: Document, format: str | None, reading: Reading) -> SetSystem:
    given = {**vars(raw.options), **reading}
    format = given.pop("format", format)
    return _read(replace(raw, options=Options.checked(**given), notes=[]), format)


def _ask_for_format(raw: Document) -> NoReturn:
    """A format fits if some options read the file in it, and no rule finds the shape of another."""
    raw.text = raw.text[: raw.text.find(b"\n", _HEAD_BYTES) + 1 or None]
    offers: dict[str, list[Reading]] = {}
    for format in _LINES:
        with suppress(InputError):
            try:
                _attempt(raw, format, {})
                offers[format] = [{}]
            except AmbiguityError as doubt:
                if {reading.get("format") for reading in doubt.readings} <= {None, "memberships"}:
                    refusal = tried_out(doubt, partial(_attempt, raw, format))
                    offers[format] = getattr(refusal, "readings", [])
    # Any table of numbers can be taken for weights, but a plain list of edges hardly is.
    if offers.get("edges") == [{}] and all("nonzero" in reading for reading in offers.get("matrix", ())):
        offers["matrix"] = []
    fitting = [format for format in _LINES if offers.get(format)] or _LINES
    raise ambiguous(_NO_FORMAT, {_LINES[format]: {"format": format} for format in fitting})


def reread(
    path: FilePath, origin: Mapping[str, str], is_certified: Callable[[SetSystem], bool] = bool
) -> SetSystem:
    """Read a file just as it was read for the system that has this `origin`, whatever today's rules say.

    An origin of release 0.1.0 leaves a few layouts open, and `is_certified` tells the right one.
    """
    from vcsearch.formats import first_release, notations

    format, options, layout = from_origin(origin)
    complete = COMPLETE.items() <= origin.items()
    _require_format(format)
    # An origin with no `arcs` is that of a graph that is symmetric, or that was taken as undirected.
    with opened(path, replace(options, arcs=options.arcs or "both")) as document:
        # Release 0.1.0 decoded XML as it did any text.
        _decode(document, format if complete else None)
        if not FORMATS[format].laid_out:
            old = {"entry_by_entry": True} if format == "mtx" and not complete else {}
            system = _parser(format)(document, **old)
        elif complete or format == "hmetis":
            system = _parser(format)(notations.cut(document, layout), layout)
        else:
            system = first_release.parse(document, layout, format, _parser(format), is_certified)
        return _amended(_described(system, document, format), origin=dict(origin))


def _require_format(format: str) -> str:
    if format not in tuple(FORMATS):
        raise InputError(f"unknown format {abridge(repr(format))}; the formats are {', '.join(FORMATS)}")
    return format


def _parser(format: str) -> Any:
    module, function = (FORMATS[format].reader or f"{format}.parse").split(".")
    return getattr(importlib.import_module(f"{__package__}.{module}"), function)


def _decode(document: Document, format: str | None) -> None:
    """XML names its own encoding, so it stays as it is unless an option needs its text."""
    needs_text = document.options.encoding or document.options.skip_lines
    if format != "numpy" and (format not in ("graphml", "gexf") or needs_text):
        document.decode()


def _described(system: SetSystem, document: Document, format: str, layout: Layout | None = None) -> SetSystem:
    summary = f"read {system} from {FORMATS[format].description}"
    if document.delimiter and "delimiter" in FORMATS[format].options:
        summary += f" (delimiter: {delimiter_name(document.delimiter)})"
    origin = as_origin(format, document.options, layout)
    notes = tuple(dict.fromkeys((summary, *system.notes, *document.notes)))
    return _amended(system, notes=notes, origin=origin)


def _amended(system: Any, **changes: Any) -> Any:
    return replace(system, **changes, **({"trusted": True} if isinstance(system, SetSystem) else {}))


def _by_header(document: Document) -> str | None:
    return next(
        (name for name, one in FORMATS.items() if one.header and re.match(one.header, document.text)), None
    )


def _by_extension(document: Document) -> str | None:
    return next((name for name, one in FORMATS.items() if document.extension in one.extensions), None)


def _settle_format(document: Document, given: str | None) -> str | None:
    if not document.text or document.text.isspace():
        raise document.error("the file holds no data")
    declared = _by_header(document)
    if given and declared and given != declared and document.options.skip_lines is None:
        raise document.error(
            f"its header is that of {FORMATS[declared].description}, not of {option('format', given)}"
        )
    name = given or declared or _by_extension(document)
    return name or ("edges" if re.match(_EDGE_HEADER, document.text) else None)
