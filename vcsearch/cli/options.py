"""Options that several commands share."""

import argparse
from typing import Any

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


def add_measure_argument(parser: Any) -> None:
    parser.add_argument("--measure", type=str.lower, choices=QUANTITIES, default="vc", help="which dimension")
