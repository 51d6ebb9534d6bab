"""A search with no pruning but one: a superset of a set that is not shattered is not shattered."""


def plain_counts(system):
    """The number of shattered sets of each size from 1."""
    columns = dict.fromkeys(system.points, 0)
    for row, members in enumerate(system):
        for point in members:
            columns[point] |= 1 << row
    counts = []

    def extend(cells, candidates, size):
        splitting = [column for column in candidates if all(0 != cell & column != cell for cell in cells)]
        if splitting and size == len(counts):
            counts.append(0)
        for i, column in enumerate(splitting):
            counts[size] += 1
            extend(
                [part for cell in cells for part in (cell & column, cell & ~column)], splitting[:i], size + 1
            )

    extend([2**system.set_count - 1], list(columns.values()), 0)
    return counts
