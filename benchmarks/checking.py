"""Times the search, the refuter and the verified program on real inputs, without reading them."""

import argparse
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from inputs import listed
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.certificates import verified
from vcsearch.certificates.hints import plan
from vcsearch.certificates.refuter.running import find_shattered
from vcsearch.model.watch import Watch


def refute(system: vc.SetSystem, dimension: int) -> None:
    hint = plan(system.symmetries, len(system.points), dimension + 1)
    if find_shattered(system, dimension + 1, hint, 2, Watch()):
        sys.exit(f"the refuter rejects {system}")


def verify(system: vc.SetSystem, dimension: int) -> None:
    if not verified.accepts(verified.locate(), system, {"upper": dimension}, plan((), 0, 0), Watch()):
        sys.exit(f"the verified program rejects {system}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the files of manifest.tsv")
    parser.add_argument("--group", default="hard", help="a group of the manifest (default: hard)")
    arguments = parser.parse_args()
    refute(vc.squares(101), 5)  # loads the kernels
    print_header("input", "search, s", "refuter, s", "verified, on one thread, s")
    rows = []
    for item in listed(arguments.data):
        if item.group == arguments.group:
            search, result = median_time(partial(vc.vc_dimension, system := item.read(), threads=2))
            checks = (median_time(partial(check, system, result.lower), 3)[0] for check in (refute, verify))
            rows.append([search, *checks])
            print_row(item.name, *rows[-1])
    print_row("geometric mean", *map(geometric_mean, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
