"""The bare definitions of the dimensions next to VC, by brute force on a set of frozensets."""

from functools import cache
from itertools import combinations, count, permutations

from definition import traces


def littlestone(sets, points):
    @cache
    def depth(some):
        splits = [({one for one in some if x in one}, {one for one in some if x not in one}) for x in points]
        return max(
            (1 + min(depth(frozenset(a)), depth(frozenset(b))) for a, b in splits if a and b), default=0
        )

    return depth(frozenset(sets))


def subsets(points):
    return (frozenset(chosen) for size in range(len(points) + 1) for chosen in combinations(points, size))


def lesson_size(one, sets, points):
    return next(
        len(shown) for shown in subsets(points) if all((one ^ other) & shown for other in sets - {one})
    )


def teaching(sets, points):
    return max((lesson_size(one, sets, points) for one in sets), default=0)


def recursive_teaching(sets, points):
    if not sets:
        return 0
    sizes = {one: lesson_size(one, sets, points) for one in sets}
    least = min(sizes.values())
    return max(least, recursive_teaching({one for one in sets if sizes[one] > least}, points))


def no_clash(sets, points):
    def can_assign(choices):
        """`choices` holds, for each set, the lessons that clash with none given so far."""
        if not choices:
            return True
        one = min(choices, key=lambda one: len(choices[one]))
        return any(
            can_assign(
                {
                    other: [theirs for theirs in choices[other] if (one ^ other) & (mine | theirs)]
                    for other in choices.keys() - {one}
                }
            )
            for mine in choices[one]
        )

    return next(
        k for k in count() if can_assign(dict.fromkeys(sets, tuple(map(frozenset, combinations(points, k)))))
    )


def star(sets, points):
    def is_star(chosen):
        seen = traces(sets, chosen)
        return any(all(centre ^ {x} in seen for x in chosen) for centre in seen)

    return max(map(len, filter(is_star, subsets(points))), default=0)


def threshold(sets, points):
    def is_chain(chosen):
        seen = traces(sets, chosen)
        return any(
            all(frozenset(order[:i]) in seen for i in range(len(order) + 1)) for order in permutations(chosen)
        )

    return max(map(len, filter(is_chain, subsets(points))), default=0)


DEFINITIONS = {
    "littlestone": littlestone,
    "teaching": teaching,
    "recursive-teaching": recursive_teaching,
    "no-clash": no_clash,
    "star": star,
    "threshold": threshold,
}


def by_definition(name, system):
    return DEFINITIONS[name](set(map(frozenset, system)), list(system.points))
