"""Checking a certificate, and saying exactly what that established."""

from dataclasses import dataclass
from typing import Any

from vcsearch.certificates import formula, rup
from vcsearch.certificates.paper import CLASSES, PaperClass
from vcsearch.certificates.reading import Fields, read_certificate
from vcsearch.certificates.systems import FiniteSystem, not_about_a_file
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError, LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.text import printable

Problem = PaperClass | FiniteSystem


@dataclass(frozen=True)
class Verdict:
    """What a check established. A bound that it did not establish is None, whatever the certificate claims.

    Attributes:
        evidence: What the upper bound was checked by: "counting", "drup", both or neither.
        findings: One sentence for each thing that was or was not checked.
    """

    problem: str
    lower: int | None
    upper: int | None
    evidence: tuple[str, ...]
    findings: tuple[str, ...]

    @property
    def dimension(self) -> int | None:
        """The VC-dimension, if both bounds were checked and they meet."""
        return self.lower if self.lower == self.upper else None

    @property
    def summary(self) -> str:
        if self.lower is None and self.upper is None:
            return "neither bound could be checked"
        if self.lower is None:
            return f"VC-dimension at most {self.upper} (checked the upper bound alone)"
        if self.upper is None:
            return f"VC-dimension at least {self.lower} (checked the lower bound alone)"
        value = (
            f"exactly {self.lower}" if self.lower == self.upper else f"between {self.lower} and {self.upper}"
        )
        return f"VC-dimension {value} (checked both bounds)"

    def __str__(self) -> str:
        lines = [f"{self.problem}: {self.summary}", *(f"- {finding}" for finding in self.findings)]
        return "\n".join(map(printable, lines))

    def to_json(self) -> dict[str, Any]:
        return {
            "problem": self.problem,
            "summary": self.summary,
            "vc_dimension": self.dimension,
            "lower": self.lower,
            "upper": self.upper,
            "evidence": list(self.evidence),
            "findings": list(self.findings),
        }


def check_certificate(path: FilePath, input: FilePath | SetSystem | None = None) -> Verdict:
    """Check a certificate from the definitions. `input` is the system that it should be about.

    Raises CheckError if a claim fails, and InputError if the file is not a well-formed certificate.
    """
    try:
        fields = read_certificate(path)
        problem = _problem(fields["problem"], input)
        _check_consistency(fields, problem)
        lower, lower_finding = _check_lower(fields, problem)
        evidence, findings = _check_upper(fields, problem)
    except (CheckError, InputError) as error:
        raise type(error)(f"{path}: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: damaged: a label is nested too deeply") from error
    upper = fields["upper"] if evidence else None
    return Verdict(str(problem), lower, upper, tuple(evidence), (lower_finding, *findings))


def _problem(problem: Fields, given: FilePath | SetSystem | None) -> Problem:
    if problem.get("class") in CLASSES:
        if given is not None:
            raise not_about_a_file(problem)
        return PaperClass.named(problem)
    if "sha256" not in problem:
        raise InputError(f"damaged: the class {abridge(problem['class'])!r} is unknown, or lacks its sha256")
    return FiniteSystem.described(problem, given)


def _check_consistency(fields: Fields, problem: Problem) -> None:
    status, lower, upper, evidence = (fields[name] for name in ("status", "lower", "upper", "evidence"))
    if upper is not None and lower > upper:
        raise CheckError(f"the lower bound {abridge(lower)} is above the upper bound {abridge(upper)}")
    if status != ("infinite" if upper is None else "exact" if lower == upper else "bounds"):
        raise CheckError(f"the status {status} does not fit the bounds {abridge(lower)} and {abridge(upper)}")
    if (upper is None) != (isinstance(problem, PaperClass) and problem.unbounded):
        raise CheckError(f"the dimension of {problem} is {'finite' if upper is None else 'infinite'}")
    if upper is None and {"counting", "drup"} & set(evidence):
        raise CheckError("it gives evidence for an upper bound, but no upper bound")
    if upper is not None and not evidence:
        raise CheckError("it names no evidence for its upper bound")


def _check_lower(fields: Fields, problem: Problem) -> tuple[int | None, str]:
    lower, witness = fields["lower"], fields["witness"]
    if witness is None:
        return None, "Lower bound: not checked, because the certificate does not write out a witness."
    if len(witness) != lower:
        raise CheckError(f"the witness has {len(witness)} points, but the lower bound is {abridge(lower)}")
    count = len(fields["hypotheses"])
    has_no_sets = isinstance(problem, FiniteSystem) and problem.system.set_count == 0
    if count != 2**lower and not (has_no_sets and lower == 0):
        raise CheckError(f"{lower} points need 2^{lower} hypotheses, and there are {count}")
    problem.check_witness(fields)
    if has_no_sets:
        return 0, "Lower bound: the family has no sets, and its dimension is 0 by convention."
    return lower, f"Lower bound: the witness of size {lower} is shattered; each pattern has its hypothesis."


def _check_upper(fields: Fields, problem: Problem) -> tuple[list[str], list[str]]:
    """The kinds of evidence that were checked, and the findings."""
    if fields["upper"] is None:
        return [], ["That the dimension is infinite rests on Theorem 1.1, which no finite check repeats."]
    size = fields["upper"] + 1
    checked, findings = [], []
    if "counting" in fields["evidence"]:
        try:
            reason = problem.counting_argument(size)
        except LimitError as limit:
            findings.append(f"Upper bound: the count was not checked, because {limit}.")
        else:
            if reason is None:
                raise CheckError(f"counting does not rule out a shattered set of size {size}")
            checked.append("counting")
            findings.append(f"Upper bound, by counting: {reason}.")
    if "drup" in fields["evidence"]:
        if fields["encoding"] != formula.ENCODING:
            raise InputError(f"the encoding {abridge(fields['encoding'])!r} is unknown to this release")
        rup.replay(formula.clauses(problem.family(), size), fields["proof"])
        checked.append("drup")
        where = " in the finite reduction" if isinstance(problem, PaperClass) else ""
        findings.append(
            f"Upper bound, by replaying the DRUP proof: no set of size {size} is shattered{where}."
        )
    unchecked = (
        "Upper bound: not checked. It rests on a search, on z3 or on a theorem, and has no proof here."
    )
    return checked, findings or [unchecked]
