"""The fields that hold the evidence for these dimensions."""

from collections.abc import Callable
from typing import Any

from vcsearch.certificates.fields import INDICES, LABELS, PROOF, Fields, Shape, list_of
from vcsearch.certificates.identity import encode_label
from vcsearch.model.bounds import NO_CLASH, RECURSIVE_TEACHING, TEACHING
from vcsearch.model.measurements import Measurement
from vcsearch.support.errors import InputError

WITH_LESSONS = (TEACHING.key, RECURSIVE_TEACHING.key, NO_CLASH.key)


def witness_fields(result: Measurement) -> Fields:
    system, key = result.problem, result.quantity.key
    fields: Fields = dict.fromkeys(("witness", "positions", "hypotheses"))
    if result.witness is not None:
        positions = each_point(key, lambda point: system.indices([point])[0], result.witness)
        labels = each_point(key, lambda position: encode_label(system.points[position]), positions)
        fields = {"witness": labels, "positions": positions, "hypotheses": list(result.hypotheses or ())}
    return fields | (
        {"hardest": list(result.hardest)} if key in (TEACHING.key, RECURSIVE_TEACHING.key) else {}
    )


def each_point(key: str, convert: Callable[[Any], Any], witness: Any) -> list[Any]:
    """A witness of this quantity, in the same layout, with each of its points converted."""
    if key in WITH_LESSONS:
        return [list(map(convert, lesson)) for lesson in witness]
    return list(map(convert, witness))


def shapes(fields: Fields) -> dict[str, Shape]:
    key = fields["quantity"]
    if "sha256" not in fields["problem"] or fields["status"] == "infinite":
        raise InputError(f"damaged: the quantity {key} needs a finite system")
    found = {"witness": LABELS, "positions": INDICES, "hypotheses": INDICES}
    if fields.get("witness", ()) is None:
        found = dict.fromkeys(found, ("null, as the witness is", lambda value: value is None))
    elif key in WITH_LESSONS:
        for name in ("witness", "positions"):
            found[name] = (f"a list in which each entry is {found[name][0]}", list_of(found[name][1]))
    if key in (TEACHING.key, RECURSIVE_TEACHING.key):
        found["hardest"] = INDICES
    if "drup" in fields["evidence"]:
        if key != NO_CLASH.key:
            raise InputError(f"damaged: the evidence drup does not belong to the quantity {key}")
        found |= PROOF
    return found
