"""The options that name a built-in class."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any

from vcsearch import registry
from vcsearch.cli.options import integer
from vcsearch.model.families import Family


def add_class_arguments(
    parser: argparse.ArgumentParser,
    read: Callable[[str], object] = integer,
    families: Sequence[Family] = registry.FAMILIES,
) -> None:
    """`--class`, and one option for each parameter that these classes take."""
    group = parser.add_argument_group("built-in classes")
    names = dict.fromkeys(family.name for family in families)
    group.add_argument("--class", dest="name", metavar="NAME", help=", ".join(names))
    for parameter in registry.PARAMETERS:
        if users := [family.name for family in families if parameter in family.parameters]:
            group.add_argument(f"--{parameter}", type=read, help=f"parameter of {', '.join(users)}")


def class_parameters(arguments: argparse.Namespace) -> dict[str, Any]:
    """The class parameters that were given."""
    given = vars(arguments)
    return {name: given[name] for name in registry.PARAMETERS if given.get(name) is not None}
