"""Times `find` and `census`, and a plain SAT encoding beside them."""

from functools import partial
from itertools import combinations

from measuring import VCSEARCH, median_process, median_time, print_header, print_row
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Cadical195

import vcsearch as vc
from vcsearch.questions.census import Census

JOBS = {
    "M_2(7) = 16": {"points": 7, "uniform": 3, "vc_at_most": 2, "largest": True},
    "66 for M_3(9)": {"points": 9, "uniform": 4, "vc_at_most": 3, "sets": 66},
    "171 for M_4(10)": {"points": 10, "uniform": 5, "vc_at_most": 4, "sets": 171},
    "No teaching sets of 4 in dimension 2, on 7 points": {
        "points": 7,
        "vc_at_most": 2,
        "teaching_at_least": 4,
    },
}


def plain_sat(points: int, dimension: int, size: int) -> bool:
    """Whether a uniform family has `size` sets: no symmetry clauses, and no proof."""
    pool, sets = IDPool(), list(map(frozenset, combinations(range(points), dimension + 1)))
    members, clauses = list(map(pool.id, sets)), []
    for part in sets:
        clauses.append([pool.id((part, trace)) for trace in {one & part for one in sets}])
        clauses += [[-pool.id((part, one & part)), -pool.id(one)] for one in sets]
    with Cadical195(bootstrap_with=clauses + CardEnc.atleast(members, size, vpool=pool).clauses) as solver:
        return solver.solve()


def main() -> None:
    print_header("job", "answer", "warm seconds", "whole process", "MB")
    for name, options in JOBS.items():
        vc.find_family(**options)
        seconds, result = median_time(partial(vc.find_family, **options))
        flags = (
            f"--{key.replace('_', '-')}" + f"={value}" * (value is not True) for key, value in options.items()
        )
        process = median_process([*VCSEARCH, "find", *flags])
        print_row(name, result.status, seconds, process.seconds, round(process.megabytes))
    seconds, answers = median_time(lambda: [plain_sat(7, 2, size) for size in (16, 17)], 1)
    print_row("M_2(7) = 16 by plain SAT", answers, seconds, "", "")
    for points in (4, 5):
        seconds, tally = median_time(partial(Census(points).tally, [], id))
        process = median_process([*VCSEARCH, "census", "--points", points])
        print_row(
            f"The census on {points} points", tally[()][0], seconds, process.seconds, round(process.megabytes)
        )


if __name__ == "__main__":
    main()
