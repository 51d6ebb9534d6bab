"""How a claim is recorded, found and run.

Every module `section*.py` in this folder records its claims in the paper's order:

    @claim(
        "ex-6-10",
        place="Section 1, first example",
        statement="H' shatters {6, 10}.",
        verdict=Standing.PROVED,
        covers="All four patterns, from the definition.",
    )
    def _(depth: Depth) -> None:
        require(HPrime().realises([6, 10], [7, 3, 5, 2]), "a pattern is wrong")

A check passes when it bears out the verdict. So the check of a false claim reproduces the counterexample,
and then tests the correction.
"""

import difflib
import importlib
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from pathlib import Path
from typing import TypeVar

from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.integers import abridge
from vcsearch.support.text import counted

Value = TypeVar("Value")


class Undecided(Exception):
    """A solver or a search gave no answer, so the check speaks neither for the verdict nor against it."""


class Standing(StrEnum):
    PROVED = "proved"  # for all values: in Coq, by z3 or sympy, or by a complete finite computation
    WRITTEN = "proved on paper"  # in docs/errata-section-2.md
    CHECKED = "checked on a finite range"
    FALSE = "false as written"
    UNDEFINED = "undefined on a range"
    CITED = "rests on a cited result"


class Cause(StrEnum):
    """Why a statement is false as written. Only the first is a gap in a proof; a line mends each other."""

    WALK = "the walk in the proof of Proposition 2.1"
    NEGATIVE_WEIGHT = "a negative weight"
    ONE_POINT = "the construction for one point"
    PRIMES_IN_RISK = "the primes' share in L = 1 - D"
    TIES = "ties in ERM"
    SUMMATION_INDEX = "a summation index"


class Depth(Enum):
    DEFAULT = "default"
    DEEP = "deep"

    def pick(self, default: Value, deep: Value) -> Value:
        """The range to use at this depth, as in `range(2, depth.pick(100, 10_000))`."""
        return deep if self is Depth.DEEP else default


Check = Callable[[Depth], None]


@dataclass(frozen=True)
class Claim:
    """One statement of the paper.

    Attributes:
        place: Where the paper makes it, starting with "Section 1", "Section 2" or "Section 3".
        statement: What it says, in our words and in plain text.
        covers: What the check establishes at the default depth, with its ranges.
        correction: The true statement, for a claim that is false or undefined.
        cause: The fault behind a false claim. One fault may show in several statements.
        coq: The theorems in proofs/Theorems.v that prove it, or its correction.
    """

    id: str
    place: str
    statement: str
    verdict: Standing
    covers: str
    correction: str | None
    cause: Cause | None
    coq: tuple[str, ...]
    check: Check = field(repr=False)

    @property
    def numbered(self) -> bool:
        """Whether it is all or part of a numbered theorem, corollary, lemma or proposition."""
        return self.id.startswith(("thm-", "cor-", "lem-", "prop-"))

    def failure(self, depth: Depth = Depth.DEFAULT) -> str | None:
        """Run the check. None if it bears out the verdict, and otherwise what went wrong.

        Raises Undecided if the check came to no answer.
        """
        try:
            self.check(depth)
        except Undecided:
            raise
        except CheckError as error:
            return str(error)
        except Exception as error:  # one broken check must not hide the outcome of the others
            return f"the check raised {type(error).__name__}: {error}"
        return None


_CLAIMS: dict[str, Claim] = {}


def claim(
    id: str,
    *,
    place: str,
    statement: str,
    verdict: Standing,
    covers: str,
    correction: str | None = None,
    cause: Cause | None = None,
    coq: tuple[str, ...] = (),
) -> Callable[[Check], Check]:
    """Record the decorated function as the check of this claim."""
    if verdict in (Standing.FALSE, Standing.UNDEFINED) and not correction:
        raise ValueError(f"the claim {id} needs a correction")
    if (verdict is Standing.FALSE) != (cause is not None):
        raise ValueError(f"the claim {id} must have a cause if it is false, and only then")

    def record(check: Check) -> Check:
        if id in _CLAIMS:
            raise ValueError(f"the claim {id} is recorded twice")
        _CLAIMS[id] = Claim(id, place, statement, verdict, covers, correction, cause, coq, check)
        return check

    return record


def require(condition: object, failure: str) -> None:
    """What checks use in place of `assert`, which `python -O` would skip."""
    if not condition:
        raise CheckError(failure)


def all_claims() -> list[Claim]:
    """Every claim: the numbered results first, and then by module and position in it."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("section"):
            importlib.import_module(f"{__package__}.{module.name}")
    return sorted(_CLAIMS.values(), key=lambda one: (not one.numbered, one.check.__module__))


def describe_causes(claims: Iterable[Claim]) -> str:
    """A sentence that counts the faults behind the false claims; empty if there are none."""
    found = {one.cause for one in claims}
    slips = found - {None, Cause.WALK}
    parts = [f"1 gap ({Cause.WALK})"] if Cause.WALK in found else []
    parts += [counted(len(slips), "small slip")] if slips else []
    return f"What is false as written comes from {' and '.join(parts)}." if parts else ""


def select_claims(ids: Iterable[str]) -> list[Claim]:
    """The claims with these ids, or all if there are none. An id that is no claim's, such as prop-3.2,
    stands for those that continue it.
    """
    claims = all_claims()
    known = [one.id for one in claims]
    chosen: set[str] = set()
    for id in map(str.lower, ids):
        matches = [id] if id in known else [other for other in known if other.startswith(f"{id}-")]
        if not matches:
            similar = " or ".join(difflib.get_close_matches(id, known))
            advice = f"did you mean {similar}?" if similar else "`vcsearch claims` lists them"
            raise InputError(f"no claim has the id {abridge(id)!r}; {advice}")
        chosen.update(matches)
    return [one for one in claims if one.id in chosen or not chosen]
