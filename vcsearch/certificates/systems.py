"""The finite set system that a certificate embeds, names, or identifies by its hash."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vcsearch.certificates.formula import Family, pruned
from vcsearch.certificates.identity import content_hash, encode_label
from vcsearch.certificates.reading import Fields
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, parse_integer


@dataclass(frozen=True)
class FiniteSystem:
    name: str
    system: SetSystem
    labels: list[object]  # as `encode_label` writes them

    @classmethod
    def described(cls, problem: Fields, given: FilePath | SetSystem | None) -> "FiniteSystem":
        """The system of the certificate. Each copy of it that is at hand must match the hash."""
        copies = []
        if "class" in problem:
            copies.append(cls._built_in(problem))
        elif "sets" in problem:
            copies.append(cls._embedded(problem["points"], problem["sets"]))
        if given is not None:
            copies.append(cls._given(given, problem))
        if not copies:
            how = (
                "name the original file with --input" if problem["origin"] else "pass it as `input` in Python"
            )
            raise InputError(f"its system is too large to be embedded; {how}")
        for copy in copies:
            if content_hash(copy.system, copy.labels, problem.get("origin", {})) != problem["sha256"]:
                raise CheckError(f"{copy} is not the system that was certified: the content hash differs")
        return copies[-1]

    @classmethod
    def _of(cls, name: str, system: SetSystem) -> "FiniteSystem":
        return cls(name, system, list(map(encode_label, system.points)))

    @classmethod
    def _built_in(cls, problem: Fields) -> "FiniteSystem":
        from vcsearch.classes.literature import LITERATURE

        name = problem["class"]
        parameters = {key: parse_integer(problem[key]) for key in problem if key not in ("class", "sha256")}
        known = [one for one in LITERATURE if (one.name, set(one.parameters)) == (name, set(parameters))]
        if not known:
            raise InputError(f"damaged: there is no class {abridge(name)!r} with these parameters")
        system = known[0].build(**parameters)
        return cls._of(f"{name}({', '.join(f'{key}={value}' for key, value in parameters.items())})", system)

    @classmethod
    def _embedded(cls, labels: list[object], sets: list[list[int]]) -> "FiniteSystem":
        for index, one in enumerate(sets):
            if any(a >= b for a, b in pairwise([*one, len(labels)])):
                raise InputError(f"damaged: set {index} must list rising indices below {len(labels)}")
        return cls("the embedded system", SetSystem.from_sets(sets, range(len(labels))), labels)

    @classmethod
    def _given(cls, given: FilePath | SetSystem, problem: Fields) -> "FiniteSystem":
        if isinstance(given, SetSystem):
            return cls._of("the input", given)
        if "class" in problem:
            raise not_about_a_file(problem)
        if not problem["origin"]:
            raise InputError("its system was not read from a file, so no file can be compared with it")
        from vcsearch.formats import reread

        return cls._of(str(given), reread(given, problem["origin"]))

    def __str__(self) -> str:
        return f"{self.name} ({self.system})"

    def check_witness(self, fields: Fields) -> None:
        positions, starts = fields["positions"], self.system.starts
        if len(positions) != len(fields["witness"]):
            raise CheckError(
                f"the witness has {len(fields['witness'])} points but {len(positions)} positions"
            )
        for j, (position, label) in enumerate(zip(positions, fields["witness"], strict=True)):
            if position >= len(self.labels) or self.labels[position] != label:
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
        if (largest := int(np.diff(system.starts).max())) < size:
            return f"the largest set has size {largest}"
        if pruned(self.family(), size).point_count < size:
            return f"fewer than {size} points lie both in 2^{size - 1} distinct sets and outside as many"
        return None

    def family(self) -> Family:
        members, bounds = self.system.members, pairwise(self.system.starts.tolist())
        return Family(len(self.labels), {tuple(sorted(members[a:b].tolist())) for a, b in bounds})


def not_about_a_file(problem: Fields) -> CheckError:
    return CheckError(f"it is about the built-in class {problem['class']}, not about the input")
