"""The growth function of a formula: its fields, and the check of both bounds at each size."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, permutations, product
from math import comb, factorial, prod
from operator import or_
from typing import Any

import numpy as np

from vcsearch.certificates import definable
from vcsearch.certificates.definable.algebra import ONE, functions, keeps_side, rank
from vcsearch.certificates.fields import NATURAL_OR_NULL, Fields, Shape, is_natural, list_of
from vcsearch.certificates.verdict import Verdict
from vcsearch.classes.formulas.conditions import Atom, Not, as_mask, atoms_in, names_used, without_equalities
from vcsearch.classes.formulas.definition import Definition
from vcsearch.model.surveys import Survey
from vcsearch.model.watch import Watch
from vcsearch.support.errors import CheckError, InputError

MAX_COMBINATIONS = 10**9  # of orders and thresholds, at one size
MAX_AT_ONCE = 10**7

_ENTRY = {"lower": is_natural, "upper": is_natural} | {
    name: test for name, (_, test) in definable.WITNESS_SHAPES.items()
}


def _is_entry(entry: Any) -> bool:
    return type(entry) is dict and entry.keys() == _ENTRY.keys() and all(_ENTRY[k](entry[k]) for k in _ENTRY)


def shapes(fields: Fields) -> dict[str, Shape]:
    """`upper`, and any proof, are about the VC-dimension."""
    if fields["status"] == "infinite":
        raise InputError("damaged: a growth function is not infinite")
    return definable.proof_shapes(fields) | {
        "upper": NATURAL_OR_NULL,
        "growth": ("a list of objects with lower, upper, witness and hypotheses", list_of(_is_entry)),
    }


def fields_of(survey: Survey[Any]) -> Fields:
    entries = [
        {"lower": one.lower, "upper": one.upper} | definable.witness_fields(one.points, one.hypotheses)
        for one in survey
    ]
    return {"upper": survey.dimension and survey.dimension.upper, "growth": entries}


def check(fields: Fields, subject: definable.DefinableClass, watch: Watch) -> Iterator[Verdict]:
    yield (verdict := Verdict(str(subject)))
    definition, growth = subject.definition, fields["growth"]
    if (fields["status"] == "exact") != all(entry["lower"] == entry["upper"] for entry in growth):
        raise CheckError(f"the status {fields['status']} does not fit the bounds")
    arguments = {} if fields["upper"] is None else subject.arguments(fields, watch)
    for finding in arguments.values():
        verdict = verdict.adding(f"The VC-dimension is at most {fields['upper']}, {finding}.")
    ceiling, unchecked = 1, []
    for size, entry in enumerate(growth):
        watch.check()
        points, settings = (
            list(map(definition.point, entry["witness"])),
            map(definition.setting, entry["hypotheses"]),
        )
        if len(points) > size or len(set(definition.traces(settings, points)) - {None}) < entry["lower"]:
            raise CheckError(f"the points for size {size} do not show {entry['lower']} patterns")
        if entry["upper"] < entry["lower"]:
            raise CheckError(f"the upper bound {entry['upper']} for size {size} is below the lower bound")
        if arguments:  # the Sauer-Shelah lemma
            ceiling = min(ceiling, sum(comb(size, i) for i in range(min(fields["upper"], size) + 1)))
        for bound in (_by_cover, _by_orders):
            if entry["upper"] < ceiling:
                ceiling = min(ceiling, bound(definition, size, watch) or ceiling)
        if entry["upper"] < ceiling:
            unchecked.append(size)
        ceiling *= 2  # one more point at most doubles the patterns
    verdict = verdict.adding(f"The lower bound on the patterns holds at each size below {len(growth)}.")
    if unchecked:
        yield verdict.adding(f"Not checked: the upper bound at the sizes {', '.join(map(str, unchecked))}.")
    else:
        yield verdict.adding("So does the upper bound.", evidence=("recount",), passed=True)


def _by_cover(definition: Definition, size: int, watch: Watch) -> int | None:
    """One inequality cuts no more subsets from any vectors than from those in general position."""
    atom = definition.condition.part if isinstance(definition.condition, Not) else definition.condition
    if not size or not isinstance(atom, Atom) or atom.relation != ">=":
        return None
    return 2 * sum(comb(size - 1, i) for i in range(rank([ONE, *functions(atom, definition).values()])))


def _by_orders(definition: Definition, size: int, watch: Watch) -> int | None:
    """If every comparison is a threshold, try every order of the points by each of their functions."""
    condition = without_equalities(definition.condition)
    thresholds = {atom: _threshold(atom, definition) for atom in atoms_in(condition)}
    axes = list(dict.fromkeys(one[0] for one in thresholds.values() if one and one[0]))
    if not all(thresholds.values()) or not axes or size > 12 or len(thresholds) > 20:
        return None
    at_once = prod((size + 1) * len(one[1]) if one[0] else 2 for one in thresholds.values() if one)
    if at_once > MAX_AT_ONCE or (at_once + 1_000) * factorial(size) ** (len(axes) - 1) > MAX_COMBINATIONS:
        return None
    everything, most = 2**size - 1, 0
    for others in product(permutations(range(size)), repeat=len(axes) - 1):
        watch.check()
        orders = dict(zip(axes, [tuple(range(size)), *others], strict=True))
        traces = []
        for axis, sides in filter(None, thresholds.values()):
            highest = [0, *accumulate((1 << j for j in orders[axis]), or_)] if axis else [0]
            traces.append([mask if side > 0 else everything - mask for side in sides for mask in highest])
        masks = dict(zip(thresholds, np.ix_(*traces), strict=True))
        patterns = np.ravel(as_mask(condition, masks.__getitem__) & everything)
        most = max(most, int(np.count_nonzero(np.bincount(patterns))))
    return most


def _threshold(atom: Atom, definition: Definition) -> tuple[frozenset[Any], list[int]] | None:
    """The one function that it looks at, if any, and whether it may hold the high (1) or low (-1) values."""
    space = list(functions(atom, definition).values())
    if atom.relation == "%" or rank([ONE, *space]) > 2 or names_used(atom).isdisjoint(definition.parameters):
        return None
    function = max(space, key=max)
    if not (lead := max(function)):
        return frozenset(), [1, -1]
    sides = [side for side in (1, -1) if keeps_side(atom, {lead: Fraction(1)}, side, definition)]
    return frozenset((m, c / function[lead]) for m, c in function.items() if m), sides[:1] or [1, -1]
