"""Seeded files as programs and people write them, each with the family that it stands for.

`python tests/exports.py [SEEDS [PATTERN]]` counts how the reader fares on each kind of file.
"""

import csv
import io
import json
import random
import re
import sys
import tempfile
import unicodedata
from collections import Counter
from itertools import accumulate, chain, combinations, count
from pathlib import Path
from string import ascii_lowercase

import networkx as nx
import numpy as np

from vcsearch.formats import read, reread
from vcsearch.support.errors import InputError

SIZES = {"small": (5, 15), "large": (40, 300)}
WORDS = re.findall(
    r"\w+",
    """ash birch cedar elm fir oak pine yew rice kale figs oats leek salt milk bread eggs tea jam ham rye
    plum pear lime corn beans cocoa honey olive onion apple lemon mango melon basil thyme sage mint dill""",
)
LABELS = {
    "from 0": lambda choose, n: list(map(str, range(n))),
    "from 1": lambda choose, n: list(map(str, range(1, n + 1))),
    "ids": lambda choose, n: list(map(str, sorted(choose.sample(range(100, 200 + 20 * n), n)))),
    "codes": lambda choose, n: [f"n{i}" for i in range(1, n + 1)],
    "words": lambda choose, n: choose.sample(
        WORDS if n <= len(WORDS) else list(map("".join, combinations(WORDS, 2))), n
    ),
    "names": lambda choose, n: [word.title() for word in LABELS["words"](choose, n)],
    "genes": lambda choose, n: [
        word.upper() + choose.choice(["", "1", "53"]) for word in LABELS["words"](choose, n)
    ],
    "letters": lambda choose, n: list(ascii_lowercase[:n]) if n <= 26 else LABELS["words"](choose, n),
}
NUMBERS, TEXT = ("from 0", "from 1", "ids"), ("words", "names", "genes")


class Draw(random.Random):
    """The random content of one file."""

    def __init__(self, size, seed):
        super().__init__(f"{size} {seed}")
        self.rows = self.randint(*SIZES[size])

    def labels(self, n, styles):
        return LABELS[self.choice(styles or [*LABELS, *NUMBERS])](self, n)

    def edges(self, *styles):
        m, seed = self.rows, self.getrandbits(30)
        n = max(5, round(m * self.uniform(0.3, 0.9)))
        graph = self.choice(
            [
                *[lambda: nx.gnm_random_graph(n, m, seed)] * 4,
                lambda: nx.gnm_random_graph(2 * n, m, seed),
                lambda: nx.barabasi_albert_graph(m // 2 + 3, 2, seed),
                lambda: nx.watts_strogatz_graph(max(m // 2, 6), 4, 0.3, seed),
                lambda: nx.Graph((self.randrange(v), v) for v in range(1, m + 1)),
                lambda: self.choice([nx.path_graph, nx.cycle_graph, nx.star_graph])(m),
                lambda: nx.bipartite.gnmk_random_graph(n // 2 + 1, n // 2 + 1, m, seed),
            ]
        )()
        edges, order = list(graph.edges), self.random()
        if order > 0.9:
            edges = sorted([*edges, *(edge[::-1] for edge in edges)])
        elif order > 0.8:
            edges = [edge[::-1] for edge in edges]
        if order < 0.4:
            self.shuffle(edges)
        if order < 0.25:
            edges = [self.sample(edge, 2) for edge in edges]
        labels = self.labels(len(graph), styles)
        return [(labels[u], labels[v]) for u, v in edges]

    def with_loops(self, *styles):
        return [(u, u if self.random() < 0.04 else v) for u, v in self.edges(*styles)]

    def two_mode(self, *_):
        left, right = (max(3, self.rows // self.choice([1, 2, 20])) for _ in range(2))
        first = self.choice([left, 1000])
        users, items = self.whole(1, left), self.whole(first + 1, first + right)
        return sorted({(next(users), next(items)) for _ in range(self.rows)})

    def crawl(self, *styles):
        """A few vertices, and the many that they point to."""
        labels = self.labels(2 * self.rows, styles)
        sources = self.sample(labels, 2 + self.rows // 40)
        edges = sorted({(self.choice(sources), self.choice(labels)) for _ in range(self.rows + 2)})
        return [(u, v) for u, v in edges if u != v]

    def contacts(self, *styles):
        edges = self.edges(*styles)
        return self.choice([edges, self.choices(edges, k=len(edges))])

    def baskets(self, *styles, size=None):
        n = self.randint(5, 6 + self.rows // 2)
        labels, popularity = self.labels(n, styles), [1 / (rank + 3) for rank in self.sample(range(n), n)]
        if size:
            return [[labels[i] for i in sorted(self.sample(range(n), size))] for _ in range(self.rows)]
        drawn = (self.choices(range(n), popularity, k=self.randint(1, 6)) for _ in range(self.rows))
        return [[labels[i] for i in sorted(set(one))] for one in drawn]

    def long_form(self, name, *styles):
        """Baskets, and their rows of (name, item)."""
        self.rows = max(3, self.rows // 3)
        baskets = self.baskets(*styles)
        return baskets, [(name(i), item) for i, one in enumerate(baskets, 1) for item in one]

    def clock(self, start, step):
        return (start + step * tick for tick in accumulate(self.choice([0, 0, 1, 1, 2]) for _ in count()))

    def whole(self, low, high):
        return (self.randint(low, high) for _ in count())

    def fractions(self):
        return (round(self.uniform(0.01, 3), 2) for _ in count())

    def dates(self):
        return (f"2021-{1 + day // 28 % 12:02}-{1 + day % 28:02}" for day in self.clock(0, 1))

    def words(self, *words):
        return (self.choice(words) for _ in count())

    def plainly(self, rows):
        return written(rows, self.choice(" \t,"))


def written(rows, delimiter=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def as_r(rows, delimiter=" "):
    cells = ([cell if cell == "NA" or str(cell).isdigit() else f'"{cell}"' for cell in row] for row in rows)
    return [delimiter.join(map(str, row)) for row in cells]


def r_table(header, rows):
    return "".join(f'"{i}" ' * bool(i) + line + "\n" for i, line in enumerate(as_r([header, *rows])))


def r_csv(header, rows):
    return "".join(f'"{i or ""}",{line}\n' for i, line in enumerate(as_r([header, *rows], ",")))


def indexed(header, rows):
    return written([["", *header], *([i, *row] for i, row in enumerate(rows))])


def excel(rows):
    return "\ufeff" + written(padded(rows), ";", lineterminator="\r\n")


def padded(rows, filler=""):
    width = max(map(len, rows))
    return [[*row, *[filler] * (width - len(row))] for row in rows]


def before(column, rows):
    return [(cell, *row) for cell, row in zip(column, rows, strict=False)]


def after(rows, *columns):
    return [(*row, *cells) for row, *cells in zip(rows, *columns, strict=False)]


def between(edges, column):
    return [(u, cell, v) for (u, v), cell in zip(edges, column, strict=False)]


def each(pattern, rows):
    return "".join(pattern.format(*row) + "\n" for row in rows)


def numbered(rows, pattern="{}", first=0):
    return [pattern.format(first + i) for i in range(max(map(len, rows)))]


def adjacency_lists(edges):
    graph = nx.Graph(edges)
    return [[vertex, *graph[vertex]] for vertex in graph]


def graph(write, *styles, format="edges", source=Draw.edges):
    def make(draw):
        edges = source(draw, *styles)
        return format, write(draw, edges), list(map(set, adjacency_lists(edges)))

    return make


def contacts(write, *styles):
    return graph(write, *styles, source=Draw.contacts)


def family(write, *styles, size=None):
    def make(draw):
        baskets = draw.baskets(*styles, size=size)
        return "sets", write(draw, baskets), baskets

    return make


def long_form(write, name, *styles, format="memberships"):
    def make(draw):
        baskets, rows = draw.long_form(name, *styles)
        return format, write(draw, rows), baskets

    return make


def matrix(write, values="10", named=False, format="matrix"):
    def make(draw):
        names = draw.labels(draw.randint(3, 9), TEXT if named else ["from 1"])
        baskets = [draw.sample(names, draw.randint(1, len(names) - 1)) for _ in range(draw.rows)]
        rows = [[values[name not in one] for name in names] for one in baskets]
        return format, write(draw, names, rows), baskets

    return make


def all_subsets(draw):
    labels = draw.labels(draw.rows.bit_length(), ())
    subsets = [one for size in range(1, len(labels) + 1) for one in combinations(labels, size)]
    return "sets", draw.plainly(subsets[: draw.rows]), subsets[: draw.rows]


def intervals(draw):
    width, labels = draw.randint(2, 4), draw.labels(draw.rows + 3, ())
    windows = [labels[i : i + width] for i in range(draw.rows)]
    return "sets", draw.plainly(windows), windows


def attributes(draw):
    """As FIMI's chess and mushroom: each column has items of its own."""
    rows = [[str(3 * i + draw.randint(1, 3)) for i in range(6)] for _ in range(draw.rows)]
    return "sets", written(rows, " "), rows


def numbered_as_met(draw):
    """As FIMI's retail, which starts with 0 1 2."""
    numbers = {}
    rows = [[numbers.setdefault(item, len(numbers)) for item in one] for one in draw.baskets()]
    return "sets", written(rows, " ", lineterminator=" \n"), rows


def floats(rows):
    """What pandas makes of integer columns that have gaps."""
    short = min(map(len, rows))
    return padded([[*row[:short], *(f"{cell}.0" for cell in row[short:])] for row in rows])


def accented(draw):
    baskets = [[f"{item}é" for item in one] for one in draw.baskets(*TEXT)]
    lines = written(baskets).splitlines(keepends=True)
    return "sets", "".join(unicodedata.normalize(draw.choice(["NFC", "NFD"]), one) for one in lines), baskets


# Nine in ten of these must be read with no further option.
ORDINARY = {
    "edges": graph(lambda d, e: d.plainly(e)),
    "edges, words": graph(lambda d, e: d.plainly(e), *TEXT),
    "edges, commas": graph(lambda d, e: written(e), "from 0"),
    "SNAP": graph(lambda d, e: "# Nodes: 9\n# FromNodeId\tToNodeId\n" + written(e, "\t"), *NUMBERS),
    "SNAP, times": contacts(lambda d, e: written(after(e, d.clock(1_082_040_961, 37)), " "), *NUMBERS),
    "SNAP, signs": graph(lambda d, e: written(after(e, d.words(1, 1, -1)), "\t"), *NUMBERS),
    "SNAP, ratings": graph(lambda d, e: written(after(e, d.whole(-10, 10), d.clock(10**9, 71))), *NUMBERS),
    "KONECT": contacts(
        lambda d, e: "% sym positive\n" + written(after(e, d.words(1), d.clock(10**9, 20)), " "), "from 1"
    ),
    "weights to 5": graph(lambda d, e: d.plainly(after(e, d.whole(1, 5)))),
    "weights to 10": graph(lambda d, e: d.plainly(after(e, d.whole(1, 10)))),
    "weights to 100": graph(lambda d, e: d.plainly(after(e, d.whole(1, 100)))),
    "round weights": graph(lambda d, e: d.plainly(after(e, d.words(5, 10, 15, 20, 50)))),
    "falling weights": graph(lambda d, e: d.plainly(after(e, d.clock(3 * len(e), -1)))),
    "weights and loops": graph(lambda d, e: d.plainly(after(e, d.whole(1, 9))), source=Draw.with_loops),
    "weights and repeats": contacts(lambda d, e: d.plainly(after(e, d.whole(1, 30)))),
    "two-mode ratings": graph(lambda d, e: d.plainly(after(e, d.whole(1, 5))), source=Draw.two_mode),
    "two-mode, wide weights": graph(lambda d, e: d.plainly(after(e, d.whole(1, 500))), source=Draw.two_mode),
    "crawl, weights": graph(
        lambda d, e: d.plainly(after(e, d.whole(1, d.choice([9, 500])))), source=Draw.crawl
    ),
    "years last": contacts(lambda d, e: d.plainly(after(e, d.whole(1990, 2020)))),
    "edge numbers last": graph(lambda d, e: d.plainly(after(e, count(1)))),
    "multigraph keys": graph(lambda d, e: d.plainly(after(e, d.words(0, 0, 0, 1)))),
    "two weights": graph(lambda d, e: d.plainly(after(e, d.whole(1, 20), d.whole(1, 9)))),
    "fractions": graph(lambda d, e: d.plainly(after(e, d.fractions()))),
    "small times last": contacts(lambda d, e: d.plainly(after(e, d.clock(1, 1)))),
    "dates last": contacts(lambda d, e: d.plainly(after(e, d.dates()))),
    "relation last": graph(lambda d, e: d.plainly(after(e, d.words("friend", "kin", "work")))),
    "networkx data": graph(lambda d, e: each("{} {} {{'weight': {}}}", after(e, d.whole(1, 9)))),
    "pandas edges": graph(lambda d, e: indexed(["source", "target", "weight"], after(e, d.whole(1, 9)))),
    "pandas edges, unnamed": graph(lambda d, e: indexed([0, 1], e)),
    "R edges": graph(lambda d, e: d.choice([r_table, r_csv])(d.choice([["V1", "V2"], ["from", "to"]]), e)),
    "Excel edges": graph(lambda d, e: excel([["From", "To", "Weight"], *after(e, d.words("0,5", "1,25"))])),
    "words above numbers": graph(lambda d, e: d.plainly([["user", "friend"], *e]), *NUMBERS),
    "arrows": graph(lambda d, e: each(d.choice(["{} -- {}", "{} - {}", "e {} {}"]), e)),
    "DOT lines": graph(lambda d, e: each(d.choice(["{} -- {};", "  {} -- {};", '"{}" -- "{}";']), e)),
    "DOT": graph(lambda d, e: "graph G {\n" + each("{} -- {} [w={}]", after(e, d.whole(1, 9))) + "}\n"),
    "tuples": graph(lambda d, e: d.choice([str(e), each("({}, {})", e), each("edge({},{}).", e)])),
    "adjacency lists": graph(lambda d, e: d.plainly(adjacency_lists(e)), format="adjacency"),
    "networkx adjacency": graph(lambda d, e: "\n".join(nx.generate_adjlist(nx.Graph(e))), format="adjacency"),
    "FIMI": family(lambda d, b: "".join(" ".join(one) + " \n" for one in b), *NUMBERS),
    "FIMI, numbered as met": numbered_as_met,
    "FIMI, attributes": attributes,
    "baskets": family(lambda d, b: d.plainly(b), *TEXT, "codes"),
    "Excel baskets": family(lambda d, b: excel(b)),
    "pairs": family(lambda d, b: d.plainly(b), size=2),
    "triples": family(lambda d, b: d.plainly(b), size=3),
    "all subsets": all_subsets,
    "intervals": intervals,
    "nested lists": family(lambda d, b: d.choice([str, json.dumps])(b)),
    "named sets": family(lambda d, b: each("h{}: {}", enumerate(map(", ".join, b)))),
    "floats": family(lambda d, b: written(floats(b)), *NUMBERS),
    "accents": accented,
    "memberships": long_form(lambda d, r: d.plainly(r), "b{}".format),
    "memberships, numbered": long_form(lambda d, r: d.plainly(r), str),
    "memberships, named": long_form(
        lambda d, r: d.plainly(r), lambda i: f"{WORDS[i % 39]}{'x' * (1 + i // 39)}"
    ),
    "memberships, header": long_form(lambda d, r: written([["basket", "item"], *r]), str),
    "KONECT, two-mode": long_form(
        lambda d, r: "% bip\n" + written(after(r, d.whole(1, 5)), " "), str, "from 1"
    ),
    "matrix": matrix(lambda d, n, r: d.plainly(r)),
    "matrix, signs": matrix(lambda d, n, r: d.plainly(r), ["+1", "-1"]),
    "matrix, printed": matrix(lambda d, n, r: np.array2string(np.array(r, int), threshold=9999)),
    "matrix, packed": matrix(lambda d, n, r: written(r).replace(",", "")),
    "matrix, pandas": matrix(lambda d, n, r: indexed(n, r), ["True", "False"], named=True),
    "matrix, R": matrix(lambda d, n, r: d.choice([r_table, r_csv])(n, r), named=True),
    "matrix, yes and no": matrix(lambda d, n, r: excel([n, *r]), ["Yes", "No"], named=True),
    "matrix, crosses": matrix(
        lambda d, n, r: excel([["Case", *n], *before(map("c{}".format, count()), r)]), ["X", ""], named=True
    ),
    "matrix, ids": matrix(lambda d, n, r: written([["Case", *n], *before(count(1), r)]), named=True),
}
# These may be refused, if an option on offer gives the family.
DOUBTFUL = {
    "time first": contacts(lambda d, e: d.plainly(before(d.clock(d.choice([20, 140, 31220]), 20), e))),
    "Unix time first": contacts(lambda d, e: d.plainly(before(d.clock(1_082_040_961, 37), e))),
    "small time first": contacts(lambda d, e: d.plainly(before(d.clock(1, 1), e))),
    "year first": contacts(lambda d, e: d.plainly(before(d.whole(1990, 2020), e))),
    "date first": contacts(lambda d, e: d.plainly(before(d.dates(), e))),
    "index first": graph(lambda d, e: d.plainly(before(count(d.randint(0, 1)), e))),
    "index first, weights": graph(lambda d, e: d.plainly(before(count(), after(e, d.whole(1, 9))))),
    "edge names first": graph(lambda d, e: d.plainly(before(map("e{}".format, count(1)), e))),
    "weight between": graph(lambda d, e: d.plainly(between(e, d.whole(1, d.choice([5, 10, 100]))))),
    "fraction between": graph(lambda d, e: d.plainly(between(e, d.fractions()))),
    "relation between": graph(lambda d, e: d.plainly(between(e, d.words("pp", "pd", "binds")))),
    "header above times": contacts(lambda d, e: written([["t", "i", "j"], *before(d.clock(20, 20), e)])),
    "edges below 0,1": graph(lambda d, e: written([[0, 1], *e])),
    "edges from 0 below 0,1": graph(lambda d, e: written([[0, 1], *e]), "from 0"),
    "edges below 0,1,2": graph(lambda d, e: written([[0, 1, 2], *after(e, d.whole(1, 9))])),
    "edges below words": graph(
        lambda d, e: written([d.choice([["person", "friend"], ["Gene A", "Gene B"], ["V1", "V2"]]), *e])
    ),
    "edges below a title": graph(lambda d, e: "My small network\n" + d.plainly(e)),
    "edges below counts": graph(
        lambda d, e: written([[1 + max(map(int, chain(*e))), len(e)], *e], " "), "from 0"
    ),
    "adjacency as edges": graph(lambda d, e: d.plainly(adjacency_lists(e))),
    "sets below 0,1,2": family(lambda d, b: written([numbered(b), *padded(b)])),
    "sets below Item1": family(lambda d, b: excel([numbered(b, "Item{}", 1), *b])),
    "sets below a title": family(lambda d, b: "Shopping baskets\n" + written(b)),
    "pandas sets": family(lambda d, b: indexed(numbered(b), padded(b))),
    "R sets": family(lambda d, b: d.choice([r_table, r_csv])(numbered(b, "V{}", 1), padded(b, "NA"))),
    "NA padding": family(lambda d, b: written(padded(b, "NA"))),
    "ids first": family(lambda d, b: d.plainly(before(map("T{}".format, count(100)), b))),
    "row numbers first": family(lambda d, b: d.plainly(before(count(1), b))),
    "sizes first": family(lambda d, b: d.plainly(before(map(len, b), b))),
    "dates first": family(lambda d, b: written(before(d.dates(), b))),
    "SPMF": family(lambda d, b: "@CONVERTED_FROM_TEXT\n@ITEM=1=rice\n" + written(b, " "), *NUMBERS),
    "sets in a cell": family(lambda d, b: written([["id", "items"], *enumerate(map(",".join, b))])),
    "lists in a cell": family(lambda d, b: indexed(["items"], [[one] for one in b])),
    "long form as sets": long_form(lambda d, r: written(r), "b{}".format, format="sets"),
    "numbered long form as sets": long_form(lambda d, r: written(r), str, format="sets"),
    "long form and header as sets": long_form(
        lambda d, r: written([["order", "item"], *r]), str, format="sets"
    ),
    "memberships below 0,1": long_form(lambda d, r: written([[0, 1], *r]), str),
    "matrix as sets": matrix(lambda d, n, r: d.plainly(r), format="sets"),
    "packed matrix as sets": matrix(lambda d, n, r: written(r).replace(",", ""), format="sets"),
    "named matrix as sets": matrix(lambda d, n, r: indexed(n, r), named=True, format="sets"),
}
KINDS = ORDINARY | DOUBTFUL
READ, ADVISED, ADVISED_TWICE, MISADVISED, MISREAD = OUTCOMES = (
    "read",
    "advised",
    "advised twice",
    "misadvised",
    "misread",
)


def readings(path, options, refusals=0):
    """The systems that the offered options lead to, each with its count of refusals."""
    try:
        system = read(path, **options)
    except InputError as error:
        offered = getattr(error, "readings", [])
        assert offered or not refusals, f"{options} leads nowhere: {error}"
        for reading in offered:
            if reading.get("missing") != "undefined":  # which gives no set system
                yield from readings(path, options | reading, refusals + 1)
    else:
        again = reread(path, system.origin)
        assert (again.digest(), again.points) == (system.digest(), system.points)
        yield system, refusals


def canonical(sets):
    return sorted(sorted(str(label).removesuffix(".0") for label in one) for one in sets)


def outcome(path, kind, size, seed):
    format, text, sets = KINDS[kind](Draw(size, seed))
    path.write_bytes(text.encode())
    for system, refusals in readings(path, {"format": format}):
        spelled = [[unicodedata.normalize("NFC", str(label)) for label in one] for one in system]
        if canonical(spelled) == canonical(sets):
            return (READ, ADVISED, ADVISED_TWICE)[min(refusals, 2)]
        if not refusals:
            return MISREAD
    return MISADVISED


def main(seeds="50", pattern=""):
    print(f"For small files and then for large ones: {', '.join(OUTCOMES)}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.txt"
        for title, kinds in {"ordinary": ORDINARY, "doubtful": DOUBTFUL}.items():
            total = Counter()
            for kind in filter(re.compile(pattern).search, kinds):
                counts = Counter(
                    (s, outcome(path, kind, s, seed)) for s in SIZES for seed in range(int(seeds))
                )
                total += counts
                _show(kind, counts)
            _show(f"ALL {title}", total)


def _show(name, counts):
    print(f"{name:32}" + " |".join("".join(f"{counts[s, one] or '.':>5}" for one in OUTCOMES) for s in SIZES))


if __name__ == "__main__":
    main(*sys.argv[1:])
