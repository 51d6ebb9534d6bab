"""Upper bounds that need no solver. docs/formulas.md proves them, and the checker has its own copy."""

from bisect import bisect_left
from collections import Counter
from itertools import count
from math import comb, prod
from typing import NamedTuple

from vcsearch.classes.formulas.conditions import And, Atom, Not, names_used
from vcsearch.classes.formulas.definition import Definition
from vcsearch.classes.formulas.polynomials import Monomial, Number
from vcsearch.model.bounds import Evidence
from vcsearch.support.text import counted


class Ceiling(NamedTuple):
    dimension: int
    evidence: Evidence
    reason: str


def ceiling(definition: Definition) -> Ceiling:
    """The better of the bounds by rank and by counting.

    >>> ceiling(Definition.read("a*x + b*y >= c", "x y", "reals"))[:2]
    (3, 'rank')
    >>> ceiling(Definition.read("a <= x <= b", "x", "reals"))[:2]
    (5, 'counting')
    """
    return min(filter(None, [_by_rank(definition), _by_counting(definition)]), key=lambda one: one.dimension)


def _by_rank(definition: Definition) -> Ceiling | None:
    """For one comparison, perhaps with side conditions on the variables alone or the parameters alone."""
    variables, whole = set(definition.variables), definition.condition
    parts = [p for p in (whole.parts if isinstance(whole, And) else [whole]) if names_used(p) - variables]
    mixed = [part for part in parts if names_used(part) & variables]
    if len(mixed) != 1:
        return None
    negated = isinstance(mixed[0], Not)
    atom = mixed[0].part if isinstance(mixed[0], Not) else mixed[0]
    # A condition on the parameters adds the empty set, which may be the one pattern that != lacks.
    adds_empty = len(parts) > 1
    if (
        not isinstance(atom, Atom)
        or atom.relation == "%"
        or (adds_empty and negated and atom.relation == "==")
    ):
        return None
    rank = _rank(atom, variables, with_constant=adds_empty)
    return Ceiling(
        rank,
        "rank",
        f"rank: the parameters move the polynomial within a space of dimension {rank}, so its values at any "
        f"{counted(rank + 1, 'point')} obey a linear relation, which forbids one pattern",
    )


def _by_counting(definition: Definition) -> Ceiling:
    """The atoms' patterns settle the formula's, and the Sauer-Shelah lemma bounds those of each atom."""
    variables, fixed = set(definition.variables), 1
    ranks: Counter[int] = Counter()
    for atom in definition.atoms:
        if not names_used(atom) & variables:
            fixed *= 2
        elif atom.relation == "%":
            fixed *= atom.modulus ** len(names_used(atom) - variables)
        else:
            ranks[_rank(atom, variables)] += 1

    def are_too_many(size: int) -> bool:
        each = (sum(comb(size, i) for i in range(rank + 1)) ** times for rank, times in ranks.items())
        return fixed * prod(each) < 2**size

    enough = next(2**i for i in count() if are_too_many(2**i))
    size = bisect_left(range(enough), True, key=are_too_many)
    reason = f"counting: the comparisons allow fewer than 2^{size} patterns on any {counted(size, 'point')}"
    return Ceiling(size - 1, "counting", reason)


def _rank(atom: Atom, variables: set[str], *, with_constant: bool = False) -> int:
    """Of the f_i in g(x) + sum of c_i f_i(x), where the c_i are the monomials in the parameters."""
    from flint import fmpz_mat

    functions: dict[Monomial, dict[Monomial, Number]] = {(): {(): 1}} if with_constant else {}
    for monomial, coefficient in atom.polynomial:
        if factor := tuple(name for name in monomial if name not in variables):
            functions.setdefault(factor, {})[tuple(filter(variables.__contains__, monomial))] = coefficient
    columns = {monomial for function in functions.values() for monomial in function}
    return fmpz_mat([[int(f.get(column, 0)) for column in columns] for f in functions.values()]).rank()
