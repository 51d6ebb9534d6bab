"""The star number and the threshold dimension, which one search finds.

Both choose examples one by one. Some set must fit them all, and each example needs a *partner*: a set that
fits all the earlier examples, but not this one. In a star the partner fits all the later examples. In a
chain, where every example says "holds", it fits none of them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcsearch.engines.measures.bitsets import (
    any_fitting,
    copy,
    count_fitting,
    discard,
    elements,
    everything,
    first,
    run,
    size_of,
)
from vcsearch.engines.measures.findings import Finding, Witness
from vcsearch.engines.measures.forms import Forms
from vcsearch.engines.search.distinct import Reduced
from vcsearch.model.result import Refutation
from vcsearch.model.watch import Watch
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Pointer, Words, int64, lowest_bit, read_flag, row

# Examples are grouped if they are at most this many, and so many for each that is needed.
MAX_GROUPED, SPARE = 2000, 6


class Search(NamedTuple):
    """The arrays of bitsets have a row for each number of chosen examples."""

    columns: Words
    examples: Words  # in the order of trying
    is_chain: bool
    fitting: Words  # the sets that fit all the chosen examples
    partners: Words
    allowed: Words  # the places in `examples` of those that can still be chosen
    untried: Words  # those of them that are still to be tried as the next
    chosen: Words
    partner_of: Words  # for each partner, the number of its example
    partner_count: Words  # for each chosen example
    group: Words  # scratch


class Lists(NamedTuple):
    """For a chain: the points that each set lists, and where their examples are."""

    starts: Words
    members: NDArray[np.int32]
    places: Words  # of each point's example
    unlisted: Words  # a bitset of the places whose examples most sets fit


def star_findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    reduced = forms.reduced()
    # The common labels of rare points rule out the fewest sets, so they come first.
    listed = 2 * np.arange(len(reduced.points))
    return _findings(forms, np.concatenate([listed + 1, listed]), False, len(listed), watch)


def threshold_findings(forms: Forms, watch: Watch) -> Iterator[Finding]:
    reduced = forms.reduced()
    listed = np.bincount(reduced.members, minlength=len(reduced.points))
    degrees = np.where(reduced.flipped, len(reduced.sets) - listed, listed)
    order = np.argsort(-degrees, kind="stable")
    # The last set of a chain holds all its points, and the first point is in all its sets but one.
    ceiling = min(len(order), degrees.max(initial=0), np.diff(forms.system.starts).max(initial=0))
    return _findings(forms, 2 * order + reduced.flipped[order], True, int(ceiling), watch)


def _findings(forms: Forms, examples: Words, is_chain: bool, ceiling: int, watch: Watch) -> Iterator[Finding]:
    reduced, size = forms.reduced(), 0
    ceiling = min(ceiling, max(len(reduced.sets) - 1, 0))
    yield Refutation(ceiling + 1, "counting")
    while size < ceiling:
        points, sets = run(_pattern, watch, reduced, forms.columns(), examples, is_chain, size + 1)
        if not len(points):
            yield Refutation(size + 1, "search")
            return
        size = len(points)
        yield Witness(points.tolist(), sets.tolist())


@kernel
def _pattern(
    reduced: Reduced, columns: Words, examples: Words, is_chain: bool, goal: int, stop: Words
) -> tuple[Words, Words]:
    """The points and the sets of a witness of at least this size. It has no points if there is none."""
    search = _search(columns, examples, is_chain, len(reduced.sets), goal)
    size = _find(search, _lists(reduced, examples), goal, stop)
    points, sets = np.empty(size, np.int64), np.empty(size + 1, np.int64)
    if size:
        for number in range(size):
            points[number] = reduced.points[search.chosen[number] >> 1]
        for one in elements(search.partners[goal]):
            sets[search.partner_of[one] + (not is_chain)] = reduced.sets[one]
        sets[size * is_chain] = reduced.sets[elements(search.fitting[goal])[-1]]
    return points, sets


@helper
def _search(columns: Words, examples: Words, is_chain: bool, set_count: int, goal: int) -> Search:
    fitting, partners = _stack(set_count, goal), _stack(set_count, goal)
    partners[0, :] = 0
    allowed, untried = _stack(len(examples), goal), _stack(len(examples), goal)
    rest = np.zeros((4, max(set_count, len(examples))), np.int64)
    return Search(
        columns, examples, is_chain, fitting, partners, allowed, untried, rest[0], rest[1], rest[2], rest[3]
    )


@helper
def _stack(count: int, goal: int) -> Words:
    """Bitsets, of which the first holds everything."""
    bits = everything(count)
    stack = np.empty((goal + 1, len(bits)), np.int64)
    for w in range(len(bits)):
        stack[0, w] = bits[w]
    return stack


@helper
def _lists(reduced: Reduced, examples: Words) -> Lists:
    places, unlisted = np.empty(len(reduced.points), np.int64), everything(len(examples))
    for place, example in enumerate(examples):
        places[example >> 1] = place
        if not example & 1:
            discard(row(unlisted, 0), place)
    return Lists(reduced.starts, reduced.members, places, unlisted)


@helper
def _find(search: Search, lists: Lists, goal: int, stop: Words) -> int:
    """Choose `goal` examples, and then greedily more. Gives their number, or 0 if there are not so many."""
    allowed, untried, words = search.allowed, search.untried, search.allowed.shape[1]
    level = int64(0)
    _sift(search, level, goal)
    while level < goal:
        place = first(row(untried, level), words)
        if read_flag(row(stop, 0)):
            return 0
        if place < 0 or size_of(row(allowed, level), words) < goal - level:
            if not level:
                return 0
            level -= 1
            _recount(search, row(search.partners, level), search.chosen[level], int64(1))
            continue
        discard(row(untried, level), place)
        copy(row(allowed, level + 1), row(allowed, level), words)
        if not search.is_chain:
            # A star has no order, so later branches do without this example.
            discard(row(allowed, level), place)
        _choose(search, level, level + 1, level, search.examples[place])
        level += 1
        if search.is_chain and level == 1 and not search.examples[place] & 1:
            _keep_neighbours(search, lists)
        if level < goal:
            _sift(search, level, goal - level)
    size = goal
    for example in search.examples:
        if not read_flag(row(stop, 0)) and _fitting_after(search, goal, example):
            _choose(search, goal, goal, size, example)
            size += 1
    return size


@helper
def _keep_neighbours(search: Search, lists: Lists) -> None:
    """One set holds all the points of a chain, so the others share a set with the first."""
    allowed = row(search.allowed, 1)
    copy(allowed, row(lists.unlisted, 0), len(lists.unlisted))
    for w in range(search.fitting.shape[1]):
        sets = search.fitting[1, w]
        while sets:
            one, sets = 64 * w + lowest_bit(sets), sets & sets - 1
            for x in lists.members[lists.starts[one] : lists.starts[one + 1]]:
                allowed[lists.places[x] >> 6] |= 1 << (lists.places[x] & 63)


@helper
def _sift(search: Search, level: int, needed: int) -> None:
    """Drop the examples that cannot be among `needed` more, and mark those that can be the next."""
    allowed, untried = row(search.allowed, level), row(search.untried, level)
    for w in range(search.allowed.shape[1]):
        bits, untried[w] = allowed[w], 0
        while bits:
            bit = bits & -bits
            fitting = _fitting_after(search, level, search.examples[64 * w + lowest_bit(bits)])
            # The sets that fit the next example must supply the later partners, and one that fits all.
            if fitting >= needed:
                untried[w] |= bit
            elif not fitting or not search.is_chain:
                allowed[w] ^= bit
            bits ^= bit
    if not search.is_chain and size_of(allowed, search.allowed.shape[1]) <= min(SPARE * needed, MAX_GROUPED):
        for _ in range(needed - 1):
            _set_group_aside(search, level)


@helper
def _set_group_aside(search: Search, level: int) -> None:
    """Take examples of which no two fit in one star out of the untried.

    A star has at most one from each such group. So with too few groups, it needs an example that is left.
    """
    untried, fitting, size = row(search.untried, level), row(search.fitting, level), 0
    for w in range(search.untried.shape[1]):
        bits = untried[w]
        while bits:
            example, member = search.examples[64 * w + lowest_bit(bits)], 0
            while member < size and _clash(search.columns, fitting, example, search.group[member]):
                member += 1
            if member == size:
                search.group[size], untried[w] = example, untried[w] ^ bits & -bits
                size += 1
            bits &= bits - 1


@helper
def _clash(columns: Words, fitting: Pointer, one: int, other: int) -> bool:
    """Two examples of a star need a set that fits both, and for each a set that fits it alone."""
    both = first_only = second_only = 0
    for w in range(columns.shape[1]):
        a, b = columns[one >> 1, w] ^ -(one & 1), columns[other >> 1, w] ^ -(other & 1)
        both |= fitting[w] & a & b
        first_only |= fitting[w] & a & ~b
        second_only |= fitting[w] & b & ~a
    return not (both and first_only and second_only)


@helper
def _fitting_after(search: Search, level: int, example: int) -> int:
    """How many sets fit if the example is chosen too, or 0 if some example would then have no partner."""
    fitting, partners = row(search.fitting, level), row(search.partners, level)
    count = count_fitting(fitting, search.columns, example)
    if not count or not any_fitting(fitting, search.columns, example ^ 1):
        return 0
    orphaned = _recount(search, partners, example, int64(-1))
    _recount(search, partners, example, int64(1))
    return 0 if orphaned else count


@helper
def _recount(search: Search, partners: Pointer, example: int, change: int) -> bool:
    """Count out, or in again, the partners that the example spoils. Tells whether a count fell to 0."""
    column, flip = row(search.columns, example >> 1), -((example & 1) ^ (not search.is_chain))
    counts, partner_of, orphaned = row(search.partner_count, 0), row(search.partner_of, 0), False
    for w in range(search.columns.shape[1]):
        spoiled = partners[w] & (column[w] ^ flip)
        while spoiled:
            number = partner_of[64 * w + lowest_bit(spoiled)]
            counts[number] += change
            orphaned |= counts[number] == 0
            spoiled &= spoiled - 1
    return orphaned


@helper
def _choose(search: Search, before: int, after: int, number: int, example: int) -> None:
    """Make this the example of that number. The bitsets go from the row `before` to the row `after`."""
    fitting, partners, column = search.fitting, search.partners, row(search.columns, example >> 1)
    _recount(search, row(partners, before), example, int64(-1))
    search.chosen[number], search.partner_count[number] = example, 0
    for w in range(fitting.shape[1]):
        fits = column[w] ^ -(example & 1)
        new = fitting[before, w] & ~fits
        partners[after, w] = partners[before, w] & (~fits if search.is_chain else fits) | new
        fitting[after, w] = fitting[before, w] & fits
        while new:
            search.partner_of[64 * w + lowest_bit(new)] = number
            search.partner_count[number] += 1
            new &= new - 1
