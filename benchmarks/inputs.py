"""The inputs of the benchmarks: those of a data folder, and seeded ones of our own."""

import csv
import gzip
import hashlib
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import numpy as np

import vcsearch as vc

MANIFEST = Path(__file__).with_name("manifest.tsv")
# For each format: our reading options, and the baseline's flags.
READING = {
    "edges": ({"format": "edges"}, []),
    "sets": ({"format": "sets"}, ["--fimi"]),
    "matrix": ({"format": "matrix", "columns": "2.."}, ["--matrix"]),
}


@dataclass(frozen=True)
class Input:
    path: Path
    format: str
    group: str
    dimension: int | None = None

    @property
    def name(self) -> str:
        return self.path.name.partition(".")[0][:28]

    def read(self) -> vc.SetSystem:
        return vc.read(self.path, **READING[self.format][0])

    def our_arguments(self) -> list[object]:
        return [self.path, *(f"--{option}={value}" for option, value in READING[self.format][0].items())]

    def baseline_arguments(self) -> list[object]:
        return [*READING[self.format][1], self.path]


def listed(folder: Path) -> Iterator[Input]:
    """The inputs of manifest.tsv that are in the folder, gzipped or not. Each must have its hash."""
    for row in csv.DictReader(MANIFEST.read_text().splitlines(), delimiter="\t"):
        plain = folder / row["file"]
        path = plain if plain.exists() else folder / f"{row['file']}.gz"
        if not path.exists():
            print(f"Left out: {plain} is missing.", file=sys.stderr)
            continue
        text = path.read_bytes() if path == plain else gzip.decompress(path.read_bytes())
        if hashlib.sha256(text).hexdigest() != row["sha256"]:
            sys.exit(f"{path} is not the file of the manifest")
        yield Input(path, row["format"], row["group"], int(row["vc"]))


def generated(folder: Path) -> Iterator[Input]:
    def saved(name: str, format: str, rows: Iterable[Iterable[int]]) -> Input:
        # The baseline skips blank lines. A set of one new point shows the same patterns as the empty set.
        (folder / name).write_text("".join((" ".join(map(str, row)) or "0") + "\n" for row in rows))
        return Input(folder / name, format, "generated")

    rng = np.random.default_rng(0)
    for sets, points in ((200, 80), (1000, 40)):
        yield saved(
            f"dense-{sets}x{points}",
            "sets",
            (np.flatnonzero(row) + 1 for row in rng.random((sets, points)) < 0.5),
        )
    yield saved("gnp-150-half", "edges", nx.gnp_random_graph(150, 0.5, seed=0).edges)
    yield saved("gnp-1000-tenth", "edges", nx.gnp_random_graph(1000, 0.1, seed=0).edges)
    yield saved("gnp-100000-sparse", "edges", nx.fast_gnp_random_graph(100_000, 1e-4, seed=0).edges)
    yield saved("power-law-50000", "edges", nx.barabasi_albert_graph(50_000, 20, seed=0).edges)
    yield saved("clustered-power-law-5000", "edges", nx.powerlaw_cluster_graph(5000, 60, 0.7, seed=0).edges)
    yield saved("grid-500x500", "edges", nx.convert_node_labels_to_integers(nx.grid_2d_graph(500, 500)).edges)
    for k in (500, 2309):
        yield saved(f"H_{k}", "sets", vc.Hk(k).reduction().system)


def large_graph(path: Path, edges: int) -> Path:
    """A random edge list with five edges for each vertex."""
    np.savetxt(path, np.random.default_rng(0).integers(edges // 5, size=(edges, 2)), "%d")
    return path
