"""Checkpoints of counts, lists and the growth function."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import definition
import numpy as np
import pytest
from test_long_searches import resealed

import vcsearch as vc
from vcsearch.engines.search import checkpoint as checkpoints
from vcsearch.engines.search import tuning
from vcsearch.engines.search.automorphisms import Automorphisms
from vcsearch.engines.search.pieces import Shattering
from vcsearch.engines.search.traces import MoreTraces

SQUARES = vc.squares(43)
SYSTEMS = {
    "symmetric": SQUARES,
    "random": vc.SetSystem.from_sets(map(np.flatnonzero, np.random.default_rng(0).random((40, 20)) < 0.3)),
}


def growth(system, **options):
    values = vc.growth_function(system, 6, **options)
    assert all(len(definition.traces(system, one.points)) == one.value for one in values)
    return [one.value for one in values]


QUESTIONS = {"count": vc.count_shattered, "list": vc.shattered_sets, "growth": growth}


def saved_states(ask, system, path, monkeypatch):
    states = []
    with monkeypatch.context() as patch:
        patch.setattr(tuning, "THREAD_SPELL", (20_000, 20_000))
        patch.setattr(checkpoints, "SAVE_SECONDS", 0)
        patch.setattr(checkpoints, "write_atomically", lambda path, text: states.append(text))
        ask(system, checkpoint=path, threads=2)
    return [text for text in states if '"stages"' in text]


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("question", QUESTIONS)
def test_every_saved_state_resumes_to_the_same_answer(question, name, tmp_path, monkeypatch):
    """Even in a run that knows of no symmetry."""
    ask, system, path = QUESTIONS[question], SYSTEMS[name], tmp_path / "state.json"
    plain, states = replace(system, symmetries=()), saved_states(ask, system, path, monkeypatch)
    expected = ask(plain)
    assert any(stage["pieces"] for text in states for stage in json.loads(text)["stages"].values())
    for text in states[:: 1 + len(states) // 6]:
        path.write_text(text)
        assert ask(plain, checkpoint=path) == expected


@pytest.mark.parametrize("question", ["count", "list"])
def test_symmetries_that_are_found_again_do_not_restart_a_stage(question, tmp_path, monkeypatch):
    ask, path = QUESTIONS[question], tmp_path / "state.json"
    states = [json.loads(text) for text in saved_states(ask, SQUARES, path, monkeypatch)]
    unfinished = [state for state in states if any(one["pieces"] for one in state["stages"].values())]
    name = next(name for name, one in unfinished[-1]["stages"].items() if one["pieces"])
    path.write_text(json.dumps(next(state for state in unfinished if name in state["stages"])))
    has_grown = iter([False] + [True] * 9)
    monkeypatch.setattr(Automorphisms, "have_grown", lambda *_: next(has_grown, False))
    steps = saved_states(ask, SQUARES, path, monkeypatch)
    counts = [json.loads(text)["stages"][name]["count"] for text in steps]
    assert counts == sorted(counts) and not json.loads(steps[-1])["stages"][name]["pieces"]


def test_one_file_keeps_the_work_of_every_question(cli, tmp_path, monkeypatch):
    commands = [f"{words} --class squares --p 43" for words in ("enumerate --count", "growth", "enumerate")]
    expected = [cli(command).out for command in commands]
    for command in [*commands, "dim --class squares --p 43"]:
        assert cli(command, "--checkpoint", tmp_path / "state.json").code == 0
    for goal in (Shattering, MoreTraces):
        monkeypatch.delattr(goal, "work_on")
    again = [cli(command, "--checkpoint", tmp_path / "state.json") for command in commands]
    assert [outcome.out for outcome in again] == expected
    assert all("trusts the work recorded there" in outcome.err for outcome in again)


def test_a_stored_version_2_checkpoint_still_resumes(tmp_path):
    """It holds an unfinished stage of each question."""
    path = shutil.copy(Path(__file__).parent / "stored/squares-43.checkpoint", tmp_path)
    assert [ask(SQUARES, checkpoint=path) for ask in QUESTIONS.values()] == [
        ask(SQUARES) for ask in QUESTIONS.values()
    ]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("count", -1),
        ("count", 1.5),
        ("sets", [[0, 1]]),
        ("sets", [[0, 1, 2, 3, 43]]),
        ("sets", [[0, 1, 2, 3, 3]]),
        ("symmetries", [[0, 1]]),
        ("order", [0]),
        ("pieces", [{"chosen": [0, 1, 2, 3, 4], "candidates": [5], "leads": [0], "share": 1}]),
    ],
)
def test_a_damaged_stage_is_refused_and_left_untouched(field, value, cli, tmp_path):
    damage = resealed(lambda content: content["stages"]["list 5"].update({field: value}))
    text = damage((Path(__file__).parent / "stored/squares-43.checkpoint").read_text())
    (path := tmp_path / "state.json").write_text(text)
    assert cli("enumerate --class squares --p 43 --size 5 --checkpoint", path).is_refusal("damaged")
    assert path.read_text() == text
