"""What is known of a whole number."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["exact", "bounds", "infinite"]
Evidence = Literal[
    "counting",
    "rank",
    "order-types",
    "farkas",
    "theorem",
    "drup",
    "z3",
    "search",
    "inequality",
    "checker",
    "assumed",
]


@dataclass(frozen=True)
class Bounds:
    """`lower` <= the number <= `upper`. With no upper bound, `upper` is None.

    >>> Bounds(3, 3).value, Bounds(3, 5).status, Bounds(3, 5).in_words()
    (3, 'bounds', 'between 3 and 5')
    """

    lower: int
    upper: int | None

    @property
    def value(self) -> int | None:
        """The number, if the bounds meet."""
        return self.lower if self.lower == self.upper else None

    @property
    def status(self) -> Status:
        return "bounds" if self.value is None else "exact"

    def agrees_with(self, other: "Bounds") -> bool:
        """Whether some number lies within both."""
        return all(
            upper is None or max(self.lower, other.lower) <= upper for upper in (self.upper, other.upper)
        )

    def in_words(self) -> str:
        if self.upper is None:
            return f"at least {self.lower}"
        return f"between {self.lower} and {self.upper}" if self.value is None else f"exactly {self.value}"

    def as_range(self) -> str:
        """For a cell of a table: 3, 3..5 or 3.."""
        upper = "" if self.upper is None else self.upper
        return f"{self.lower}..{upper}" if self.value is None else str(self.value)


@dataclass(frozen=True)
class Quantity:
    """What is asked for: `key` names it in files, and `title` in sentences."""

    key: str
    title: str
    is_dimension: bool = True  # one number, and not a list

    @property
    def field(self) -> str:
        """Names the exact value in JSON and CSV."""
        return f"{self.key.replace('-', '_')}_dimension"


VC_DIMENSION = Quantity("vc", "VC-dimension")
LITTLESTONE = Quantity("littlestone", "Littlestone dimension")
TEACHING = Quantity("teaching", "teaching dimension")
RECURSIVE_TEACHING = Quantity("recursive-teaching", "recursive teaching dimension")
NO_CLASH = Quantity("no-clash", "no-clash dimension")
STAR = Quantity("star", "star number")
THRESHOLD = Quantity("threshold", "threshold dimension")
PSEUDO = Quantity("pseudo", "pseudo-dimension")
GRAPH = Quantity("graph", "graph dimension")
PARTIAL = Quantity("partial", "partial VC-dimension")
NATARAJAN = Quantity("natarajan", "Natarajan dimension")
DS = Quantity("ds", "DS dimension")
FAT_SHATTERING = Quantity("fat-shattering", "fat-shattering dimension")
FAMILY = Quantity("family", "greatest size")
GROWTH = Quantity("growth", "growth function", is_dimension=False)
SHATTERED_SETS = Quantity("shattered-sets", "shattered sets", is_dimension=False)
SHATTERED_COUNTS = Quantity("shattered-counts", "numbers of shattered sets", is_dimension=False)
