"""`vcsearch check`: recheck saved certificates."""

import argparse
from typing import Any

from vcsearch.cli.output import Exit, print_json, tell
from vcsearch.support.errors import CheckError
from vcsearch.support.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("certificates", nargs="+", metavar="CERTIFICATE", help="saved with --certificate")
    parser.add_argument("--input", metavar="FILE", help="the file that the certificates should be about")


def run(arguments: argparse.Namespace) -> Exit:
    from vcsearch.certificates import check_certificate

    # Nothing is printed until the end, so that an unreadable file gives one message and no answer.
    rows: list[dict[str, Any]] = []
    reports = []
    for path in arguments.certificates:
        try:
            verdict = check_certificate(path, arguments.input)
        except CheckError as error:
            rows.append({"file": path, "passed": False, "reason": str(error)})
        else:
            rows.append({"file": path, "passed": True, **verdict.to_json()})
            reports.append(f"{printable(path)}: {verdict}")
    failures = [row["reason"] for row in rows if not row["passed"]]
    if arguments.json:
        print_json({"passed": not failures, "certificates": rows})
    elif reports:
        print("\n".join(reports))
    for reason in failures:
        tell(f"check failed: {reason}")
    if failures:
        return Exit.FAILED
    # A certificate in which nothing could be checked has not failed, but it must not look like a success.
    return Exit.BOUNDS if any(row["lower"] is None and row["upper"] is None for row in rows) else Exit.OK
