"""Both z3 encodings against the bare definition, and how all the solvers stop."""

import _thread
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
import z3
from definition import shattered_sets, shatters, systems
from hypothesis import given
from hypothesis import strategies as st

from vcsearch import Hk, HkPrime, HPrime, HPrimeUpTo, LimitError, SetSystem
from vcsearch.engines import cnf, sat, smt
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Stopped, Watch
from vcsearch.paper import encodings
from vcsearch.support.primes import prime_count


def ask(engine, problem, size, watch):
    """The points that the engine finds, or None."""
    question = problem.reduction() if engine is not encodings else problem.z3_encoding()
    find = sat.find_shattered if engine is sat else smt.find_shattered
    answer = find(smt.Clauses(question) if engine is smt else question, size, watch)
    return None if isinstance(answer, Refutation) else tuple(answer)


def class_shatters(cls, points):
    return shatters(list(cls.restrict(points)), points)


def random_system(points, sets, seed=0):
    rng = random.Random(seed)
    return SetSystem.from_sets([[x for x in range(points) if rng.random() < 0.5] for _ in range(sets)])


@given(systems(), st.integers(1, 5))
def test_boolean_encoding_agrees_with_the_definition(system, size):
    found = ask(smt, system, size, Watch())
    expected = shattered_sets(system, size)
    assert found in expected if expected else found is None


@pytest.mark.parametrize("seed", range(6))
def test_pruning_keeps_a_planted_set_whose_points_have_just_enough_sets(seed):
    rng = random.Random(seed)
    planted = sorted(rng.sample(range(80), 2 + seed % 3))
    others = [x for x in range(80) if x not in planted]
    sets = [[*part, others.pop()] for n in range(5) for part in combinations(planted, n)]
    assert ask(smt, SetSystem.from_sets(sets, range(80)), len(planted), Watch()) == tuple(planted)
    assert ask(smt, SetSystem.from_sets(sets[1:], range(80)), len(planted), Watch()) is None


def test_boolean_encoding_settles_the_reductions():
    cases = [(Hk(k), 1 + (k >= 3) + (k >= 8) + (k >= 30)) for k in range(2, 31)]
    cases += [(HkPrime(k), 1 + (k >= 5) + (k >= 385)) for k in (2, 3, 4, 5, 30, 384, 385)]
    for cls, dimension in cases:
        assert class_shatters(cls, ask(smt, cls, dimension, Watch()))
        assert ask(smt, cls, dimension + 1, Watch()) is None


@pytest.mark.parametrize(
    ("k", "dimension"), [(2, 1), (3, 2), (4, 2), (6, 2), (7, 2), (8, 3), (12, 3), (30, 4)]
)
def test_hk_over_unbounded_integers(k, dimension):
    found = ask(encodings, Hk(k), dimension, Watch())
    assert len(found) == dimension and class_shatters(Hk(k), found)
    assert ask(encodings, Hk(k), dimension + 1, Watch()) is None


@pytest.mark.parametrize(("k", "size"), [(3, 2), (5, 2), (8, 3)])
def test_the_integer_formula_is_equivalent_to_the_definition(k, size):
    """Its shared tests and its hints neither lose nor add a solution."""
    xs = z3.Ints([f"x{j}" for j in range(size)])
    literal = [xs[0] >= 2, *(xs[j] < xs[j + 1] for j in range(size - 1))]
    for pattern in range(1, 2**size):
        d = z3.Int(f"d{pattern}")
        rejects = [z3.Or([x == a * d for a in range(2, k + 1)]) for x in xs]
        literal += [d >= 2, *(test == bool(pattern >> j & 1) for j, test in enumerate(rejects))]
    encoded = z3.parse_smt2_string("".join(Hk(k).z3_encoding().script(size, Watch()).commands))
    solver = z3.SimpleSolver()
    solver.add(z3.And(literal) != z3.And(list(encoded)))
    assert solver.check() == z3.unsat


def test_z3_chooses_divisibility_types():
    for n in [*range(3, 61), 131, 311]:
        size = prime_count(n).bit_length() - 1
        found = ask(encodings, HPrimeUpTo(n), size, Watch())
        assert len(found) == size and class_shatters(HPrimeUpTo(n), found)
    for n, size in [(2, 1), (6, 2), (18, 3)]:
        assert ask(encodings, HPrimeUpTo(n), size, Watch()) is None


def test_what_is_quick():
    assert Hk(20).z3_encoding().is_quick(4) and not Hk(21).z3_encoding().is_quick(4)
    assert HPrimeUpTo(53).z3_encoding().is_quick(4) and not HPrimeUpTo(52).z3_encoding().is_quick(4)
    assert smt.Clauses(Hk(30).reduction()).is_quick(4)
    assert not smt.Clauses(random_system(60, 60).reduction()).is_quick(5)


@pytest.mark.parametrize("cls", [HkPrime(5), HPrime(), Hk(65)])
def test_classes_without_an_integer_encoding(cls):
    assert cls.z3_encoding() is None


def test_limits():
    with pytest.raises(LimitError, match="limit of 8"):
        ask(encodings, HPrimeUpTo(10**9), 20, Watch())
    for engine in (smt, sat):
        with pytest.raises(LimitError, match="clauses"):
            ask(engine, Hk(2310).reduction().system, 7, Watch())
        with pytest.raises(LimitError, match="too large"):
            ask(engine, SetSystem.from_pairs(range(cnf.MAX_ENTRIES), 1, [0], [0]), 1, Watch())


def test_unknown_is_not_unsat(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda self: z3.unknown)
    with pytest.raises(Stopped, match="z3 gave up"):
        ask(smt, random_system(4, 3), 3, Watch())


HARD = [(smt, random_system(70, 90), 6), (sat, random_system(70, 90), 6), (encodings, Hk(50), 5)]


class StopsTheSolver(Watch):
    """Acts only once the solver's thread is running, so that the test needs no clock."""

    def __init__(self, stop):
        super().__init__()
        self.stop, self.threads = stop, set(threading.enumerate())

    def check(self):
        if set(threading.enumerate()) - self.threads - {threading.current_thread()}:
            self.stop()


def time_is_up():
    raise Stopped("the time limit was reached")


@pytest.mark.parametrize(("engine", "problem", "size"), HARD)
@pytest.mark.parametrize(
    ("stop", "error"), [(time_is_up, Stopped), (_thread.interrupt_main, KeyboardInterrupt)]
)
def test_a_stopped_solver_is_not_left_running(engine, problem, size, stop, error, monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])
    watch = StopsTheSolver(stop)
    with pytest.raises(error):
        ask(engine, problem, size, watch)
    assert set(threading.enumerate()) <= watch.threads
    assert [child.poll() is not None for child in children] == [True] * (engine is sat)


@pytest.mark.parametrize(("engine", "problem", "size"), HARD)
def test_the_encoding_stops_too(engine, problem, size):
    with pytest.raises(Stopped, match="time limit"):
        ask(engine, problem, size, Watch(0))


def test_engines_run_side_by_side_in_threads():
    system = Hk(8).reduction().system
    jobs = [(smt, system), (sat, system), (encodings, Hk(8))] * 2
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda job: ask(job[0], job[1], 3, Watch()), jobs))
    assert [len(points) for points in found] == [3] * 6
