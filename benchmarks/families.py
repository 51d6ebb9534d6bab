"""Times each question on structured families, at one size and at about ten times it."""

import argparse
import gc
from collections.abc import Callable
from itertools import combinations, pairwise, product, takewhile

import networkx as nx
import numpy as np
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.formats.objects import as_set_system
from vcsearch.questions.table import chosen


def random_points(count: int, dimensions: int = 2) -> np.ndarray:
    return np.random.default_rng(0).random((count, dimensions))


def random_matrix(sets: int, points: int, density: float) -> np.ndarray:
    return np.random.default_rng(0).random((sets, points)) < density


def cube(n: int) -> np.ndarray:
    return np.arange(2**n)[:, None] >> np.arange(n) & 1


def intervals(n: int) -> np.ndarray:
    low, high = np.triu_indices(n + 1)
    return (low[:, None] <= np.arange(n)) & (np.arange(n) < high[:, None])


def half_planes(n: int) -> np.ndarray:
    a, b, c = np.random.default_rng(1).normal(size=(3, 10 * n, 1))
    x, y = random_points(n).T - 0.5
    return a * x + b * y > c / 4


def rectangles(n: int) -> np.ndarray:
    side = intervals(n)
    return (side[:, None, :, None] & side[None, :, None, :]).reshape(-1, n * n)


def conjunctions(n: int) -> np.ndarray:
    return np.arange(2**n)[:, None] & np.arange(2**n) == np.arange(2**n)[:, None]


def bicliques(copies: int, n: int) -> nx.Graph:
    return nx.disjoint_union_all([nx.complete_bipartite_graph(5, n)] * copies)


def blown_up_path(n: int) -> nx.Graph:
    parts = [[(i, j) for j in range(n if i % 2 else 4)] for i in range(7)]
    return nx.Graph([edge for one, other in pairwise(parts) for edge in product(one, other)])


# Each family with two parameters, between which its memberships grow about tenfold.
FAMILIES: dict[str, tuple[Callable[[int], object], int, int]] = {
    "nested sets": (lambda n: np.tri(n, dtype=bool), 2500, 8000),
    "half graph": (lambda n: as_set_system(np.fliplr(np.tri(n, dtype=bool)), "closed"), 1000, 3200),
    "K(5, n)": (lambda n: nx.complete_bipartite_graph(5, n), 10_000, 100_000),
    "two copies of K(5, n)": (lambda n: bicliques(2, n), 5000, 50_000),
    "n copies of K(5, 5000)": (lambda n: bicliques(n, 5000), 4, 40),
    "path of parts 4, n, 4, n, 4, n, 4": (blown_up_path, 2000, 20_000),
    "K(n, n, n)": (lambda n: nx.complete_multipartite_graph(n, n, n), 150, 480),
    "path joined to 5 vertices": (
        lambda n: nx.full_join(nx.path_graph(n), nx.empty_graph("abcde")),
        10_000,
        100_000,
    ),
    "wheel": (nx.wheel_graph, 20_000, 200_000),
    "binary tree": (lambda n: nx.full_rary_tree(2, n), 30_000, 300_000),
    "100th power of a cycle": (lambda n: nx.circulant_graph(n, range(1, 101)), 1000, 10_000),
    "torus": (lambda n: nx.grid_2d_graph(n, n, periodic=True), 100, 316),
    "king's graph": (lambda n: nx.strong_product(nx.path_graph(n), nx.path_graph(n)), 100, 316),
    "rook's graph": (lambda n: nx.cartesian_product(nx.complete_graph(n), nx.complete_graph(n)), 30, 65),
    "7-cycle of paths": (lambda n: nx.lexicographic_product(nx.cycle_graph(7), nx.path_graph(n)), 100, 316),
    "tensor square of a clique": (
        lambda n: nx.tensor_product(nx.complete_graph(n), nx.complete_graph(n)),
        18,
        32,
    ),
    "hypercube": (nx.hypercube_graph, 11, 14),
    "line graph of a clique": (lambda n: nx.line_graph(nx.complete_graph(n)), 40, 86),
    "Kneser graph K(n, 2)": (lambda n: nx.kneser_graph(n, 2), 24, 42),
    "unit discs": (lambda n: nx.random_geometric_graph(n, (6 / n) ** 0.5, seed=0), 3000, 30_000),
    "intervals": (intervals, 150, 320),
    "half-planes": (half_planes, 60, 190),
    "rectangles on a grid": (rectangles, 9, 13),
    "monotone conjunctions": (conjunctions, 9, 11),
    "parities": (lambda n: cube(n) @ cube(n).T % 2, 8, 10),
    "3-element subsets": (lambda n: vc.SetSystem.from_sets(combinations(range(n), 3)), 60, 130),
    "lines of an affine plane": (
        lambda p: vc.SetSystem.from_sets(
            [(x, (a * x + b) % p) for x in range(p)] for a, b in product(range(p), repeat=2)
        ),
        47,
        101,
    ),
    "tall matrix, 24 columns": (lambda n: random_matrix(n, 24, 0.1), 30_000, 300_000),
    "wide matrix, 24 rows": (lambda n: random_matrix(24, n, 0.1), 30_000, 300_000),
}


# Each question gives its answer in brief, or None if the time ran out.
QUESTIONS: dict[str, Callable[..., object]] = {
    **{name: lambda *a, ask=ask, **k: ask(*a, **k).value for name, ask in chosen(None).items()},
    "check": lambda *a, **k: "checker" in vc.vc_dimension(*a, check=True, **k).evidence or None,
    "growth": lambda *a, **k: vc.growth_function(*a, **k)[-1].value,
    "count": lambda *a, **k: vc.count_shattered(*a, **k)[-1],
}


def timed(question: str, system: vc.SetSystem, limit: float) -> tuple[float, object]:
    try:
        return median_time(lambda: QUESTIONS[question](system, time_limit=limit), 3, 0.5)
    except vc.Unfinished:
        return limit, None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="parts of the names of the families (default: all)")
    parser.add_argument("--question", action="append", choices=QUESTIONS, help="default: all")
    parser.add_argument("--time-limit", type=float, default=4, help="seconds; past it, a cell has a dash")
    arguments = parser.parse_args()
    questions = arguments.question or list(QUESTIONS)
    for question in questions:
        timed(question, vc.squares(229), 1)  # loads the kernels
    print_header("family", "memberships", *(f"{question}, s" for question in questions))
    for name, (build, *sizes) in FAMILIES.items():
        if any(part in name for part in arguments.names or [""]):
            systems, cells = [as_set_system(build(size)) for size in sizes], []
            gc.collect()  # or freeing the graphs would count as some question's time
            for question in questions:
                times = (timed(question, system, arguments.time_limit) for system in systems)
                finished = [f"{seconds:.2g}" for seconds, _ in takewhile(lambda t: t[1] is not None, times)]
                cells.append(" / ".join([*finished, "-"][:2]))
            print_row(name, " / ".join(f"{len(system.members):,}" for system in systems), *cells)


if __name__ == "__main__":
    main()
