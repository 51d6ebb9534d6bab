"""Progress, time limits, Ctrl-C and checkpoints."""

import json
import random
import signal
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import vcsearch as vc
from vcsearch.engines.search import checkpoint as checkpoints
from vcsearch.engines.search.pieces import Shattering
from vcsearch.support import files

ENDLESS = "dim --class squares --p 1009"
SAVING_OFTEN = (
    "from vcsearch.cli.main import run_process; from vcsearch.engines.search import checkpoint;"
    "checkpoint.SAVE_SECONDS = 0.02; run_process()"
)


def start(command, *more):
    words = [sys.executable, "-c", SAVING_OFTEN, *command.split(), *map(str, more), "--json"]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def share_left(path):
    return sum(piece["share"] for piece in json.loads(path.read_text())["pieces"]) if path.exists() else 2


def wait_for_progress(process, path):
    before = min(share_left(path), 1)
    while process.poll() is None and share_left(path) >= before:
        time.sleep(0.005)


@pytest.fixture
def unfinished(tmp_path, monkeypatch):
    """A checkpoint from the middle of the search of the squares mod 233, whose dimension is 6."""
    path, saved = tmp_path / "state.json", []
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "SAVE_SECONDS", 0)
        patch.setattr(checkpoints, "write_atomically", lambda path, text: saved.append(text))
        vc.vc_dimension(vc.squares(233), checkpoint=path, threads=1)
    steps = list(dict.fromkeys(saved))
    path.write_text(steps[len(steps) * 3 // 4])
    return path


@pytest.mark.parametrize(
    "command", [ENDLESS, "verify --class Hk --k 200 --method z3", "dim --class squares --p 101 --method sat"]
)
def test_a_time_limit_gives_bounds(cli, command):
    outcome = cli(f"{command} --time-limit 0.3 --json")
    answer = outcome.json
    assert (outcome.code, answer["status"], answer["vc_dimension"]) == (3, "bounds", None)
    assert len(answer["witness"]) == answer["lower"] < answer["upper"]
    assert answer["evidence"] == ["counting"]


def test_progress_is_reported_and_ctrl_c_keeps_the_witness():
    seen = []

    def look(progress):
        seen.append(progress)
        if progress.done and progress.lower >= 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        vc.vc_dimension(vc.squares(1009), progress=look)
    result = caught.value.result
    assert (result.status, result.upper, result.interrupted) == ("bounds", 9, True)
    assert result.lower >= 7
    assert vc.is_shattered(result.problem, result.witness)
    assert all(
        earlier.lower <= later.lower <= (later.upper or 0) or not later.lower
        for earlier, later in pairwise(seen)
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_on_the_command_line(tmp_path):
    process = start(ENDLESS, "--checkpoint", path := tmp_path / "state.json")
    wait_for_progress(process, path)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["status"]) == (3, "bounds")
    assert "Traceback" not in err
    assert len(json.loads(path.read_text())["witness"]) == json.loads(out)["lower"]


def test_kills_at_random_moments_change_nothing(tmp_path):
    path, rng, shares = tmp_path / "state.json", random.Random(0), []
    # With no symmetry, the search never starts again, so what is left only shrinks.
    np.savetxt(matrix := tmp_path / "matrix.txt", np.random.default_rng(0).random((400, 170)) < 0.5, "%d")
    command = f"dim {matrix} --format matrix --checkpoint"
    for threads in (1, 2, 3):
        process = start(command, path, "--threads", threads)
        wait_for_progress(process, path)
        time.sleep(rng.random() / 20)
        process.kill()
        process.communicate()
        shares.append(share_left(path))
    assert 1 > shares[0] > shares[1] > shares[2] > 0
    answer = json.loads(start(command, path).communicate()[0])
    assert (answer["vc_dimension"], share_left(path)) == (7, 0)


def test_finished_pieces_are_not_redone(unfinished, monkeypatch):
    work, work_on = [], Shattering.work_on

    def counted(*arguments):
        outcome = work_on(*arguments)
        work[-1] += outcome.work
        return outcome

    monkeypatch.setattr(Shattering, "work_on", counted)
    for path in (None, unfinished, unfinished):
        work.append(0)
        assert vc.vc_dimension(vc.squares(233), checkpoint=path, threads=1).dimension == 6
    assert work[0] * 0.7 > work[1] > work[2] == 0


def test_a_stored_version_1_checkpoint_still_resumes(tmp_path):
    """It was saved with a witness of 6 points, and the pieces that are left hold one of 7."""
    (path := tmp_path / "state.json").write_bytes(
        (Path(__file__).parent / "stored/squares-227.checkpoint").read_bytes()
    )
    assert len(json.loads(path.read_text())["witness"]) == 6
    assert vc.vc_dimension(vc.squares(227), checkpoint=path).dimension == 7


def resealed(change):
    def damage(text):
        content = json.loads(text)
        del content["checksum"]
        change(content)
        return json.dumps(content | {"checksum": checkpoints._checksum(content)})

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"pieces": []}), "damaged"),
        (resealed(lambda content: content.update(version=3)), "version 3"),
        (resealed(lambda content: content.update(problem="0" * 64)), "another problem"),
        (resealed(lambda content: content.update(witness=list(range(7)))), "damaged"),
        (resealed(lambda content: content["pieces"][0]["candidates"].append(10**6)), "damaged"),
        (resealed(lambda content: content["pieces"][0].update(leads=[-1])), "damaged"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_untouched(cli, unfinished, damage, cause):
    unfinished.write_text(damaged := damage(unfinished.read_text()))
    assert cli("dim --class squares --p 233 --checkpoint", unfinished).is_refusal(cause)
    assert unfinished.read_text() == damaged


def test_another_problems_checkpoint_is_refused(cli, unfinished):
    assert cli("dim --class squares --p 229 --checkpoint", unfinished).is_refusal("another problem")


def test_a_failed_write_is_reported_and_keeps_the_result(cli, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files.os, "fsync", full_disk)
    outcome = cli("dim --class squares --p 101 --json --checkpoint", tmp_path / "state.json")
    assert (outcome.code, outcome.json["vc_dimension"]) == (0, 5)
    assert outcome.err.count("No space") == 1
    assert "not saved" in outcome.json["notes"][-1]
