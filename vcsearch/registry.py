"""The built-in classes, by the names that commands and certificates use."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from vcsearch.classes.automata import automata
from vcsearch.classes.lattices import lattices
from vcsearch.classes.squares import squares
from vcsearch.model.classes import IntegerClass
from vcsearch.model.setsystem import SetSystem
from vcsearch.paper.multiples import H, HPrime, HPrimeUpTo
from vcsearch.paper.progressions import Hk, HkPrime
from vcsearch.support.errors import InputError
from vcsearch.support.integers import to_text

Problem = IntegerClass | SetSystem


@dataclass(frozen=True)
class Entry:
    """A name, and the function that builds the class from its integer parameters."""

    name: str
    build: Callable[..., Problem]

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.build).parameters)


PAPER = (
    Entry("H", H),
    Entry("H-prime", HPrime),
    Entry("H-prime", HPrimeUpTo),
    Entry("Hk", Hk),
    Entry("Hk-prime", HkPrime),
)
LITERATURE = (Entry("automata", automata), Entry("lattices", lattices), Entry("squares", squares))
ENTRIES = PAPER + LITERATURE
NAMES = tuple(dict.fromkeys(entry.name for entry in ENTRIES))
PARAMETERS = tuple(sorted({parameter for entry in ENTRIES for parameter in entry.parameters}))


def lookup(name: str, parameters: tuple[str, ...]) -> Entry:
    """The entry with this name, in any letter case, that takes exactly these parameters."""
    named = [entry for entry in ENTRIES if entry.name.lower() == name.lower()]
    if not named:
        raise InputError(f"unknown class {name!r}; the classes are {', '.join(NAMES)}")
    for entry in named:
        if set(entry.parameters) == set(parameters):
            return entry
    wanted = " or ".join(
        " and ".join(f"--{p}" for p in entry.parameters) or "no parameter" for entry in named
    )
    given = f", not {' and '.join(f'--{p}' for p in parameters)}" if parameters else ""
    raise InputError(f"the class {named[0].name} takes {wanted}{given}")


def build(name: str, **parameters: int) -> Problem:
    """The built-in class of this name.

    >>> build("H-prime", n=53)
    HPrimeUpTo(n=53)
    """
    return lookup(name, tuple(parameters)).build(**parameters)


def identify(problem: Problem) -> dict[str, str] | None:
    """The name and parameters of a built-in class, as text; None for anything else.

    >>> identify(Hk(12))
    {'class': 'Hk', 'k': '12'}
    """
    if isinstance(problem, SetSystem):
        return dict(problem.origin) if "class" in problem.origin else None
    for entry in PAPER:
        if entry.build is type(problem):
            return {"class": entry.name} | {key: to_text(value) for key, value in vars(problem).items()}
    return None
