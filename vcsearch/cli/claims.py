"""`vcsearch claims`."""

import argparse
from collections import Counter
from collections.abc import Mapping
from typing import Any

from vcsearch.cli.output import Exit, print_json, print_table, progress_bar
from vcsearch.paper.claims.registry import Claim, Depth, Verdict, describe_causes, select_claims


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A check passes when it bears out the recorded verdict, which may be 'false as written'."
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="such as cor-1.3, or prop-3.2 for all its parts (default: all)"
    )
    parser.add_argument("--deep", action="store_true", help="check wider ranges, which takes minutes")


def run(arguments: argparse.Namespace) -> Exit:
    claims = select_claims(arguments.ids)
    depth = Depth.DEEP if arguments.deep else Depth.DEFAULT
    failures: dict[Claim, str | None] = {}
    with progress_bar("Starting") as update:
        for one in claims:
            update(len(failures) / len(claims), one.id)
            failures[one] = one.failure(depth)
    failed = {one.id: failure for one, failure in failures.items() if failure is not None}
    if arguments.json:
        print_json(
            {
                "passed": not failed,
                "depth": depth.value,
                "claims": [_as_json(*item) for item in failures.items()],
            }
        )
    else:
        (_print_in_full if arguments.ids else _print_briefly)(failures)
        verdicts = Counter(one.verdict for one in claims)
        print("Verdicts:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()) + ".")
        if causes := describe_causes(claims):
            print(causes)
        print(f"{len(claims) - len(failed)} of {len(claims)} checks bear out their verdicts.")
        for id, failure in failed.items():
            print(f"FAILED {id}: {failure}")
    return Exit.FAILED if failed else Exit.OK


def _as_json(one: Claim, failure: str | None) -> dict[str, Any]:
    fields = {name: value for name, value in vars(one).items() if name != "check"}
    return fields | {"numbered": one.numbered, "passed": failure is None, "failure": failure}


def _outcome(failure: str | None) -> str:
    return "passed" if failure is None else "FAILED"


def _print_briefly(failures: Mapping[Claim, str | None]) -> None:
    for title, numbered in (("numbered result", True), ("other statement", False)):
        rows = [
            [one.id, _outcome(failure), _verdict(one)]
            for one, failure in failures.items()
            if one.numbered == numbered
        ]
        print_table([title, "check", "verdict"], rows)
        print()
    print("`vcsearch claims ID` shows a statement, what is checked, and any correction.")


def _verdict(one: Claim) -> str:
    if not one.coq:
        return one.verdict
    return "proved in Coq" if one.verdict is Verdict.PROVED else f"{one.verdict}; the rest is proved in Coq"


def _print_in_full(failures: Mapping[Claim, str | None]) -> None:
    for one, failure in failures.items():
        print(f"{one.id} ({one.place})")
        for name, text in (
            ("Statement", one.statement),
            ("Verdict", one.verdict),
            ("Cause", one.cause),
            ("Correction", one.correction),
            ("Coq", ", ".join(one.coq)),
            ("Covers", one.covers),
            ("Check", _outcome(failure)),
        ):
            if text:
                print(f"  {name + ':':<12}{text}")
        print()
