"""The engine of a formula: ever larger shattered sets, until an upper bound is met or the effort is spent."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count

from vcsearch.classes.formulas.ceilings import Ceiling
from vcsearch.classes.formulas.definition import Definition, Point, Setting, coordinates
from vcsearch.classes.formulas.encoding import MAX_SIZE, UnknownPoints
from vcsearch.classes.formulas.traces import Approximate, Traces
from vcsearch.engines.smtlib import Solver, Undecided
from vcsearch.model.engine import Answer
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.spelling import option
from vcsearch.support.text import counted

# Without a time limit. With one, the rounds go on until then.
DEFAULT_SECONDS = 45
DEFAULT_ROUNDS = 4

# The effort of the first round at each size. Steps are z3's own count, which is the same on every machine.
DRAWS = 12
REFINEMENTS = 30
LINEAR_STEPS = 3_000_000
OTHER_STEPS = 50_000
PATTERN_STEPS = 1_000_000
GROWTH = 3  # from round to round

Witness = tuple[tuple[Point, ...], list[Setting]]


@dataclass(frozen=True)
class Climb:
    """`keep` is handed the hypotheses of each shattered set, so that they need not be found again."""

    definition: Definition
    ceiling: Ceiling | None
    keep: Callable[[tuple[Point, ...], list[Setting]], object]
    name = "z3"

    def answers(self, watch: Watch) -> Iterator[Answer]:
        if self.ceiling:
            yield Refutation(self.ceiling.dimension + 1, self.ceiling.evidence)
        is_default = math.isinf(watch.seconds_left())
        patience = _Patience(watch, DEFAULT_SECONDS if is_default else None)
        points: tuple[Point, ...] = ()
        while not self.ceiling or len(points) < self.ceiling.dimension:
            if len(points) == MAX_SIZE:
                raise Stopped(f"a formula's witness is limited to {MAX_SIZE} points")
            step = _Step(self.definition, points, patience)
            found = patience.run(partial(step.settle, DEFAULT_ROUNDS if is_default else None))
            if isinstance(found, Refutation):
                yield found
                return
            self.keep(*found)
            yield (points := found[0])


class _Patience(Watch):
    """A limit of its own, within that of the caller."""

    def __init__(self, outer: Watch, seconds: float | None) -> None:
        super().__init__(seconds)
        self._outer = outer

    def check(self) -> None:
        self._outer.check()
        if not self.seconds_left():
            raise Stopped(
                f"the default of {DEFAULT_SECONDS} seconds is up; allow more with {option('time_limit')}"
            )
        super().check()


class _Step:
    """Are any points shattered, one more than the `known` ones?"""

    def __init__(self, definition: Definition, known: Sequence[Point], watch: Watch) -> None:
        self._definition, self._known, self._size = definition, known, len(known) + 1
        self._watch = watch
        self._encoding = UnknownPoints(definition)
        self._random = random.Random(self._size)
        self._patterns = sorted(range(2**self._size), key=self._ease)
        self._demanded = self._patterns[:1]
        self._met_irrationals = False

    def settle(self, rounds: int | None) -> Witness | Refutation:
        for effort in (GROWTH**number for number in (count() if rounds is None else range(rounds))):
            if found := self._first_shattered(map(self._drawn, range(DRAWS * effort))):
                return found
            with suppress(Undecided):
                return self._refine(effort)
        why = "; some hypotheses had irrational values that a witness cannot hold" * self._met_irrationals
        raise Stopped(
            f"a shattered set of {counted(self._size, 'point')} was neither found nor ruled out{why}; "
            f"{option('time_limit')} tries for longer"
        )

    def _ease(self, pattern: int) -> tuple[bool, int]:
        """Classes most often fail to leave out one point, to pick one point, or to alternate."""
        inside = pattern.bit_count()
        return 1 not in (inside, self._size - inside), -(pattern ^ pattern >> 1).bit_count()

    def _drawn(self, draw: int) -> list[Point]:
        """Small points: in turn one beside the known ones, all new ones, and new ones in convex position."""
        kind, radius = draw % 3, 1 + draw // 3 % (4 * self._size)
        points = set(self._known if kind == 0 else ())
        shrink = radius if draw >= DRAWS and draw % 5 == 0 and not self._definition.is_on_integers else 1
        while len(points) < self._size:
            vector = [self._random.uniform(-1, 1) for _ in self._definition.variables]
            scale = radius / (math.hypot(*vector) if kind == 2 else 1)
            point = self._definition.point([Fraction(round(x * scale), shrink) for x in vector])
            radius += point in points
            points.add(point)
        return sorted(points, key=coordinates)

    def _first_shattered(self, candidates: Iterable[Sequence[Point]]) -> Witness | None:
        for points in candidates:
            with suppress(Undecided):
                if not isinstance(found := self._shatter(points), int):
                    return found
        return None

    def _shatter(self, points: Sequence[Point]) -> Witness | int:
        """The points with a checked hypothesis for each pattern, or a pattern for which none was found."""
        traces, settings = Traces(self._definition, points, self._watch, PATTERN_STEPS), {}
        for place, pattern in enumerate(self._patterns):
            if (setting := traces.find(pattern)) is None or isinstance(setting, Approximate):
                self._met_irrationals |= setting is not None
                self._patterns.insert(0, self._patterns.pop(place))  # the next points may lack it too
                return pattern
            settings[pattern] = setting
        return tuple(points), [settings[pattern] for pattern in sorted(settings)]

    def _refine(self, effort: int) -> Witness | Refutation:
        """Ask z3 for points that show some of the patterns, and then also one that its points lack.

        If no points show even those patterns, then none are shattered.
        """
        encoding, size = self._encoding, self._size
        solver = Solver(
            self._watch,
            polynomial_reals=not (encoding.is_linear or self._definition.is_on_integers),
            steps=effort * (LINEAR_STEPS if encoding.is_linear else OTHER_STEPS),
        )
        solver.add(encoding.points(size))
        for pattern in self._demanded:
            solver.add(encoding.shown(size, pattern))
        for _ in range(REFINEMENTS * effort):
            if (model := solver.check()) is None:
                return Refutation(size, "z3")
            if not isinstance(found := self._shatter(encoding.read(size, model)), int):
                return self._smaller(found)
            if found in self._demanded:
                break
            self._demanded.append(found)
            solver.add(encoding.shown(size, found))
        raise Undecided("z3 found no rational points")

    def _smaller(self, witness: Witness) -> Witness:
        """z3's points can be unwieldy, so try their ranks on each axis, and some more draws."""
        rows = list(map(coordinates, witness[0]))
        if all(x.denominator == 1 and -self._size <= x <= self._size for row in rows for x in row):
            return witness
        axes = [sorted(set(axis)) for axis in zip(*rows, strict=True)]
        ranks = [self._definition.point(list(map(list.index, axes, row))) for row in rows]
        return self._first_shattered([ranks, *map(self._drawn, range(GROWTH * DRAWS))]) or witness
