"""The growth function, the shattered sets and their numbers: their fields, and a plain recount of each."""

from collections.abc import Sequence
from math import comb
from typing import Any

from vcsearch.certificates.fields import INDEX_LISTS, INDICES, Fields, Shape, is_natural, list_of
from vcsearch.certificates.measures.concepts import Concepts
from vcsearch.model.surveys import Survey
from vcsearch.support.errors import CheckError
from vcsearch.support.integers import abridge


def _is_growth(entry: Any) -> bool:
    tests = {"lower": is_natural, "upper": is_natural, "positions": INDICES[1]}
    return type(entry) is dict and entry.keys() == tests.keys() and all(tests[k](entry[k]) for k in tests)


GROWTH: dict[str, Shape] = {
    "growth": ("a list of objects with lower, upper and positions", list_of(_is_growth))
}
COUNTS: dict[str, Shape] = {"counts": INDICES}
SETS: dict[str, Shape] = {
    "size": ("a whole number", is_natural),
    "largest": ("true or false", lambda value: type(value) is bool),
    "positions": INDEX_LISTS,
}


def growth_fields(survey: Survey[Any]) -> Fields:
    indices = survey.problem.indices
    return {"growth": [{"lower": v.lower, "upper": v.upper, "positions": indices(v.points)} for v in survey]}


def counts_fields(survey: Survey[Any]) -> Fields:
    return {"counts": list(survey)}


def sets_fields(survey: Survey[Any]) -> Fields:
    positions = list(map(survey.problem.indices, survey))
    return {"size": survey.size or 0, "largest": survey.largest, "positions": positions}


def check_growth(fields: Fields, concepts: Concepts) -> str:
    """Entry m is about m points. Each bound that is confirmed spares work at the larger sizes."""
    entries, dimension, ceiling, ceilings = fields["growth"], None, 1, list[int]()
    if (fields["status"] == "exact") != all(entry["lower"] == entry["upper"] for entry in entries):
        raise CheckError(f"the status {fields['status']} does not fit the bounds")
    for size, entry in enumerate(entries):
        positions, upper = entry["positions"], entry["upper"]
        if len(positions) > size or _patterns(concepts, positions) < entry["lower"]:
            raise CheckError(f"the points for size {size} do not show {entry['lower']} patterns")
        if dimension is not None:  # the Sauer-Shelah lemma
            ceiling = min(ceiling, sum(comb(size, i) for i in range(dimension + 1)))
        if upper < ceiling and _shows_more(concepts, upper, [*ceilings, ceiling]):
            raise CheckError(f"the upper bound {upper} is false: some {size} points show more patterns")
        if dimension is None and upper < 2**size:
            dimension = size - 1
        ceilings.append(min(ceiling, upper))
        ceiling = 2 * ceilings[-1]  # one more point at most doubles the patterns
    return f"both bounds on the patterns hold at each size below {len(entries)}"


def check_counts(fields: Fields, concepts: Concepts) -> str:
    """An exact list ends at the dimension, so it also claims a 0 after its end."""
    counts, is_whole = fields["counts"], fields["status"] == "exact"
    for size, claimed in enumerate([*counts, 0] if is_whole else counts):
        if (count := _count_shattered(concepts, size)) != claimed:
            raise CheckError(f"the number of shattered sets of size {size} is {count:,}, not {claimed:,}")
    rest = ", and no larger set is shattered" if is_whole else ""
    return f"the numbers hold at each size below {len(counts)}{rest}"


def check_sets(fields: Fields, concepts: Concepts) -> str:
    size, listed = fields["size"], fields["positions"]
    for positions in listed:
        if len(positions) != size or _patterns(concepts, positions) != 2**size:
            raise CheckError(f"the positions {abridge(positions)} are not a shattered set of size {size}")
    if len(set(map(frozenset, listed))) < len(listed):
        raise CheckError("a set is listed twice")
    finding = f"each listed set of size {size} is shattered"
    if fields["status"] == "exact":
        if (count := _count_shattered(concepts, size)) != len(listed):
            raise CheckError(f"{count:,} sets of size {size} are shattered, and {len(listed):,} are listed")
        finding += ", and no other is"
    if fields["largest"]:
        if _count_shattered(concepts, size + 1):
            raise CheckError(f"a set of size {size + 1} is shattered too")
        if size and not _count_shattered(concepts, size):
            raise CheckError(f"no set of size {size} is shattered")
        finding += "; none is larger"
    return finding


# A *cell* holds the distinct sets that show one pattern on the points chosen so far, as the bits of a number.


def _split(cells: list[int], column: int) -> list[int]:
    return [part for cell in cells for part in (cell & column, cell & ~column) if part]


def _first_cells(concepts: Concepts) -> list[int]:
    return [concepts.everyone] if concepts.count else []


def _patterns(concepts: Concepts, positions: Sequence[int]) -> int:
    concepts.watch.check()
    cells = _first_cells(concepts)
    for position in positions:
        if position >= len(concepts.system.points):
            raise CheckError(f"the system has no point at position {abridge(position)}")
        cells = _split(cells, concepts.column(position))
    return len(cells)


def _shows_more(concepts: Concepts, most: int, ceilings: list[int]) -> bool:
    """Whether some points show more than `most` patterns, given that m points show at most `ceilings[m]`."""
    columns, size = concepts.all_columns, len(ceilings) - 1
    free = {x for group in concepts.groups.values() for x in group[:size]} & set(concepts.positions)

    def extend(cells: list[int], chosen: list[int]) -> bool:
        concepts.watch.check()
        if len(cells) > most:
            return True
        # The other points cut a cell into at most this many parts, and each part needs a set.
        parts = ceilings[size - len(chosen)]
        if sum(min(cell.bit_count(), parts) for cell in cells) <= most:
            return False
        # Points that share no set with a chosen one cut only one cell, which may be too little.
        if len(cells) - 1 + parts <= most:
            branches = set().union(*(free & concepts.neighbours(x) for x in chosen))
        else:
            branches = set(free)
        if len(chosen) + 1 == size:
            # Nearly all the work is at the last point, where it is enough to count the cells that it cuts.
            large = [cell for cell in cells if cell.bit_count() > 1]
            cuts = (sum(0 != cell & columns[x] != cell for cell in large) for x in branches)
            return len(cells) + max(cuts, default=0) > most
        for x in branches:
            free.remove(x)
            if extend(_split(cells, columns[x]), [*chosen, x]):
                return True
        free.update(branches)
        return False

    return extend(_first_cells(concepts), [])


def _count_shattered(concepts: Concepts, size: int) -> int:
    """The first k points of a group stand for any k of them."""

    def count(cells: list[int], firsts: set[int], wanted: int) -> int:
        concepts.watch.check()
        able = {x for x in firsts if _halves(columns[x], cells, wanted)}
        if wanted == 1:
            return sum(len(concepts.groups[x]) for x in able)
        total = 0
        while able:
            group, parts = concepts.groups[able.pop()], cells
            others = able & concepts.neighbours(group[0])  # one set holds all the points
            for taken, x in enumerate(group[:wanted], 1):
                if taken > 1 and not _halves(columns[x], parts, wanted - taken + 1):
                    break
                parts = _split(parts, columns[x])
                total += comb(len(group), taken) * (
                    count(parts, others, wanted - taken) if taken < wanted else 1
                )
        return total

    if not size or size >= concepts.count.bit_length():
        return int(not size and concepts.count > 0)
    columns = concepts.all_columns
    return count(_first_cells(concepts), set(concepts.groups), size)


def _halves(column: int, cells: list[int], wanted: int) -> bool:
    """Half of the patterns on the wanted points hold a given one, and half do not."""
    half = 1 << (wanted - 1)
    return all(half <= (cell & column).bit_count() <= cell.bit_count() - half for cell in cells)
