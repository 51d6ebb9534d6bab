"""Options that several commands share. Each has one meaning, and one help text."""

import argparse
from typing import Any

from vcsearch.model.run import METHODS, Run
from vcsearch.model.watch import OnProgress
from vcsearch.support.errors import InputError
from vcsearch.support.integers import parse_integer


def integer(text: str) -> int:
    """An argparse type for exact integers: 1000000, 1_000_000, 1e6 or 10^6."""
    try:
        return parse_integer(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


OPTIONS: dict[str, dict[str, Any]] = {
    "measure": {
        "type": str.lower,
        "default": "vc",
        "metavar": "NAME",
        "help": "which dimension, by its name in `vcsearch measure` (default: vc)",
    },
    "size": {
        "type": integer,
        "metavar": "L",
        "help": "the number of points: in a shattered set, or in a sample",
    },
    "vc-at-most": {"type": integer, "metavar": "D", "help": "the VC-dimension is at most D"},
    "margin": {"metavar": "GAMMA", "help": "for the fat-shattering dimension, as in 0.25 or 1/4"},
    "dual": {"action": "store_true", "help": "exchange points and sets"},
    "method": {
        "type": str.lower,
        "choices": METHODS,
        "default": "auto",
        "help": "auto chooses among a law, the search and z3; sat gives a DRUP proof",
    },
    "check": {"action": "store_true", "help": "have the independent checker confirm the answer"},
    "threads": {
        "type": integer,
        "metavar": "N",
        "help": "the most for one search or check (default: all cores)",
    },
    "time-limit": {
        "type": float,
        "metavar": "SECONDS",
        "help": "stop then, with what is known; a sweep or batch has that long for each row",
    },
    "checkpoint": {"metavar": "PATH", "help": "save the search there, and resume from it"},
    "scheduler": {"metavar": "ADDRESS", "help": "search on the workers of this Dask scheduler"},
    "certificate": {"metavar": "PATH", "help": "save the evidence, for `vcsearch check`"},
    "certificates": {"metavar": "FOLDER", "help": "save a certificate for each row there"},
    "csv": {"metavar": "PATH", "help": "save the rows; a sweep or batch resumes from them"},
    "plot": {"metavar": "PATH", "help": "draw the answer to a .png, .svg or .pdf file"},
}
OF_A_SEARCH = ("check", "certificate", "threads", "time-limit", "checkpoint", "scheduler")
OF_MANY_ROWS = ("check", "certificates", "threads", "time-limit")


def add_options(parser: Any, *names: str, **changes: Any) -> None:
    for name in names:
        parser.add_argument(f"--{name}", **OPTIONS[name], **changes)


def run_of(arguments: argparse.Namespace, time_limit: float | None, progress: OnProgress = None) -> Run:
    given = vars(arguments)
    options: dict[str, Any] = {
        name: given[name]
        for name in ("method", "check", "threads", "checkpoint", "scheduler")
        if name in given
    }
    if given.get("margin") is not None:
        options["reading"] = {"margin": given["margin"]}
    return Run(**options, time_limit=time_limit, progress=progress)
