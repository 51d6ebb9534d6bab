"""The quantities that a certificate can be about."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from vcsearch.certificates import dimension, witnesses
from vcsearch.certificates.fields import Fields, Shape
from vcsearch.certificates.measures import claims, layout
from vcsearch.certificates.subject import Effort, Subject
from vcsearch.certificates.verdict import Verdict


class Kind(NamedTuple):
    """How the evidence for one quantity is written, opened and checked."""

    fields: Callable[[Any], Fields]  # of a result
    shapes: Callable[[Fields], dict[str, Shape]]
    check: Callable[[Fields, Subject, Effort], Iterator[Verdict]]  # yields the verdict as it grows


QUANTITIES = {"vc": Kind(witnesses.witness_fields, witnesses.shapes, dimension.check)}
QUANTITIES |= dict.fromkeys(claims.DEFINITIONS, Kind(layout.witness_fields, layout.shapes, claims.check))
