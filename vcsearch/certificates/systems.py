"""The finite set system that a certificate embeds, names, or identifies by its hash."""

import re
from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from vcsearch.certificates.cnf import distinct_sets, pruned
from vcsearch.certificates.fields import Fields
from vcsearch.certificates.identity import content_hash, encode_label, label_as_text
from vcsearch.classes.literature import LITERATURE
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import Options
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, parse_integer
from vcsearch.support.spelling import option

_ONE_WORD = re.compile(r"[A-Za-z0-9_.,/+-]{1,20}|.")


@dataclass(frozen=True)
class FiniteSystem:
    name: str
    system: SetSystem
    stored_labels: list[object] | None = None  # of an embedded system, as `encode_label` wrote them
    reading: str = ""  # the options that the file was read with
    extent: str = ""  # in place of the system's own sizes

    @classmethod
    def described(cls, problem: Fields, given: FilePath | SetSystem | None) -> "FiniteSystem":
        """The system of the certificate. Each copy of it that is at hand must match the hash."""
        copies = [cls._given(given, problem)] if given is not None else []
        if "sets" in problem:
            copies.append(cls._embedded(problem["points"], problem["sets"]))
        elif "class" in problem and not copies:
            copies.append(cls._built_in(problem))
        require_copies(copies, problem)
        origin = problem.get("origin", {})
        for copy in copies:
            if content_hash(copy.system, copy.labels, origin) != problem["sha256"]:
                raise CheckError(f"{copy} is not the system that was certified: the content hash differs")
        return replace(copies[0], reading=reading_options(origin))

    @classmethod
    def _built_in(cls, problem: Fields) -> "FiniteSystem":
        name = problem["class"]
        parameters = {key: parse_integer(problem[key]) for key in problem if key not in ("class", "sha256")}
        for family in LITERATURE:
            if (family.name, set(family.parameters)) == (name, set(parameters)):
                listed = ", ".join(f"{key}={value}" for key, value in parameters.items())
                return cls(f"{name}({listed})", family.build(**parameters))
        raise InputError(f"no built-in class {abridge(name)!r} fits; pass your own as input= in Python")

    @classmethod
    def _embedded(cls, labels: list[object], sets: list[list[int]]) -> "FiniteSystem":
        starts = np.cumsum([0, *map(len, sets)])
        members = np.fromiter(chain.from_iterable(sets), np.int64, starts[-1])
        owners = np.repeat(np.arange(len(sets)), np.diff(starts))
        falls = (np.diff(members, prepend=-1) <= 0) & (np.diff(owners, prepend=-1) == 0)
        if len(bad := owners[falls | (members >= len(labels))]):
            raise InputError(f"damaged: set {bad[0]} must list rising indices below {len(labels)}")
        system = SetSystem(range(len(labels)), starts, members.astype(np.int32))
        return cls("the embedded system", system, labels)

    @classmethod
    def _given(cls, given: FilePath | SetSystem, problem: Fields) -> "FiniteSystem":
        if isinstance(given, SetSystem):
            return cls("the input", given)
        if "class" in problem:
            raise not_about_a_file(problem)
        from vcsearch.formats import reread

        def is_certified(system: SetSystem) -> bool:
            labels = list(map(encode_label, system.points))
            return content_hash(system, labels, problem["origin"]) == problem["sha256"]

        return cls(str(given), reread(given, require_origin(problem), is_certified))

    @property
    def labels(self) -> list[object]:
        return self.stored_labels or list(map(encode_label, self.system.points))

    def label(self, index: int) -> object:
        return self.stored_labels[index] if self.stored_labels else encode_label(self.system.points[index])

    def __str__(self) -> str:
        return f"{self.name} ({self.extent or self.system}{self.reading})"

    def check_witness(self, fields: Fields) -> None:
        positions, starts = fields["positions"], self.system.starts
        if len(positions) != len(fields["witness"]):
            raise CheckError(
                f"the witness has {len(fields['witness'])} points but {len(positions)} positions"
            )
        for j, (position, label) in enumerate(zip(positions, fields["witness"], strict=True)):
            if position >= len(self.system.points) or self.label(position) != label:
                raise CheckError(
                    f"witness point {j} is not the system's point at position {abridge(position)}"
                )
        for pattern, index in enumerate(fields["hypotheses"]):
            if index >= self.system.set_count:
                raise CheckError(f"hypothesis {pattern} is set {abridge(index)}, which does not exist")
            members = set(self.system.members[starts[index] : starts[index + 1]].tolist())
            for j, position in enumerate(positions):
                if (position in members) != bool(pattern >> j & 1):
                    verb = "lacks" if pattern >> j & 1 else "holds"
                    raise CheckError(f"hypothesis {pattern}, set {index}, wrongly {verb} witness point {j}")

    def counting_argument(self, size: int) -> str | None:
        """Why no `size` points are shattered, or None if counting does not show it."""
        system = self.system
        # Counts that need no comparison of sets come first, for the sake of large systems.
        if system.set_count.bit_length() <= size:
            return f"the number of sets is {system.set_count:,}, and size {size} needs 2^{size}"
        if len(system.points) < size:
            return f"the number of points is {len(system.points):,}"
        if (largest := int(np.diff(system.starts).max())) < size:
            return f"the largest set has size {largest}"
        if pruned(distinct_sets(system), size).point_count < size:
            return f"fewer than {size} points lie both in 2^{size - 1} distinct sets and outside as many"
        return None

    def theorem(self) -> None:
        return None

    def can_be_refuted(self, patiently: bool) -> bool:
        return True

    def lift(self, indices: Sequence[int]) -> list[str]:
        return [label_as_text(self.label(index)) for index in indices]


def require_copies(copies: Sized, problem: Fields) -> None:
    if not len(copies):
        how = f"name the file with {option('input')}" if problem["origin"] else "pass it as input= in Python"
        raise InputError(f"its system is too large to be embedded; {how}")


def require_origin(problem: Fields) -> Fields:
    if not problem["origin"]:
        raise InputError("its system was not read from a file, so no file can be compared with it")
    return problem["origin"]


def reading_options(origin: Fields) -> str:
    """For a verdict. Only known options with one-word values are shown, so that no file can write in it."""
    known = {"format", *vars(Options()), *vars(Layout())}
    shown = [
        f"{name} {value if _ONE_WORD.fullmatch(value) else '(not shown)'}"
        for name, value in origin.items()
        if name in known
    ]
    return f"; read with {', '.join(shown)}" if shown else ""


def not_about_a_file(problem: Fields) -> CheckError:
    return CheckError(f"it is about the built-in class {problem['class']}, not about the input")
