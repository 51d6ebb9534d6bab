"""`vcsearch experiment`, and the formulas for m."""

import csv
from fractions import Fraction
from statistics import fmean, mean

import pytest
from matplotlib.figure import Figure

from vcsearch import InputError
from vcsearch.learning import (
    Sample,
    boost,
    erm,
    experiment,
    experiments,
    p_not_two,
    plot_all,
    plot_error,
    plot_weights,
)
from vcsearch.learning.sizes import SampleSize


@pytest.mark.parametrize(
    ("formula", "n", "m"),
    [
        ("ln(n)^3", 10**12, 21_096),
        ("(log n)**3", 100, 98),
        ("log2(n)", 2**30, 30),
        ("log2(n)", 2**30 + 1, 31),
        ("n^(1/3) * n^(2/3)", 100, 100),
        ("0.1 * n", 30, 3),
        ("sqrt(n)", 10**12 + 1, 10**6 + 1),
        ("2^3^2 - -2^2 + log10 n", 1000, 519),
        ("1e3", 5, 1000),
        (7, 5, 7),
    ],
)
def test_a_formula_is_rounded_up(formula, n, m):
    assert SampleSize(formula).at(n) == m


def test_a_formula_is_never_run(cli, tmp_path):
    marker = tmp_path / "ran"
    assert cli("experiment --n 10 --m", f"open({str(marker)!r}, 'w')").is_refusal("m")
    assert not marker.exists()


def test_each_line_of_the_csv_can_be_replayed_and_the_rows_are_their_means(cli, tmp_path):
    path = tmp_path / "trials.csv"
    rows = cli("experiment --n 20,1000 --m 4 ln(n)^2 --trials 6 --json --csv", path).json["rows"]
    assert [(row["n"], row["m"]) for row in rows] == [(20, 4), (20, 9), (1000, 4), (1000, 48)]
    lines = list(csv.DictReader(path.read_text().splitlines()))
    assert len({line["seed"] for line in lines}) == 24
    assert 0 < sum(row["fitted"] for row in rows) == sum(line["W_1"] == "inf" for line in lines)
    for i, row in enumerate(rows):
        runs = []
        for line in lines[6 * i : 6 * i + 6]:
            data = f"--n {line['n']} --m {line['m']} --seed {line['seed']}"
            runs.append(rounds := cli(f"boost {data} --rounds 3 --json").json["rounds"])
            choice = erm(Sample.uniform(row["n"], row["m"], int(line["seed"])))
            assert (int(line["d"]), float(line["risk"])) == (choice.divisor, float(choice.risk))
            assert float(line["vote_error"]) == float(Fraction(rounds[-1]["vote_error"]))
            assert line["W_3"] == (str(rounds[2]["weight"]) if choice.risk else "")
        errors = [
            cli(f"erm --n {row['n']} --json --d", run[0]["hypothesis"]).json["hypotheses"] for run in runs
        ]
        for key, found in (
            ("mean_generalisation_error", [one for [one] in errors]),
            ("mean_vote_generalisation_error", [run[-1] for run in runs]),
        ):
            assert Fraction(row[key]) == mean(Fraction(one["generalisation_error"]) for one in found)
        assert row["picked_two"] == sum(run[0]["hypothesis"] == "2" for run in runs)
        assert row["mean_weights"][1] == fmean(run[1]["weight"] for run in runs if len(run) > 1)


def test_a_row_depends_on_the_seed_and_not_on_the_other_rows():
    alone = experiment(1000, 30, trials=3).rows
    assert experiment([100, 1000], [5, 30], trials=3).rows[-1:] == alone
    assert experiment(1000, 30, trials=3, seed=1).rows != alone


def test_the_plots_draw_the_means(tmp_path, monkeypatch):
    curves = []
    monkeypatch.setattr(
        Figure,
        "savefig",
        lambda figure, *_, **__: curves.extend(list(line.get_ydata()) for line in figure.axes[0].lines),
    )
    result = experiment([100, 1000], 12, trials=8)
    plot_error(tmp_path / "error.png", result)
    plot_weights(tmp_path / "weights.png", result)
    assert [float(row.mean_generalisation_error) for row in result.rows] in curves
    assert all([row.mean_weights[t] for row in result.rows] in curves for t in range(3))


def test_samples_that_erm_fits_have_no_mean_weights(cli, tmp_path):
    plots = tmp_path / "error.png", tmp_path / "weights.png"
    outcome = cli("experiment --n 2..8 --m 3 --trials 2 --plot-error", plots[0], "--plot-weights", plots[1])
    assert outcome.code == 0 and "leave out 14 samples" in outcome.out
    assert [path.read_bytes()[1:4] for path in plots] == [b"PNG"] * 2


def test_ctrl_c_keeps_the_finished_rows(cli, tmp_path, monkeypatch):
    real = experiments._trial

    def trial(n, *more):
        if n > 100:
            raise KeyboardInterrupt
        return real(n, *more)

    monkeypatch.setattr(experiments, "_trial", trial)
    path = tmp_path / "trials.csv"
    outcome = cli("experiment --n 10..1e4 --log 4 --trials 2 --json --csv", path)
    assert (outcome.code, outcome.json["missing"], len(outcome.json["rows"])) == (3, 2, 2)
    saved = path.read_text()
    assert len(saved.splitlines()) == 5
    assert cli("experiment --n 1000 --csv", path).code == 3 and path.read_text() == saved


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--n"),
        ("--n 1..5", "at least 2"),
        ("--n 1e14", "limit"),
        ("--n 100 --log 3", "range"),
        ("--n 2..9000", "--trials"),
        ("--n 1e6 --m n --trials 2000", "draws"),
        ("--n 10 --rounds 11", "limit"),
        ("--n 10 --trials 0", "at least 1"),
        ("--n 10 --m 1 2 3 4 5", "4 values"),
        ("--n 10,1e9 --m n", "at n = 1000000000"),
        ("--n 2 --m ln(ln(n))", "not positive at n = 2"),
        ("--n 10 --m 1/(n-10)", "undefined"),
        ("--n 10 --m 9^9^9^9", "too large"),
        ("--n 10 --m 2n", "cannot read"),
        ("--n 10 --m n//2", "cannot read"),
        ("--n 10 --m n(2)", "cannot read"),
        ("--n 10 --m " + "n+" * 100 + "n", "characters"),
        ("--n 10 --plot-error error.gif", ".png"),
        ("--n 10 --plot-error same.png --plot-weights same.png", "overwrite"),
    ],
)
def test_bad_options(cli, options, cause):
    assert cli(f"experiment {options}").is_refusal(cause)


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: experiment(range(2, 9000)), "trials=1"),
        (lambda: experiment([]), "^n needs"),
        (lambda: experiment(10, "log n^2"), "cannot read m"),
        (lambda: plot_all("unused", largest_n=5), "^largest_n must"),
        (lambda: boost([4], rounds=0), "^rounds must"),
        (lambda: p_not_two(9, 2, trials=0), "^trials must"),
        (lambda: Sample.uniform(9, 2, seed=-1), "^seed must"),
    ],
)
def test_in_python_a_message_names_the_argument(call, argument):
    with pytest.raises(InputError, match=argument) as caught:
        call()
    assert "--" not in str(caught.value)
