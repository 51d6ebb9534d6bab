"""`vcsearch find`."""

import argparse

from vcsearch.cli.limits import time_left
from vcsearch.cli.options import add_options, integer
from vcsearch.cli.output import Exit, print_json, shown_progress, tell
from vcsearch.cli.solving import save
from vcsearch.model.watch import so_far
from vcsearch.questions.families import find_family
from vcsearch.support.files import require_outputs

_ASKED = "uniform vc_at_most teaching_at_least antichain intersecting invariant sets largest threads"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: vcsearch find --points 7 --uniform 3 --vc-at-most 2 --largest"
    group = parser.add_argument_group("the family")
    group.add_argument("--points", type=integer, required=True, metavar="N", help="the points are 0 to N - 1")
    group.add_argument("--uniform", type=integer, metavar="K", help="every set has K points")
    add_options(group, "vc-at-most")
    group.add_argument(
        "--teaching-at-least", type=integer, metavar="T", help="every teaching set has T points or more"
    )
    group.add_argument("--antichain", action="store_true", help="no set lies within another")
    group.add_argument("--intersecting", action="store_true", help="every two sets share a point")
    group.add_argument(
        "--invariant",
        action="append",
        metavar="CYCLES",
        help="a permutation that keeps it, as '(0 1 2)(3 4)'",
    )
    group.add_argument("--sets", type=integer, metavar="M", help="it has at least M sets (default: 1)")
    group.add_argument("--largest", action="store_true", help="it has as many sets as it can")
    group = parser.add_argument_group("computation")
    group.add_argument("--output", metavar="PATH", help="save the family as HIF, which `vcsearch dim` reads")
    add_options(group, "certificate", "threads", "time-limit")


def run(arguments: argparse.Namespace) -> Exit:
    require_outputs({"--output": arguments.output, "--certificate": arguments.certificate})
    asked = {name: vars(arguments)[name] for name in _ASKED.split()}
    with shown_progress(lambda now: f"The largest family has {now.in_words()} sets") as progress:
        limit = time_left(arguments)
        result = so_far(find_family, arguments.points, **asked, time_limit=limit, progress=progress)
    try:
        save(result, arguments)
        if arguments.output is not None and result.family is None:
            tell(f"There is no family to write to {arguments.output}.")
        elif arguments.output is not None:
            result.save(arguments.output)
    finally:
        if arguments.json:
            print_json(result.to_json())
        else:
            print(result)
    return Exit.BOUNDS if result.status in ("unknown", "bounds") else Exit.OK
