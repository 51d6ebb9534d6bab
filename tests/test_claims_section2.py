"""The checks of Section 2 pass, and fail once a definition, a formula or a bound is altered."""

import math
from fractions import Fraction

import pytest
import z3

from vcsearch import CheckError, H
from vcsearch.learning import Population, bounds, weights
from vcsearch.learning.cells import Cells
from vcsearch.paper.claims import section2_proposition, section2_theorem
from vcsearch.paper.claims.proving import prove
from vcsearch.paper.claims.registry import all_claims
from vcsearch.paper.claims.section2_tools import Counts

CLAIMS = {one.id: one for one in all_claims() if one.place.startswith("Section 2")}

best_primes = Cells.best_primes

# What is altered: (owner, attribute, replacement, the claims that must then fail).
ALTERATIONS = {
    "h_d rejects d itself": (
        H,
        "rejects",
        lambda self, d, x: x % d == 0,
        "id-risk-composites id-risk-one-minus-d step-ds-is-erm step-2.1-h2-error step-2.2-first-round "
        "rem-no-better-than-odd",
    ),
    "h_d spares its square": (
        H,
        "rejects",
        lambda self, d, x: x > d and x % d == 0 and x != d * d,
        "rem-no-weak-learner step-2.1-walk step-2.1-walk-converse step-2.1-prob-equality prop-2.1-as "
        "def-round-hypothesis def-weight",
    ),
    "h_d rejects only 2d and 3d": (
        H,
        "rejects",
        lambda self, d, x: x in (2 * d, 3 * d),
        "rem-primes-suffice rem-erm-only-primes step-divisor-dominates step-ds-prime rem-no-hope "
        "prop-2.1-prob step-2.2-base thm-2.2 rem-output-useless",
    ),
    "h_d rejects nothing": (H, "rejects", lambda self, d, x: False, "ex-coprime-sample rem-error-large"),
    "ties go to the largest prime": (
        Cells,
        "best_primes",
        lambda self, factors: best_primes(self, factors)[::-1],
        "step-ds-prime step-2.1-walk def-round-hypothesis",
    ),
    "the count of rejected points includes d": (
        Population,
        "rejected_by",
        lambda self, d: self.n // d,
        "step-2.1-h2-error step-2.1-y-law step-2.1-y-strict step-2.1-mean step-2.1-mean-positive",
    ),
    "half of the rejected points are counted": (
        Population,
        "rejected_by",
        lambda self, d: self.n // (2 * d),
        "step-2.2-train-test",
    ),
    "W lacks its factor 1/2": (
        weights,
        "vote_weight",
        lambda error: math.log(1 / error - 1) if error else math.inf,
        "eq-4 step-2.2-one-round step-2.2-product step-2.2-eps-sandwich step-2.2-base thm-2.2",
    ),
    "the weights are never updated": (
        weights.ExactWeights,
        "update",
        lambda self, wrong: None,
        "eq-4 step-2.2-product thm-2.2 rem-output-useless rem-no-better-than-odd",
    ),
    "a tied vote counts as right": (
        weights.ExactWeights,
        "misjudged",
        lambda self: self.factors**2 > self._undecided,
        "def-vote",
    ),
    "Hoeffding's exponent is four times as large": (
        bounds.Walk,
        "hoeffding",
        lambda self, steps: bounds.ball(-2 * steps * self.mean**2).exp(),
        "step-2.1-hoeffding prop-2.1-prob prop-2.1-as",
    ),
    "the bound free of pi(n) drops its tail": (bounds, "_tail", lambda m: 0, "prop-2.1-prob"),
    "the repaired bound is the paper's": (
        bounds,
        "union_bound",
        bounds.paper_bound,
        "rem-ds-eventually-2",
    ),
    "Hoeffding's bound is doubled": (
        bounds.Walk,
        "hoeffding",
        lambda self, steps: 2 * bounds.ball(-steps * self.mean**2 / 2).exp(),
        "step-2.1-combined",
    ),
    "mu leaves out the primes": (
        Counts,
        "mu",
        property(lambda c: 2 * (c.t - 1) / (c.n - 1) - 1),
        "step-2.1-mean step-2.1-mean-lower step-2.1-mean-positive step-2.1-exponent",
    ),
    "the error of h_2 counts the primes twice": (
        Counts,
        "h2_error",
        property(lambda c: 1 - (2 * c.pi + c.t - 1) / (c.n - 1)),
        "step-2.1-h2-error step-2.1-h2-gap",
    ),
    "the even share tends to 1/3": (section2_proposition, "HALF", Fraction(1, 3), "step-2.1-even-density"),
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_check_bears_out_its_verdict(claim):
    assert CLAIMS[claim].failure() is None


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_an_alteration_is_caught(alteration, monkeypatch):
    owner, attribute, replacement, dependants = ALTERATIONS[alteration]
    monkeypatch.setattr(owner, attribute, replacement)
    assert [claim for claim in dependants.split() if CLAIMS[claim].failure() is None] == []


def test_the_induction_needs_its_limit(monkeypatch):
    monkeypatch.setattr(section2_theorem, "HALF", Fraction(2))
    assert "z3 refutes" in CLAIMS["step-2.2-induction"].failure()


def test_z3_proves_neither_a_false_statement_nor_one_about_nothing():
    n = z3.Int("n")
    with pytest.raises(CheckError, match="refutes"):
        prove(7 * (n / 2 - n / 3) >= n - 1, n >= 9)
    with pytest.raises(CheckError, match="no values"):
        prove(n == 1, n > 2, n < 2)
