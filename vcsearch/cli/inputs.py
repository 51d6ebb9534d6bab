"""The input of a command: a file with its reading options, or a built-in class."""

import argparse
from typing import Any

from vcsearch import registry
from vcsearch.cli.classes import class_parameters
from vcsearch.cli.options import integer
from vcsearch.formats import FORMATS, read
from vcsearch.formats.objects import not_sets
from vcsearch.formats.options import ARCS, DELIMITERS, LABELS, MISSING_VALUES, NEIGHBOURHOODS, UNDEFINED
from vcsearch.model.classes import HypothesisClass
from vcsearch.support.errors import InputError

_READING_OPTIONS: dict[str, dict[str, Any]] = {
    "format": {
        "choices": list(FORMATS),
        "metavar": "FORMAT",
        "help": f"{', '.join(FORMATS)}; needed unless the extension or header settles it",
    },
    "neighbourhoods": {
        "choices": NEIGHBOURHOODS,
        "help": "the sets of a graph (default: closed); makes a square matrix a graph",
    },
    "arcs": {"choices": ARCS, "help": "the neighbours of a vertex in a directed graph"},
    "nonzero": {
        "action": "store_true",
        "default": None,
        "help": "a cell of a matrix, or a pair by its third column, counts unless it is 0",
    },
    "missing": {"choices": MISSING_VALUES, "help": "what ?, NA, NaN and empty cells in a matrix mean"},
    "delimiter": {"metavar": "MARK", "help": f"{', '.join(DELIMITERS)} or one punctuation mark"},
    "columns": {"metavar": "LIST", "help": "the columns to read, counted from 1, as in 1,3 or 2..9 or 2.."},
    "encoding": {"metavar": "NAME", "help": "the encoding of the text (default: UTF-8)"},
    "skip_lines": {
        "type": integer,
        "metavar": "N",
        "help": "skip the first N lines; 0 if a list has no header",
    },
    "labels": {
        "choices": LABELS,
        "help": "for doubtful labels: keep them, or merge equal numbers, drop padding and split lists",
    },
    "comments": {
        "metavar": "MARK",
        "help": "none; hash for remarks at line ends too; or a further mark, as @",
    },
}


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    """The optional positional `file`, and the options of reading it."""
    parser.add_argument("file", nargs="?", metavar="FILE", help="a set system or graph; - is standard input")
    add_reading_arguments(parser)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file")
    for name, settings in _READING_OPTIONS.items():
        group.add_argument(_flag(name), **settings)


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    given = vars(arguments)
    return {name: given[name] for name in _READING_OPTIONS if given[name] is not None}


def load(arguments: argparse.Namespace) -> HypothesisClass:
    """The file's system, or the built-in class. The parser must have had `add_class_arguments` too."""
    options, parameters = reading_options(arguments), class_parameters(arguments)
    if (arguments.file is None) == (arguments.name is None):
        raise InputError("give a FILE or --class NAME" + (", not both" if arguments.file is not None else ""))
    if arguments.file is None:
        if options:
            raise InputError(f"{_flag(next(iter(options)))} applies to a file, not to --class")
        return registry.build(arguments.name, **parameters)
    if parameters:
        raise InputError(f"--{next(iter(parameters))} applies to --class, not to a file")
    if options.get("missing") == UNDEFINED:
        raise not_sets()
    return read(arguments.file, **options)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
