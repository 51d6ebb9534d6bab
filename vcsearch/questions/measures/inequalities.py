"""Lets the bounds on one dimension tighten those on another."""

from collections.abc import Mapping
from typing import Any

from vcsearch.model.measurements import Measurement
from vcsearch.model.result import Result
from vcsearch.questions.measures.solving import honest, with_note
from vcsearch.support.errors import CheckError

# In each row, a dimension is at most every later one.
CHAINS = (
    ("vc", "littlestone"),
    ("vc", "star"),
    ("vc", "threshold"),
    ("no-clash", "recursive-teaching", "teaching", "star"),
)
INEQUALITIES = [(small, large) for row in CHAINS for i, small in enumerate(row) for large in row[i + 1 :]]


def tightened(results: Mapping[str, Result]) -> dict[str, Result]:
    """The results for one system, with what the inequalities add. If they break one, raise CheckError."""
    best = dict(results)
    for small, large in INEQUALITIES:
        if small in best and large in best:
            below, above = results[small], results[large]
            if above.upper is not None and below.lower > above.upper:
                raise CheckError(
                    f"the {below.quantity.title} is {below.in_words()}, "
                    f"but the {above.quantity.title} is {above.in_words()}"
                )
            if below.lower > best[large].lower:
                best[large] = _borrowing(best[large], "lower", below)
            upper = best[small].upper
            if above.upper is not None and (upper is None or above.upper < upper):
                best[small] = _borrowing(best[small], "upper", above)
    return {name: honest(one) if isinstance(one, Measurement) else one for name, one in best.items()}


def _borrowing(result: Result, side: str, lender: Result) -> Result:
    changes: dict[str, Any] = {side: getattr(lender, side)}
    shows_upper = isinstance(result, Measurement) and result.shows_upper
    if (side == "lower") == shows_upper:
        changes |= {"evidence": ("inequality",), "refutation": None} | (
            {"hardest": ()} if shows_upper else {}
        )
    else:
        changes["evidence"] = tuple(kind for kind in result.evidence if kind != "checker")
    return with_note(
        result, f"the {side} bound {changes[side]} is that of the {lender.quantity.title}", **changes
    )
