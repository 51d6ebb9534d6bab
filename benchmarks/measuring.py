"""Clocks and tables for the benchmarks."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Value = TypeVar("Value")

VCSEARCH = [sys.executable, "-m", "vcsearch"]
# A child's peak memory counts what its parent held when it forked, so a small process does the forking.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=report)
"""


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    code: int | None  # None if it was cut off
    output: str


def run_process(command: Sequence[object], time_limit: float = 600) -> Process:
    """The wall time and peak memory of a whole process."""
    with tempfile.NamedTemporaryFile("r") as report:
        words = [sys.executable, "-S", "-c", LAUNCHER, report.name, *map(str, command)]
        launcher = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, process_group=0
        )
        try:
            output, _ = launcher.communicate(timeout=time_limit)
        except subprocess.TimeoutExpired:
            return Process(time_limit, 0, None, "")
        finally:
            if launcher.poll() is None:
                os.killpg(launcher.pid, signal.SIGKILL)
                launcher.wait()
        if launcher.returncode:
            sys.exit(f"cannot run {command[0]}")
        seconds, memory, code = report.read().split()
    return Process(
        float(seconds), int(memory) / (2**20 if sys.platform == "darwin" else 2**10), int(code), output
    )


def median_time(call: Callable[[], Value], repeats: int = 5, patience: float = 5) -> tuple[float, Value]:
    """The median of `repeats` calls, or of fewer after `patience` seconds, and the last value."""
    times: list[float] = []
    while not times or (len(times) < repeats and sum(times) < patience):
        start = time.perf_counter()
        value = call()
        times.append(time.perf_counter() - start)
    return statistics.median(times), value


def median_process(command: Sequence[object], time_limit: float = 600) -> Process:
    """The middle one of up to three runs."""
    runs: list[Process] = []
    median_time(lambda: runs.append(run_process(command, time_limit)), repeats=3, patience=10)
    return sorted(runs, key=lambda run: run.seconds)[(len(runs) - 1) // 2]


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print(
        "|",
        " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")
