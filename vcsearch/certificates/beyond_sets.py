"""The checker of the partial, Natarajan, fat-shattering and DS dimensions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from vcsearch.certificates.fields import INDICES, LABELS, Fields, Shape
from vcsearch.certificates.identity import encode_label
from vcsearch.certificates.measures.concepts import as_bits
from vcsearch.certificates.subject import Effort
from vcsearch.certificates.verdict import Verdict
from vcsearch.model.bounds import DS, FAT_SHATTERING, NATARAJAN, PARTIAL
from vcsearch.model.waiting import watched
from vcsearch.model.watch import Watch
from vcsearch.support.errors import CheckError
from vcsearch.support.text import counted

QUANTITIES = (PARTIAL, NATARAJAN, FAT_SHATTERING, DS)

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Rows:
    """A table. For the fat-shattering dimension, its values are fractions."""

    name: str
    rows: Sequence[Sequence[Any]]
    margin: Any = None
    points: Sequence[object] = ()  # their encoded labels

    def require_shattered(self, key: str, positions: Sequence[int], hypotheses: Sequence[int]) -> None:
        if any(i >= len(self.rows) for i in hypotheses) or len(set(positions)) < len(positions):
            raise CheckError("the witness names a row that does not exist, or a point twice")
        traces = [tuple(self.rows[i][x] for x in positions) for i in hypotheses]
        if key == DS.key:
            if positions and (not traces or any(_lonely(set(traces), j) for j in range(len(positions)))):
                raise CheckError("a row of the witness lacks a neighbour")
        elif positions and len(traces) != 2 ** len(positions):
            raise CheckError(f"the witness needs 2^{len(positions)} rows")
        for j in range(len(positions)) if key != DS.key else ():
            low, high = ({one[j] for p, one in enumerate(traces) if p >> j & 1 == bit} for bit in (0, 1))
            if not self._are_parted(key, low, high):
                raise CheckError(f"the rows do not show their patterns at witness point {j}")

    def _are_parted(self, key: str, low: set[Any], high: set[Any]) -> bool:
        if key == FAT_SHATTERING.key:
            return min(high) - max(low) >= 2 * self.margin
        return (low, high) == ({0}, {1}) if key == PARTIAL.key else len(low) == len(high) == 1 and low != high

    def shatters(self, key: str, size: int, watch: Watch) -> bool:
        """Whether some `size` >= 1 points are shattered."""
        rows = list(set(map(tuple, self.rows)))
        if key == DS.key:
            return _has_pseudo_cube(rows, (), range(len(self.points)), size, watch)
        splits = dict.fromkeys(watched(self._splits(key, rows, 2 ** (size - 1)), watch))
        return _is_shattered([2 ** len(rows) - 1], list(splits), size, watch)

    def _splits(self, key: str, rows: list[Row], needed: int) -> Iterator[tuple[int, int]]:
        """The rows on the low and on the high side of each test, as the bits of integers."""
        for column in zip(*rows, strict=True):
            indices = defaultdict(list)
            for i, value in enumerate(column):
                indices[value].append(i)
            if key == FAT_SHATTERING.key:
                # A level that lies the margin above no value can sink, and lose no row.
                values, low, high = sorted(indices), 0, 2 ** len(rows) - 1
                rising = iter(values)
                least: Any = next(rising)
                for value in values:
                    low |= as_bits(indices[value], len(rows))
                    while least is not None and least < value + 2 * self.margin:
                        high, least = high ^ as_bits(indices[least], len(rows)), next(rising, None)
                    yield low, high
            elif key == PARTIAL.key:
                yield as_bits(indices[0], len(rows)), as_bits(indices[1], len(rows))
            else:
                common = (as_bits(some, len(rows)) for some in indices.values() if len(some) >= needed)
                yield from combinations(common, 2)


def _is_shattered(cells: list[int], splits: list[tuple[int, int]], wanted: int, watch: Watch) -> bool:
    """Whether `wanted` of the splits show every pattern in each cell. Half of those lie on each side."""
    watch.check()
    half = 2 ** (wanted - 1)
    for cell in sorted(cells, key=int.bit_count):
        splits = [one for one in splits if (cell & one[0]).bit_count() >= half <= (cell & one[1]).bit_count()]
        if len(splits) < wanted:
            return False
    return wanted == 1 or any(
        _is_shattered([cell & side for cell in cells for side in splits[i]], splits[:i], wanted - 1, watch)
        for i in range(wanted - 1, len(splits))
    )


def _lonely(traces: set[Row], j: int) -> set[Row]:
    """Those from which no other differs at place j alone."""
    lines = Counter(one[:j] + one[j + 1 :] for one in traces)
    return {one for one in traces if lines[one[:j] + one[j + 1 :]] == 1}


def _has_pseudo_cube(rows: list[Row], chosen: Row, others: Sequence[int], wanted: int, watch: Watch) -> bool:
    """The rows of a pseudo-cube form one on the chosen points too, with 2^wanted rows for each trace."""
    own = [tuple(map(row.__getitem__, chosen)) for row in rows]
    traces = {one for one, count in Counter(own).items() if count >= 2**wanted}
    watch.check()
    while lonely := set().union(*(_lonely(traces, j) for j in range(len(chosen)))):
        watch.check()
        traces -= lonely
    if not traces or not wanted:
        return bool(traces)
    rows = [row for row, trace in zip(rows, own, strict=True) if trace in traces]
    return any(
        _has_pseudo_cube(rows, (*chosen, x), range(x), wanted - 1, watch) for x in others[wanted - 1 :]
    )


def fields_of(result: Any) -> Fields:
    points = result.problem.functions.points
    labels = [encode_label(points[x]) for x in result.positions]
    return {"witness": labels, "positions": list(result.positions), "hypotheses": list(result.hypotheses)}


def shapes(fields: Fields) -> dict[str, Shape]:
    return {"witness": LABELS, "positions": INDICES, "hypotheses": INDICES}


def check(fields: Fields, table: Any, effort: Effort) -> Iterator[Verdict]:
    key, positions, upper = fields["quantity"], fields["positions"], fields["upper"]
    yield (verdict := Verdict(table.name))
    if [table.points[x] for x in positions if x < len(table.points)] != fields["witness"]:
        raise CheckError("the witness is not the table's points at its positions")
    if not len(fields["witness"]) == len(positions) == fields["lower"]:
        raise CheckError("the size of the witness is not the lower bound")
    table.require_shattered(key, positions, fields["hypotheses"])
    finding = f"The witness of {counted(len(positions), 'point')} is shattered, by the definition."
    yield (verdict := verdict.adding(finding, lower=len(positions)))
    if upper is not None:
        is_counted = upper >= min(len(table.points), len(table.rows).bit_length() - 1)
        if not is_counted and table.shatters(key, upper + 1, effort.watch):
            raise CheckError(f"the upper bound is false: some {counted(upper + 1, 'point')} can be shattered")
        evidence, how = ("counting", "counting") if is_counted else ("recursion", "a plain recursion")
        yield verdict.adding(f"No larger set is shattered, by {how}.", upper=upper, evidence=(evidence,))
