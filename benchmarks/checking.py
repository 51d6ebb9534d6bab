"""Times the search, the refuter and the verified program, beside the search of an earlier release."""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from inputs import READING, listed
from measuring import VCSEARCH, median_time, print_header, print_row, run_process

import vcsearch as vc
from vcsearch.certificates import verified
from vcsearch.certificates.hints import plan
from vcsearch.certificates.refuter.running import find_shattered
from vcsearch.model.watch import Watch

# It runs in either release, and prints the dimension and the median time.
SEARCH = """
import statistics, sys, time, vcsearch as vc
system, times = {build}, []
for warm in (vc.squares(229), vc.Hk(9000).reduction().system):
    vc.vc_dimension(warm, threads={threads})
while len(times) < 9 and sum(times) < 4:
    start = time.perf_counter()
    dimension = vc.vc_dimension(system, threads={threads}).dimension
    times.append(time.perf_counter() - start)
print(dimension, statistics.median(times))
"""
CLASSES = {"squares mod 443": "vc.squares(443)", "H_30029": "vc.Hk(30029).reduction().system"}


def search(checkout: Path, build: str, threads: int) -> tuple[int, float]:
    command = [sys.executable, "-c", SEARCH.format(build=build, threads=threads)]
    dimension, seconds = subprocess.check_output(command, cwd=checkout, text=True).split()
    return int(dimension), float(seconds)


def compare(before: Path, build: str, threads: int) -> tuple[int, float, float]:
    (expected, earlier), (dimension, now) = (
        search(one, build, threads) for one in (before, Path(vc.__path__[0]).parent)
    )
    if dimension != expected:
        sys.exit(f"{build}: the releases give {expected} and {dimension}")
    return dimension, earlier, now


def refute(system: vc.SetSystem, dimension: int, threads: int) -> None:
    if find_shattered(
        system, dimension + 1, plan(system.symmetries, len(system.points), dimension + 1), threads, Watch()
    ):
        sys.exit(f"the refuter rejects {system}")


def verify(system: vc.SetSystem, dimension: int) -> None:
    if not verified.accepts(verified.locate(), system, {"upper": dimension}, plan((), 0, 0), Watch()):
        sys.exit(f"the verified program rejects {system}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with MANIFEST.tsv")
    parser.add_argument("--before", type=Path, required=True, help="a checkout of the earlier release")
    arguments = parser.parse_args()
    refute(vc.squares(101), 5, 2)  # loads the kernels
    print_header(
        "input",
        "group",
        "earlier search, s",
        "search, s",
        "speed-up",
        "refuter, s",
        "ratio",
        "memory",
        "verified ratio",
    )
    ratios = defaultdict(list)
    for item in sorted(listed(arguments.data.resolve()), key=lambda item: item.group):
        if item.group == "easy":
            continue
        build, system = f"vc.read({str(item.path)!r}, **{READING[item.format][0]})", item.read()
        dimension, earlier, now = compare(arguments.before, build, 2)
        refuter, _ = median_time(lambda s=system, d=dimension: refute(s, d, 2))
        with tempfile.TemporaryDirectory() as folder:
            certificate = Path(folder) / "certificate.json"
            solving = run_process([*VCSEARCH, "dim", *item.our_arguments(), "--certificate", certificate])
            checking = run_process([*VCSEARCH, "check", certificate, "--input", item.path, "--time-limit", 5])
        ratios[f"speed-up, {item.group}"].append(earlier / now)
        ratios["refuter"].append(refuter / earlier)
        proved: object = ""
        if item.group == "hard":
            seconds, _ = median_time(lambda s=system, d=dimension: verify(s, d), 1)
            ratios["verified"].append(proved := seconds / search(arguments.before, build, 1)[1])
        memory = checking.megabytes / solving.megabytes
        print_row(
            item.name, item.group, earlier, now, earlier / now, refuter, refuter / earlier, memory, proved
        )
    for name, build in CLASSES.items():
        _, earlier, now = compare(arguments.before, build, 2)
        ratios["speed-up, stretch"].append(earlier / now)
        print_row(name, "stretch", earlier, now, earlier / now, "", "", "", "")
    print_header("ratio", "geometric mean", "least", "largest")
    for name, values in ratios.items():
        print_row(name, geometric_mean(values), min(values), max(values))


if __name__ == "__main__":
    main()
