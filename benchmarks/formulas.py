"""Times the textbook classes on the reals, each as a whole process, and checks their values."""

import argparse
import json
import re
import shlex
import sys

from measuring import VCSEARCH, print_header, print_row, run_process

from vcsearch import Bounds

TRIANGLES = " and ".join(f"a{i}*x + b{i}*y >= c{i}" for i in range(3))

# The class, its options, its VC-dimension, and whether the answer must be exact.
CLASSES: list[tuple[str, str, int, bool]] = [
    ("thresholds", "--formula 'x >= a' --variables x", 1, True),
    ("intervals", "--class interval-unions --k 1", 2, True),
    *((f"unions of {k} intervals", f"--class interval-unions --k {k}", 2 * k, True) for k in (2, 3, 4, 5)),
    *((f"boxes, d = {d}", f"--class boxes --d {d}", 2 * d, d <= 3) for d in (2, 3, 4)),
    ("squares", "--formula 'a <= x <= a+s and b <= y <= b+s' --variables x y", 3, True),
    ("cubes", "--formula 'a <= x <= a+s and b <= y <= b+s and c <= z <= c+s' --variables x y z", 5, True),
    *((f"half-spaces, d = {d}", f"--class half-spaces --d {d}", d + 1, True) for d in (2, 3, 8)),
    *((f"balls, d = {d}", f"--class balls --d {d}", d + 1, True) for d in (2, 3, 8)),
    ("a quadratic inequality", "--formula 'a*x^2 + b*x*y + c*y^2 + d*x + e*y >= f' --variables x y", 6, True),
    ("intersections of three half-planes", f"--formula '{TRIANGLES}' --variables x y", 7, False),
]


def time_class(name: str, options: str, dimension: int, exact: bool) -> None:
    run = run_process([*VCSEARCH, "dim", "--json", *shlex.split(options)], time_limit=60)
    if run.code not in (0, 3):
        sys.exit(f"{name} exited with {run.code}")
    answer = json.loads(run.output)
    bounds = Bounds(answer["lower"], answer["upper"])
    if bounds.lower != dimension or (exact and bounds.value is None):
        sys.exit(f"{name} gave {bounds.in_words()}, and not {dimension}")
    print_row(
        name, bounds.as_range(), ", ".join(answer["evidence"]), run.seconds, "10 s" if exact else "60 s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the rows that match this")
    wanted = re.compile(parser.parse_args().pattern).search
    print_header("class", "VC-dimension", "upper bound by", "seconds, whole process", "target")
    for row in CLASSES:
        if wanted(row[0]):
            time_class(*row)


if __name__ == "__main__":
    main()
