"""Runs the search for one dimension, and checks each witness before it counts."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from vcsearch.model.answers import noting
from vcsearch.model.bounds import Quantity
from vcsearch.model.measurements import Measurement
from vcsearch.model.result import Refutation
from vcsearch.model.run import Run
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import Stopped, Watch
from vcsearch.questions.asking import Job
from vcsearch.support.errors import CheckError

if TYPE_CHECKING:
    from vcsearch.engines.measures.findings import Witness

TINY_POINTS = 6

Kind = TypeVar("Kind", bound=Measurement)


class MeasureSolver(Generic[Kind]):
    """`engine` names a function in `engines.measures`. Loading it loads Numba, so that waits until now.

    A dimension that `is_logarithmic` is at most log2 of the number of sets.
    """

    def __init__(self, job: Job, kind: type[Kind], engine: str, is_logarithmic: bool) -> None:
        system = job.problem
        most = min(len(system.points), max(system.set_count - 1, 0))
        self._job, self._engine = job, engine
        self._ceiling = system.counting_bound() if is_logarithmic else most
        notes = tuple(system.remarks())
        self._known = kind(0, self._ceiling, system, None, None, ("counting",), notes, quantity=job.quantity)
        job.watch.bounds = self._known

    def solve(self, last_only: bool = False) -> Kind:
        system, watch = self._job.problem, self._job.watch
        watch.check()
        from vcsearch.certificates.measures.claims import DEFINITIONS
        from vcsearch.certificates.measures.concepts import Concepts
        from vcsearch.engines.measures.forms import forms_of

        module, function = self._engine.split(".")
        search = getattr(import_module(f"vcsearch.engines.measures.{module}"), function)
        checked_size, concepts = DEFINITIONS[self._job.quantity.key].witness, Concepts(system, watch)
        findings = search(forms_of(system), watch)
        for finding in {type(one): one for one in findings}.values() if last_only else findings:
            if isinstance(finding, Refutation):
                known = _with_refutation(self._known, finding)
            else:
                known = _with_witness(self._known, finding, checked_size(concepts, *finding))
            if known.lower > (known.upper or 0):
                title = known.quantity.title
                raise CheckError(f"the bounds on the {title} cross: {known.lower} and {known.upper}")
            watch.bounds = self._known = known
        return self._known

    def so_far(self) -> Kind:
        result = exact_only_with_witness(self._known)
        if result.shows_upper and (result.witness_size is None or result.witness_size > self._ceiling):
            return noting(result, f"counting alone gives the upper bound {self._ceiling}")
        return result


def tiny_result(
    solver: Callable[[Job], MeasureSolver[Kind]], system: SetSystem, quantity: Quantity, run: Run
) -> Kind | None:
    """Such a class is settled before a thread would start, so only its last findings matter."""
    if len(system.points) <= TINY_POINTS and system.set_count <= 2**TINY_POINTS:
        with suppress(Stopped):
            return solver(Job(system, quantity, run, Watch(run.time_limit), None)).solve(last_only=True)
    return None


def exact_only_with_witness(result: Kind) -> Kind:
    """Bounds that meet with no witness of that size are left a step apart."""
    if result.value is None or (result.witness_size or 0) == result.value:
        return result
    side = {"upper": result.value + 1} if result.shows_upper else {"lower": result.value - 1}
    note = f"the bounds would meet at {result.value}, but no witness of that size was found"
    return noting(result, note, **side)


def _with_refutation(known: Kind, refutation: Refutation) -> Kind:
    size, proved = refutation.size, refutation if refutation.proof else None
    bound: dict[str, Any] = {"lower": size + 1} if known.shows_upper else {"upper": size - 1}
    return replace(
        known, evidence=(refutation.evidence,), hardest=refutation.hardest, refutation=proved, **bound
    )


def _with_witness(known: Kind, witness: "Witness", size: int) -> Kind:
    points, hypotheses = known.problem.points, tuple(witness.hypotheses)
    if known.shows_upper:
        lessons = tuple(tuple(map(points.__getitem__, lesson)) for lesson in witness.positions)
        return replace(known, upper=min(size, known.upper or 0), witness=lessons, hypotheses=hypotheses)
    return replace(
        known, lower=size, witness=tuple(points[x] for x in witness.positions), hypotheses=hypotheses
    )
