"""Has the independent checker confirm a result."""

from dataclasses import replace

from vcsearch.model.result import Result
from vcsearch.model.watch import OnProgress, Stopped, Watch
from vcsearch.support.threads import thread_count


def checked(
    result: Result,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
    patient: bool = True,
) -> Result:
    """The result with the evidence "checker", or else a note. Unless `patient`, a law may serve."""
    from vcsearch.certificates.answers import confirmed
    from vcsearch.certificates.subject import Effort

    if result.upper is None and not result.infinite:
        return result
    watch = Watch(time_limit)
    watch.bounds, effort = result, Effort(watch, thread_count(threads), patient=patient)
    try:
        outcome = watch.run(lambda: confirmed(result, effort), progress)
    except Stopped as reason:
        outcome = replace(result, notes=(*result.notes, f"the checker did not finish: {reason}"))
    return watch.deliver(replace(outcome, interrupted=watch.interrupted))
