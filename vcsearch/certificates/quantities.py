"""The checker's table: for each quantity, how its evidence is written, opened and checked."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from vcsearch.certificates import beyond_sets, dimension, families, surveys, witnesses
from vcsearch.certificates.definable import DefinableClass, growth
from vcsearch.certificates.fields import NATURAL_OR_NULL, Fields, Shape, is_natural
from vcsearch.certificates.measures import claims, layout
from vcsearch.certificates.measures.concepts import Concepts
from vcsearch.certificates.subject import Effort, Subject
from vcsearch.certificates.verdict import Verdict
from vcsearch.model import bounds
from vcsearch.model.bounds import Bounds, Quantity
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.integers import abridge

Write = Callable[[Any], Fields]  # of an answer
Shapes = Callable[[Fields], dict[str, Shape]]
Check = Callable[[Fields, Subject, Effort], Iterator[Verdict]]  # yields the verdict as it grows

_BOUNDS: dict[str, Shape] = {
    "lower": ("a whole number", is_natural),
    "upper": NATURAL_OR_NULL,
}


class Kind(NamedTuple):
    """The last verdict of `check` says whether all that is claimed has `passed`.

    `hints` only speed a check up. A file needs them, and a problem that is at hand has them already.
    """

    quantity: Quantity
    fields: Write
    shapes: Shapes
    check: Check
    hints: Write = lambda answer: {}


def _dimension(quantity: Quantity, write: Write, shapes: Shapes, check_each_bound: Check) -> Kind:
    def check(fields: Fields, subject: Subject, effort: Effort) -> Iterator[Verdict]:
        _check_consistency(fields)
        effort.watch.bounds = Bounds(fields["lower"], fields["upper"])
        for verdict in check_each_bound(fields, subject, effort):
            yield verdict
        claimed = fields["lower"], fields["upper"], fields["status"] == "infinite"
        yield replace(verdict, passed=(verdict.lower, verdict.upper, verdict.infinite) == claimed)

    return Kind(quantity, write, lambda fields: _BOUNDS | shapes(fields), check)


def _by_shattering(quantity: Quantity, write: Write) -> Kind:
    kind = _dimension(quantity, write, witnesses.shapes, dimension.check)
    return kind._replace(hints=witnesses.symmetry_fields)


def _check_consistency(fields: Fields) -> None:
    status, lower, upper, evidence = (fields[name] for name in ("status", "lower", "upper", "evidence"))
    if upper is not None and lower > upper:
        raise CheckError(f"the lower bound {abridge(lower)} is above the upper bound {abridge(upper)}")
    if status not in (Bounds(lower, upper).status, "infinite" if upper is None else None):
        raise CheckError(f"the status {status} does not fit the bounds {abridge(lower)} and {abridge(upper)}")
    allowed_without_bound = {"assumed", "theorem", "checker"} if status == "infinite" else {"assumed"}
    if upper is None and set(evidence) - allowed_without_bound:
        raise CheckError("it gives evidence for an upper bound, but no upper bound")
    if upper is not None and not evidence:
        raise CheckError("it names no evidence for its upper bound")


def _survey(
    quantity: Quantity, write: Write, own: dict[str, Shape], recount: Callable[[Fields, Concepts], str]
) -> Kind:
    def shapes(fields: Fields) -> dict[str, Shape]:
        if "sha256" not in fields["problem"] or fields["status"] == "infinite":
            raise InputError(f"damaged: the quantity {quantity.key} needs a finite system")
        return own

    def check(fields: Fields, subject: Subject, effort: Effort) -> Iterator[Verdict]:
        yield (verdict := Verdict(str(subject)))
        finding = recount(fields, Concepts(subject.system, effort.watch))
        yield verdict.adding(f"By a plain recount, {finding}.", evidence=("recount",), passed=True)

    return Kind(quantity, write, shapes, check)


def _growth() -> Kind:
    """Of a formula, or else of a finite system."""
    finite = _survey(bounds.GROWTH, surveys.growth_fields, surveys.GROWTH, surveys.check_growth)

    def write(survey: Any) -> Fields:
        return (finite.fields if isinstance(survey.problem, SetSystem) else growth.fields_of)(survey)

    def shapes(fields: Fields) -> dict[str, Shape]:
        return (growth.shapes if "formula" in fields["problem"] else finite.shapes)(fields)

    def check(fields: Fields, subject: Subject, effort: Effort) -> Iterator[Verdict]:
        if isinstance(subject, DefinableClass):
            return growth.check(fields, subject, effort.watch)
        return finite.check(fields, subject, effort)

    return Kind(bounds.GROWTH, write, shapes, check)


KINDS = {
    kind.quantity.key: kind
    for kind in (
        _by_shattering(bounds.VC_DIMENSION, witnesses.witness_fields),
        *(
            _dimension(measure.quantity, layout.witness_fields, layout.shapes, claims.check)
            for measure in claims.DEFINITIONS.values()
        ),
        _by_shattering(bounds.PSEUDO, witnesses.table_fields),
        _by_shattering(bounds.GRAPH, witnesses.table_fields),
        *(
            _dimension(quantity, beyond_sets.fields_of, beyond_sets.shapes, beyond_sets.check)
            for quantity in beyond_sets.QUANTITIES
        ),
        _dimension(bounds.FAMILY, families.fields_of, families.shapes, families.check),
        _growth(),
        _survey(bounds.SHATTERED_COUNTS, surveys.counts_fields, surveys.COUNTS, surveys.check_counts),
        _survey(bounds.SHATTERED_SETS, surveys.sets_fields, surveys.SETS, surveys.check_sets),
    )
}
