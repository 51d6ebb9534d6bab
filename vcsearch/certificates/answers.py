"""Runs the checker on a fresh result, with no file between them."""

from dataclasses import replace

from vcsearch.certificates.dimension import check_unwritten, check_upper
from vcsearch.certificates.problems import subject_of
from vcsearch.certificates.subject import Effort, Subject
from vcsearch.certificates.systems import FiniteSystem
from vcsearch.certificates.verdict import Verdict
from vcsearch.certificates.writing import claims
from vcsearch.model.result import Result


def confirmed(result: Result, effort: Effort) -> Result:
    """The result with the evidence "checker", or with a note that says why it has none.

    A witness has been checked against the definition already. A false bound raises CheckError.
    """
    fields, problem, remark = claims(result), result.problem, ""
    subject: Subject
    if identity := problem.identity():
        subject = subject_of(identity, None)
    elif reduction := problem.reduction_if_any():
        subject, fields["positions"] = FiniteSystem(str(problem), reduction.system), []
        if reduction.system is not problem:
            # The class's own count is not the checker's, so the refuter does all the work.
            fields["evidence"], remark = [], "; it takes the class's reduction on trust"
    else:
        return replace(result, notes=(*result.notes, "checker: not checked, as the class has no reduction"))
    verdict = Verdict(str(subject), result.lower)
    if result.witness is None:
        verdict = check_unwritten(Verdict(str(subject)), result.lower, subject)
    verdict = check_upper(verdict, fields, subject, (), effort)
    notes = (*result.notes, *(f"checker: {line.lower()[0]}{line[1:-1]}{remark}" for line in verdict.findings))
    passed = verdict.evidence and verdict.lower is not None
    return replace(result, evidence=(*result.evidence, "checker") if passed else result.evidence, notes=notes)
