"""A result as a certificate."""

import json
from itertools import pairwise
from typing import Any

from vcsearch.certificates.hints import as_cycles
from vcsearch.certificates.identity import content_hash, encode_label
from vcsearch.certificates.reading import FORMAT, MAX_NUMBER, VERSION, Fields
from vcsearch.classes.literature import LITERATURE
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath, write_atomically
from vcsearch.support.integers import to_text

# Points, sets and memberships together. A system that no file can supply is embedded for much longer.
MAX_EMBEDDED = 100_000
MAX_EMBEDDED_WITHOUT_FILE = 5_000_000


def write_certificate(result: Result, path: FilePath) -> None:
    """Save the result with all that `check_certificate` needs to check it again."""
    if result.lower > MAX_NUMBER:
        raise LimitError(f"a certificate holds sizes up to {MAX_NUMBER:,}")
    fields = {"format": FORMAT, "version": VERSION, "problem": _problem(result.problem)}
    fields |= claims(result) | _witness(result)
    # The proof is long, so it comes last.
    fields = dict(sorted(fields.items(), key=lambda field: field[0] in ("encoding", "proof")))
    lines = (
        f" {json.dumps(name)}: {json.dumps(value, indent=2 if name == 'proof' else None)}"
        for name, value in fields.items()
    )
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def claims(result: Result) -> Fields:
    """The bounds, and the evidence for the upper one."""
    fields: Fields = {
        "quantity": result.quantity.key,
        "status": result.status,
        "lower": result.lower,
        "upper": result.upper,
        "evidence": list(result.evidence),
    }
    if "drup" in result.evidence:
        if result.refutation is None:
            raise InputError("the result has the evidence drup, but no refutation")
        fields |= {"encoding": result.refutation.encoding, "proof": list(result.refutation.proof)}
    return fields


def _problem(problem: Any) -> dict[str, Any]:
    named = problem.identity()
    if not isinstance(problem, SetSystem):
        if named is None:
            raise InputError(
                f"{problem} is not a built-in class, so a certificate cannot name it; "
                "certify the system of its reduction() instead"
            )
        return named
    labels, origin = list(map(encode_label, problem.points)), dict(problem.origin)
    if origin.get("class") in [family.name for family in LITERATURE]:
        return origin | {"sha256": content_hash(problem, labels, {})}
    fields: dict[str, Any] = {"sha256": content_hash(problem, labels, origin), "origin": origin}
    limit = MAX_EMBEDDED if "format" in origin else MAX_EMBEDDED_WITHOUT_FILE
    if len(problem.points) + problem.set_count + len(problem.members) <= limit:
        members = problem.members.tolist()
        fields["points"] = labels
        fields["sets"] = [sorted(members[start:stop]) for start, stop in pairwise(problem.starts.tolist())]
    return fields


def _witness(result: Result) -> dict[str, Any]:
    problem, witness = result.problem, result.witness
    if witness is None:
        return {"witness": None, "construction": result.construction}
    hypotheses = result.hypotheses or problem.hypotheses_for(witness)
    if not isinstance(problem, SetSystem):
        return {"witness": list(map(to_text, witness)), "hypotheses": list(map(to_text, hypotheses))}
    positions = problem.indices(witness)
    return {
        "witness": [encode_label(problem.points[position]) for position in positions],
        "positions": positions,
        "hypotheses": list(map(int, hypotheses)),
        "symmetries": as_cycles(problem.symmetries),
    }
