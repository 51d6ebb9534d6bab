"""`vcsearch growth`."""

import argparse

from vcsearch.cli.options import add_search_arguments, integer, search_options
from vcsearch.cli.output import Exit, print_json, print_table, shown_progress
from vcsearch.cli.problems import add_problem_arguments, add_system_arguments, load_problem
from vcsearch.model.watch import so_far
from vcsearch.questions.growth import WHOLE_DOMAIN, Growth, growth_function, plot_growth
from vcsearch.support.files import require_outputs
from vcsearch.support.integers import to_text
from vcsearch.support.plotting import require_plot_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: vcsearch growth --class squares --p 19 --plot growth.png"
    parser.set_defaults(blank_answer={"growth": []})
    add_problem_arguments(parser)
    add_system_arguments(parser)
    parser.add_argument(
        "--up-to",
        type=integer,
        metavar="M",
        help=f"the largest size (default: all on up to {WHOLE_DOMAIN} points, else the dimension plus one)",
    )
    parser.add_argument("--plot", metavar="PATH", help="draw it to a .png, .svg or .pdf file")
    add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> Exit:
    if arguments.plot is not None:
        require_plot_path(arguments.plot)
        require_outputs({"--plot": arguments.plot}, [arguments.file, arguments.checkpoint])
    problem = load_problem(arguments)
    with shown_progress(lambda now: f"Patterns: {now.in_words()}") as progress:
        values = so_far(
            growth_function, problem, arguments.up_to, progress=progress, **search_options(arguments)
        )
    if arguments.json:
        print_json({"growth": list(map(_to_json, values))})
    else:
        rows = [
            (v.size, f"{v.lower} to {v.upper}" if v.value is None else v.value, v.sauer_shelah)
            for v in values
        ]
        print_table(["points", "most patterns", "Sauer-Shelah bound"], rows)
    if arguments.plot is not None:
        plot_growth(values, arguments.plot)
    return Exit.BOUNDS if any(value.value is None for value in values) else Exit.OK


def _to_json(growth: Growth) -> dict[str, object]:
    return {
        "size": growth.size,
        "status": growth.status,
        "value": growth.value,
        "lower": growth.lower,
        "upper": growth.upper,
        "sauer_shelah": to_text(growth.sauer_shelah),
        "points": list(map(to_text, growth.points)),
    }
