"""`vcsearch erm` and `vcsearch boost`, and the files that they read."""

import pytest

from vcsearch import InputError
from vcsearch.learning import adaboost, population, read_sample


def test_erm_on_a_uniform_sample(cli):
    report = cli("erm --n 9 --m 2 --json").json
    assert (report["p_not_two"], report["p_not_two_exact"]) == ("11/64", True)
    simulated = cli("erm --n 1e6 --m 50 --seed 3 --json").json
    assert simulated["interval"][0] < 0.0352 < simulated["interval"][1] < simulated["paper_bound"]
    assert "simulated in 10,000 trials" in cli("erm --n 1e6 --m 50").out


@pytest.mark.parametrize(
    ("options", "holds", "words"),
    [
        ("--n 1e6 --m 2637 --trials 1", True, "proved for this n and m"),
        ("--n 100 --m 5", True, "proved for this n and m"),
        ("--n 2 --m 5", True, "proved for this n and m"),
        ("--n 9 --m 249 --trials 1", False, "too small for this n and m; the paper claims it only for large"),
        ("--n 1e6 --m 10", None, "not settled"),
    ],
)
def test_erm_judges_the_papers_bound_at_the_n_at_hand(cli, options, holds, words):
    assert cli(f"erm {options} --json").json["paper_bound_holds"] is holds
    assert words in cli(f"erm {options}").out


def test_erm_on_the_users_sample(cli):
    report = cli("erm --sample 4,9 25 --weights 1/4,0.5,0.25 --n 100 --d 2 --json").json
    assert (report["d"], report["risk"], report["coverage"]) == ("3", "1/2", "1/2")
    assert report["hypotheses"][1]["generalisation_error"] == "25/99"
    assert "ties with d = 4" in cli("erm --sample 8,16,9 --base integers").out
    assert "421502/999999" in cli("erm --n 10^6 --d 2").out


def test_boost_reports_each_round(cli):
    rounds = cli("boost --n 1072 --rounds 4 --json").json["rounds"]
    assert [(one["hypothesis"], one["error"]) for one in rounds[1:]] == [
        ("3", "1429/2860"),
        *[("3", "1/2")] * 2,
    ]
    assert cli("boost --n 8 --json").json["rounds"][0]["weight"] is None
    late = cli("boost --n 1000 --rounds 60 --base with-constant --json").json["rounds"][-1]
    assert isinstance(late["error"], float)
    assert not late["exact"]


@pytest.mark.parametrize(
    ("options", "remark"),
    [
        ("--n 1073", "Stalled in round 2: the error is exactly 1/2"),
        ("--n 8", "weight is infinite"),
        ("--sample 4,9,25", "weight is negative"),
        ("--n 100", "0.5 - 4.9e-8"),
        ("--n 1000 --rounds 60 --base with-constant", "floating point"),
        ("--n 30 --compare", "no mistake in round 10"),
    ],
)
def test_boost_says_what_happened(cli, options, remark):
    outcome = cli(f"boost {options}")
    assert outcome.code == 0
    assert remark in outcome.out


def test_boost_on_a_sample_shows_both_errors(cli, tmp_path):
    command = "boost --n 100 --m 10 --base with-constant --rounds 6"
    last = cli(f"{command} --json").json["rounds"][-1]
    assert (last["vote_error"], last["generalisation_error"]) == ("0", "7/99")
    out = cli(f"{command} --plot", tmp_path / "both.svg").out
    assert "no mistake on the sample in round 6.\nOn all of 2..100 it then makes 7 mistakes." in out
    assert "(7/99)" in out and "on 2..100" in (tmp_path / "both.svg").read_text()
    assert "no mistake on the sample" in cli("boost --sample 4,6").out
    assert "it then makes 25 mistakes" in cli("boost --sample 4,6 --n 100").out
    assert cli("boost --sample 4,9 --json").json["rounds"][0]["generalisation_error"] is None
    assert cli("boost --n 100 --json").json["rounds"][0]["generalisation_error"] == "25/99"


def test_past_the_limit_on_patterns_a_sample_is_still_boosted(cli, monkeypatch):
    command = "boost --n 1e6 --m 300 --base with-constant --rounds 40"
    whole = cli(f"{command} --json").json["rounds"]
    monkeypatch.setattr(population, "MAX_PATTERNS", 10)
    rounds = cli(f"{command} --json").json["rounds"]
    known = [one["generalisation_error"] for one in rounds].index(None)
    assert known > 1 and rounds[:known] == whole[:known]
    assert rounds[known:] == [one | {"generalisation_error": None} for one in whole[known:]]
    assert "A dash marks" in cli(command).out


def test_a_plot_never_replaces_the_sample(cli, tmp_path):
    (path := tmp_path / "sample.svg").write_text("4\n9\n25\n")
    assert cli("boost --sample-file", path, "--plot", path).is_refusal("overwrite")


def test_the_seed_fixes_the_output(cli):
    first, again, other = (cli(f"boost --n 1e9 --m 500 --compare --json --seed {s}").json for s in (1, 1, 2))
    assert first == again
    assert first["runs"][1]["rounds"] != other["runs"][1]["rounds"]


def test_ctrl_c_keeps_the_rounds_done(cli, monkeypatch):
    whole = adaboost._rounds

    def three_rounds(*arguments):
        yield from (one for _, one in zip(range(3), whole(*arguments), strict=False))
        raise KeyboardInterrupt

    monkeypatch.setattr(adaboost, "_rounds", three_rounds)
    outcome = cli("boost --n 100 --json")
    assert (outcome.code, outcome.json["ending"], len(outcome.json["rounds"])) == (3, "interrupted", 3)
    assert "Interrupted after 3 rounds" in cli("boost --n 100 --compare").out


def test_plots(cli, tmp_path):
    assert cli("boost --n 1000 --figures", tmp_path / "new").code == 0
    assert [path.read_bytes()[1:4] for path in (tmp_path / "new").iterdir()] == [b"PNG"] * 3
    assert cli("boost --n 30 --compare --plot", tmp_path / "both.svg").code == 0
    assert "no mistakes in round 10" in (tmp_path / "both.svg").read_text()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("boost", "give --n"),
        ("boost --n 1", "at least 2"),
        ("boost --n 1e14", "limit"),
        ("boost --n 10 --m 0", "at least 1"),
        ("boost --n 10 --rounds 1e7", "limit"),
        ("boost --n 10 --m 3 --seed -1", "seed"),
        ("boost --n 10 --plot run.gif", ".png"),
        ("boost --figures plots --rounds 3", "--rounds"),
        ("boost --sample-file missing.csv", "cannot read"),
        ("erm --n 10", "--m"),
        ("erm --sample 4,1", "at least 2"),
        ("erm --sample -4,6", "at least 2"),
        ("erm --sample 4,x", "not an integer"),
        ("erm --sample 4,9 --weights 1,-1", "negative"),
        ("erm --sample 4,9 --weights -1,1", "negative"),
        ("erm --sample 4,90 --n 10", "larger than n"),
        ("erm --n 10 --m 2 --weights 1,2", "--sample"),
        ("erm --sample 4 --trials 5", "--trials"),
    ],
)
def test_bad_options(cli, command, cause):
    assert cli(command).is_refusal(cause)


@pytest.fixture
def read(tmp_path):
    def save_and_read(text):
        (tmp_path / "sample.csv").write_bytes(text.encode())
        return read_sample(tmp_path / "sample.csv")

    return save_and_read


@pytest.mark.parametrize(
    "text",
    [
        "4\n9\n25",
        "4, 9, 25\n",
        "4 9  25",
        "# note\nx\n4.0\n\n9\n5^2\n",
        ",value\n0,4\n1,9\n2,25\n",
        "4;\n9;\n25;",
    ],
)
def test_files_of_values(read, text):
    sample = read(text)
    assert (sample.values, sample.weights) == ((4, 9, 25), (1, 1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "4 3\n9 1\n",
        "4\t3/4\n9\t1/4\n",
        "\ufeffValue;Weight\r\n4;0,75\r\n;\r\n9;0,25\r\n",
        'My sample,,\n"weight","note","value"\n0.75,"a, b",4\n0.25,,9\n',
    ],
)
def test_files_with_weights(read, text):
    sample = read(text)
    assert (sample.values, sample.weights) == ((4, 9), (3, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("value\n", "no sample values"),
        ("4\n1\n", "line 2: a sample value must be at least 2"),
        ("NA\n4\n", "line 1"),
        ("#N/A\n4\n", "line 1"),
        ('"2,000"\n4\n', "line 1"),
        ("4,1\n9\n", "line 2: the weight is missing"),
        ("4,1\n9,-1\n", "line 2: a weight must not be negative"),
        ("4,9\n", "two values, or a value and its weight"),
        ("12,345\n67,890\n", "one number or several"),
        ("999\n2,24\n", "line 2"),
        ("value\n12,345\n", "line 2"),
        ("id,value\n2,4\n3,9\n", "column names"),
        ("4;1,250\n9;1\n", "ambiguous"),
        ("4,6,8\n9,10,12\n", "3 columns"),
    ],
)
def test_doubtful_files_are_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
