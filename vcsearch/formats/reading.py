"""Choosing a file's format, and calling its reader."""

import importlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from vcsearch.formats.document import Document, FileError, load, name_of
from vcsearch.formats.options import (
    Options,
    columns_as_text,
    delimiter_name,
    parse_delimiter,
    require_neighbourhoods,
)
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, parse_integer, require_integer


@dataclass(frozen=True)
class Format:
    """Its reader is `parse(document)` in the module of its name."""

    description: str
    options: tuple[str, ...]  # those that apply, beside the encoding and the lines to skip
    extensions: tuple[str, ...] = ()
    header: bytes | None = None  # a pattern for the start of the text


_TABLE = ("delimiter", "columns")
_GRAPH = ("neighbourhoods",)
FORMATS = {
    "sets": Format("a set list", _TABLE),
    "matrix": Format("a 0/1 matrix", _TABLE + _GRAPH),
    "edges": Format("an edge list", _TABLE + _GRAPH, (".edges", ".edgelist")),
    "hif": Format(
        "a HIF file", (), (".hif", ".json"), rb'\s*\{\s*"(incidences|nodes|edges|metadata|network-type)"\s*:'
    ),
    "hmetis": Format("an hMETIS file", (), (".hgr",)),
    "pace": Format(
        "a PACE or DIMACS file",
        _GRAPH,
        (".gr", ".col", ".clq", ".dimacs"),
        rb"(?:\s*+[c#%].*+)*+\s*p[ \t]+[a-z]{2,}[ \t]+[0-9]+[ \t]+[0-9]+[ \t]*\n",
    ),
    "mtx": Format("a Matrix Market file", _GRAPH, (".mtx",), rb"(?i)\s*%%?MatrixMarket\s"),
    "graph6": Format("a graph6 file", _GRAPH, (".g6", ".graph6"), rb"\s*>>graph6<<"),
    "graphml": Format("a GraphML file", _GRAPH, (".graphml",), rb"(?s)\s*(?:<[?!].{0,4000}?)?<graphml[\s>]"),
}
_EDGE_HEADER = re.compile(rb'(?i)(?:\s*+[#%].*+)*+\s*"?source"?[ \t,;]+"?target"?[\s,;]')


def read(
    path: FilePath,
    format: str | None = None,
    *,
    neighbourhoods: str | None = None,
    delimiter: str | None = None,
    columns: str | Iterable[int] | None = None,
    encoding: str | None = None,
    skip_lines: int | None = None,
) -> SetSystem:
    """The set system or graph in a file, which may be gzipped. Its `notes` say how it was understood.

    Args:
        path: The file, or "-" for standard input.
        format: sets, matrix, edges, hif, hmetis, pace, mtx, graph6 or graphml. It is needed unless the
            extension or the header settles it.
        neighbourhoods: "closed", the default for a graph, or "open". Either makes a square matrix a graph.
        delimiter: comma, semicolon, tab, space or one punctuation mark, if not what the file suggests.
        columns: The columns to read, counted from 1: [1, 3], "1,3", "2..9" or "2..".
        encoding: The encoding of the text, if not UTF-8.
        skip_lines: How many lines to skip at the top. 0 says that a list has no title or header.

    Raises:
        InputError: The file is malformed, ambiguous or past a limit.
    """
    if format is not None and format not in tuple(FORMATS):
        raise InputError(f"unknown format {abridge(repr(format))}; the formats are {', '.join(FORMATS)}")
    options = Options(
        require_neighbourhoods(neighbourhoods),
        None if delimiter is None else parse_delimiter(delimiter),
        None if columns is None else columns_as_text(columns),
        None if encoding is None else str(encoding),
        None if skip_lines is None else require_integer("the number of lines to skip", skip_lines, 0),
    )
    name = name_of(path)
    try:
        document = load(path, options)
        format = _settle_format(document, format)
        system: SetSystem = importlib.import_module(f"{__package__}.{format}").parse(document)
    except FileError:
        raise
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error
    summary = f"read {system} from {FORMATS[format].description}"
    if document.delimiter:
        summary += f" (delimiter: {delimiter_name(document.delimiter)})"
    # The extension may have chosen the format and the delimiter, and the file may be renamed.
    origin = {"format": format} | replace(options, delimiter=document.delimiter).as_text()
    return replace(system, notes=(summary, *system.notes, *document.notes), origin=origin)


def reread(path: FilePath, origin: Mapping[str, str]) -> SetSystem:
    """Read a file with the options that the `origin` of a system records."""
    known = {"format", *(option.name for option in fields(Options))}
    if "format" not in origin or not all(key in known and type(origin[key]) is str for key in origin):
        raise InputError(f"{abridge(dict(origin), 100)} are not the options of a file that was read")
    options: dict[str, Any] = dict(origin)
    if "skip_lines" in options:
        options["skip_lines"] = parse_integer(options["skip_lines"])
    return read(path, **options)


def _settle_format(document: Document, given: str | None) -> str:
    declared = next((n for n, f in FORMATS.items() if f.header and re.match(f.header, document.text)), None)
    if given and declared and given != declared and document.options.skip_lines is None:
        raise document.error(
            f"its header is that of {FORMATS[declared].description}, not of --format {given}"
        )
    by_extension = next(
        (name for name, known in FORMATS.items() if document.extension in known.extensions), None
    )
    name = given or declared or by_extension or ("edges" if _EDGE_HEADER.match(document.text) else None)
    if name is None:
        raise document.error(
            "neither its extension nor its header settles the format; give --format sets (one set a line), "
            f"edges (one edge a line), matrix (0s and 1s), or one of {', '.join(list(FORMATS)[3:])}"
        )
    for option in _TABLE + _GRAPH:
        if getattr(document.options, option) is not None and option not in FORMATS[name].options:
            raise document.error(f"--{option} does not apply to {FORMATS[name].description}")
    return name
