"""The fields that hold the evidence for a VC-dimension."""

from typing import Any

from vcsearch.certificates import definable
from vcsearch.certificates.fields import (
    INDICES,
    INTEGERS,
    LABELS,
    PROOF,
    Fields,
    Shape,
    is_text,
    list_of,
)
from vcsearch.certificates.hints import as_cycles
from vcsearch.certificates.identity import encode_label
from vcsearch.certificates.tables import encode_value
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.integers import to_text


def witness_fields(result: Result) -> dict[str, Any]:
    problem, witness = result.problem, result.witness
    if witness is None:
        return {"witness": None, "construction": result.construction}
    hypotheses = result.hypotheses or problem.hypotheses_for(witness)
    if "formula" in (problem.identity() or {}):
        return definable.witness_fields(witness, hypotheses)
    if not isinstance(problem, SetSystem):
        return {"witness": list(map(to_text, witness)), "hypotheses": list(map(to_text, hypotheses))}
    positions = problem.indices(witness)
    return {
        "witness": [encode_label(problem.points[position]) for position in positions],
        "positions": positions,
        "hypotheses": list(map(int, hypotheses)),
    }


def symmetry_fields(result: Result) -> Fields:
    problem = result.problem
    return {"symmetries": as_cycles(problem.symmetries)} if isinstance(problem, SetSystem) else {}


def table_fields(result: Result) -> Fields:
    """For a table of functions, each point of the witness is a column with a value."""
    tests: Any = result.witness
    labels = [{"tuple": [encode_label(point), encode_value(value)]} for point, value in tests]
    return witness_fields(result) | {"witness": labels}


def shapes(fields: Fields) -> dict[str, Shape]:
    found: dict[str, Shape]
    if "formula" in fields["problem"]:
        found = definable.shapes(fields)
    elif "sha256" in fields["problem"]:
        found = {"witness": LABELS, "positions": INDICES, "hypotheses": INDICES}
        found["symmetries"] = ("a list of maps, each a list of cycles", list_of(list_of(INDICES[1])))
    elif fields.get("witness") is None and "construction" in fields:
        found = {
            "witness": ("null", lambda value: value is None),
            "construction": ("text or null", lambda value: value is None or is_text(value)),
        }
    else:
        found = {"witness": INTEGERS, "hypotheses": INTEGERS}
    if "drup" in fields["evidence"]:
        found |= PROOF
    return found
