"""What the checks of Sections 1 and 3 share: the paper's construction, and searches that use no law."""

import random
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from vcsearch.classes.integers import IntegerClass
from vcsearch.model.setsystem import SetSystem
from vcsearch.paper import laws, multiples
from vcsearch.paper.claims.registry import Depth, Undecided, require
from vcsearch.questions.dimension import vc_dimension
from vcsearch.questions.shattering import is_shattered
from vcsearch.support.primes import first_primes

CONSTRUCTIONS = "2 to 7 points, with the subsets labelled as in vcsearch's witness and in other ways"
SINGLE_POINTS = (2, 3)  # what equation (1) gives for one point, under its two labellings


def construction(subsets: Sequence[int]) -> list[int]:
    """The points that vcsearch builds when the k-th prime goes to the subset with bit mask `subsets[k]`.

    They should be those of equation (1), but for a single point, which is repaired.
    """
    primes = first_primes(len(subsets))
    return [
        multiples.point_rejected_by([p for p, subset in zip(primes, subsets, strict=True) if subset >> i & 1])
        for i in range(len(subsets).bit_length() - 1)
    ]


def constructions(depth: Depth) -> Iterator[tuple[list[int], dict[int, int]]]:
    """Sets of at least 2 points from equation (1), each with the subset of each prime."""
    shuffler, sizes = random.Random(0), range(2, depth.pick(8, 11))
    for size in sizes:
        shown: Any = laws.shattered_by_primes(multiples.HPrime(), size)
        yield list(shown.witness), {p: subset for subset, p in enumerate(shown.hypotheses)}
    labellings: list[Sequence[int]] = [*permutations(range(4))]
    labellings += [shuffler.sample(range(2**n), 2**n) for n in sizes[1:] for _ in range(5)]
    for subsets in labellings:
        yield construction(subsets), dict(zip(first_primes(len(subsets)), subsets, strict=True))


def largest_shattered(system: SetSystem) -> list[int]:
    """The indices of a largest shattered set, by a complete search."""
    result = vc_dimension(system, method="search", threads=1)
    if result.status != "exact":
        raise Undecided(f"the search of {system} did not end")
    return system.indices(result.witness or ())


def searched_dimension(cls: IntegerClass) -> int:
    """The dimension, by a search that assumes nothing but the reduction."""
    # Given the class itself, the search would stop at Lemma 3.1's bound, and so could not test it.
    reduction = cls.reduction()
    witness = reduction.points(largest_shattered(reduction.system))
    require(is_shattered(cls, witness), f"{cls} does not shatter {witness}")
    return len(witness)


def labels(cls: IntegerClass, hypotheses: Sequence[int], points: Sequence[int]) -> list[str]:
    """Each hypothesis's labels of the points, as in "01"."""
    require(all(d in cls for d in hypotheses), f"{cls} lacks one of {hypotheses}")
    return ["".join(str(cls.label(d, x)) for x in points) for d in hypotheses]


def require_equal(found: Any, expected: Any, subject: object) -> None:
    require(found == expected, f"{subject}: expected {expected}, but found {found}")
