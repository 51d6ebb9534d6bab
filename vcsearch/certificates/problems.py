"""How a certificate names its problem: the fields, their shapes, and the subject that they stand for."""

from itertools import pairwise
from typing import Any

from vcsearch.certificates import definable, families, tables
from vcsearch.certificates.fields import (
    HASH,
    INDEX_LISTS,
    INTEGER,
    LABELS,
    TEXT,
    Fields,
    Shape,
    is_text,
    list_of,
)
from vcsearch.certificates.identity import content_hash, encode_label
from vcsearch.certificates.paper import CLASSES, PaperClass
from vcsearch.certificates.subject import Subject
from vcsearch.certificates.systems import FiniteSystem, not_about_a_file
from vcsearch.classes.literature import LITERATURE
from vcsearch.model.bounds import FAMILY, FAT_SHATTERING
from vcsearch.model.functions import Functions
from vcsearch.model.setsystem import SetSystem
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge

# Points, sets and memberships together. A system that no file can supply is embedded for much longer.
MAX_EMBEDDED = 100_000
MAX_EMBEDDED_WITHOUT_FILE = 5_000_000


def problem_fields(problem: Any, key: str) -> Fields:
    """`key` names the quantity, which says whether the problem is a table of functions."""
    if key in tables.KEYS:
        return _table_fields(problem.functions)
    named = problem.identity()
    if not isinstance(problem, SetSystem):
        if named is None:
            raise InputError(
                f"{problem} is not a built-in class or a formula, so a certificate cannot name it; "
                "certify the system of its reduction() instead"
            )
        return named
    labels, origin = list(map(encode_label, problem.points)), dict(problem.origin)
    if origin.get("class") in [family.name for family in LITERATURE]:
        return origin | {"sha256": content_hash(problem, labels, {})}
    fields: dict[str, Any] = {"sha256": content_hash(problem, labels, origin), "origin": origin}
    if _fits(len(problem.points) + problem.set_count + len(problem.members), origin):
        members = problem.members.tolist()
        fields["points"] = labels
        fields["sets"] = [sorted(members[start:stop]) for start, stop in pairwise(problem.starts.tolist())]
    return fields


def _table_fields(functions: Functions) -> Fields:
    table, origin = tables.EncodedTable.of(functions, functions.margin), dict(functions.origin)
    fields: Fields = {"sha256": table.content_hash(origin), "origin": origin}
    if functions.margin is not None:
        fields["margin"] = tables.encode_value(functions.margin)
    if _fits(len(table.points) * len(table.rows), origin):
        fields |= {"points": table.points, "functions": table.rows}
    return fields


def _fits(size: int, origin: Fields) -> bool:
    return size <= (MAX_EMBEDDED if "format" in origin else MAX_EMBEDDED_WITHOUT_FILE)


def problem_shapes(problem: Fields, key: str) -> dict[str, Shape]:
    if key == FAMILY.key:
        return families.PROBLEM
    if key in tables.KEYS:
        margin = (
            {"margin": ("a number", lambda value: type(value) is dict)} if key == FAT_SHATTERING.key else {}
        )
        return _hashed(problem, "functions", ("a list of lists of values", list_of(LABELS[1]))) | margin
    if "formula" in problem:
        return definable.problem_shapes(problem)
    if "class" in problem:
        return {name: {"class": TEXT, "sha256": HASH}.get(name, INTEGER) for name in problem}
    return _hashed(problem, "sets", INDEX_LISTS)


def _hashed(problem: Fields, rows: str, shape: Shape) -> dict[str, Shape]:
    """A problem that is known by its hash. It may be embedded, as points and `rows`."""
    origin: Shape = "an object of texts", lambda v: type(v) is dict and all(map(is_text, v.values()))
    shapes = {"sha256": HASH, "origin": origin}
    return shapes | {"points": LABELS, rows: shape} if "points" in problem or rows in problem else shapes


def subject_at_hand(problem: Any, key: str) -> Subject:
    """The subject of a fresh answer, which needs no hash."""
    if key in tables.KEYS:
        margin = problem.functions.margin
        return tables.EncodedTable.of(problem.functions, margin).subject(key, "the table", margin)
    if isinstance(problem, SetSystem):
        return FiniteSystem("the input", problem)
    return subject_of(problem.identity(), key, None)


def subject_of(problem: Fields, key: str, given: FilePath | SetSystem | None) -> Subject:
    if key in tables.KEYS:
        return tables.described(problem, key, given)
    if key == FAMILY.key:
        if given is not None:
            raise CheckError("it is about all families with some properties, not about the input")
        return families.described(problem)
    if "formula" in problem:
        if given is not None:
            raise CheckError("it is about a formula, not about the input")
        return definable.DefinableClass.described(problem)
    if problem.get("class") in CLASSES:
        if given is not None:
            raise not_about_a_file(problem)
        return PaperClass.named(problem)
    if "sha256" not in problem:
        raise InputError(f"damaged: the class {abridge(problem['class'])!r} is unknown, or lacks its sha256")
    return FiniteSystem.described(problem, given)
