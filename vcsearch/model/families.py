"""Classes with integer parameters."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from vcsearch.support.errors import InputError
from vcsearch.support.integers import require_integer

Builder = TypeVar("Builder", bound=Callable[..., Any])


@dataclass(frozen=True)
class Domain:
    """The integers from `least` to `greatest` that pass `test`. A sweep skips those that fail it.

    `kind` is an adjective for the values that pass, such as "prime".
    """

    least: int | None = None
    greatest: int | None = None
    test: Callable[[int], bool] | None = None
    kind: str = "allowed"

    def in_range(self, name: str, value: object) -> int:
        return require_integer(name, value, self.least, self.greatest)

    def passes(self, value: int) -> bool:
        return self.test is None or self.test(value)

    def require(self, name: str, value: object) -> int:
        """`value` as an int, or an error that names the parameter."""
        if not self.passes(number := self.in_range(name, value)):
            raise InputError(f"{name} must be {self.kind}, not {number}")
        return number


def parameters(**domains: Domain) -> Callable[[Builder], Builder]:
    """Declares the domains of the parameters of a class, or of a function that builds one."""

    def declare(build: Builder) -> Builder:
        build.domains = domains  # type: ignore[attr-defined]
        return build

    return declare


@dataclass(frozen=True)
class Family:
    """A name, and the class or function that takes the parameters."""

    name: str
    build: Callable[..., Any]

    @property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.build).parameters

    def domain(self, parameter: str) -> Domain:
        return getattr(self.build, "domains", {}).get(parameter, Domain())
