"""A small program around CaDiCaL: DIMACS in; out, a line that holds the answer, then a model or a proof.

It runs as a process of its own because python-sat cannot interrupt this solver.
"""

import os
import sys

MAX_PROOF_BYTES = 100_000_000  # in CaDiCaL's binary format; as text a proof is two to three times as long
CONFLICTS_BETWEEN_LOOKS = 10_000


def main(parent: int) -> None:
    from pysat.solvers import Cadical195

    sys.stdin.readline()
    with Cadical195(with_proof=True) as solver:
        # The stable mode suits satisfiable formulas. Without it, proofs are about half as long.
        solver.configure({"stabilize": 0})
        for line in sys.stdin:
            solver.add_clause([int(word) for word in line.split()[:-1]])
        satisfiable = None
        while satisfiable is None:
            if os.name == "posix" and os.getppid() != parent:
                sys.exit("nobody is waiting for the answer")
            if os.fstat(solver.prfile.fileno()).st_size > MAX_PROOF_BYTES:
                sys.exit(f"its proof grew past the limit of {MAX_PROOF_BYTES:,} bytes")
            solver.conf_budget(CONFLICTS_BETWEEN_LOOKS)
            satisfiable = solver.solve_limited()
        lines = ["sat", *map(str, solver.get_model())] if satisfiable else ["unsat", *solver.get_proof()]
    print("\n".join(lines))


if __name__ == "__main__":
    main(int(sys.argv[1]))
