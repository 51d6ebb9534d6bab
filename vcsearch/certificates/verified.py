"""Hands a system and its hints to the refuter that is extracted from Coq. proofs/README.md has its input."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from vcsearch.certificates.fields import Fields
from vcsearch.certificates.refuter.orbits import Hint
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.waiting import wait_for
from vcsearch.model.watch import Stopped, Watch
from vcsearch.support.errors import InputError

NAME = "vcsearch-verified"
BUILT = Path(__file__).parents[2] / "proofs" / "build"


def locate() -> Path:
    """The program in this checkout, or else on the PATH."""
    if not (found := shutil.which(NAME, path=BUILT) or shutil.which(NAME)):
        raise InputError(
            f"the program {NAME} is not built. In a clone of vcsearch, install Debian's make, coq, "
            "libcoq-mathcomp-ssreflect and libzarith-ocaml-dev, and run `make -C proofs checker`; "
            f"for an installed wheel, then put proofs/build/{NAME} on the PATH"
        )
    return Path(found)


def accepts(program: Path, system: SetSystem, fields: Fields, hint: Hint, watch: Watch) -> bool:
    """Whether it confirms the upper bound, and for a set system the witness too."""
    witness = fields.get("positions", [])
    rising = system.from_pairs(system.points, system.set_count, system.owners(), system.members)
    sets = np.insert(rising.members, rising.starts[:-1], np.diff(rising.starts)).tolist()
    numbers = [
        len(system.points),
        system.set_count,
        *sets,
        len(witness),
        *witness,
        fields["upper"],
        *_numbers(hint),
    ]
    text, pipe = " ".join(map(str, numbers)) + "\n", subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        output, _ = wait_for(lambda: process.communicate(text), process.kill, watch)
    if (process.returncode, output) not in ((0, "accepted\n"), (1, "rejected\n")):
        raise Stopped(f"{NAME} ended with status {process.returncode}")
    return process.returncode == 0


def _numbers(hint: Hint) -> Iterator[int]:
    yield len(hint.maps)
    for images in hint.maps:
        moved = np.flatnonzero(images != np.arange(len(images)))
        yield len(moved)
        yield from np.column_stack([moved, images[moved]]).ravel().tolist()
    yield len(hint.branches)
    for x, child in hint.branches:
        yield x
        yield from _numbers(child)
