"""Labels that may not be what they seem: padding, lists, second spellings, and pieces of something longer."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from vcsearch.formats import cells
from vcsearch.formats.document import quote
from vcsearch.formats.labels import MISSING, WIDE_SPACES, are_tidy, meaning, tidy
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import AS_TYPED, TIDIED, parse_columns
from vcsearch.formats.table import EMPTY_SET, NOT_A_NUMBER, Table
from vcsearch.support.spelling import option

_BEYOND_DIGITS = re.compile(
    r"\0(?:\+|-0\0|-?[0-9]*+\.|-?[0-9]++[eE])"
)  # starts a second spelling of a number
_EXPONENT = re.compile(r"\0[0-9]++[eE]")
# The patterns are for labels between NULs.
_FAULTS = {
    rf"[\ufeff\x1a]|\0[\u200b{WIDE_SPACES}]+\0": "has an invisible character; delete it",
    r"\0(?:\.\.\.?|…)\0": "is abridged; write it out in full",
    r"[(\[{]\w++\0[^()\[\]{}]*+[)\]}]": "has a delimiter between brackets; write nothing but lists",
    r"\0\{[^\0,;|]+\}\0": "has brackets, but the file is not all lists; correct it",
}
_FAULTS_BETWEEN_BLANKS = {
    rf"[^\0{WIDE_SPACES}][{WIDE_SPACES}]+[^\0{WIDE_SPACES}]": "has an unusual space; correct it",
    r"\0\d+:\d+:\d+\0": "has SPMF's utilities, or a time; leave only the items",
    r"\w[,;:]\0": "has a mark after a label; delete it",
}


def settle(table: Table, layout: Layout, format: str) -> Layout:
    """`table` has only the columns of labels."""
    if table.document.options.labels == AS_TYPED:
        return layout
    ragged = format in ("sets", "adjacency")
    if ragged and (padding := _repeated_padding(table)):
        layout = replace(layout, padding=_tidied(table, padding, "an empty cell"))
    if _are_plain(table):
        return layout
    labels = table.labels_in(table.cells)
    spelling = "\0".join(["", *labels, ""])
    if layout.notation != "lists":
        _refuse_pieces(table, spelling)
        layout = replace(layout, inner_delimiter=_inner_delimiter(table, labels, spelling, format))
    for label in MISSING:
        if f"\0{label}\0" in spelling:
            if layout.padding not in ("", label):
                raise table.error(
                    f"both {layout.padding} and {label} are empty cells", table.first_row_of(label)
                )
            layout = replace(layout, padding=_tidied(table, label, "an empty cell"))
    if layout.inner_delimiter:
        labels = list({part for label in labels for part in cells.parts(label, layout.inner_delimiter)})
    if not are_tidy(spelling) or _BEYOND_DIGITS.search(spelling) or layout.inner_delimiter:
        layout = replace(
            layout, merged=_need_merging(table, [one for one in labels if one != layout.padding])
        )
    return layout


def _are_plain(table: Table) -> bool:
    """A quick test that most files pass: the labels are digits, or ASCII words that mean nothing more."""
    letters = table.spelling.encode().translate(None, b"0123456789\0_")
    if letters.isalpha():
        return not any(map(table.has, MISSING)) and not _EXPONENT.search(table.spelling)
    return not letters or NOT_A_NUMBER not in table.naturals[table.presence(table.cells)]


def _tidied(table: Table, label: str, instead: str, format: str | None = None) -> str:
    """The label, if the user lets it stand for something else. That may take another format."""
    if format or table.document.options.labels != TIDIED:
        tidied = {"format": format, "labels": TIDIED} if format else {"labels": TIDIED}
        readings = {f"{quote(label)} is {instead}": tidied, "labels are as typed": {"labels": AS_TYPED}}
        raise table.doubt(table.first_row_of(label), f"has {quote(label)}, which may be {instead}", readings)
    return label


def _repeated_padding(table: Table) -> str:
    """The label that fills rows up to one length, as the 0 of `1 0 0` does."""
    if table.width < 3 or not table.is_rectangular:
        return ""
    last = table.column(table.width - 1)
    for cell in last[last == table.column(table.width - 2)][:1]:
        marked = table.cells.reshape(len(table), -1) == cell
        if (marked[:, :-1] <= marked[:, 1:]).all():
            return table.label(cell)
    return ""


def _refuse_pieces(table: Table, spelling: str) -> None:
    """Refuse labels which show that the lines were cut in the wrong places."""
    if spelling.encode().translate(None, b"\0 _").isalnum():
        return
    unasked = table.document.delimiter == " " and not table.document.options.delimiter
    for pattern, fault in (_FAULTS | (_FAULTS_BETWEEN_BLANKS if unasked else {})).items():
        if found := re.search(pattern, spelling):
            label = spelling[spelling.rfind("\0", 0, found.start() + 1) + 1 :].partition("\0")[0]
            row = table.first_row_of(label)
            escape = f"; {option('labels', AS_TYPED)} turns this check off"
            raise table.error(f"{table.show(row)} {fault}{escape}", row)


def _inner_delimiter(table: Table, labels: list[str], spelling: str, format: str) -> str:
    """The mark between the members that one cell lists. Unlike the parts of a name, members recur."""
    listing = {"edges": "adjacency", "memberships": "sets"}.get(format)
    chosen = table.document.options.columns
    one_cell = not listing and (len(parse_columns(chosen, table.width)) == 1 if chosen else table.width <= 2)
    # Blanks are usual in names, so they count only where a row has one cell to list its members in.
    for mark in filter(spelling.__contains__, ",;|" + " " * one_cell):
        lists = {label: cells.parts(label, mark) for label in labels if label != EMPTY_SET}
        times = Counter(part for parts in lists.values() for part in set(parts))
        for label, parts in lists.items():
            recur = (all if mark == " " else any)(times[part] > 1 for part in parts)
            if parts != [label] and (recur or label[0] in "[{"):
                # Lists of several lengths in the one chosen column leave no doubt.
                if mark == " " or not (chosen and one_cell) or len(set(map(len, lists.values()))) == 1:
                    _tidied(table, label, "a list of members", listing)
                return mark
    return ""


def _need_merging(table: Table, labels: list[str]) -> bool:
    """Whether two labels are spellings of one. 2 and 2.0 are, among integers; 1.1 and 1.10 may not be."""
    first: dict[str | Decimal, str] = {}
    seconds = [label for label in labels if first.setdefault(meaning(label), label) != label]
    numbers = [label for label in seconds if tidy(label) != tidy(first[meaning(label)])]
    integers = all(isinstance(value, Decimal) and value == value.to_integral_value() for value in first)
    if numbers and not integers and table.has(numbers[0]):
        _tidied(table, numbers[0], f"the same as {quote(first[meaning(numbers[0])])}")
    return bool(seconds)
