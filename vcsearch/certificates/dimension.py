"""Checks the two bounds of a VC-dimension."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vcsearch.certificates import cnf, rup, verified
from vcsearch.certificates.fields import Fields
from vcsearch.certificates.hints import from_cycles, plan, plan_for_alike
from vcsearch.certificates.refuter.orbits import require_automorphism
from vcsearch.certificates.refuter.running import find_shattered
from vcsearch.certificates.subject import Algebraic, Effort, Subject
from vcsearch.certificates.verdict import Verdict
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.groups import Map
from vcsearch.support.integers import abridge
from vcsearch.support.text import braced


def check(fields: Fields, subject: Subject, effort: Effort) -> Iterator[Verdict]:
    yield (verdict := _check_lower(fields, subject))
    generators = []
    for cycles in fields.get("symmetries", ()):
        effort.watch.check()
        generators.append(from_cycles(cycles, len(subject.system.points)))
        require_automorphism(subject.system, generators[-1])
    if fields["upper"] is not None or fields["status"] == "infinite":
        yield check_upper(verdict, fields, subject, generators, effort)


def _check_lower(fields: Fields, subject: Subject) -> Verdict:
    lower, witness, verdict = fields["lower"], fields["witness"], Verdict(str(subject))
    if witness is None:
        return _check_unwritten(verdict, lower, subject)
    if len(witness) != lower:
        raise CheckError(f"the witness has {len(witness)} points, but the lower bound is {abridge(lower)}")
    count = len(fields["hypotheses"])
    if not count and not lower and "positions" in fields and not subject.system.set_count:
        return verdict.adding("Lower bound: the family has no sets, so it is 0 by convention.", lower=0)
    if count != 2**lower:
        raise CheckError(f"{lower} points need 2^{lower} hypotheses, and there are {count}")
    subject.check_witness(fields)
    finding = f"Lower bound: the witness of size {lower} is shattered; each pattern has its hypothesis."
    return verdict.adding(finding, lower=lower)


def _check_unwritten(verdict: Verdict, lower: int, subject: Subject) -> Verdict:
    """`verdict`, with a lower bound that has no witness if a theorem gives it."""
    theorem = subject.theorem()
    if theorem and (theorem.upper is None or lower <= theorem.lower):
        return verdict.adding(f"Lower bound, with no witness, by {theorem.reason}.", lower=lower)
    if theorem and theorem.upper is not None and lower > theorem.upper:
        raise CheckError(f"the lower bound {lower} contradicts {theorem.reason}")
    return verdict.adding("Lower bound: not checked, as no witness is written out.")


def check_upper(
    verdict: Verdict, fields: Fields, subject: Subject, generators: Sequence[Map], effort: Effort
) -> Verdict:
    """`verdict`, with the upper bound if it could be checked. A false one raises CheckError."""
    upper = fields["upper"]
    if upper is None:
        theorem = subject.theorem()
        if not theorem or theorem.upper is not None:
            raise CheckError(f"the dimension of {subject} is finite")
        return verdict.adding(
            f"The dimension is infinite by {theorem.reason}.", evidence=("theorem",), infinite=True
        )
    try:
        findings = _by_the_named_evidence(fields, subject, effort.watch)
    except CheckError:
        # If the bound itself is false, a larger shattered set is the better answer.
        _independently(fields, subject, generators, effort)
        raise
    if not findings or effort.program:
        findings |= _independently(fields, subject, generators, effort)
    if not findings:
        basis = "rests on z3 alone, and " if fields["evidence"] == ["z3"] else ""
        return verdict.adding(f"Upper bound: not checked. It {basis}is past the reach of the checker.")
    for finding in findings.values():
        verdict = verdict.adding(f"Upper bound, {finding}.", upper=upper, evidence=tuple(findings))
    return verdict


def _by_the_named_evidence(fields: Fields, subject: Subject, watch: Watch) -> dict[str, str]:
    """A finding for each kind of evidence that the certificate holds, and that was checked."""
    size, findings = fields["upper"] + 1, {}
    if "counting" in fields["evidence"]:
        try:
            if (reason := subject.counting_argument(size)) is None:
                raise CheckError(f"counting does not rule out a shattered set of size {size}")
            findings["counting"] = f"by counting: {reason}"
        except LimitError:
            pass
    if isinstance(subject, Algebraic):
        findings |= subject.arguments(fields, watch)
    if "drup" in fields["evidence"]:
        if fields["encoding"] != cnf.ENCODING:
            raise InputError(f"the encoding {abridge(fields['encoding'])!r} is unknown to this release")
        rup.replay(cnf.clauses(cnf.distinct_sets(subject.system), size), fields["proof"], watch.check)
        findings["drup"] = f"by replaying the DRUP proof: {_none_of(size, fields)}"
    return findings


def _independently(
    fields: Fields, subject: Subject, generators: Sequence[Map], effort: Effort
) -> dict[str, str]:
    size = fields["upper"] + 1
    if subject.can_be_refuted(effort.patient and "theorem" not in fields["evidence"]):
        return _by_refuting(fields, subject, generators, effort)
    theorem = subject.theorem()
    if theorem and (theorem.upper is None or theorem.lower >= size):
        raise _too_low(size, theorem.points(size))
    if theorem and theorem.upper is not None and theorem.upper < size:
        return {"theorem": f"with no search, by {theorem.reason}"}
    if theorem and theorem.search and theorem.upper == size:
        with suppress(LimitError):
            if points := theorem.search(effort.watch):
                raise _too_low(size, braced(sorted(points)))
            return {"theorem": f"by {theorem.reason}; a complete search shows that k < K_{size}"}
    return {}


def _by_refuting(
    fields: Fields, subject: Subject, generators: Sequence[Map], effort: Effort
) -> dict[str, str]:
    system, size = subject.system, fields["upper"] + 1
    if not system.set_count:
        return {"counting": "by counting: there are no sets"}
    hint = plan(generators or system.symmetries, len(system.points), size)
    hint = hint if hint.maps else plan_for_alike(system)
    finding = _none_of(size, fields) + (", using symmetries that it tested" if hint.maps else "")
    if effort.program and verified.accepts(effort.program, system, fields, hint, effort.watch):
        return {"verified": f"by the refuter that is proved in Coq: {finding}"}
    found = find_shattered(system, size, hint, effort.threads, effort.watch)
    if found is None and not effort.program:
        return {"refuter": f"by the refuter: {finding}"}
    if found is None or len(system.realisers(found)) != 2**size:
        raise Stopped("the refuters are at odds, which is a fault of vcsearch")
    raise _too_low(size, braced(subject.lift(found)))


def _none_of(size: int, fields: Fields) -> str:
    return f"no set of size {size} is shattered{'' if 'positions' in fields else ' in the finite reduction'}"


def _too_low(size: int, points: str) -> CheckError:
    return CheckError(f"the upper bound {size - 1} is false: this set of size {size} is shattered: {points}")
