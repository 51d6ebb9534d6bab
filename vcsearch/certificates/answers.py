"""Runs the checker on a fresh result, with no file between them."""

from dataclasses import replace

from vcsearch.certificates.dimension import check_upper
from vcsearch.certificates.problems import subject_of
from vcsearch.certificates.subject import Effort, Subject
from vcsearch.certificates.systems import FiniteSystem
from vcsearch.certificates.verdict import Verdict
from vcsearch.certificates.writing import claims
from vcsearch.model.result import Result


def confirmed(result: Result, effort: Effort) -> Result:
    """The result with the evidence "checker", or with a note that says why it has none.

    Its witness has been checked against the definition already. A false upper bound raises CheckError.
    """
    fields, problem, remark = claims(result), result.problem, ""
    subject: Subject
    if identity := problem.identity():
        subject = subject_of(identity, None)
    else:
        system = problem.reduction().system
        subject, fields["positions"] = FiniteSystem(str(problem), system), []
        if system is not problem:
            # The class's own count is not the checker's, so the refuter does all the work.
            fields["evidence"], remark = [], "; it takes the class's reduction on trust"
    verdict = check_upper(Verdict(str(subject)), fields, subject, (), effort)
    notes = (*result.notes, *(f"checker: {line.lower()[0]}{line[1:-1]}{remark}" for line in verdict.findings))
    return replace(
        result, evidence=(*result.evidence, "checker") if verdict.evidence else result.evidence, notes=notes
    )
