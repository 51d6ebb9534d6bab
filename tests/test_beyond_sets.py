"""The partial, Natarajan, fat-shattering and DS dimensions, against brute force."""

import json
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch.certificates.beyond_sets import Rows
from vcsearch.engines.tables import splits
from vcsearch.model.watch import Watch
from vcsearch.questions.table import DIMENSIONS

NAMES = ["partial", "natarajan", "fat-shattering", "ds"]
HEXAGON = [(1, 2), (3, 2), (3, 4), (5, 4), (5, 6), (1, 6)]
STORED = Path(__file__).parent / "stored"
NAN = float("nan")


def is_shattered(name, traces, margin):
    size = len(next(iter(traces)))
    if name == "ds":

        def has_neighbour(a, j):
            return any(
                [x != y for x, y in zip(a, b, strict=True)] == [i == j for i in range(size)] for b in traces
            )

        kept = {a for a in traces if all(has_neighbour(a, j) for j in range(size))}
        return kept == traces or (bool(kept) and is_shattered(name, kept, margin))
    if name == "fat-shattering":
        for levels in product([Fraction(t, 2) for t in range(1, 6)], repeat=size):
            clear = (
                one for one in traces if all(abs(v - t) >= margin for v, t in zip(one, levels, strict=True))
            )
            if len({tuple(v > t for v, t in zip(one, levels, strict=True)) for one in clear}) == 2**size:
                return True
        return False
    pairs = [(0, 1)] if name == "partial" else list(combinations(range(4), 2))
    return any(set(product(*choice)) <= traces for choice in product(pairs, repeat=size))


def brute_force(name, rows, margin):
    width = len(rows[0])
    subsets = (part for size in range(width, 0, -1) for part in combinations(range(width), size))
    found = (
        part for part in subsets if is_shattered(name, {tuple(r[x] for x in part) for r in rows}, margin)
    )
    return len(next(found, ()))


def random_table(seed, name, most_points=4, most_rows=60):
    rng = np.random.default_rng(seed)
    values = [0, 1, 0, 1, None] if name == "partial" else [0, 1, 2, 3][: rng.integers(2, 5)]
    shape = rng.integers(1, most_rows), rng.integers(1, most_points + 1)
    return np.array(values, object)[rng.integers(len(values), size=shape)].tolist()


def options_of(name, margin=0.5):
    return {"margin": margin} if name == "fat-shattering" else {}


@pytest.mark.parametrize("name", NAMES)
@given(st.integers(0, 2**32), st.sampled_from([Fraction(1, 2), Fraction(1)]))
def test_against_brute_force(name, seed, margin):
    rows = random_table(seed, name, most_points=3 + (name != "fat-shattering"))
    result = DIMENSIONS[name](rows, check=True, **options_of(name, margin))
    assert (result.dimension, result.evidence[-1]) == (brute_force(name, rows, margin), "checker")


@pytest.mark.parametrize("name", NAMES)
@given(st.integers(0, 2**32))
def test_the_search_and_the_checker_agree_on_larger_tables(name, seed):
    rows = random_table(seed, name, most_points=7, most_rows=200)
    size = DIMENSIONS[name](rows, **options_of(name)).dimension
    table = Rows("", rows, Fraction(1, 2), range(len(rows[0])))
    assert not table.shatters(name, size + 1, Watch()) and (not size or table.shatters(name, size, Watch()))


@given(st.integers(0, 2**32))
def test_how_the_dimensions_relate(seed):
    rows = np.array(random_table(seed, "ds", most_points=6))
    natarajan, ds, graph = (one.dimension for one in vc.measure(rows, "natarajan,ds,graph").values())
    assert natarajan <= ds <= graph
    assert vc.fat_shattering_dimension(rows, margin=0.5).dimension == vc.pseudo_dimension(rows).dimension
    binary = vc.measure(rows % 2, "natarajan,ds,partial").values()
    assert {one.dimension for one in binary} == {vc.vc_dimension(rows % 2).dimension}


@given(st.integers(0, 2**32))
def test_natarajan_with_many_labels(seed):
    rows = np.random.default_rng(seed).integers(12, size=(20 + seed % 40, 2)).tolist()
    size, table = vc.natarajan_dimension(rows).dimension, Rows("", rows, None, range(2))
    assert table.shatters("natarajan", size, Watch()) and not table.shatters("natarajan", size + 1, Watch())


def test_the_hexagon():
    assert (vc.natarajan_dimension(HEXAGON).dimension, vc.ds_dimension(HEXAGON).dimension) == (1, 2)
    assert vc.ds_dimension(HEXAGON[1:]).dimension == 1


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rows", [[], [[]], [[], []], [[1, 0]]])
def test_trivial_tables(name, rows):
    assert DIMENSIONS[name](rows, check=True, **options_of(name)).dimension == 0


GAPS = np.array([[NAN, NAN], [1, NAN], [NAN, 1], [1, 1], [0, 1]])


@pytest.mark.parametrize(
    "table",
    [
        GAPS,
        GAPS.tolist(),
        GAPS * 2 - 1,
        np.ma.masked_invalid(GAPS),
        np.ma.masked_equal(np.nan_to_num(GAPS, nan=7).astype(int), 7),
        pd.DataFrame(GAPS).astype("Int64"),
        pd.DataFrame(GAPS).astype("boolean"),
        pd.DataFrame(GAPS).astype("float32"),
        [["*", "?"], [True, None], [None, True], [True, True], [False, True]],
    ],
)
def test_a_gap_is_not_0(table):
    assert vc.partial_dimension(table).dimension == vc.vc_dimension(table, missing="undefined").dimension == 1


@pytest.mark.parametrize(
    "text",
    [
        "nan nan\n1 nan\nnan 1\n1 1\n",
        "1,\n,1\n,\n1,1\n",
        ",a,b\r\nr1,,\r\nr2,1.0,\r\nr3,,1.0\r\nr4,1.0,1.0\r\n",
        "a;b\nyes;?\nNA;yes\nyes;yes\n?;?\n",
        "**\n1*\n*1\n11\n",
    ],
)
def test_a_partial_class_in_a_file(cli, tmp_path, text):
    (path := tmp_path / "class.txt").write_text(text)
    answer = cli(
        "dim --missing undefined --check --json", path, "--certificate", saved := tmp_path / "saved.json"
    )
    assert (answer.code, answer.json["vc_dimension"], answer.json["points"]) == (0, 0, 2)
    assert vc.check_certificate(saved, path).dimension == 0
    for options in ("--functions --missing undefined", "--only partial"):
        assert cli(f"measure {options} --json", path).json["measures"]["partial"]["value"] == 0
    assert cli("enumerate --missing undefined", path).is_refusal("not a set system")
    assert cli("measure --only ds --missing undefined", path).is_refusal("only the partial")


def test_a_partial_class_in_a_numpy_file(tmp_path):
    np.save(tmp_path / "class.npy", GAPS)
    assert vc.vc_dimension(vc.read(tmp_path / "class.npy", missing="undefined")).dimension == 1
    with pytest.raises(vc.InputError, match="missing='undefined'"):
        vc.vc_dimension(GAPS)


@pytest.mark.parametrize(
    "convert", [list, np.array, np.float32, pd.DataFrame, lambda rows: pd.DataFrame(rows).astype("float32")]
)
@pytest.mark.parametrize("margin", [0.1, "0.1", "1/10", Decimal("0.1"), Fraction(1, 10), np.float32(0.1)])
def test_a_decimal_stands_for_what_it_prints_as(convert, margin, tmp_path):
    # In binary, 0.3 - 0.1 is less than 0.2 with 64 bits, and 0.9 - 0.7 with 32.
    table = convert([[0.1, 0.7], [0.1, 0.9], [0.3, 0.7], [0.3, 0.9]])
    result = vc.fat_shattering_dimension(table, margin=margin)
    assert [one.level for one in result.witness] == [Fraction(1, 5), Fraction(4, 5)]
    vc.write_certificate(result, tmp_path / "saved.json")
    assert vc.check_certificate(tmp_path / "saved.json", table).dimension == 2
    assert vc.fat_shattering_dimension(table, margin="0.10000000000000000001").dimension == 0


def test_measure_shows_the_dimensions_that_a_table_has(cli, tmp_path):
    def shown(text, options=""):
        (path := tmp_path / "table.txt").write_text(text)
        outcome = cli(f"measure --functions --check --json {options}", path)
        assert outcome.code == 0
        return {name: one["value"] for name, one in outcome.json["measures"].items()}

    hexagon, usual = "".join(f"{a} {b}\n" for a, b in HEXAGON), {"graph": 2, "natarajan": 1, "ds": 2}
    assert shown(hexagon) == usual | {"pseudo": 2}
    assert shown(hexagon, "--margin 2") == usual | {"pseudo": 2, "fat-shattering": 1}
    assert shown(hexagon.replace("6", "six")) == usual
    assert shown("0 0\n1 1\n1 0\n")["partial"] == 1


def test_saved_rows_belong_to_their_margin(cli, tmp_path):
    (path := tmp_path / "table.txt").write_text("0\n1\n")
    for margin, tally in (("0.5", {"1": 1}), ("1", {"0": 1})):
        command = f"batch --measure fat-shattering --margin {margin} --json --csv"
        assert cli(command, tmp_path / "rows.csv", path).json["tally"] == tally
    rows = vc.sweep(lambda n: [[0], [n]], n=[1, 2], measure="fat-shattering", margin=1).rows
    assert [row.dimension for row in rows] == [0, 1]


@pytest.mark.parametrize(
    ("name", "table", "options", "cause"),
    [
        ("fat-shattering", HEXAGON, {}, "needs margin="),
        *(("fat-shattering", HEXAGON, {"margin": bad}, "above 0") for bad in (0, -1, NAN, "inf", "1/0", "x")),
        ("fat-shattering", [["a"]], {"margin": 1}, "not a finite real"),
        ("fat-shattering", [[Decimal("1e9999999")], [0]], {"margin": 1}, "exponent"),
        ("natarajan", GAPS, {}, "missing"),
        ("ds", HEXAGON, {"margin": 1}, "does not apply"),
        ("vc", [{1}], {"margin": 1}, "only to the fat"),
        ("partial", HEXAGON, {}, "not 0, 1 or undefined"),
        ("partial", [[-1], [0], [1]], {}, "not 0, 1 or undefined"),
        ("partial", [[[0]], [[1]]], {}, "not 0, 1 or undefined"),
    ],
)
def test_bad_questions(name, table, options, cause):
    with pytest.raises(vc.InputError, match=cause):
        DIMENSIONS[name](table, **options)


def test_limits_give_bounds(monkeypatch):
    rows = np.random.default_rng(0).integers(3, size=(2000, 60))
    for name in ("natarajan", "ds"):
        assert DIMENSIONS[name](rows, time_limit=0.3).status == "bounds"
    monkeypatch.setattr(splits, "MAX_SPLITS", 2)
    result = vc.natarajan_dimension(HEXAGON)
    assert result.as_range() == "1..2" and "past the limit" in result.notes[-1]


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_certificate_passes_and_no_altered_one_does(name, tmp_path):
    fields = json.loads((STORED / f"{name}.json").read_text())
    assert vc.check_certificate(STORED / f"{name}.json").dimension == fields["lower"] == 2
    rows = fields["hypotheses"]
    changes = [
        {"hypotheses": rows[:-1]},
        {"hypotheses": [rows[-1], *rows[1:]]},
        {"hypotheses": [999, *rows[1:]]},
        {"positions": [0, 999]},
        {"witness": ["a", "b"]},
        {"lower": 3, "upper": 3},
        {"lower": 0, "upper": 1, "status": "bounds", "witness": [], "positions": [], "hypotheses": [0]},
    ]
    if name == "fat-shattering":
        changes += [{"problem": fields["problem"] | {"margin": {"number": m}}} for m in ("5", "0", "1/4")]
    for change in changes:
        (tmp_path / "altered.json").write_text(json.dumps(fields | change))
        with pytest.raises((vc.CheckError, vc.InputError)):
            vc.check_certificate(tmp_path / "altered.json")
