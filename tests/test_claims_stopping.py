"""Ctrl-C, and a solver that gives up, are no verdict on a claim."""

import os
import signal
import threading
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest
import z3

from vcsearch.paper.claims import proving, registry, shattering
from vcsearch.paper.claims.registry import Undecided, all_claims, require

CLAIMS = {one.id: one for one in all_claims()}


@pytest.fixture
def ctrl_c():
    """Presses it. A test may set a handler of its own."""
    before = signal.getsignal(signal.SIGINT)
    yield lambda: os.kill(os.getpid(), signal.SIGINT)
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_inside_z3_reaches_python(monkeypatch, ctrl_c):
    """The signal comes from a callback of the running solver, so no clock is involved."""
    pigeons = [z3.Bools([f"p{i}_{hole}" for hole in range(4)]) for i in range(5)]
    apart = [z3.Not(z3.And(a[hole], b[hole])) for a, b in combinations(pigeons, 2) for hole in range(4)]
    hooks, pressed, received = [], [], []

    def press(*_):
        if not pressed:
            pressed.append(ctrl_c())

    def solver():
        made = z3.SimpleSolver()
        hooks.append(z3.OnClause(made, lambda proof, *_: str(proof) != "assumption" and press()))
        return made

    monkeypatch.setattr(z3, "Solver", solver)
    signal.signal(signal.SIGINT, lambda *_: received.append(True))
    proving.prove(z3.Not(z3.And(*map(z3.Or, pigeons), *apart)))
    assert pressed and received


def test_ctrl_c_ends_the_command_and_fails_no_claim(cli, monkeypatch, ctrl_c):
    released = threading.Event()

    def check(depth):
        try:
            ctrl_c()
            released.wait(30)
        except KeyboardInterrupt as error:
            raise TypeError("as ctypes does when Ctrl-C lands in an argument for z3") from error

    monkeypatch.setattr(registry, "all_claims", lambda: [replace(CLAIMS["ex-6-10"], check=check)])
    outcome = cli("claims")
    released.set()
    assert (outcome.code, outcome.out, outcome.err) == (3, "", "Interrupted.\n")


def test_unknown_neither_passes_nor_fails(cli, monkeypatch):
    monkeypatch.setattr(proving, "MAX_STEPS", 1)
    outcome = cli("claims step-2.1-h2-gap ex-6-10")
    assert outcome.code == 3
    assert "undecided step-2.1-h2-gap: z3 gave up" in outcome.out and "FAILED" not in outcome.out
    report = cli("claims step-2.1-h2-gap --json").json
    [row] = report["claims"]
    assert (report["passed"], row["passed"], row["failure"]) == (False, False, None)
    assert "z3 gave up" in row["undecided"]

    false = replace(CLAIMS["ex-6-10"], check=lambda depth: require(False, "no"))
    monkeypatch.setattr(registry, "all_claims", lambda: [CLAIMS["step-2.1-h2-gap"], false])
    assert cli("claims").code == 1


def test_a_search_that_was_cut_short_is_undecided(monkeypatch):
    monkeypatch.setattr(shattering, "vc_dimension", lambda *_, **__: SimpleNamespace(status="bounds"))
    with pytest.raises(Undecided, match="did not end"):
        CLAIMS["lem-3.1-bound"].failure()
