"""The shattered set with the least largest point, where a short walk up the integers finds it."""

from collections import Counter, defaultdict

from vcsearch.classes.integers import IntegerClass

MAX_SIZE = 3
MAX_POINT = 1000


def least_witness(cls: IntegerClass, size: int, limit: int) -> list[int] | None:
    """`size` shattered integers up to `limit`. The largest is as small as can be, then the next, and so on.

    >>> from vcsearch import Hk
    >>> least_witness(Hk(12), 3, 1000), least_witness(Hk(8), 3, 1000), least_witness(Hk(8), 3, 59)
    ([36, 48, 72], [30, 40, 60], None)
    """
    if not 0 < size <= MAX_SIZE:
        return None
    rejecters: dict[int, set[int]] = {}
    rejected: defaultdict[int, list[int]] = defaultdict(list)

    def extend(chosen: list[int], cells: list[set[int]], candidates: list[int]) -> list[int] | None:
        """The cells group the hypotheses that reject the largest point, by their labels of the others."""
        if any(len(cell) < 2 ** (size - len(chosen)) for cell in cells):
            return None
        if len(chosen) == size:
            return chosen if len(cls.hypotheses_for(chosen)) == 2**size else None
        for i, x in enumerate(candidates):
            halves = [half for cell in cells for half in (cell & rejecters[x], cell - rejecters[x])]
            if found := extend([x, *chosen], halves, candidates[:i]):
                return found
        return None

    for top in range(2, min(limit, MAX_POINT) + 1):
        rejecters[top] = set(cls.rejecters(top))
        if len(rejecters[top]) >= 2 ** (size - 1):
            shared = Counter(x for d in rejecters[top] for x in rejected[d])
            if found := extend(
                [top], [rejecters[top]], sorted(x for x in shared if 4 * shared[x] >= 2**size)
            ):
                return found
            for d in rejecters[top]:
                rejected[d].append(top)
    return None
