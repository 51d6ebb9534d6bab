"""The exported files, and the refutations stored in proofs/."""

import runpy
from pathlib import Path

import pytest
import z3
from pysat.formula import CNF
from pysat.solvers import Minisat22

from vcsearch import Hk, HkPrime, HPrimeUpTo, SetSystem
from vcsearch.certificates import check_certificate, rup
from vcsearch.engines import exports
from vcsearch.model.watch import Watch

FOLDER = Path(__file__).parents[1] / "proofs" / "refutations"
DIMENSIONS = {"Hk-2": 1, "Hk-3": 2, "Hk-4": 2, "Hk-7": 2, "Hk-12": 3, "Hk-29": 3, "Hk-prime-3": 1}


def read_dimacs(text):
    formula = CNF(from_string=text)
    assert f"\np cnf {formula.nv} {len(formula.clauses)}\n" in text and text.isascii()
    return formula.clauses


def run_script(text):
    """z3's own interpreter, which holds a script to its declared logic."""
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), text).strip()


@pytest.mark.parametrize(("name", "dimension"), DIMENSIONS.items())
def test_stored_refutations_replay(name, dimension):
    verdict = check_certificate(FOLDER / f"{name}.json")
    assert verdict.dimension == dimension and "drup" in verdict.evidence
    clauses = read_dimacs((FOLDER / f"{name}.cnf").read_text())
    rup.replay(clauses, (FOLDER / f"{name}.drat").read_text().splitlines())
    assert run_script((FOLDER / f"{name}.smt2").read_text()) == "unsat"


def test_one_command_makes_the_stored_refutations(tmp_path):
    runpy.run_path(str(FOLDER / "regenerate.py"))["regenerate"](tmp_path)
    made = sorted(tmp_path.iterdir())
    assert [file.name for file in made] == sorted(file.name for file in FOLDER.glob("H*"))
    assert sum((FOLDER / file.name).stat().st_size for file in made) < 2_000_000
    # Another release of the solver may find other proofs, but the questions must not change.
    for file in made:
        assert file.suffix in (".drat", ".json") or file.read_text() == (FOLDER / file.name).read_text()


@pytest.mark.parametrize(
    ("problem", "dimension"),
    [
        (Hk(8), 3),
        (HkPrime(5), 2),
        (HPrimeUpTo(7), 2),
        (SetSystem.from_sets([]), 0),
        (SetSystem.from_sets([[], ["a\n(assert false)\n0 é"], ["|)\r"]]), 1),
    ],
)
def test_other_solvers_give_the_right_answers(problem, dimension):
    for size in range(max(dimension, 1), dimension + 2):
        with Minisat22(bootstrap_with=read_dimacs(exports.dimacs(problem, size, Watch()))) as solver:
            assert solver.solve() == (size == dimension)
        assert run_script(exports.smtlib(problem, size, Watch())) == ("sat" if size == dimension else "unsat")


def test_past_the_limit_of_the_integer_encoding_the_script_is_the_cnf():
    assert "QF_LIA" in exports.smtlib(Hk(64), 1, Watch())
    script = exports.smtlib(Hk(65), 1, Watch())
    assert "finite reduction" in script and run_script(script) == "sat"


def test_the_comments_decode_a_model():
    text = exports.dimacs(SetSystem.from_sets([[], ["a"], ["c"], ["a", "b", "c"]]), 2, Watch())
    with Minisat22(bootstrap_with=read_dimacs(text)) as solver:
        assert solver.solve()
        true = set(map(str, solver.get_model()))
    legend = [line.split() for line in text.splitlines() if line.startswith("c Point")]
    assert [words[2] for words in legend if true & set(words[-2:])] == ['"a"', '"c"']


def test_the_command(cli, tmp_path):
    source, formula, proof, script = (tmp_path / name for name in ("in.txt", "f.cnf", "f.drat", "f.smt2"))
    source.write_text("a b\nb c\nc d\nd e\ne a\n")
    outputs = ["--dimacs", formula, "--drat", proof, "--smtlib", script]
    assert cli("export --format edges --size 2", source, *outputs).is_refusal("nothing to refute")
    assert cli("export --format edges --size 3 --time-limit 0", source, *outputs).code == 3
    assert list(tmp_path.iterdir()) == [source]
    outcome = cli("export --format edges --size 3 --json", source, *outputs)
    assert outcome.code == 0 and outcome.json["files"]["drat"] == str(proof)
    rup.replay(read_dimacs(formula.read_text()), proof.read_text().splitlines())
    assert run_script(script.read_text()) == "unsat"


def test_bad_requests(cli, tmp_path):
    file = tmp_path / "in.txt"
    file.write_text("a b\n")
    assert cli("export --class Hk --k 5 --size 3").is_refusal("--dimacs")
    assert cli("export --class Hk --k 5 --dimacs", file).is_refusal("--size")
    assert cli("export --class Hk --k 5 --size 0 --dimacs", file).is_refusal("at least 1")
    assert cli("export --class Hk --k 5 --size 1e9 --smtlib", file).is_refusal("limit")
    assert cli("export --class H --size 2 --dimacs", file).is_refusal("infinite")
    assert cli("export --class Hk --k 5 --size 3 --dimacs", file, "--drat", file).is_refusal("overwrite")
    assert cli("export --format edges --size 1", file, "--dimacs", file).is_refusal("overwrite")
    assert file.read_text() == "a b\n"
