"""Closed outputs, unwritable and damaged caches, little memory, little time, and two runs at once."""

import errno
import os
import pickle
import re
import socket
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest
import rich.progress

import vcsearch as vc
from vcsearch import registry
from vcsearch.cli.output import progress_bar
from vcsearch.engines.search import maximum
from vcsearch.support import files
from vcsearch.support.files import sole_use

ROOT = Path(__file__).parent.parent
VCSEARCH = f"'{sys.executable}' -m vcsearch"
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def shell(command, **environment):
    return subprocess.run(command, shell=True, capture_output=True, text=True, env=os.environ | environment)


@posix
@pytest.mark.parametrize("output", ["| true", ">&-", "> /dev/full", "> /dev/full 2> /dev/full"])
def test_the_certificate_does_not_depend_on_the_output(tmp_path, output):
    if "/dev/full" in output and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    done = shell(f"{VCSEARCH} verify --class Hk --k 1e9 --json --certificate '{tmp_path}/p.json' {output}")
    assert vc.check_certificate(tmp_path / "p.json").dimension == 10
    assert "Traceback" not in done.stderr and done.returncode == (0 if "|" in output else 2)
    assert ('"vc_dimension": 10' in done.stderr) == (output in (">&-", "> /dev/full"))


def test_the_answer_does_not_depend_on_the_certificate(cli, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    outcome = cli("verify --class Hk --k 1e9 --json --certificate", tmp_path / "p.json")
    assert (outcome.code, outcome.json["vc_dimension"]) == (2, 10)


@posix
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_any_label_can_be_printed(tmp_path, encoding):
    (tmp_path / "greek.txt").write_text("\u03bb x\nx\n", encoding="utf-8")
    done = shell(f"{VCSEARCH} dim '{tmp_path}/greek.txt' --format sets", PYTHONIOENCODING=encoding)
    assert done.returncode == 0 and "Witness: {\\u03bb}" in done.stdout


@pytest.fixture
def package(tmp_path):
    """A package with one tiny kernel, and a function that runs it."""
    (folder := tmp_path / "kernels").mkdir()
    (folder / "double.py").write_text(
        "from vcsearch.support.compiling import kernel\n"
        "def double(x): return 2 * x\n"
        "double.__module__ = 'vcsearch.double'\n"
        "import sys; sys.modules['vcsearch.double'] = sys.modules[__name__]\n"
        "print(kernel(double)(21))\n"
    )
    return folder, lambda **environment: shell(f"'{sys.executable}' '{folder}/double.py'", **environment)


@posix
def test_with_no_writable_folder_it_compiles_and_says_so(package):
    folder, run = package
    (folder / "__pycache__").write_text("a file, so that not even root can make the folder")
    done = run(HOME="/dev/null", XDG_CACHE_HOME="/dev/null", NUMBA_CACHE_DIR="")
    assert done.stdout == "42\n" and "every run" in done.stderr


@posix
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_mended(package, pattern):
    folder, run = package
    assert "Later runs" in run(NUMBA_CACHE_DIR="").stderr
    [file] = folder.rglob(pattern)
    file.write_bytes(file.read_bytes()[:50])
    assert run(NUMBA_CACHE_DIR="").stdout == "42\n"
    again = run(NUMBA_CACHE_DIR="")
    assert (again.stdout, again.stderr) == ("42\n", "")


def test_running_out_of_memory_keeps_the_bounds(cli, monkeypatch):
    monkeypatch.setattr(maximum, "share_done", lambda pieces: bytearray(2**60))
    outcome = cli("dim --class squares --p 1009 --json")
    assert outcome.code == 3 and outcome.json["lower"] >= 6 and "memory" in outcome.json["notes"][-1]


def test_a_second_search_on_one_checkpoint_is_refused(cli, tmp_path):
    command = f"dim --class squares --p 101 --checkpoint {tmp_path / 'state.json'}"
    with sole_use(tmp_path / "state.json"):
        assert cli(command).is_refusal("another run")
    assert cli(command).code == 0
    assert [file.name for file in tmp_path.iterdir()] == ["state.json"]


@pytest.fixture
def never(tmp_path):
    """A step that ends only with the test, and never looks at the clock."""
    over = threading.Event()
    yield lambda *_, **options: over.wait()
    over.set()


@pytest.mark.parametrize(
    ("command", "own_key"),
    [
        ("dim", "vc_dimension"),
        ("growth", "growth"),
        ("enumerate", "complete"),
        ("measure", "measures"),
        ("export --size 2 --dimacs /dev/null", "upper"),
    ],
)
def test_the_limit_covers_building_the_input(cli, never, monkeypatch, command, own_key):
    monkeypatch.setattr(registry, "build", never)
    outcome = cli(f"{command} --class squares --p 7 --time-limit 0.1 --json")
    assert (outcome.code, outcome.json["status"]) == (3, "bounds") and not outcome.json[own_key]


def test_the_limit_covers_a_sweeps_class_and_a_law(never, monkeypatch):
    assert vc.sweep(never, n=[1], time_limit=0.1).status == "bounds"
    monkeypatch.setattr(vc.Hk, "law", never)
    assert vc.vc_dimension(vc.Hk(10**9), time_limit=0.1).status == "bounds"


def test_the_limit_covers_the_direct_search(cli):
    outcome = cli("verify --class Hk --k 1e5 --max-point 300000 --time-limit 0.1 --json")
    assert (outcome.code, outcome.json["vc_dimension"], outcome.json["direct_search"]["status"]) == (
        3,
        7,
        "bounds",
    )


def test_a_checkpoint_that_was_never_written_is_reported(never, monkeypatch, tmp_path):
    monkeypatch.setattr(maximum, "rows_of", never)
    result = vc.vc_dimension(vc.squares(101), time_limit=0.1, checkpoint=tmp_path / "state.json")
    assert "checkpoint was not saved" in result.notes[-1]


@pytest.mark.parametrize("what", ["--count", "--size 8"])
def test_an_unfinished_enumeration_says_so(cli, what):
    outcome = cli(f"enumerate --class squares --p 1009 {what} --time-limit 0.3 --json")
    assert (outcome.code, outcome.json["complete"]) == (3, False)
    with pytest.raises(vc.Unfinished):
        vc.count_shattered(vc.squares(1009), time_limit=0.1)


@posix
def test_a_command_with_no_limit_of_its_own_gets_one():
    done = shell(f"{VCSEARCH} thresholds --recompute --time-limit 0.1")
    assert (done.returncode, done.stdout) == (3, "") and "time limit" in done.stderr


def test_the_thresholds_command(cli, tmp_path):
    rows = cli("thresholds --json --csv", tmp_path / "k.csv").json["thresholds"]
    assert (rows[2]["upper"], rows[2]["witness"], rows[6]["status"]) == (
        "385",
        ["510", "546", "770"],
        "bounds",
    )
    assert (tmp_path / "k.csv").read_text() == (ROOT / "data/thresholds.csv").read_text()


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOSYS])
@posix
def test_a_mount_with_no_locks_gets_a_lease(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", refuse)
    monkeypatch.setattr(files, "LEASE_SECONDS", 1)
    path, lease = tmp_path / "rows.csv", tmp_path / ".rows.csv.lease"
    with sole_use(path):
        left_behind = lease.read_text().replace(socket.gethostname(), "another-host")
    assert not list(tmp_path.iterdir())
    # Nobody renews the lease of a job that was killed.
    lease.write_text(left_behind)
    with sole_use(path):
        assert lease.read_text() != left_behind


@posix
def test_a_checkpoint_must_be_a_file(cli):
    assert cli("enumerate --class squares --p 43 --checkpoint /dev/null").is_refusal("device")


@pytest.mark.parametrize("stop", [vc.Unfinished("no time", [1, 2]), vc.Interrupted([1, 2])])
def test_a_stop_can_cross_to_another_process(stop):
    copy = pickle.loads(pickle.dumps(stop))
    assert (type(copy), str(copy), copy.result) == (type(stop), str(stop), [1, 2])


def test_the_bar_becomes_indefinite_again(monkeypatch):
    bars, start = [], rich.progress.Progress.start
    monkeypatch.setattr(rich.progress.Progress, "start", lambda bar: bars.append(bar) or start(bar))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar("Starting") as update:
        update(0.5, "the search")
        assert bars[0].tasks[0].percentage == 50
        update(None, "z3")
        assert bars[0].tasks[0].total is None


def test_ci_pins_its_tools_and_nothing_that_users_install():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / ".ci/constraints.txt").read_text().splitlines()
    pinned = {re.fullmatch(r"([\w-]+)==[\w.]+", line)[1] for line in lines if not line.startswith("#")}

    def names(requirements):
        return {re.match(r"[\w-]+", one)[0] for one in requirements} - {"vcsearch"}

    assert pinned >= set().union(*map(names, project["optional-dependencies"].values()))
    assert not pinned & names(project["dependencies"])
