"""`vcsearch batch`."""

import argparse
import sys
from collections import Counter
from contextlib import closing

from vcsearch.batches.runner import Question
from vcsearch.batches.streaming import batch
from vcsearch.cli import inputs
from vcsearch.cli.options import add_check_argument, add_measure_argument, add_thread_argument, integer
from vcsearch.cli.output import Exit, print_json, progress_bar, tell
from vcsearch.model.bounds import Bounds
from vcsearch.support.errors import InputError
from vcsearch.support.files import require_outputs
from vcsearch.support.text import counted, printable, text_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: geng 8 | vcsearch batch - --format graph6 --only 3"
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="graph6 or sparse6 holds a problem a line; - is standard input",
    )
    inputs.add_reading_arguments(parser)
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--rows", action="store_true", help="print each problem with its dimension")
    shown.add_argument("--only", type=integer, metavar="D", help="print just the problems of this dimension")
    parser.add_argument("--csv", metavar="PATH", help="save a row for each problem, and resume from there")
    add_measure_argument(parser)
    add_check_argument(parser)
    add_thread_argument(parser)
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each problem")


def run(arguments: argparse.Namespace) -> Exit:
    require_outputs({"--csv": arguments.csv}, arguments.files)
    question = Question(arguments.measure, "auto", arguments.check, arguments.threads, arguments.time_limit)
    lists = arguments.rows or arguments.only is not None
    tally, listed, complete, confirmed, count = Counter[tuple[int, int | None]](), [], True, True, 0
    rows = batch(arguments.files, question, inputs.reading_options(arguments), arguments.csv)
    try:
        with closing(rows), progress_bar("Starting", shown=not lists) as update:
            for count, (name, row) in enumerate(rows, 1):
                tally[row.lower, row.upper] += 1
                confirmed &= question.takes(row.evidence)
                if count & 1023 == 0 or count < 1024:
                    update(None, counted(count, "problem"))
                if arguments.rows or (lists and row.value == arguments.only):
                    if arguments.json:
                        listed.append({"problem": name, **row.to_json()})
                    else:
                        print(printable(name) + f"\t{row.as_range()}" * arguments.rows)
                        if getattr(sys.stdout, "failure", None) and arguments.csv is None:
                            return Exit.OK  # nobody reads on, which the caller reports
    except KeyboardInterrupt:
        complete = False
        tell(f"Interrupted after {counted(count, 'problem')}.")
    except InputError as error:
        kept = f"; the {counted(count, 'row')} before it are in {arguments.csv}" * bool(
            arguments.csv and count
        )
        raise type(error)(f"{error}{kept}") from error
    by_range = {
        Bounds(*bounds).as_range(): tally[bounds] for bounds in sorted(tally, key=lambda b: (b[0], b[1] or 0))
    }
    if arguments.json:
        print_json(
            {"count": count, "tally": by_range, "complete": complete} | ({"rows": listed} if lists else {})
        )
    else:
        table = text_table(["dimension", "problems"], [*by_range.items(), ("all", count)])
        # A list stays clean for the next program in a pipe.
        for line in table.splitlines():
            (tell if lists else print)(line)
    return (
        Exit.OK if complete and confirmed and all(lower == upper for lower, upper in tally) else Exit.BOUNDS
    )
