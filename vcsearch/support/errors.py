"""The errors that users meet. The command line prints each as one message."""


class InputError(ValueError):
    """Bad input; exit code 2."""


class LimitError(InputError):
    """Input past a stated limit; exit code 2."""


class CheckError(Exception):
    """A check failed, or two methods disagree; exit code 1."""
