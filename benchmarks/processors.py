"""Times the longest searches as other processors would compile them, on one thread. It needs AVX2."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from inputs import READING, Input, listed
from measuring import print_header, print_row

V2 = "+sse2,+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt,+cx16"
V3 = f"{V2},+avx,+avx2,+bmi,+bmi2,+lzcnt,+fma,+movbe"
TARGETS = {"native": None, "haswell": V3, "znver2": V3, "x86-64-v2": V2}

# It runs in any release, and prints the dimension and the least time.
SEARCH = """
import time, vcsearch as vc
system, times = vc.read({path!r}, **{options}), []
vc.vc_dimension(vc.Hk(9000).reduction().system, threads=1)
while len(times) < 3 and sum(times) < 8:
    start = time.perf_counter()
    dimension = vc.vc_dimension(system, threads=1).dimension
    times.append(time.perf_counter() - start)
print(dimension, min(times))
"""


def seconds_for(item: Input, target: str, checkout: Path, cache: Path) -> float:
    settings = {"NUMBA_CACHE_DIR": str(cache / target)}
    if features := TARGETS[target]:
        settings |= {"NUMBA_CPU_NAME": target, "NUMBA_CPU_FEATURES": features}
    command = [sys.executable, "-c", SEARCH.format(path=str(item.path), options=READING[item.format][0])]
    dimension, seconds = subprocess.check_output(command, cwd=checkout, env=os.environ | settings).split()
    if int(dimension) != item.dimension:
        sys.exit(f"{item.name} has dimension {item.dimension}, and {target} gives {int(dimension)}")
    return float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the files of manifest.tsv")
    parser.add_argument("--checkout", type=Path, default=Path(__file__).parent.parent, help="another release")
    arguments = parser.parse_args()
    items = [item for item in listed(arguments.data.resolve()) if item.group == "stretch"]
    print_header("target", *(f"{item.name}, s" for item in items), "geometric mean")
    with tempfile.TemporaryDirectory() as cache:
        for target in TARGETS:
            times = [seconds_for(item, target, arguments.checkout, Path(cache)) for item in items]
            print_row(target, *times, geometric_mean(times))


if __name__ == "__main__":
    main()
