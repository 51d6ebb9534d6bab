"""Every question, with every option and every kind of input: it works, or is refused with a true reason."""

import argparse
import importlib
import pickle
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from test_own_class import Subsets

import vcsearch as vc
from vcsearch.certificates.quantities import KINDS
from vcsearch.cli.main import COMMANDS
from vcsearch.cli.options import OPTIONS
from vcsearch.engines.search import cluster, workers
from vcsearch.model.run import Run
from vcsearch.questions.keywords import READING, Keywords
from vcsearch.questions.table import DIMENSIONS, QUESTIONS

PETERSEN = Path(__file__).parent / "cases/petersen.g6"
PATH = nx.path_graph(4)
MATRIX = nx.to_numpy_array(PATH, dtype=int) + np.eye(4, dtype=int)  # its closed neighbourhoods
with_margin = partial(QUESTIONS["fat-shattering"].takes, margin=0.5)
QUESTIONS = QUESTIONS | {"fat-shattering": replace(QUESTIONS["fat-shattering"], takes=with_margin)}
each_question = pytest.mark.parametrize("question", QUESTIONS.values(), ids=list(QUESTIONS))
each_question_of_sets = pytest.mark.parametrize(
    "key", [k for k in QUESTIONS if not QUESTIONS[k].of_functions]
)


def value(answer):
    assert answer.status == "exact"
    return answer.value if isinstance(answer, vc.Result) else [getattr(one, "value", one) for one in answer]


def test_the_tables_agree():
    assert set(KINDS) == {*QUESTIONS, "family"}
    assert set(Run._fields) == Keywords.__optional_keys__ - READING - {"margin"} | {"reading"}


@each_question
@pytest.mark.parametrize("option", sorted(Keywords.__optional_keys__ - READING - {"margin"}))
def test_every_option(question, option, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(cluster, "cluster", lambda address: seen.append(address) or workers.threads(1))
    given = {
        "method": "sat",
        "check": True,
        "symmetries": [{} if question.of_functions else lambda x: 3 - x],
        "threads": 1,
        "time_limit": 1000,
        "progress": seen.append,
        "checkpoint": tmp_path / "state.json",
        "scheduler": "a stand-in",
    }[option]
    if option in question.refuses:
        with pytest.raises(vc.InputError, match=f"{option}= does not apply to the {question.quantity.title}"):
            question(MATRIX, **{option: given})
        return
    answer = question(MATRIX, **{option: given})
    assert value(answer) == value(question(MATRIX)) and answer.quantity == question.quantity
    assert ("checker" in answer.evidence) == (option == "check")
    assert bool(seen) == (option in ("progress", "scheduler"))
    assert (tmp_path / "state.json").exists() == (option == "checkpoint")


@each_question
def test_every_answer_can_be_saved_stopped_and_pickled(question, tmp_path):
    def press(progress):
        raise KeyboardInterrupt

    with pytest.raises(vc.Interrupted) as caught:
        question(MATRIX, progress=press)
    stopped = pickle.loads(pickle.dumps(caught.value)).result
    assert stopped.interrupted
    for answer in (question(MATRIX), question(MATRIX, time_limit=0), stopped):
        vc.write_certificate(answer, tmp_path / "saved.json")
        verdict = vc.check_certificate(tmp_path / "saved.json")
        assert (verdict.passed, verdict.quantity) == (True, question.quantity)
    with pytest.raises(TypeError, match="thraeds"):
        question(MATRIX, thraeds=1)


SOURCES = {
    "lists": ([np.flatnonzero(row).tolist() for row in MATRIX], {}),
    "dict": ({x: [x, *PATH[x]] for x in PATH}, {}),
    "graph": (PATH, {}),
    "system": (vc.SetSystem.from_sets(map(np.flatnonzero, MATRIX), range(4)), {}),
    "neighbourhoods": (nx.to_numpy_array(PATH, dtype=int), {"neighbourhoods": "closed"}),
    "arcs": (nx.path_graph(4, nx.DiGraph), {"arcs": "both"}),
    "nonzero": (MATRIX * np.arange(2, 6), {"nonzero": True}),
    "missing": (np.where(MATRIX, 1, np.nan), {"missing": 0}),
}


@each_question_of_sets
@pytest.mark.parametrize("kind", SOURCES)
def test_every_kind_of_input(key, kind):
    source, reading = SOURCES[kind]
    assert value(QUESTIONS[key](source, **reading)) == value(QUESTIONS[key](MATRIX))


@pytest.mark.parametrize("kind", sorted(READING))
def test_the_other_functions_read_in_the_same_ways(kind):
    source, reading = SOURCES[kind]
    assert vc.dual_dimension(source, **reading).dimension == vc.dual_dimension(MATRIX).dimension
    assert vc.missing_pattern(source, [0, 1], **reading) == (0,) and vc.is_shattered(source, [0], **reading)
    assert vc.measure(source, "star", **reading)["star"].value == vc.star_number(MATRIX).value
    assert [one.dimension for one in vc.vc_dimensions([source], **reading)] == [1]
    assert [row.dimension for row in vc.sweep(lambda n: source, n=1, **reading).rows] == [1]
    with pytest.raises(vc.InputError, match=f"{kind}= does not apply to a table"):
        vc.pseudo_dimension(MATRIX, **reading)


@each_question
def test_classes_as_input(question):
    for source in (Subsets(1), vc.Hk(3), vc.Formula("x >= a", "x")):
        if question.of_functions:
            reason = "expected a table"
        elif isinstance(source, Subsets) or question.quantity.key in (
            "vc",
            *["growth"] * isinstance(source, vc.Formula),
        ):
            answer = question(source, check=True)
            assert "checker" in answer.evidence and str(source) in str(answer.problem)
            continue
        else:
            reason = "no finite domain"
        with pytest.raises(vc.InputError, match=reason):
            question(source)


@pytest.mark.parametrize("measure", DIMENSIONS)
def test_every_dimension_in_a_sweep_and_a_batch(cli, tmp_path, measure):
    own = {"margin": 0.5} if measure == "fat-shattering" else {}
    expected, folder = DIMENSIONS[measure](MATRIX, **own).dimension, tmp_path / "saved"
    np.savetxt(path := tmp_path / "table.csv", MATRIX, "%d", ",")
    reading = "--margin 0.5" * len(own) if DIMENSIONS[measure].of_functions else "--format matrix"
    outcome = cli(f"batch --measure {measure} {reading} --check --json --certificates", folder, path)
    assert (outcome.code, outcome.json["tally"]) == (0, {str(expected): 1})
    assert cli("check --input", path, folder / f"1-{measure}.json").code == 0
    vc.sweep(lambda n: MATRIX, n=4, measure=measure, certificates=folder, **own)
    assert vc.check_certificate(*folder.glob(f"lambda*-n4-{measure}.json")).dimension == expected


def test_each_shared_option_has_one_help_text():
    texts = defaultdict(set)
    for command in COMMANDS:
        importlib.import_module(f"vcsearch.cli.{command}").add_arguments(parser := argparse.ArgumentParser())
        for action in parser._actions:
            for flag in action.option_strings:
                texts[flag.removeprefix("--")].add(action.help)
    assert {name: texts[name] for name in OPTIONS} == {name: {OPTIONS[name]["help"]} for name in OPTIONS}


@pytest.mark.parametrize(
    "command", ["dim", "growth", "enumerate", "enumerate --count", "measure --threads 1"]
)
@pytest.mark.parametrize(
    ("problem", "name"),
    [
        ("--class boxes --d 2 --domain 0..1", "boxes(d=2) on the grid 0..1, 10 sets on 4 points"),
        ("--class Hk --k 3 --domain 12,18 --dual", "the dual of H_3 on the points 12,18, 2 sets on 4 points"),
        ("--class squares --p 7", "squares(p=7), 7 sets on 7 points"),
        (str(PETERSEN), f"{PETERSEN}, 10 sets on 10 points"),
    ],
)
def test_the_first_line_says_what_the_answer_is_about(cli, command, problem, name):
    assert cli(f"{command} {problem}").out.startswith(name)
    assert name in str(cli(f"{command} {problem} --json").json)


def test_tables_and_other_commands_say_it_too(cli, tmp_path):
    assert cli("shattered --class Hk --k 3 --points 12 18").out == "H_3: {12, 18} is shattered.\n"
    assert cli("batch --measure star", PETERSEN).out.startswith(f"{PETERSEN}: star number\n")
    table = vc.sweep("automata", q=2, n=[1, 2])
    assert str(table).startswith("automata, q = 2: VC-dimension\n") and "automata, q = 2" in table.to_latex()
    cli("growth --class squares --p 7 --domain 0..3 --plot", tmp_path / "growth.svg")
    assert "squares(p=7) on the points 0..3" in (tmp_path / "growth.svg").read_text()


def test_a_derived_system_says_what_it_is():
    system = vc.complement(vc.unions(vc.Hk(3).restrict([12, 18]), 2))
    assert system.name == "the complements of the 2-fold unions of H_3 on chosen points"


def test_a_set_system_has_a_length_and_shows_no_plumbing():
    system = vc.SetSystem.from_sets([[1], [1], []])
    assert len(system) == 3 and {"dual", "restrict", "points"} <= set(dir(system))
    assert not {"law", "z3_encoding", "realisers", "digest", "plot"} & set(dir(system))
    assert [row.dimension for row in vc.sweep(lambda n: vc.SetSystem.from_sets([]), n=1).rows] == [0]


def test_enumerate_says_that_memory_ran_out(cli, monkeypatch):
    monkeypatch.setattr(workers, "_with_spares", lambda *_: bytearray(2**60))
    for what in ("--count", "--size 2"):
        outcome = cli(f"enumerate --class squares --p 43 {what}")
        assert outcome.code == 3 and "memory ran out" in outcome.err
