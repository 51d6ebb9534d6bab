"""Opens a certificate, and hands it to the check of its quantity."""

from collections.abc import Iterator
from dataclasses import replace

from vcsearch.certificates import verified as verified_program
from vcsearch.certificates.fields import Fields
from vcsearch.certificates.problems import subject_of
from vcsearch.certificates.quantities import QUANTITIES
from vcsearch.certificates.reading import read_certificate
from vcsearch.certificates.subject import Effort
from vcsearch.certificates.verdict import Verdict
from vcsearch.model.bounds import Bounds
from vcsearch.model.setsystem import SetSystem
from vcsearch.model.watch import OnProgress, Stopped, Watch
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.threads import thread_count


def check_certificate(
    path: FilePath,
    input: FilePath | SetSystem | None = None,
    *,
    verified: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Verdict:
    """Check both bounds of a certificate, without trusting whatever found them.

    Args:
        input: The file or system that it should be about.
        verified: Refute with the program that is extracted from Coq.
        threads: By default, one for each core.
        time_limit: After this many seconds the verdict holds what has been checked, and has not `passed`.
        progress: Called with a `Progress` about ten times a second.

    Raises:
        CheckError: A claim is false.
        InputError: The file is not a well-formed certificate.
        Interrupted: After Ctrl-C. Its `result` is the verdict so far.
    """
    effort = Effort(Watch(time_limit), thread_count(threads), verified_program.locate() if verified else None)
    verdict = Verdict("the certificate")

    def work() -> None:
        nonlocal verdict
        for so_far in _verdicts(read_certificate(path), input, effort):
            verdict = so_far

    try:
        effort.watch.run(work, progress)
    except Stopped as reason:
        return effort.watch.deliver(verdict.adding(f"The rest was not checked: {reason}.", passed=False))
    except (CheckError, InputError) as error:
        raise type(error)(f"{path}: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: damaged: a label is nested too deeply") from error
    return effort.watch.deliver(verdict)


def _verdicts(fields: Fields, given: FilePath | SetSystem | None, effort: Effort) -> Iterator[Verdict]:
    subject = subject_of(fields["problem"], given)
    _check_consistency(fields)
    effort.watch.bounds = Bounds(fields["lower"], fields["upper"])
    for verdict in QUANTITIES[fields["quantity"]].check(fields, subject, effort):
        yield verdict
    claimed = fields["lower"], fields["upper"], fields["status"] == "infinite"
    yield replace(verdict, passed=(verdict.lower, verdict.upper, verdict.infinite) == claimed)


def _check_consistency(fields: Fields) -> None:
    status, lower, upper, evidence = (fields[name] for name in ("status", "lower", "upper", "evidence"))
    if upper is not None and lower > upper:
        raise CheckError(f"the lower bound {abridge(lower)} is above the upper bound {abridge(upper)}")
    if status not in (Bounds(lower, upper).status, "infinite" if upper is None else None):
        raise CheckError(f"the status {status} does not fit the bounds {abridge(lower)} and {abridge(upper)}")
    if upper is None and set(evidence) - ({"theorem", "checker"} if status == "infinite" else set()):
        raise CheckError("it gives evidence for an upper bound, but no upper bound")
    if upper is not None and not evidence:
        raise CheckError("it names no evidence for its upper bound")
