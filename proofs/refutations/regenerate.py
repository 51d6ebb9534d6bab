"""Write the stored refutations: python proofs/refutations/regenerate.py [FOLDER]."""

import sys
from pathlib import Path

from vcsearch import Hk, HkPrime, vc_dimension, write_certificate
from vcsearch.engines import exports
from vcsearch.model.watch import Watch
from vcsearch.support.files import write_atomically

CLASSES = {f"Hk-{k}": Hk(k) for k in (2, 3, 4, 7, 12, 29)} | {"Hk-prime-3": HkPrime(3)}
FORMATS = {"cnf": exports.dimacs, "drat": exports.drat, "smt2": exports.smtlib}


def regenerate(folder: Path) -> None:
    for name, cls in CLASSES.items():
        result = vc_dimension(cls, method="sat")
        write_certificate(result, folder / f"{name}.json")
        for extension, export in FORMATS.items():
            write_atomically(folder / f"{name}.{extension}", export(cls, result.lower + 1, Watch()))


if __name__ == "__main__":
    regenerate(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
