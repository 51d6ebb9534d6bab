"""The built-in classes, by the names that commands and sweeps use."""

from collections.abc import Collection

from vcsearch.classes.literature import LITERATURE
from vcsearch.classes.textbook import TEXTBOOK
from vcsearch.model.classes import HypothesisClass
from vcsearch.model.families import Family
from vcsearch.paper.multiples import H, HPrime, HPrimeUpTo
from vcsearch.paper.progressions import Hk, HkPrime
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

PAPER = tuple(Family(cls.name, cls) for cls in (H, HPrime, HPrimeUpTo, Hk, HkPrime))
FAMILIES = PAPER + LITERATURE + TEXTBOOK
PARAMETERS = tuple(sorted({parameter for family in FAMILIES for parameter in family.parameters}))


def lookup(name: str, parameters: Collection[str]) -> Family:
    """The family with this name, in any letter case, that takes exactly these parameters."""
    named = [family for family in FAMILIES if family.name.lower() == name.lower()]
    if not named:
        names = dict.fromkeys(family.name for family in FAMILIES)
        raise InputError(f"unknown class {name!r}; the classes are {', '.join(names)}")
    for family in named:
        if set(family.parameters) == set(parameters):
            return family
    wanted = " or ".join(" and ".join(map(option, family.parameters)) or "no parameter" for family in named)
    given = f", not {' and '.join(map(option, parameters))}" if parameters else ""
    raise InputError(f"the class {named[0].name} takes {wanted}{given}")


def build(name: str, **parameters: int) -> HypothesisClass:
    """The built-in class of this name.

    >>> build("H-prime", n=53)
    HPrimeUpTo(n=53)
    """
    return lookup(name, parameters).build(**parameters)
