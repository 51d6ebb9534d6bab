"""The checker of `find`: a family from the definitions, and a bound on the size of any such family."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations_with_replacement, permutations
from math import comb
from typing import Any

from vcsearch.certificates import rup
from vcsearch.certificates.families import cnf
from vcsearch.certificates.fields import INDEX_LISTS, NATURAL_OR_NULL, PROOF, Fields, Shape, is_natural
from vcsearch.certificates.subject import Effort
from vcsearch.certificates.verdict import Verdict
from vcsearch.model.bounds import Bounds
from vcsearch.model.properties import FamilyResult, Properties, points_of, subsets
from vcsearch.model.surveys import sauer_shelah
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import abridge
from vcsearch.support.text import braced, counted

_FLAG: Shape = ("true or false", lambda value: type(value) is bool)
PROBLEM: dict[str, Shape] = {
    "points": ("a whole number", is_natural),
    **dict.fromkeys(("uniform", "vc_at_most", "teaching_at_least"), NATURAL_OR_NULL),
    **dict.fromkeys(("antichain", "intersecting"), _FLAG),
    "invariant": INDEX_LISTS,
}


def described(problem: Fields) -> Any:
    given: Fields = problem | {"invariant": tuple(map(tuple, problem["invariant"]))}
    return Properties(**given)


def fields_of(result: FamilyResult) -> Fields:
    return {"status": Bounds(result.lower, result.upper).status, "witness": result.witness}


def shapes(fields: Fields) -> dict[str, Shape]:
    return {"witness": INDEX_LISTS} | (PROOF if "drup" in fields["evidence"] else {})


def check(fields: Fields, asked: Any, effort: Effort) -> Iterator[Verdict]:
    lower, upper, sets = fields["lower"], fields["upper"], fields["witness"]
    yield (verdict := Verdict(str(asked)))
    if any(x >= asked.points for one in sets for x in one):
        raise CheckError("a set holds a point that does not exist")
    if len(family := {sum(1 << x for x in set(one)) for one in sets}) != lower:
        raise CheckError(f"the family has {counted(len(family), 'distinct set')}, and not {abridge(lower)}")
    check_family(asked, family, effort.watch)
    finding = f"The family of {counted(lower, 'set')} has every property, by the definitions."
    yield (verdict := verdict.adding(finding, lower=lower))
    if upper is None:
        return
    if "drup" in fields["evidence"]:
        if fields["encoding"] != cnf.ENCODING:
            raise CheckError(f"the proof is for the unknown encoding {abridge(fields['encoding'])!r}")
        check_proof(asked, upper + 1, fields["proof"], effort.watch)
        evidence, reason = "drup", "the DRUP proof, replayed on the checker's own formula"
    else:
        bound, evidence, reason = ceiling(asked)
        if bound > upper:
            raise CheckError(f"it has no proof of its upper bound, and {reason} gives only {bound}")
    yield verdict.adding(f"None has more than {upper}, by {reason}.", upper=upper, evidence=(evidence,))


def check_family(asked: Properties, family: Collection[int], watch: Watch) -> None:
    """Raise CheckError unless these distinct bit masks have every property."""
    for fault, mask in _faults(asked, family, watch):
        raise CheckError(f"the family is not as claimed: {braced(points_of(mask))} {fault}")


def _faults(asked: Properties, family: Collection[int], watch: Watch) -> Iterator[tuple[str, int]]:
    if asked.uniform is not None:
        yield from (("has another size", one) for one in family if one.bit_count() != asked.uniform)
    if asked.antichain:
        pairs = watched(permutations(family, 2), watch)
        yield from (("lies within another set", a) for a, b in pairs if a & b == a)
    if asked.intersecting:
        pairs = watched(combinations_with_replacement(family, 2), watch)
        yield from (("shares no point with some set", a) for a, b in pairs if not a & b)
    for images in asked.invariant:
        moved = {cnf.image(one, images) for one in family}
        yield from (("is an image, but not a member", one) for one in moved.difference(family))
    if asked.vc_at_most is not None:
        for part in subsets(asked.points, asked.vc_at_most + 1):
            watch.check()
            if len({one & part for one in family}) == 2 ** part.bit_count():
                yield "is shattered", part
    if asked.teaching_at_least:
        for part in subsets(asked.points, min(asked.teaching_at_least - 1, asked.points)):
            watch.check()
            if 1 in Counter(one & part for one in family).values():
                yield "is a teaching set", part


def check_proof(asked: Properties, size: int, proof: Sequence[str], watch: Watch) -> None:
    rup.replay(cnf.Formula(asked, size, watch).clauses, proof, watch.check)


def ceiling(asked: Properties) -> tuple[int, Any, str]:
    """The best upper bound that needs no search, with its evidence and its reason."""
    bounds = [(asked.candidate_count, "counting", "counting the possible members")]
    if (dimension := asked.vc_at_most) is not None and dimension < asked.points:
        bounds.append((sauer_shelah(asked.points, dimension), "theorem", "the Sauer-Shelah lemma"))
        if asked.uniform == dimension + 1:
            bounds.append((comb(asked.points, dimension), "theorem", "the theorem of Frankl and Pach (1984)"))
    return min(bounds)
