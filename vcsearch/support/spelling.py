"""Names an option as the user would type it: as a flag in a command, and as an argument in Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_A_COMMAND = ContextVar("in a command", default=False)


@contextmanager
def as_flags() -> Iterator[None]:
    token = _IN_A_COMMAND.set(True)
    try:
        yield
    finally:
        _IN_A_COMMAND.reset(token)


def either(*, command: str, python: str) -> str:
    return command if _IN_A_COMMAND.get() else python


def option(name: str, value: object = None) -> str:
    """An option that has the same name in both places, with its value if one is given.

    >>> option("skip_lines", 2), option("format", "edges"), option("columns")
    ('skip_lines=2', "format='edges'", 'columns=')
    >>> with as_flags():
    ...     option("skip_lines", 2), option("columns")
    ('--skip-lines 2', '--columns')
    """
    flag = "--" + name.replace("_", "-")
    if value is None:
        return either(command=flag, python=f"{name}=")
    return either(command=f"{flag} {value}", python=f"{name}={value!r}")
