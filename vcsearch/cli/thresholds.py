"""`vcsearch thresholds`."""

import argparse
from typing import Any

from vcsearch.cli.options import add_options
from vcsearch.cli.output import Exit, print_json, print_table, progress_bar
from vcsearch.paper.laws.regenerate import as_csv, as_table, checked_witness, compute_record, confirm
from vcsearch.paper.laws.thresholds import MAX_SIZE, Threshold, from_record, threshold
from vcsearch.support.errors import CheckError, InputError
from vcsearch.support.files import require_outputs, write_atomically
from vcsearch.support.integers import abridge, to_text
from vcsearch.support.text import braced

SIZES = range(1, MAX_SIZE + 1)
MAX_PRINTED_SIZE = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--recompute", action="store_true", help="search again, and compare; takes minutes")
    add_options(parser, "csv")
    parser.add_argument(
        "--table", metavar="PATH", help="with --recompute: save the table that vcsearch ships"
    )


def run(arguments: argparse.Namespace) -> Exit:
    if arguments.table is not None and not arguments.recompute:
        raise InputError("--table goes with --recompute")
    require_outputs({"--csv": arguments.csv, "--table": arguments.table})
    table = _recomputed(arguments.table) if arguments.recompute else list(map(threshold, SIZES))
    if arguments.csv is not None:
        write_atomically(arguments.csv, as_csv(table))
    if arguments.json:
        print_json({"recomputed": arguments.recompute, "thresholds": list(map(_to_json, table))})
    else:
        print("H'_k: the least k at which it shatters l points")
        print_table(["l", "K_l", "status", "witness"], map(_cells, table))
        search = "repeated just now" if arguments.recompute else "stored; --recompute repeats it"
        print(
            "\nH'_k shatters l points exactly when k >= K_l. Each witness was checked from the definition.",
            f"An exact value rests on a complete search ({search}), and a lower end on a mean of products.",
            "--json and --csv give both ends of each bracket, and every witness.",
            sep="\n",
        )
    return Exit.OK


def _recomputed(path: str | None) -> list[Threshold]:
    records, table = [], []
    with progress_bar("Starting") as update:
        for size in SIZES:
            update((size - 1) / MAX_SIZE, f"K_{size}")
            records.append(compute_record(size))
            table.append(known := from_record(records[-1], size))
            confirm(known)
    if path is not None:
        write_atomically(path, as_table(records))
    elif wrong := [known.size for known in table if not known.agrees_with(threshold(known.size))]:
        raise CheckError(f"the search disagrees with the stored K_{wrong[0]}")
    return table


def _cells(known: Threshold) -> list[object]:
    witness = checked_witness(known)
    shown = (
        braced(witness) if known.size <= MAX_PRINTED_SIZE else f"up to {len(to_text(witness[-1])):,} digits"
    )
    if known.value:
        return [known.size, abridge(known.value, 24), "exact", shown]
    gap = (known.upper - known.lower) / known.lower
    return [known.size, f"<= {abridge(known.upper, 20)}", f"within {gap:.1e}", shown]


def _to_json(known: Threshold) -> dict[str, Any]:
    return {
        "size": known.size,
        "status": known.status,
        "lower": to_text(known.lower),
        "upper": to_text(known.upper),
        "witness": list(map(to_text, checked_witness(known))),
    }
