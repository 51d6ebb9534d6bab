"""Runs vcsearch and a baseline side by side, checks their answers, and prints ratios and peak memory."""

import argparse
import re
import shlex
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from inputs import Input, generated, listed
from measuring import VCSEARCH, median_process, median_time, print_header, print_row

import vcsearch as vc


def compare(item: Input, baseline: list[str], time_limit: float) -> tuple[float, float, float]:
    """Prints one row, and returns the ratios: warm on one thread and on two, and as a whole process."""
    theirs = median_process([*baseline, *item.baseline_arguments()], time_limit)
    whole = median_process([*VCSEARCH, "dim", *item.our_arguments(), "--threads", 2])
    one, first = median_time(lambda: vc.vc_dimension(item.read(), threads=1))
    two, second = median_time(lambda: vc.vc_dimension(item.read(), threads=2))

    answers = [
        first.dimension,
        second.dimension,
        *map(int, re.findall(r"VC-dimension (\d+) \(exact", whole.output)),
    ]
    answers += map(int, re.findall(r"vcdim=(\d+)", theirs.output))
    finished = theirs.code is not None
    if len(answers) != 3 + finished or len(set(answers)) > 1 or item.dimension not in (None, answers[0]):
        sys.exit(f"{item.name}: the answers are {answers}, and the manifest has {item.dimension}")
    ratios = theirs.seconds / one, theirs.seconds / two, theirs.seconds / whole.seconds
    baseline_seconds = f"{'' if finished else 'over '}{theirs.seconds:.3g}"
    print_row(
        item.name, item.group, answers[0], baseline_seconds, one, two, whole.seconds, round(whole.megabytes)
    )
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, help="the files of manifest.tsv; without it, only generated inputs"
    )
    parser.add_argument(
        "--baseline", required=True, help="a command: BASELINE [--fimi|--matrix] FILE prints vcdim=N"
    )
    parser.add_argument("--group", action="append", help="only this group of the manifest, or 'generated'")
    parser.add_argument("--time-limit", type=float, default=100, help="seconds for each run of the baseline")
    arguments = parser.parse_args()

    vc.vc_dimension(vc.Hk(30), method="search")  # loads the kernels
    print_header(
        "input",
        "group",
        "dimension",
        "baseline, s",
        "1 thread, s",
        "2 threads, s",
        "whole process, s",
        "peak MB",
    )
    ratios = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        items = sorted(listed(arguments.data), key=lambda item: item.group) if arguments.data else []
        if not arguments.group or "generated" in arguments.group:
            items += generated(Path(folder))
        for item in items:
            if not arguments.group or item.group in arguments.group:
                ratios[item.group].append(
                    compare(item, shlex.split(arguments.baseline), arguments.time_limit)
                )
    print_header("geometric mean of the ratios", "warm, 1 thread", "warm, 2 threads", "whole process")
    for group, rows in ratios.items():
        print_row(group, *map(geometric_mean, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
