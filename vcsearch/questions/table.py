"""Every question, by the key of its quantity."""

from collections.abc import Iterable
from typing import Any

from vcsearch.model.result import Result
from vcsearch.questions import beyond_sets, dimension, functions, growth, shattering
from vcsearch.questions.asking import Question
from vcsearch.questions.measures import definitions
from vcsearch.support.errors import InputError
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option

_ROWS: list[Question[Any]] = [
    dimension.VC,
    definitions.LITTLESTONE,
    definitions.TEACHING,
    definitions.RECURSIVE_TEACHING,
    definitions.NO_CLASH,
    definitions.STAR,
    definitions.THRESHOLD,
    functions.PSEUDO,
    functions.GRAPH,
    beyond_sets.NATARAJAN,
    beyond_sets.DS,
    beyond_sets.FAT_SHATTERING,
    beyond_sets.PARTIAL,
    growth.GROWTH,
    shattering.SHATTERED_SETS,
    shattering.SHATTERED_COUNTS,
]
QUESTIONS = {question.quantity.key: question for question in _ROWS}
DIMENSIONS: dict[str, Question[Result]] = {
    key: question for key, question in QUESTIONS.items() if question.quantity.is_dimension
}


def dimension_named(name: object) -> Question[Result]:
    if not isinstance(name, str) or name not in DIMENSIONS:
        raise InputError(f"unknown measure {abridge(repr(name))}; the measures are {', '.join(DIMENSIONS)}")
    return DIMENSIONS[name]


def chosen(only: str | Iterable[str] | None, of_functions: bool = False) -> dict[str, Question[Result]]:
    """The dimensions that a user named. By default, all those of sets, or all those of functions."""
    if only is None:
        return {key: one for key, one in DIMENSIONS.items() if one.of_functions == of_functions}
    names = only.replace(",", " ").split() if isinstance(only, str) else only
    if not isinstance(names, Iterable) or not (questions := list(map(dimension_named, names))):
        raise InputError(f"{option('only')} must name some of {', '.join(DIMENSIONS)}")
    of_sets = [question.quantity.key for question in questions if not question.of_functions]
    if of_sets and (of_functions or len(of_sets) < len(questions)):
        raise InputError(f"the measure {of_sets[0]} is of sets, and not of a table of functions")
    return {question.quantity.key: question for question in questions}
