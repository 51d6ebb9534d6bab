import csv
import signal
import subprocess
import sys
import time
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vcsearch import CheckError, InputError, Interrupted
from vcsearch.batches import Row, log_grid, runner, sweep
from vcsearch.paper.laws import threshold


def read(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def dimensions(outcome):
    return [row["vc_dimension"] for row in outcome.json["rows"]]


@pytest.fixture
def searched(monkeypatch):
    """The problems that reach `ask`."""
    problems, real = [], runner.ask
    monkeypatch.setattr(
        runner, "ask", lambda question, one, run: problems.append(one) or real(question, one, run)
    )
    return problems


@pytest.mark.parametrize(
    "options, expected",
    [
        ("--class Hk --k 2..8", [1, 2, 2, 2, 2, 2, 3]),
        ("--class hk --k 30,29,10^100,29", [3, 4, 54]),
        ("--class Hk --k 10..250..100", [3, 4, 5]),
        ("--class Hk --k 2..8 --method search", [1, 2, 2, 2, 2, 2, 3]),
        ("--class Hk --k 2..4 --method sat", [1, 2, 2]),
        ("--class Hk --k 2..4 --method z3", [1, 2, 2]),
        ("--class Hk-prime --k 4,5,384,385", [1, 2, 2, 3]),
        ("--class H-prime --n 2,3,7,18,19,1e12", [0, 1, 2, 2, 3, 35]),
        ("--class squares --p 4..23", [2, 2, 3, 3, 3, 3, 4]),
        ("--class squares --p 4..40 --log 3", [2, 3]),
        ("--class lattices --n 1,2,3,14,15", [1, 1, 2, 2, 3]),
        ("--class automata --q 2 --n 1..3", [2, 4, 5]),
        ("--class automata --q 2..3 --n 3", [5, 8]),
    ],
)
def test_every_class_can_be_swept(cli, options, expected):
    outcome = cli(f"sweep {options} --threads 1 --json")
    assert (outcome.code, dimensions(outcome)) == (0, expected)


def test_the_three_files_and_the_table(cli, tmp_path):
    paths = [tmp_path / name for name in ("hk.csv", "hk.tex", "hk.png")]
    outcome = cli(
        "sweep --class Hk --k 2..40,1.5e30 --csv", paths[0], "--latex", paths[1], "--plot", paths[2]
    )
    assert outcome.out.splitlines()[-1].split() == ["1.5e30", "22", "exact", "theorem", "3", "102"]
    first, *_, last = rows = read(paths[0])
    assert (len(rows), first["paper_lower"], last["k"]) == (40, "", str(15 * 10**29))
    assert {(row["status"], row["evidence"]) for row in rows} == {("exact", "theorem")}
    assert r"$34$--$40$ & 4 & exact & theorem & 0 & 7 \\" in paths[1].read_text()
    assert r"$1.5 \times 10^{30}$ & 22" in paths[1].read_text()
    assert paths[2].read_bytes().startswith(b"\x89PNG")


def test_latex_joins_only_values_with_none_between():
    assert "--" not in sweep("Hk", k=[10, 12, 14]).to_latex()


@pytest.mark.parametrize("values", [[12], [2, 10**400], [10**400, 10**400 + 1], [10**400, 3 * 10**400]])
def test_any_values_can_be_plotted(tmp_path, values):
    sweep("Hk", k=values).plot(tmp_path / "plot.svg")
    assert "Exact VC-dimension" in (tmp_path / "plot.svg").read_text()


def test_a_value_inside_a_bracket_is_not_exact(cli, tmp_path):
    known = threshold(7)
    outcome = cli(
        f"sweep --class Hk-prime --k {known.lower - 1},{known.lower} --json --plot", tmp_path / "p.svg"
    )
    assert (outcome.code, dimensions(outcome)) == (3, [6, None])
    assert "Bounds only" in (tmp_path / "p.svg").read_text()


def test_values_past_the_digit_limit_of_str_survive_the_csv(tmp_path):
    for _ in range(2):
        sweep("Hk", k=[10**5000], csv=tmp_path / "hk.csv")
    assert [row["k"] for row in read(tmp_path / "hk.csv")] == ["1" + "0" * 5000]


@given(st.integers(1, 10**40), st.integers(0, 10**60), st.integers(2, 50))
def test_a_logarithmic_grid_spans_its_range(first, width, points):
    grid = log_grid(first, first + width, points)
    assert (grid[0], grid[-1], grid) == (first, first + width, sorted(set(grid)))
    assert len(grid) == points if min(first, width) > 10**4 else len(grid) <= points


def test_a_logarithmic_grid_hits_powers_of_ten():
    assert log_grid(10, 10**100, 100) == [10**exponent for exponent in range(1, 101)]


def test_resuming_searches_only_what_is_missing(tmp_path, searched):
    path = tmp_path / "automata.csv"
    sweep("automata", q=2, n=[3, 2], csv=path)
    sweep("automata", q=3, n=1, csv=path)
    table = sweep("automata", q=2, n=[1, 2], csv=path)
    assert (len(searched), [row.dimension for row in table.rows]) == (4, [2, 4])
    assert [row["q"] + row["n"] for row in read(path)] == ["21", "22", "23", "31"]
    assert read(path)[1]["witness"] == "00 01 10 11"


def test_a_row_that_ran_out_of_time_is_tried_again(cli, tmp_path):
    command = f"sweep --class squares --p 101 --json --csv {tmp_path / 'squares.csv'}"
    assert cli(command, "--time-limit", 0).code == 3
    assert dimensions(cli(command)) == [5]
    assert [row["status"] for row in read(tmp_path / "squares.csv")] == ["exact"]


def test_a_second_try_never_weakens_a_row():
    earlier, later = Row(2, 5, {"p": 7}, ("counting",), ("0", "1")), Row(0, 4, {"p": 7}, ("search",), ())
    assert earlier.merge(later) == Row(2, 4, {"p": 7}, ("search",), ("0", "1"))
    with pytest.raises(CheckError, match="disagree"):
        earlier.merge(Row(1, 1, {"p": 7}, ("search",), ("0",)))


def test_a_file_cut_at_any_point_resumes(tmp_path):
    path = tmp_path / "squares.csv"
    sweep("squares", p=[2, 5, 37], csv=path)
    whole = path.read_bytes()
    for length in [0, *range(whole.index(b"squares,37") - 2, len(whole))]:
        path.write_bytes(whole[:length])
        sweep("squares", p=[2, 5, 37], csv=path, threads=1)
        assert [row["vc_dimension"] for row in read(path)] == ["0", "2", "5"]
        assert len(read(path)[-1]["witness"].split()) == 5


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n").strip(),
        lambda text: text.replace(b",", b";").replace(b"\n", b"\n;;;;;;;;;\n"),
        lambda text: b"\n" + text.replace(b",", b"\t").replace(b"\n", b"\t\t\r"),
        lambda text: b"".join(b'"' + line.replace(b",", b'","') + b'"\n' for line in text.splitlines()),
    ],
)
def test_a_file_saved_by_a_spreadsheet_resumes(tmp_path, searched, resave):
    path = tmp_path / "squares.csv"
    sweep("squares", p=[5, 7], csv=path)
    whole = path.read_bytes()
    path.write_bytes(resave(whole))
    sweep("squares", p=5, csv=path)
    assert (len(searched), path.read_bytes()) == (2, whole)


def test_rounded_values_and_added_columns_are_kept(tmp_path):
    path = tmp_path / "hk.csv"
    sweep("Hk", k=[8, 1000], csv=path)
    header, first, second = path.read_text().splitlines()
    path.write_text(f"{header},remark\n{first},mine\n{second.replace(',1000,', ',1E+3,')}\n")
    sweep("Hk", k=[8, 1000], csv=path)
    assert [(row["k"], row["remark"]) for row in read(path)] == [("8", "mine"), ("1000", ""), ("1E+3", "")]


FIRST_HEADER = "class,p,status,vc_dimension,lower,upper,evidence,witness,method\n"


@pytest.mark.parametrize("evidence", ["search counting", "banana"])
def test_a_false_row_is_computed_anew(cli, tmp_path, evidence):
    (path := tmp_path / "squares.csv").write_text(
        f"{FIRST_HEADER}squares,151,exact,1,1,1,{evidence},0,auto\n"
    )
    assert dimensions(cli("sweep --class squares --p 151 --json --csv", path)) == [7]
    assert [row["vc_dimension"] for row in read(path)] == ["7"]


def test_a_file_of_the_first_release_loses_nothing(cli, tmp_path):
    path, rows = tmp_path / "squares.csv", read(Path(__file__).parent / "stored/squares.csv")
    path.write_bytes((Path(__file__).parent / "stored/squares.csv").read_bytes())
    outcome = cli("sweep --class squares --p 101 --time-limit 0 --json --csv", path)
    assert (outcome.code, outcome.json["rows"][0]["lower"]) == (3, 5)
    assert read(path) == [row | {"seal": ""} for row in rows]


@pytest.mark.parametrize(
    "column", ["status", "vc_dimension", "lower", "upper", "evidence", "witness", "seal"]
)
def test_an_edited_row_is_computed_anew(tmp_path, searched, column):
    path = tmp_path / "squares.csv"
    sweep("squares", p=11, csv=path, threads=1)
    [row] = read(path)
    path.write_text(f"{','.join(row)}\n{','.join((row | {column: '1'}).values())}\n")
    sweep("squares", p=11, csv=path, threads=1)
    assert (len(searched), read(path)) == (2, [row])


def test_a_second_run_on_one_file_is_refused(cli, tmp_path):
    path, outcomes = tmp_path / "hk.csv", []
    sweep("Hk", k=8, csv=path, progress=lambda *_: outcomes.append(cli("sweep --class Hk --k 9 --csv", path)))
    assert outcomes[0].is_refusal("another run")
    assert cli("sweep --class Hk --k 9 --csv", path).code == 0
    assert [row["k"] for row in read(path)] == ["8", "9"]


def test_two_classes_in_one_plot(cli, tmp_path):
    assert cli("sweep --class Hk --beside Hk-prime --k 2..1e30 --log 9 --plot", tmp_path / "p.svg").code == 0
    assert "VC-dimension of $H'_k$" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    "change, cause",
    [
        (lambda text: b"name,age\nAda,36\n", "header"),
        (lambda text: b"\x89PNG\xff", "UTF-8"),
        (lambda text: text.replace(b"Hk,", b"Hk-prime,"), "Hk-prime"),
        (lambda text: text.replace(b"auto", b"search").strip(), "method search"),
        (lambda text: text + b"my own note", "line 4"),
    ],
)
def test_another_file_is_never_destroyed(cli, tmp_path, change, cause):
    path = tmp_path / "hk.csv"
    sweep("Hk", k=[8, 1000], csv=path)
    path.write_bytes(content := change(path.read_bytes()))
    assert cli("sweep --class Hk --k 2..9 --csv", path).is_refusal(cause)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "how, code", [(signal.SIGINT, 3), (signal.SIGTERM, 3), (signal.SIGKILL, -signal.SIGKILL)]
)
def test_a_stopped_process_keeps_its_rows(tmp_path, how, code):
    path = tmp_path / "hk.csv"
    words = "-m vcsearch sweep --class Hk --k 2..5000 --method search --threads 1 --csv"
    with subprocess.Popen(
        [sys.executable, *words.split(), path],
        stdout=subprocess.DEVNULL,
    ) as process:
        try:
            while process.poll() is None and not (path.exists() and path.read_text().count("\n") > 9):
                time.sleep(0.02)
            process.send_signal(how)
            assert process.wait(60) == code
        finally:
            process.kill()
    kept = path.read_text().splitlines()[:9]
    assert sweep("Hk", k=range(2, 32), method="search", csv=path).status == "exact"
    assert path.read_text().splitlines()[:9] == kept


def test_ctrl_c_ends_the_sweep(monkeypatch):
    real = runner.ask

    def press(progress):
        raise KeyboardInterrupt

    monkeypatch.setattr(
        runner, "ask", lambda question, one, run: real(question, one, run._replace(progress=press))
    )
    with pytest.raises(Interrupted) as caught:
        sweep("squares", p=[5, 7, 11])
    table = caught.value.result
    assert (len(table.rows), table.missing, table.status) == (1, 2, "bounds")


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--k 2..9", "name a class"),
        ("--class Hk", "--k"),
        ("--class H-prime", "range"),
        ("--class Hk --k 1..9", "at least 2"),
        ("--class Hk --k 9..2", "empty"),
        ("--class Hk --k 2-9", "not an integer"),
        ("--class Hk --k 2..", "not an integer"),
        ("--class Hk --k 2..9..0", "step"),
        ("--class Hk --k 2..10,000", "commas"),
        ("--class Hk --k 2..10^100", "1,000,000 values"),
        ("--class Hk --k 2..10^(10^9)", "10,000 digits"),
        ("--class Hk --k 2..10^9000 --log 900000", "bits"),
        ("--class Hk --k 12 --log 5", "range"),
        ("--class Hk --k 2..9 --log 1", "at least 2"),
        ("--class Hk --k 2..9 --threads 0", "threads"),
        ("--class Hk --k 2..9 --time-limit -1", "time limit"),
        ("--class Hk --k 2..9 --plot p.txt", ".png"),
        ("--class Hk --k 2..9 --csv same --latex ./same", "different"),
        ("--class Hk --k 2..9 --csv absent/hk.csv", "does not exist"),
        ("--class squares --p 24..28", "no prime"),
        ("--class squares --p 5..10^50 --log 5", "limit"),
        ("--class squares --p 5..7 --method theorem", "no theorem"),
        ("--class automata --q 2 --n 1..99", "limit"),
        ("--class decision-trees --n 1..10 --depth 1..2 --plot p.png", "curves"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, searched, monkeypatch, tmp_path, options, cause):
    monkeypatch.chdir(tmp_path)
    assert cli(f"sweep {options}").is_refusal(cause)
    assert not searched and not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [{"k": "2..9"}, {"k": [2.5]}, {"k": []}, {"k": 5, "method": "guess"}])
def test_bad_python_arguments(options):
    with pytest.raises(InputError):
        sweep("Hk", **options)


def test_an_unfinished_search_replaces_a_row_that_it_cannot_back(cli, tmp_path):
    (path := tmp_path / "squares.csv").write_text(f"{FIRST_HEADER}squares,1009,exact,9,9,9,banana,,auto\n")
    assert cli("sweep --class squares --p 1009 --time-limit 0.2 --csv", path).code == 3
    assert [row["status"] for row in read(path)] == ["bounds"]


def test_a_title_is_kept_and_a_header_may_have_capitals(tmp_path, searched):
    sweep("squares", p=5, csv=(path := tmp_path / "squares.csv"))
    header, row = path.read_text().splitlines()
    path.write_text(f"sep=;\nMy results\n{header.title()}\n{row}\n".replace(",", ";"))
    sweep("squares", p=5, csv=path)
    assert (len(searched), path.read_text()) == (1, f"My results\n{header}\n{row}\n")


def test_two_parameters_make_a_grid(cli, tmp_path):
    paths = [tmp_path / name for name in ("rows.csv", "grid.tex", "plot.svg")]
    command = "sweep --class automata --q 1..2 --n 1..3 --csv {} --latex {} --plot {}".format(*paths)
    lines = cli(command).out.splitlines()
    assert lines[1].split()[:3] == ["q", "n", "dimension"] and lines[-1].split()[:3] == ["2", "3", "5"]
    assert r"$q \backslash n$ & $1$ & $2$ & $3$ \\" in paths[1].read_text()
    assert r"$2$ & 2 & 4 & 5 \\" in paths[1].read_text() and "automata, q = 2" in paths[2].read_text()
    assert cli(command, "--json").json["from_file"] == len(read(paths[0])) == 6


def test_three_parameters_make_a_list():
    table = sweep(lambda a, b, c: [[], range(a * b * c)], a=[0, 1], b=[0, 1], c=[1, 2, 3])
    assert len(table.rows) == 12 and r"$1$ & $1$ & $1$--$3$ & 1 & exact" in table.to_latex()
    with pytest.raises(InputError, match="1,000,000 values"):
        sweep(lambda a, b: [], a=range(2000), b=range(2000))


def test_another_way_of_reading_is_another_sweep(tmp_path):
    path = tmp_path / "rows.csv"
    assert sweep(nx.complete_graph, n=3, neighbourhoods="open", csv=path).rows[0].dimension == 1
    with pytest.raises(InputError, match="neighbourhoods open"):
        sweep(nx.complete_graph, n=3, csv=path)
    assert sweep(lambda arcs: [[], range(arcs)], arcs=[0, 1]).values == [0, 1]


def test_each_row_gets_a_certificate_that_fits_it(cli, tmp_path, searched):
    folder = tmp_path / "saved"
    command = f"sweep --class squares --p 67..73 --csv {tmp_path / 'rows.csv'} --certificates {folder}"
    cli(command)
    (folder / "squares-p67-vc.json").unlink()
    (folder / "squares-p71-vc.json").write_bytes((folder / "squares-p73-vc.json").read_bytes())
    assert (cli(command, "--time-limit", 0).code, cli(command).code) == (3, 0)
    assert [len(problem.points) for problem in searched[-2:]] == [67, 71]
    assert cli("sweep --class Hk --k 12,10^500 --certificates", folder).code == 0
    outcome = cli("check --json", *sorted(folder.iterdir()))
    expected = [3, *(row.dimension for row in sweep("squares", p=[67, 71, 73]).rows)]
    assert outcome.code == 0 and [one["value"] for one in outcome.json["certificates"]][1:] == expected


def test_labels_cannot_drive_the_terminal_and_still_resume(tmp_path):
    for from_file in (0, 1):
        table = sweep(lambda n: [[], ["\x1b[2J"]], n=1, csv=tmp_path / "rows.csv")
        assert table.from_file == from_file and "\x1b" not in (tmp_path / "rows.csv").read_text()
