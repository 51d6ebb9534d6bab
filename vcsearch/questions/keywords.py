"""The keywords of the Python functions, with their types."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypedDict

from vcsearch.formats.objects import Arcs, Missing, Neighbourhoods
from vcsearch.model.run import DEFAULTS, Method, Run, Symmetry
from vcsearch.model.watch import OnProgress
from vcsearch.support.files import FilePath

if TYPE_CHECKING:
    from distributed import Client


class Reading(TypedDict, total=False):
    """How a Python object becomes sets. They go to `as_class`."""

    neighbourhoods: Neighbourhoods | None
    arcs: Arcs | None
    nonzero: bool
    missing: Missing | None


class Means(Reading, total=False):
    method: Method
    check: bool
    symmetries: Iterable[Symmetry]
    threads: int | None
    time_limit: float | None
    checkpoint: FilePath | None
    scheduler: "str | Client | None"
    margin: float | str | Fraction | Decimal | None


class Keywords(Means, total=False):
    """`measure` and `sweep` report their progress in other ways."""

    progress: OnProgress


READING = Reading.__optional_keys__
_KNOWN = Keywords.__optional_keys__
_AS_GIVEN = _KNOWN - READING - {"symmetries", "margin"}


def run_of(keywords: Mapping[str, Any]) -> Run:
    if _AS_GIVEN.issuperset(keywords):
        return Run(**keywords) if keywords else DEFAULTS
    if unknown := keywords.keys() - _KNOWN:
        raise TypeError(f"unexpected keyword {min(unknown)!r}; the options are {', '.join(sorted(_KNOWN))}")
    # Both None and False leave a choice of reading to the default, but 0 is a choice.
    given = {name: value for name, value in keywords.items() if value is not None and value is not False}
    return Run(
        **{name: value for name, value in keywords.items() if name in _AS_GIVEN},
        symmetries=tuple(given.get("symmetries", ())),
        reading={name: value for name, value in given.items() if name in READING or name == "margin"},
    )
