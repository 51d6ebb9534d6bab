"""The refusal of an input that has several readings."""

from collections.abc import Callable, Mapping
from typing import Any

from vcsearch.support.errors import InputError
from vcsearch.support.spelling import either, option

Reading = Mapping[str, Any]  # the keyword arguments that choose it
Choices = Mapping[str, Reading]  # each under the condition on which it is the right one

PARTIAL_CLASS = "you want the dimension of a partial class"


class AmbiguityError(InputError):
    cause = ""
    choices: Choices

    @property
    def readings(self) -> list[Reading]:
        """Adding one of these to the options that were given chooses that reading."""
        return list(self.choices.values())


def ambiguous(cause: str, choices: Choices) -> AmbiguityError:
    """The error that offers these choices.

    >>> print(ambiguous("it may be a header", {"so": {"skip_lines": 1}, "not": {"skip_lines": 0}}))
    it may be a header; give skip_lines=1 if so, or skip_lines=0 if not
    """
    offers = [f"{_spelled(reading)} if {condition}" for condition, reading in choices.items()]
    advice = ", or ".join(offers) if len(offers) < 3 else "\n  ".join(["one of these:", *offers])
    error = AmbiguityError(f"{cause}; give {advice}")
    error.cause, error.choices = cause, choices
    return error


def _spelled(reading: Reading) -> str:
    options = (
        either(command=option(name), python=option(name, True)) if value is True else option(name, value)
        for name, value in reading.items()
    )
    return either(command=" ", python=", ").join(options)


def tried_out(doubt: AmbiguityError, attempt: Callable[[Reading], object]) -> InputError:
    """The refusal with only the readings that lead to an answer, each with all the options that it takes."""
    faults: list[str] = []

    def complete(conditions: str, reading: Reading) -> Choices:
        try:
            attempt(reading)
        except AmbiguityError as further:
            return {
                key: whole
                for condition, more in further.choices.items()
                if not more.keys() & reading.keys()
                for key, whole in complete(f"{conditions} and {condition}", {**reading, **more}).items()
            }
        except InputError as fault:
            faults.append(f"; with {_spelled(reading)}: {fault}")
            return {}
        return {conditions: reading}

    choices: dict[str, Reading] = {}
    for condition, reading in doubt.choices.items():
        choices |= complete(condition, reading)
    return ambiguous(doubt.cause, choices) if choices else InputError(doubt.cause + "".join(faults[-1:]))
