"""Times the commands on the files of the structured families, at one size and at about ten times it.

They run in this process, so the times hold reading and printing, but not the start of Python.
"""

import argparse
import io
import os
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import scipy.io
import scipy.sparse
from families import FAMILIES
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.cli.main import main as vcsearch
from vcsearch.formats.objects import as_set_system

COMMANDS = {
    "shattered": "shattered {} --points 1 2 3",
    "dim": "dim {} --certificate {}.json",
    "check": "check {}.json --input {}",
    "dual": "dim {} --dual",
    "samples": "samples {} --epsilon 0.1 --delta 0.1",
    "enumerate": "enumerate {}",
    "count": "enumerate {} --count",
    "growth": "growth {}",
    "littlestone": "measure {} --only littlestone",
    "teaching": "measure {} --only teaching",
    "export": "export {} --size 2 --dimacs formula.cnf",
}
OUTCOMES = {2: " refused", 3: " open"}


def write(system: vc.SetSystem, path: str) -> None:
    entries = system.members * 0 + 1, system.members, system.starts
    matrix = scipy.sparse.csr_array(entries, (system.set_count, len(system.points)))
    scipy.io.mmwrite(path, matrix, field="pattern", symmetry="general")


def timed(command: str, path: str, limit: float) -> str:
    words = [*command.replace("{}", path).split(), "--time-limit", str(limit)]
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(io.StringIO()):
        seconds, code = median_time(lambda: vcsearch(words), 1)
    return f"{seconds:.2g}{OUTCOMES.get(code, '')}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="parts of the names of the families (default: all)")
    parser.add_argument("--command", action="append", choices=COMMANDS, help="default: all")
    parser.add_argument("--time-limit", type=float, default=4, help="in seconds")
    arguments = parser.parse_args()
    commands = {name: COMMANDS[name] for name in arguments.command or COMMANDS}
    print_header("family", "memberships", *(f"{name}, s" for name in commands))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write(vc.squares(229), "warm.mtx")
        for command in commands.values():
            timed(command, "warm.mtx", 1)  # loads the kernels
        for name, (build, *sizes) in FAMILIES.items():
            if any(part in name for part in arguments.names or [""]):
                counts, columns = [], []
                for size in sizes:
                    write(system := as_set_system(build(size)), path := f"{size}.mtx")
                    counts.append(f"{len(system.members):,}")
                    columns.append([timed(one, path, arguments.time_limit) for one in commands.values()])
                print_row(name, *map(" / ".join, [counts, *zip(*columns, strict=True)]))


if __name__ == "__main__":
    main()
