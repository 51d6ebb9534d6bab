"""What `find` asks of a family of sets, and what it answers."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import combinations
from math import comb
from typing import Any

from vcsearch.model.bounds import Bounds
from vcsearch.model.result import Result
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath, write_atomically
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.text import braced, counted

MAX_POINTS = 30
MAX_CANDIDATES = 8192
MAX_TRACES = 40_000_000  # candidates times the sets of points that a dimension speaks of


@dataclass(frozen=True)
class Properties:
    """Each permutation in `invariant` is the tuple of its images."""

    points: int
    uniform: int | None = None
    vc_at_most: int | None = None
    teaching_at_least: int | None = None
    antichain: bool = False
    intersecting: bool = False
    invariant: tuple[tuple[int, ...], ...] = ()

    def __post_init__(self) -> None:
        vars(self)["points"] = require_integer("points", self.points, 0, MAX_POINTS)
        for name in ("uniform", "vc_at_most", "teaching_at_least"):
            if (value := vars(self)[name]) is not None:
                vars(self)[name] = require_integer(name, value, 0)
        vars(self).update(antichain=bool(self.antichain), intersecting=bool(self.intersecting))
        if any(sorted(images) != list(range(self.points)) for images in self.invariant):
            raise InputError("each map of an invariant family must permute the points")
        if (count := self.candidate_count) > MAX_CANDIDATES:
            raise LimitError(f"{count:,} possible members is past the limit of {MAX_CANDIDATES:,}")
        sizes = {None if self.vc_at_most is None else self.vc_at_most + 1, self.teaching_at_least} - {None}
        parts, most = sum(comb(self.points, size or 0) for size in sizes), MAX_TRACES // max(count, 100)
        if parts > most:
            raise LimitError(f"{parts:,} sets of points to look at is past the limit of {most:,}")

    @property
    def candidate_count(self) -> int:
        return 2**self.points if self.uniform is None else comb(self.points, self.uniform)

    def candidates(self) -> list[int]:
        """The possible members, rising. Bit x of each says whether it holds the point x."""
        return list(range(2**self.points)) if self.uniform is None else subsets(self.points, self.uniform)

    def identity(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        parts = {
            f"{self.uniform}-uniform": self.uniform is not None,
            f"of VC-dimension at most {self.vc_at_most}": self.vc_at_most is not None,
            f"with no teaching set of fewer than {self.teaching_at_least} points": self.teaching_at_least,
            "an antichain": self.antichain,
            "intersecting": self.intersecting,
            f"invariant under {' and '.join(map(_as_cycles, self.invariant))}": self.invariant,
        }
        return ", ".join([f"a family on {counted(self.points, 'point')}", *filter(parts.get, parts)])


def subsets(points: int, size: int) -> list[int]:
    """All sets of this size, as rising bit masks."""
    return sorted(sum(1 << x for x in one) for one in combinations(range(points), min(size, points + 1)))


def points_of(mask: int) -> tuple[int, ...]:
    return tuple(x for x in range(mask.bit_length()) if mask >> x & 1)


def parse_permutations(given: str | Iterable[str], points: int) -> tuple[tuple[int, ...], ...]:
    """A comma or semicolon between two cycles starts another permutation.

    >>> parse_permutations("(0 1)(2 3), (0, 1, 2)", 4)
    ((1, 0, 3, 2), (1, 2, 0, 3))
    """
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"write a permutation as text, such as '(0 1 2)(3 4)', not {abridge(repr(given))}")
    return tuple(_images(part, points) for text in texts for part in re.split(r"(?<=\))\s*[,;]", text))


def _images(text: str, points: int) -> tuple[int, ...]:
    if not re.fullmatch(r"\s*(\([0-9,\s]*\)\s*)+", text):
        raise InputError(f"{abridge(text)!r} is not a permutation in cycles, such as '(0 1 2)(3 4)'")
    images, unused = list(range(points)), {str(x): x for x in range(points)}
    for cycle in text.split(")"):
        try:
            moved = [unused.pop(name) for name in re.findall("[0-9]+", cycle)]
        except KeyError as error:
            raise InputError(
                f"in {abridge(text)!r}, {abridge(error.args[0])} occurs twice or is not one of the points "
                f"0 to {points - 1}; put a comma between two permutations"
            ) from None
        for x, image in zip(moved, moved[1:] + moved[:1], strict=True):
            images[x] = image
    return tuple(images)


def _as_cycles(images: tuple[int, ...]) -> str:
    text = ""
    for start in range(len(images)):
        cycle = [start]
        while images[cycle[-1]] != start:
            cycle.append(images[cycle[-1]])
        if len(cycle) > 1 and start == min(cycle):
            text += f"({' '.join(map(str, cycle))})"
    return text or "()"


@dataclass(frozen=True, repr=False)
class FamilyResult(Result):
    """`lower` and `upper` bound how many sets such a family can have. `witness` is the largest one met.

    Attributes:
        wanted: How many sets were asked for, or None for as many as possible.
    """

    problem: Any
    witness: tuple[tuple[int, ...], ...]
    wanted: int | None = None

    @property
    def status(self) -> Any:
        """One of found, none and unknown; for the largest family, exact or bounds."""
        if self.wanted is None:
            return Bounds(self.lower, self.upper).status
        if self.lower >= self.wanted:
            return "found"
        return "none" if self.upper is not None and self.upper < self.wanted else "unknown"

    @property
    def family(self) -> SetSystem | None:
        """On the points 0, 1, ... It is None if the status is none or unknown."""
        if self.status in ("none", "unknown"):
            return None
        return SetSystem.from_sets(self.witness, range(self.problem.points))

    def save(self, path: FilePath) -> None:
        """Write the family in the Hypergraph Interchange Format, which keeps empty sets and unused points."""
        if self.family is None:
            raise InputError("no family was found, so there is none to save")
        fields = {
            "network-type": "undirected",
            "nodes": [{"node": x} for x in range(self.problem.points)],
            "edges": [{"edge": i} for i in range(1, self.lower + 1)],
            "incidences": [{"edge": i, "node": x} for i, one in enumerate(self.witness, 1) for x in one],
        }
        write_atomically(path, json.dumps(fields) + "\n")

    def to_json(self) -> dict[str, Any]:
        return {
            "problem": str(self.problem),
            "status": self.status,
            "lower": self.lower,
            "upper": self.upper,
            "family": None if self.family is None else list(map(list, self.witness)),
            "evidence": list(self.evidence),
            "notes": list(self.notes),
        }

    def headline(self) -> str:
        sets, wanted = counted(self.lower, "set"), f" with {self.wanted} sets or more" * (self.wanted != 1)
        outcome = {
            "found": f"found, with {sets}",
            "none": f"there is none{wanted}",
            "unknown": f"unknown whether there is one{wanted}",
            "exact": f"the largest has {sets} (exact)",
            "bounds": f"the largest has {self.in_words()} sets (bounds only)",
        }
        return f"{self.problem}: {outcome[self.status]}"

    def _details(self) -> list[str]:
        lines = [] if self.family is None else [f"Family: {' '.join(map(braced, self.witness)) or 'no sets'}"]
        if self.status not in ("found", "unknown"):
            lines.append(f"Upper bound rests on: {', '.join(self.evidence)}")
        return lines + [f"- {note}" for note in self.notes]
