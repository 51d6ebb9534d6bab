"""`vcsearch batch`."""

import argparse
import sys
from collections import Counter
from contextlib import closing

from vcsearch.batches.runner import Runner
from vcsearch.batches.streaming import batch
from vcsearch.cli import inputs
from vcsearch.cli.options import OF_MANY_ROWS, add_options, integer, run_of
from vcsearch.cli.output import Exit, print_json, progress_bar, tell, tell_of_saved_rows
from vcsearch.model.bounds import Bounds
from vcsearch.questions.table import dimension_named
from vcsearch.support.errors import InputError
from vcsearch.support.files import require_outputs
from vcsearch.support.text import counted, printable, text_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: geng 8 | vcsearch batch - --format graph6 --only 3"
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="graph6, sparse6 or digraph6 holds a problem a line; - is standard input",
    )
    inputs.add_reading_arguments(parser)
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--rows", action="store_true", help="print each problem with its dimension")
    shown.add_argument("--only", type=integer, metavar="D", help="print just the problems of this dimension")
    add_options(parser, "measure", "margin", *OF_MANY_ROWS, "csv")


def run(arguments: argparse.Namespace) -> Exit:
    require_outputs({"--csv": arguments.csv}, arguments.files)
    question = dimension_named(arguments.measure)
    runner = Runner(question, run_of(arguments, arguments.time_limit), arguments.certificates)
    lists = arguments.rows or arguments.only is not None
    tally, listed = Counter[tuple[int, int | None]](), []
    complete, all_checked, count, from_file = True, True, 0, 0
    rows = batch(arguments.files, runner, inputs.reading_options(arguments), arguments.csv)
    try:
        with closing(rows), progress_bar("Starting", shown=not lists) as update:
            for count, (name, (row, _, is_from_file)) in enumerate(rows, 1):
                tally[row.lower, row.upper] += 1
                from_file += is_from_file
                all_checked &= "checker" in row.evidence
                if count & 1023 == 0 or count < 1024:
                    update(None, counted(count, "problem"))
                if arguments.rows or (lists and row.value == arguments.only):
                    if arguments.json:
                        listed.append({"problem": name, **row.to_json()})
                    else:
                        print(f"{printable(name)}\t{row.as_range()}" if arguments.rows else printable(name))
                        if getattr(sys.stdout, "failure", None) and arguments.csv is None:
                            return Exit.OK  # nobody reads on, which the caller reports
    except KeyboardInterrupt:
        complete = False
        tell(f"Interrupted after {counted(count, 'problem')}.")
    except InputError as error:
        if not (arguments.csv and count):
            raise
        kept = f"; the {counted(count, 'row')} before it are in {arguments.csv}"
        raise type(error)(f"{error}{kept}") from error
    by_range = {
        Bounds(*bounds).as_range(): tally[bounds] for bounds in sorted(tally, key=lambda b: (b[0], b[1] or 0))
    }
    if arguments.json:
        summary = {"count": count, "tally": by_range, "complete": complete, "from_file": from_file}
        print_json(summary | ({"rows": listed} if lists else {}))
    else:
        table = text_table(["dimension", "problems"], [*by_range.items(), ("all", count)])
        # A list stays clean for the next program in a pipe.
        for line in (printable(f"{_about(arguments)}: {question.quantity.title}"), *table.splitlines()):
            (tell if lists else print)(line)
    tell_of_saved_rows(from_file, count, arguments.csv)
    is_exact = complete and all(lower == upper for lower, upper in tally)
    return Exit.OK if is_exact and (all_checked or not arguments.check) else Exit.BOUNDS


def _about(arguments: argparse.Namespace) -> str:
    first, *others = arguments.files
    name = "standard input" if first == "-" else first
    more = f" and {counted(len(others), 'other file')}" if others else ""
    reading = (f", {key} {value}" for key in ("neighbourhoods", "arcs") if (value := vars(arguments)[key]))
    return name + more + "".join(reading)
