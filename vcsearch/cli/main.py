"""The entry point: picks the command, and turns errors into messages and exit codes."""

import argparse
import atexit
import gc
import importlib
import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from typing import NoReturn

from vcsearch.cli import limits
from vcsearch.cli.output import Exit, Output, tell
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.spelling import as_flags

# Each command is the module of its name, with `add_arguments(parser)` and `run(arguments) -> Exit`.
GROUPS = {
    "ask about one class": {
        "dim": "Exact VC-dimension of a set system, a graph, a formula or a named class",
        "shattered": "Whether given points are shattered, and if not, which pattern is missing",
        "enumerate": "All maximum shattered sets, or how many there are of each size",
        "growth": "The growth function, beside the Sauer-Shelah bound",
        "measure": "The Littlestone, teaching, Natarajan and other dimensions, side by side",
        "samples": "How many examples learning needs, from a VC-dimension",
    },
    "ask about many classes": {
        "sweep": "The dimension of a class at each value of its parameter",
        "batch": "The dimension of each graph in a stream, or of many files, with a tally",
        "find": "A family with given properties, or a proof that there is none",
        "census": "Count every class on a few points, and tally their dimensions",
    },
    "check the evidence": {
        "check": "Recheck saved certificates, independently of the engines",
        "export": "Write 'some L points are shattered' as DIMACS or SMT-LIB, with a DRAT proof",
    },
    "the paper (Thomas, arXiv:2208.06442)": {
        "verify": "Exact VC-dimension of one of the paper's classes, with a witness",
        "claims": "Check the statements of the paper",
        "thresholds": "The least k at which H'_k shatters l points, with witnesses",
        "erm": "The choice and the error of the ERM rule on the primes",
        "boost": "AdaBoost on the primes",
        "experiment": "ERM and AdaBoost on random samples as n grows, with CSV and plots",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "expected" in message:
            message += "; put a space before a value that starts with a minus sign, as in ' -2..2'"
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="vcsearch",
        description="Exact VC-dimensions, with evidence for every answer.",
        epilog="\n\n".join(
            f"{title}:" + "".join(f"\n  {name:<12}{summary}" for name, summary in group.items())
            for title, group in GROUPS.items()
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if "--version" in words[:1]:
        from importlib.metadata import version

        print("vcsearch", version("vcsearch"))
        parser.exit()
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(
        metavar="COMMAND", required=True, help="one of those below; each has --help"
    )
    # Only the chosen command is imported, so that none pays for the libraries of another.
    if words and (name := words[0]) in COMMANDS:
        command = commands.add_parser(name, description=f"{COMMANDS[name]}.", allow_abbrev=False)
        module = importlib.import_module(f"vcsearch.cli.{name}")
        module.add_arguments(command)
        limits.add_argument(command)
        command.add_argument("--json", action="store_true", help="print one JSON value and nothing else")
        command.set_defaults(run=module.run)
    else:
        for name in COMMANDS:
            commands.add_parser(name)
    return parser.parse_args(words)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def main(words: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    logging.getLogger("vcsearch").handlers = [_Messages()]
    output = Output(sys.stdout)
    try:
        with redirect_stdout(output), as_flags():
            code = _run(sys.argv[1:] if words is None else words)
    finally:
        output.flush()
    if isinstance(output.failure, BrokenPipeError):
        # The reader, such as `head`, has what it wanted.
        return code or 128 + 13
    if output.failure and output.start:
        for line in output.start.splitlines():
            tell(line)
        tell(f"error: cannot write to standard output: {output.failure.strerror}")
        return Exit.BAD_INPUT
    return code


def _run(words: Sequence[str]) -> int:
    try:
        return limits.run_command(_parse(words))
    except InputError as error:
        for line in re.split("\n(?=  )", f"error: {error}"):  # it may list readings
            tell(line)
    except MemoryError:
        tell("error: this input needs more memory than the machine has")
    except CheckError as error:
        tell(f"check failed: {error}")
        return Exit.FAILED
    except KeyboardInterrupt:
        tell("Interrupted.")
        return Exit.BOUNDS
    except Exception as error:
        # Python would exit with 1, which says that a claim is false.
        tell(f"error: a fault of vcsearch or of this machine: {type(error).__name__}: {error}")
    return Exit.BAD_INPUT


def run_process(words: Sequence[str] | None = None) -> NoReturn:
    """Be the whole process: run one command, and exit."""
    # Loading Numba makes many objects and no garbage. Looking through them costs a third of a short run.
    gc.set_threshold(200_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no command needs them, and they are slow to start
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it acts as Ctrl-C does
    codes: list[int] = []  # stays empty after --help
    atexit.register(_leave, codes)  # before the libraries register theirs, so that it runs after them
    codes.append(main(words))
    if threading.active_count() > 1:
        _leave(codes)  # a stopped method is still inside a long step, and Python would wait for its thread
    sys.exit(codes[0])


def _leave(codes: list[int]) -> None:
    """Python's own exit would free every object, and change the exit code if a flush fails."""
    for code in codes:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(code)
