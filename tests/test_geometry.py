"""Order types, Farkas lemmas and listing by hyperplanes, against the bare definition and against forgery."""

import json
import math
import random
from fractions import Fraction
from itertools import combinations, islice, permutations, product
from pathlib import Path

import pytest
from flint import fmpz_mat
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Cadical195
from test_formulas import assert_shattered, trace

import vcsearch as vc
from vcsearch.certificates.definable import order_types as checker
from vcsearch.certificates.definable.skeleton import Skeleton
from vcsearch.classes.formulas import climbing, farkas
from vcsearch.classes.formulas.order_types import OrderTypes, described
from vcsearch.classes.formulas.relaxation import Relaxation
from vcsearch.classes.formulas.traces import Traces
from vcsearch.model.watch import Watch

DATA = Path(__file__).parent.parent / "data" / "geometry"
LINE, OTHER_LINE = "a*x + b*y >= c", "d*x + e*y > f"
DISC, OTHER_DISC = "(x - g)^2 + (y - h)^2 <= r^2", "(x - i)^2 + (y - j)^2 < s^2"
SQUARES = "a <= x <= a + s and b <= y <= b + s"


@pytest.fixture(autouse=True)
def no_default_seconds(monkeypatch):
    monkeypatch.setattr(climbing, "DEFAULT_SECONDS", math.inf)


def plane(text, **options):
    return vc.Formula(text, "x y", **options)


def relaxation(problem):
    return Relaxation(problem._definition)


# Values.


@pytest.mark.parametrize(
    ("problem", "value", "evidence"),
    [
        *((vc.polygons(k), 2 * k + 1, "order-types") for k in (2, 3, 4)),
        (plane("max(a*x + b*y + c, d*x + e*y + f, g*x + h*y + i) < 0"), 7, "order-types"),
        (plane("not (2*a*x > c - b*y or d*(x + y) + e*(x - y) >= f + x)"), 5, "order-types"),
        (plane(f"{DISC} and {OTHER_DISC}"), 6, "order-types"),
        (plane(f"{DISC} and {LINE} and r > 0"), 6, "order-types"),
        (plane("r^2 <= x^2 + y^2 <= s^2"), 2, "counting"),
        (vc.Formula("s > 0 and a <= x <= b or s <= 0 and not a <= x <= b", "x"), 3, "order-types"),
        (
            plane("s > 0 and a <= x <= b and c <= y <= d or s < 0 and not (a <= x <= b and c <= y <= d)"),
            5,
            "order-types",
        ),
        (plane(SQUARES), 3, "farkas"),
        (plane("max(abs(x - a), abs(y - b)) <= r"), 3, "farkas"),
        (plane("abs(x - a) + abs(y - b) < r"), 3, "farkas"),
        (vc.Formula("a < x < a + 1", "x", over="integers"), 0, "farkas"),
        (vc.Formula("a <= x <= b", "x", where="a == b"), 1, "farkas"),
        (vc.Formula("a <= x <= a + 1 or x >= a + 2", "x"), 3, "order-types"),
        (plane("x >= a and y >= b and x + y <= c"), 3, "counting"),
        *(
            (vc.stumps(d), max(n for n in range(9) if math.comb(n, n // 2) <= 2 * d), "counting")
            for d in range(1, 6)
        ),
        (plane("min((x-a)^2 + (y-b)^2, (x-c)^2 + (y-d)^2) < (x-e)^2 + (y-f)^2"), 5, "order-types"),
        (vc.ellipses(), 5, "rank"),
        (plane("p^2*(x - a)^2 + q^2*(y - b)^2 <= 1"), 4, "rank"),
        # A sign that may be 0 does not help without a free constant.
        (vc.Formula("p^2*x >= 0", "x"), 1, "rank"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_known_values_are_exact_and_checked(problem, value, evidence):
    result = vc.vc_dimension(problem, check=True)
    assert result.dimension == value and {evidence, "checker"} <= set(result.evidence)
    if value <= 7:
        assert_shattered(result)


def test_rotated_rectangles_stop_by_themselves():
    result = vc.vc_dimension(plane("a <= c*x + s*y <= b and d <= c*y - s*x <= e"), check=True)
    assert (result.lower, result.upper, result.evidence) == (7, 9, ("order-types", "checker"))
    assert "neither found nor ruled out" in "".join(result.notes)


def test_conditions_that_nothing_meets_are_refused(cli):
    assert cli("dim --variables x --formula", "x >= a and 0 < a < 0").is_refusal("no values")


@pytest.mark.parametrize("path", sorted(DATA.glob("*.json")), ids=lambda path: path.stem)
def test_stored_certificates(path):
    assert vc.check_certificate(path).passed


# Real points satisfy the CNF.

SHAPES = [
    f"{LINE} and {OTHER_LINE}",
    f"{LINE} or {OTHER_LINE}",
    f"{DISC} and {OTHER_DISC}",
    f"{DISC} or (x - i)^2 + (y - j)^2 <= s^2",
    f"{DISC} and not {OTHER_DISC}",
    f"{DISC} or {LINE}",
    f"{LINE} and not {OTHER_LINE} or {OTHER_LINE} and not {LINE}",
    "a*x + b*y >= 0 and c*x + d*y >= 0",
    "y == a*x + b or x == c",
    "y >= a*x + b and y <= c*x + d and x > 0",
    "a <= x <= b and c <= y or s > 0 and x + y < t",
    "p^2*x + q*y >= c or (x - a)^2 + 0*y <= r",
]


def shown_by_sampling(problem, points, rng):
    """With small parameters, many of the points lie on a boundary."""
    draws = ({name: Fraction(rng.randint(-6, 6), 2) for name in problem.parameters} for _ in range(400))
    return {frozenset(trace(problem, setting, points)) for setting in draws}


def has_model(problem, points, sets):
    """Whether, in some order of the points, the checker's CNF for these sets allows their determinants."""
    groups, size = relaxation(problem).groups, len(points)
    cnf, recipe = Skeleton(problem._definition, size), [described(one, problem._definition) for one in groups]
    common = list(checker.clauses(cnf, {"groups": recipe, "patterns": []}))
    with Cadical195(bootstrap_with=common) as solver:
        for pattern in range(2**size):
            for clause in islice(
                checker.clauses(cnf, {"groups": recipe, "patterns": [pattern]}), len(common), None
            ):
                solver.add_clause([*clause, -cnf.number(("wanted", pattern))])
        for order in permutations(points):
            wanted = [cnf.number(("wanted", sum(1 << order.index(x) for x in one))) for one in sets]
            signs = []
            for number, group in enumerate(groups):
                vectors = {-1: group.infinity} if group.sides else {}
                vectors |= {j: group.vector(problem._definition.at(x)) for j, x in enumerate(order)}
                dets = {s: fmpz_mat([vectors[e] for e in s]).det() for s in combinations(vectors, group.rank)}
                signs.append(
                    [cnf.number((number, s)) * (1 if det > 0 else -1) for s, det in dets.items() if det]
                )
            for mirrors in product((1, -1), repeat=len(groups)):
                if solver.solve(wanted + [m * x for m, one in zip(mirrors, signs, strict=True) for x in one]):
                    return True
    return False


@pytest.mark.parametrize("text", SHAPES)
@pytest.mark.parametrize("radius", [1, 3])
def test_the_true_order_type_extends_to_a_model(text, radius):
    """On the small grid, points share lines, circles and coordinates."""
    rng, problem = random.Random(text), plane(text)
    points = rng.sample(list(product(range(-radius, radius + 1), repeat=2)), 5)
    assert has_model(problem, points, shown_by_sampling(problem, points, rng))


@pytest.mark.parametrize("text", [LINE, DISC, f"{LINE} and {OTHER_LINE}", f"{DISC} and {LINE}"])
def test_a_set_that_is_not_convex_has_no_model(text):
    corners = [(0, 0), (9, 1), (2, 8)]
    assert has_model(plane(text), [*corners, (3, 3)], [corners[:2]])
    assert not has_model(plane(text), [*corners, (3, 3)], [corners])


# No bound is below a witness.

COMPARISONS = [
    *(
        "x >= a#",
        "x + y < a#",
        "a#*x >= b#",
        "x == a#",
        "a#*x + b#*y > 0",
        "y <= a#*x + b#",
        "a# > 0",
        "x > y",
    ),
    *("x <= a + 1", "x + y >= a", "y > a - x", "a#^2*x <= 1", "x^2 + y^2 <= a#", "(x - a#)^2 <= b#^2"),
]


@st.composite
def combinations_of_comparisons(
    draw, shapes=("{} and {}", "{} or {}", "{} and not {}", "{0} and {1} or not ({0} or {1})")
):
    parts = [draw(st.sampled_from(COMPARISONS)).replace("#", str(i)) for i in range(2)]
    return f"{draw(st.sampled_from(shapes)).format(*parts)} or x + y == 99 and x == y"


@settings(max_examples=20)
@given(combinations_of_comparisons())
def test_no_method_refutes_shattered_points(text):
    rng, problem = random.Random(text), plane(text)
    points = rng.sample(list(product(range(-2, 3), repeat=2)), 10)
    size = vc.vc_dimension(shown_by_sampling(problem, points, rng), threads=1).dimension
    assert problem._ceiling.dimension >= size
    if size:
        assert OrderTypes(relaxation(problem), size, Watch()).refute(10**6) is None
        assert farkas.refute(problem._definition, size, range(2**size), Watch()) is None


# Listing.


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        DISC,
        f"{DISC} and r > 0",
        f"{LINE} or not {DISC}",
        "a <= x < b and y >= c and x > y",
        "y > a*x^2 + b*x + c",
    ],
)
@pytest.mark.parametrize("count", [1, 2, 12])
def test_hyperplanes_list_what_z3_lists(text, count):
    problem, rng = plane(text), random.Random(count)
    grid = product([-1, 0, Fraction(1, 2), 2], range(4))
    points = rng.sample(list(grid), min(count, 7) if text.count("^") > 1 else count)
    system = problem.restrict(points)
    by_z3 = dict(Traces(problem._definition, problem.points_named(points), Watch()).exhaust())
    assert not system.assumption
    assert [sum(1 << points.index(x) for x in one) for one in system] == sorted(by_z3)
    assert list(problem._definition.traces(system.set_labels, system.points)) == sorted(by_z3)


def test_many_points_get_exact_parameters():
    points = [(i, i**3) for i in range(1, 71)]
    assert vc.half_spaces(2).restrict(points).set_count == 70 * 69 + 2
    for problem in (vc.balls(2), vc.polygons(2)):
        system = problem.restrict(product(range(4), repeat=2))
        masks = [sum(1 << system.points.index(x) for x in one) for one in system]
        assert list(problem._definition.traces(system.set_labels, system.points)) == masks


def test_a_list_by_z3_says_so():
    assert "z3" in vc.Formula("a <= x <= a + 1", "x").restrict([0, 2]).assumption
    # Here the hyperplanes give a trace that no parameters reach.
    assert list(vc.Formula("x <= a^2", "x").restrict([-1, 1])) == [[-1], [-1, 1]]


# Forgeries.


def changed(name, change, tmp_path):
    fields = json.loads((DATA / f"{name}.json").read_text())
    change(fields)
    (tmp_path / "c.json").write_text(json.dumps(fields))
    return tmp_path / "c.json"


def group(**changes):
    return lambda fields: fields["groups"][0].update(changes)


def lemma(written):
    return lambda fields: fields["lemmas"].append(written)


def formula(old, new):
    """Another formula, with no claim that needs a witness."""

    def change(fields):
        assert old in fields["problem"]["formula"]
        fields["problem"]["formula"] = fields["problem"]["formula"].replace(old, new)
        fields.update(lower=0, status="bounds", witness=[], hypotheses=[{}])

    return change


@pytest.mark.parametrize(
    ("name", "change", "code", "reason"),
    [
        ("triangles", lambda c: c.update(patterns=c["patterns"][:-1]), 1, "proof"),
        ("triangles", lambda c: c.update(patterns=[p ^ 1 for p in c["patterns"]]), 1, "proof"),
        ("triangles", lambda c: c.update(patterns=[256]), 1, "no pattern"),
        ("triangles", lambda c: c.update(proof=["0"]), 1, "does not follow"),
        ("triangles", lambda c: c.update(proof=c["proof"][:-1]), 1, "cut short"),
        ("triangles", lambda c: c.update(encoding="order-types-2"), 2, "unknown"),
        ("triangles", lambda c: c.update(upper=20, status="bounds"), 2, "limited"),
        ("triangles", lambda c: c.update(evidence=["farkas"]), 2, "damaged"),
        ("triangles", lambda c: c.update(groups=c["groups"] * 2), 1, "twice"),
        ("triangles", group(comparisons=[0, 1, 3]), 1, "does not have"),
        ("triangles", group(sides=[0, 0]), 2, "damaged"),
        ("triangles", group(sides=[1, 1, 1], weights={"x": "1"}), 1, "not known to keep"),
        ("triangles", group(sides=[2, 2, 2], weights={"x*x": "1"}), 1, "not known to keep"),
        ("triangles", group(bowl={"x*x": "1", "y*y": "1"}), 1, "convex position"),
        ("triangles", formula("c3", "c3 or a*x + b*y >= c"), 1, "proof"),
        ("triangles", formula("c3", "c3*x^2"), 1, "proof"),
        ("triangles", formula("c2 and", "c2 or"), 1, "proof"),
        ("lenses", group(sides=[1, -1]), 1, "not known to keep"),
        ("lenses", group(sides=[2, -1]), 1, "not known to keep"),
        ("lenses", group(bowl={"x*x": "1", "y*y": "2"}), 1, "convex position"),
        ("lenses", group(bowl={}), 1, "proof"),
        ("lenses", formula("(x - a1)^2", "k*(x - a1)^2"), 1, "not known to keep"),
        ("squares", lambda c: c.update(lemmas=c["lemmas"][:20]), 1, "proof"),
        ("squares", lemma({}), 1, "does not add up"),
        ("squares", lemma({"x_0 >= 0": "1"}), 1, "does not add up"),
        ("squares", lemma({"x_0 >= 0": "1", "x_0 <= 0": "1"}), 1, "does not add up"),
        ("squares", lemma({"x_0 > 0": "1", "x_0 < 1": "1"}), 1, "does not add up"),
        ("squares", lemma({"x_0 > 0": "1", "x_0 > 1": "-1"}), 1, "does not add up"),
        ("squares", lemma({"x_0 > 0": "0"}), 1, "does not add up"),
        ("squares", lemma({"x_0 == 0": "1"}), 2, "not one inequality"),
        ("squares", lemma({"x_0 > 0": 1}), 2, "damaged"),
        ("squares", formula("b + s", "b + t"), 1, "proof"),
    ],
)
def test_forgeries_are_rejected(name, change, code, reason, cli, tmp_path):
    outcome = cli("check", changed(name, change, tmp_path))
    assert outcome.code == code and reason in outcome.err


@pytest.mark.parametrize("name", ["triangles", "lenses", "squares", "stumps-4", "boxes-3", "ellipses"])
def test_a_smaller_upper_bound_is_rejected(name, tmp_path):
    def lower(fields):
        fields.update(upper=fields["upper"] - 1, lower=0, status="bounds", witness=[], hypotheses=[{}])
        if "patterns" in fields:
            fields["patterns"] = [pattern % 2 ** (fields["upper"] + 1) for pattern in fields["patterns"]]

    with pytest.raises(vc.CheckError):
        vc.check_certificate(changed(name, lower, tmp_path))


def test_a_certificate_that_rests_on_z3_gains_rank_and_counting(tmp_path):
    for name in ("ellipses", "boxes-3"):
        assert vc.check_certificate(changed(name, lambda c: c.update(evidence=["z3"]), tmp_path)).passed


# What a reader sees.


def test_the_reason_names_the_patterns():
    notes = vc.vc_dimension(vc.interval_unions(2)).notes
    assert "number any 5 points by falling x" in notes[-1] and notes[-1].endswith("cut out {1, 3, 5}")
    assert "by angle around point 1" in vc.vc_dimension(vc.polygons(2)).notes[-1]


@pytest.mark.parametrize(
    ("words", "code", "panels"),
    [
        ("dim --class polygons --k 3", 0, 12),
        ("dim --class interval-unions --k 2", 0, 16),
        ("shattered --class balls --d 2 --points 0,0 4,0 4,3 0,4", 1, 1),
        ("shattered --class boxes --d 1 --points 0 1 2", 1, 1),
        ("shattered --class balls --d 2 --points 0,0 4,0 4,3", 0, 8),
    ],
)
def test_plots_stay_small(words, code, panels, cli, tmp_path):
    assert cli(f"{words} --plot", tmp_path / "p.svg").code == code
    assert (tmp_path / "p.svg").read_text().count('<g id="PathCollection_') == panels
