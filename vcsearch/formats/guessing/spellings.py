"""Labels that may not be what they seem: padding, second spellings, and pieces of something longer."""

import re
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from itertools import compress

import numpy as np

from vcsearch.formats.document import quote
from vcsearch.formats.guessing.evidence import all_numbers, has_any, needs_mending, whether
from vcsearch.formats.labels import MISSING, NUMBER, PLAIN_NUMBER, WIDE_SPACES, are_tidy, meaning, tidy
from vcsearch.formats.options import TIDIED
from vcsearch.formats.table import EMPTY, EMPTY_SET, Table
from vcsearch.support.spelling import option

_STRAY = "\ufeff\x1a"
_BEYOND_DIGITS = re.compile(rf"\0(?![0-9]*+\0)({NUMBER.pattern})(?=\0)")


def padding(table: Table, pairs: bool) -> str:
    """The label that stands for an empty cell, if one does. `table` has only the columns of labels."""
    rows = table.sample
    suspects = list(filter(table.has, MISSING))
    if not pairs and table.is_rectangular:
        suspects += {row[-1] for row in rows if len(row) > 2 and row[-1] == row[-2] != ""}
    for label in suspects:
        marked = table.cells == table.labels.index(label)
        if not marked.any():
            continue
        last = np.zeros(len(marked), bool)
        last[table.starts[1:] - 1] = True
        followed = np.append(marked[1:] | (table.cells[1:] == EMPTY), True)
        trailing = table.is_rectangular and table.width > 1 and (last | followed)[marked].all()
        repeated = not pairs and marked.sum() > table.rows_with(marked).sum()
        if label in MISSING and repeated:
            return label
        among_numbers = all_numbers(set(table.labels_in(table.cells)) - {label})
        if (trailing and not marked[last].all()) or (label in MISSING and among_numbers):
            if table.document.options.labels == TIDIED:
                return label
            row = table.row_of(int(marked.argmax()))
            raise whether(table, row, f"may have {quote(label)} for an empty cell", option("labels", TIDIED))
    return ""


def need_merging(table: Table, labels: list[str]) -> bool:
    """Whether two of the labels are spellings of one. 2 and 2.0 are, among ids; 1.1 and 1.10 may not be."""
    looks = labels if are_tidy(table.spelling) else list(set(map(tidy, labels)))
    clashes = _equal_numbers(looks) if has_any(table, ".eE+-") else []
    if clashes and table.document.options.labels != TIDIED:
        values = [meaning(label) for label in labels if not label.isdigit()]
        if not all(isinstance(value, Decimal) and value == value.to_integral_value() for value in values):
            first, second, *_ = clashes[0]
            row = table.first_row_of(next(label for label in labels if tidy(label) == second))
            raise whether(
                table, row, f"may have {quote(second)} for {quote(first)}", option("labels", TIDIED)
            )
    return bool(clashes) or len(looks) < len(labels)


def _equal_numbers(labels: list[str]) -> list[list[str]]:
    """The groups of labels that are one number. Two strings of digits never are."""
    joined = "\0" + "\0".join(labels) + "\0"
    odd = _BEYOND_DIGITS.findall(joined) if any(mark in joined for mark in ".eE+-") else []
    if not odd:
        return []
    numbers = [*filter(str.isdecimal, labels), *odd]
    # Floats find the few candidates quickly, and decimals compare them exactly.
    floats = np.fromiter(map(float, numbers), float)
    ordered = np.sort(floats)
    tied = list(compress(numbers, np.isin(floats, ordered[1:][ordered[1:] == ordered[:-1]]).tolist()))
    if tied and not all_numbers(labels):
        # Among words, 12e3 is a code in hexadecimal.
        tied = [label for label in tied if not re.fullmatch("[0-9]+[eE][0-9]+", label)]
    groups = defaultdict(list)
    for label in filter(PLAIN_NUMBER.fullmatch, tied):
        groups[Decimal(label)].append(label)
    return [sorted(group) for group in groups.values() if len(group) > 1]


def refuse_pieces(table: Table, labels: list[str]) -> None:
    """Refuse labels which show that the lines were cut in the wrong places."""
    document = table.document

    def refuse(is_bad: Callable[[str], object], suspicion: str, correction: str) -> None:
        if label := next(filter(is_bad, labels), None):
            raise needs_mending(table, table.first_row_of(label), suspicion, correction)

    if has_any(table, _STRAY + WIDE_SPACES + "\u200b"):
        odd = f"[{_STRAY}]|^[\u200b{WIDE_SPACES}]+$"
        if document.delimiter == " " and not document.options.delimiter:
            odd += f"|[^{WIDE_SPACES}][{WIDE_SPACES}]+[^{WIDE_SPACES}]"
        refuse(re.compile(odd).search, "has an invisible character or an unusual space", "correct it")
    if has_any(table, "#") and document.options.comments is None:
        skip = f"give {option('comments', 'hash')} if so"
        refuse(re.compile(r"^#$|\s#\s|(?:^|\s)#[A-Z]+:").search, "may end in a remark", skip)
    if document.delimiter == " " and has_any(table, ",;:"):
        known = set(labels)
        refuse(
            lambda label: label[-1] in ",;:" and label[:-1] in known, "has a mark after a label", "delete it"
        )
    if ellipses := set(filter(table.has, ("..", "...", "…"))):
        refuse(ellipses.__contains__, "may be abridged", "write it out in full")
    if has_any(table, "([{") and has_any(table, ")]}") and not document.options.delimiter:
        _refuse_brackets(table, set(labels))


def _refuse_brackets(table: Table, used: set[str]) -> None:
    surplus = table.per_label(_unclosed_brackets, np.int32)[table.cells]
    in_use = table.per_label(used.__contains__, bool)[table.cells]
    braced = table.per_label(lambda label: label[:1] + label[-1:] == EMPTY_SET != label, bool)[table.cells]
    faults = {
        "has a delimiter between brackets": table.rows_with(in_use & (surplus > 0))
        & table.rows_with(surplus < 0),
        "has braces": table.rows_with(in_use & braced) & ((table.widths == 1) | (len(table) == 1)),
    }
    for fault, rows in faults.items():
        if rows.any():
            suspicion = f"{fault}, but the file is not all lists in brackets"
            raise needs_mending(table, int(rows.argmax()), suspicion, "delete any other text")


def _unclosed_brackets(label: str) -> int:
    return 0 if label.isalnum() else sum(map(label.count, "([{")) - sum(map(label.count, ")]}"))
