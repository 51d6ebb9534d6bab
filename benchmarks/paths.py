"""Times every command and public function on a small and a large input."""

import argparse
import contextlib
import gzip
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import networkx as nx
import numpy as np
from inputs import large_graph
from measuring import VCSEARCH, median_process, median_time, print_header, print_row, run_process

import vcsearch as vc
from vcsearch import learning

# The command, and a pattern that its output must match or else its exit code.
COMMANDS: list[tuple[str, str | int]] = [
    ("--help", "usage"),
    ("verify --help", "usage"),
    ("verify --class Hk --k 12", "search and z3 agree"),
    ("verify --class Hk --k 20", "search and z3 agree"),
    ("verify --class Hk --k 36", "dimension 4 "),
    ("verify --class Hk --k 2500", "dimension 6 "),
    ("verify --class Hk --k 1e12", "dimension 12 "),
    ("verify --class Hk --k 10^100", "dimension 54 "),
    ("verify --class Hk-prime --k 400", "dimension 3 "),
    ("verify --class Hk-prime --k 10^100", "dimension 6 "),
    ("verify --class H-prime --n 60", "dimension 4 "),
    ("verify --class H-prime --n 1e12", "dimension 35 "),
    ("verify --class H-prime --size 12", "infinite"),
    ("verify --class Hk --k 2309 --method search", "dimension 5 "),
    ("verify --class Hk --k 2310 --method search", "dimension 6 "),
    ("verify --class Hk --k 30 --method z3", "dimension 4 "),
    ("verify --class Hk --k 60 --method sat --certificate h60.json", "dimension 4 "),
    ("check h60.json", "both bounds"),
    ("export --class Hk --k 60 --size 5 --dimacs h.cnf --drat h.drat --smtlib h.smt2", 0),
    ("claims", 0),
    ("sweep --class Hk --k 2..10001", 0),
    ("sweep --class Hk --k 2..10^100 --log 10000 --plot hk.png", 0),
    ("sweep --class squares --p 5..293", r"293 +7 "),
    ("dim --class squares --p 443", "dimension 7 "),
    ("dim --class automata --q 3 --n 6", "dimension 8 "),
    ("dim --class lattices --n 15015", "dimension 6 "),
    ("dim large.txt --format edges --certificate large.json", "exact"),
    ("check large.json --input large.txt", "both bounds"),
    ("dim paley-229.edges", "dimension 6 "),
    ("dim kneser-14-3.edges", "dimension 6 "),
    ("batch random-9.g6", "274668"),
    ("batch random-9.g6 --csv /dev/null", "274668"),
    ("thresholds", "79222143"),
    ("experiment --n 10..1e12 --log 12", 0),
    ("dim huge-header.gr", 2),
    ("dim huge.gz --format edges", 2),
    ("shattered --class Hk --k 3 --points 12 18", "is shattered"),
    ("enumerate --class squares --p 67 --count", 0),
    ("growth --class squares --p 43", 0),
    ("erm --n 100 --m 5", "2279025880/9509900499"),
    ("erm --n 1e12 --m 1e6", 0),
    ("boost --n 1e12 --m 1e6 --rounds 100 --base with-constant", 0),
    ("boost --n 1e12 --rounds 10 --compare", 0),
    ("boost --n 1e4 --rounds 50000 --base with-constant --stop-at-zero", 0),
]


def calls() -> dict[str, Callable[[], object]]:
    karate, social = nx.karate_club_graph(), nx.powerlaw_cluster_graph(2000, 10, 0.5, seed=0)
    witness = vc.vc_dimension(vc.Hk(10**6)).witness or ()
    petersen = nx.petersen_graph()
    return {
        "vc_dimension(petersen)": lambda: vc.vc_dimension(petersen),
        "vc_dimension(social, check=True)": lambda: vc.vc_dimension(social, check=True),
        "vc_dimension(karate)": lambda: vc.vc_dimension(karate),
        "vc_dimension(social)": lambda: vc.vc_dimension(social),
        "vc_dimension(karate, method='z3')": lambda: vc.vc_dimension(karate, method="z3"),
        "vc_dimension(karate, method='sat')": lambda: vc.vc_dimension(karate, method="sat"),
        "vc_dimension(Hk(12))": lambda: vc.vc_dimension(vc.Hk(12)),
        "dual_dimension(social)": lambda: vc.dual_dimension(social),
        "is_shattered(Hk(3), [12, 18])": lambda: vc.is_shattered(vc.Hk(3), [12, 18]),
        "is_shattered(Hk(10**6), witness)": lambda: vc.is_shattered(vc.Hk(10**6), witness),
        "Hk(100).restrict(range(2, 100_000))": lambda: vc.Hk(100).restrict(range(2, 100_000)),
        "shattered_sets(karate)": lambda: vc.shattered_sets(karate),
        "shattered_sets(social, 4)": lambda: vc.shattered_sets(social, 4),
        "count_shattered(karate)": lambda: vc.count_shattered(karate),
        "count_shattered(social)": lambda: vc.count_shattered(social),
        "growth_function(karate, 34)": lambda: vc.growth_function(karate, 34),
        "growth_function(Hk(8).restrict(range(2, 200)))": lambda: vc.growth_function(
            vc.Hk(8).restrict(range(2, 200))
        ),
        "from_predicate, 1000 by 1000": lambda: vc.SetSystem.from_predicate(
            range(1000), range(1, 1001), lambda h, x: x % h == 0
        ),
        "read, 500,000 edges": lambda: vc.read("medium.txt", "edges"),
        "read, 5,000,000 edges": lambda: vc.read("large.txt", "edges"),
        "sweep('Hk', k=range(2, 10_002))": lambda: vc.sweep("Hk", k=range(2, 10_002)),
        "boost(Population(100), 10)": lambda: learning.boost(learning.Population(100), 10),
    }


def write_graphs() -> None:
    """Two symmetric graphs, and as many random graphs on 9 vertices as there are graphs on 9 vertices."""
    for name, graph in {
        "paley-229": nx.paley_graph(229).to_undirected(),
        "kneser-14-3": nx.kneser_graph(14, 3),
    }.items():
        nx.write_edgelist(nx.convert_node_labels_to_integers(graph), f"{name}.edges", data=False)
    codes = np.random.default_rng(0).integers(63, 127, (274_668, 8), np.uint8)
    codes[:, 0], codes[:, -1] = 63 + 9, ord("\n")
    Path("random-9.g6").write_bytes(codes.tobytes())


def time_command(command: str, expected: str | int) -> None:
    run = median_process([*VCSEARCH, *shlex.split(command)])
    if run.code != (expected if isinstance(expected, int) else 0) or (
        isinstance(expected, str) and not re.search(expected, run.output)
    ):
        sys.exit(f"`{command}` exited with {run.code}, and not as expected:\n{run.output[:2000]}")
    print_row(f"`{command}`", run.seconds, round(run.megabytes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the rows that match this")
    wanted = re.compile(parser.parse_args().pattern).search
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        large_graph(Path("medium.txt"), 500_000)
        large_graph(Path("large.txt"), 5_000_000)
        write_graphs()
        Path("huge-header.gr").write_text(f"p tw {10**12} 0\n")
        Path("huge.gz").write_bytes(gzip.compress(b"1 2\n" * 2**22) * 256)

        print_header("`vcsearch` ..., whole process", "seconds", "peak MB")
        if wanted("first run"):
            first = run_process(
                ["env", f"NUMBA_CACHE_DIR={folder}", *VCSEARCH, "verify", "--class=Hk", "--k=12"]
            )
            print_row("the first run, which compiles", first.seconds, round(first.megabytes))
        for command, expected in COMMANDS:
            if wanted(command):
                time_command(command, expected)
        print_header("in Python, warm", "seconds")
        for name, call in calls().items():
            if wanted(name):
                print_row(f"`{name}`", median_time(call)[0])


if __name__ == "__main__":
    main()
