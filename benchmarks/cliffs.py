"""Times jobs on which a plain search is slow: points that are alike or share no set, and tiny classes."""

import argparse
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from measuring import median_time, print_header, print_row

import vcsearch as vc
from vcsearch.formats.objects import as_set_system
from vcsearch.questions.table import chosen

LIMIT = {"time_limit": 20}
Job = tuple[str, Callable[[], object]]


def questions(folder: Path) -> Iterator[Job]:
    paley = as_set_system(nx.disjoint_union(nx.Graph(nx.paley_graph(401)), nx.empty_graph(210)))
    yield "dimension of Paley(401) and 210 lone vertices", lambda: vc.vc_dimension(paley, **LIMIT).as_range()
    for name, graph, size in [
        ("K(3, 2000)", nx.complete_bipartite_graph(3, 2000), None),
        ("a 30 by 30 grid", nx.grid_2d_graph(30, 30), 5),
        ("a path on 10,000", nx.path_graph(10_000), None),
    ]:
        for check in (False, True):
            ask = partial(vc.growth_function, as_set_system(graph), size, check=check, **LIMIT)
            yield f"growth of {name}{', checked' * check}", lambda ask=ask: last_of(ask())
    star = as_set_system(nx.star_graph(10_000))
    for check in (False, True):
        options = LIMIT | {"check": check}
        about = f"of a star with 10,000 leaves{', checked' * check}"
        yield f"counts {about}", partial(vc.count_shattered, star, **options)
        yield f"teaching {about}", lambda options=options: vc.teaching_dimension(star, **options).as_range()
    novel = nx.les_miserables_graph()
    yield "measure on Les Misérables", lambda: vc.measure(novel, **LIMIT)["star"].as_range()
    for n in (10_000, 100_000):
        result = vc.vc_dimension(nx.complete_bipartite_graph(5, n))
        vc.write_certificate(result, path := folder / f"{n}.json")
        for verified in (False, True):
            check = partial(vc.check_certificate, path, verified=verified, **LIMIT)
            yield f"check{' --verified' * verified} of K(5, {n:,})", lambda check=check: check().passed


def last_of(growth: list[vc.Growth]) -> str:
    return f"{growth[-1].as_range()} at {growth[-1].size}, by {', '.join(growth.evidence)}"


def inputs(folder: Path) -> Iterator[Job]:
    rng = np.random.default_rng(0)
    for order in "CF":
        array = np.asarray(rng.random((9000, 9000), np.float32) < 0.5, order=order)
        yield f"a 9,000 by 9,000 array in order {order}", lambda array=array: len(as_set_system(array))
    points = rng.integers(1000, size=(40, 2)).tolist()
    yield "half-planes on 40 points", lambda: len(vc.half_spaces(2).restrict(points))
    sets, graph = rng.integers(50_000, size=(100_000, 10)).tolist(), nx.gnm_random_graph(50_000, 250_000, 0)
    for name, format, text in [
        ("100,000 plain sets", "sets", "\n".join(" ".join(map(str, set(one))) for one in sets)),
        ("as h1 = {...}", "sets", "\n".join(f"h{i} = {set(one)}" for i, one in enumerate(sets))),
        ("as nested lists", "sets", str([list(set(one)) for one in sets])),
        ("250,000 plain edges", "edges", "\n".join(nx.generate_edgelist(graph, data=False))),
        ("as GML", "gml", "\n".join(nx.generate_gml(graph))),
    ]:
        (path := folder / "input").write_text(text)
        yield f"reading {name}", lambda path=path, format=format: len(vc.read(path, format=format))


def time_tiny_classes() -> None:
    rng = np.random.default_rng(0)
    systems = [
        as_set_system(np.flatnonzero(rng.random(32) < rng.random())[:, None] >> np.arange(5) & 1)
        for _ in range(1000)
    ]
    print_header("1,000 random classes on 5 points", "ms for each")
    for name, question in chosen(None).items():
        question(systems[0])  # loads the kernels
        seconds, _ = median_time(lambda question=question: list(map(question, systems)), 3, 3)
        print_row(name, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the rows that match this, or 'tiny'")
    wanted = re.compile(parser.parse_args().pattern).search
    print_header("job, in a warm process", "answer", "seconds")
    with tempfile.TemporaryDirectory() as folder:
        for jobs in (questions, inputs):
            for name, job in jobs(Path(folder)):
                if wanted(name):
                    seconds, answer = median_time(job, 3, 3)
                    print_row(name, answer, seconds)
    if wanted("tiny"):
        time_tiny_classes()


if __name__ == "__main__":
    main()
