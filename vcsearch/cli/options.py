"""Options that several commands share."""

import argparse
from typing import Any

from vcsearch.cli.limits import time_left
from vcsearch.model.bounds import QUANTITIES
from vcsearch.support.errors import InputError
from vcsearch.support.integers import parse_integer


def integer(text: str) -> int:
    """An argparse type for exact integers: 1000000, 1_000_000, 1e6 or 10^6."""
    try:
        return parse_integer(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def add_check_argument(parser: Any) -> None:
    parser.add_argument(
        "--check", action="store_true", help="have the independent checker confirm the answer"
    )


def add_thread_argument(parser: Any) -> None:
    parser.add_argument(
        "--threads", type=integer, metavar="N", help="threads to search on (default: all cores)"
    )


def add_time_limit_argument(parser: Any) -> None:
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="stop then, and give bounds")


def add_search_arguments(parser: Any) -> None:
    add_thread_argument(parser)
    add_time_limit_argument(parser)
    parser.add_argument("--checkpoint", metavar="PATH", help="save the search there, and resume from it")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="search on the workers of this Dask scheduler")


def search_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those arguments as keywords, with the time that is left."""
    given = {name: vars(arguments)[name] for name in ("threads", "checkpoint", "scheduler")}
    return given | {"time_limit": time_left(arguments)}


def add_measure_argument(parser: Any) -> None:
    parser.add_argument("--measure", type=str.lower, choices=QUANTITIES, default="vc", help="which dimension")
