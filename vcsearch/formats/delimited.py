"""What set lists, edge lists and matrices share: the choice of delimiter, and checks on their labels.

A check here refuses a doubtful file and never changes how one is read, so `--delimiter` can waive it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from vcsearch.formats.document import Document, quote
from vcsearch.formats.options import delimiter_name, parse_delimiter
from vcsearch.formats.table import EMPTY_SET, Table, tokenise
from vcsearch.support.errors import InputError

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

_MARKS = "\t;,"
_BY_EXTENSION = {".csv": ",", ".tsv": "\t"}
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000

_DATA_LINE = re.compile(rb"^[ \t]*+[^#%\s].*", re.MULTILINE)
_EXCEL_HINT = re.compile(rb'"?sep=([\t,;|])"?[,;]*\n')
_ENCLOSED = re.compile(r'(?<![^\s,;])"(?:[^"]|"")*+(?:"|$)|\([^()]*\)|\[[^][]*\]|\{[^{}]*\}')
_NUMBER_LIST = re.compile(r"[0-9]+(?:[\s,;|]+[0-9]+)+")
_INVISIBLE, _WIDE_SPACES = "\ufeff\u200b\x1a", "\xa0\u2009\u202f\u3000"
_ODD_IN_WORD = re.compile(f"[{_INVISIBLE}{_WIDE_SPACES}]")
_ODD_IN_CELL = re.compile(f"[{_INVISIBLE}]|^[{_WIDE_SPACES}]|[{_WIDE_SPACES}]$")


def read_table(document: Document, label_columns: int | None) -> Table:
    """The document's cells. Its first `label_columns` hold labels; None means all, in rows of any length."""
    if hint := _EXCEL_HINT.match(document.text):
        document.skip(1)
        document.notes.append(f"skipped line {document.skipped}, which names the delimiter")
    _unwrap_lines(document)
    given = document.options.delimiter
    document.delimiter = given or (
        parse_delimiter(hint[1].decode()) if hint else _choose(document, label_columns)
    )
    table = tokenise(document, document.delimiter)
    if b"`" in document.text:
        fences = table.per_label(lambda label: label.startswith("```"), bool)
        table.refuse_rows(fences[table.column(0)], "is a Markdown code fence; delete it")
    if b"#" in document.text or b"%" in document.text:
        _refuse_labels_as_comments(table)
    return table


def check_labels(table: Table, labels: list[str]) -> None:
    """Refuse labels which show that the lines were cut in the wrong places."""
    document = table.document
    if document.options.delimiter:
        return
    advice = "correct the file, or give --delimiter to keep such labels"
    if not document.text.isascii() or _has_any(document, b"\x1a"):
        odd = _ODD_IN_WORD if document.delimiter == " " else _ODD_IN_CELL
        if label := next(filter(odd.search, labels), None):
            raise table.error(
                f"{quote(label)} has an invisible character; {advice}", table.first_row_of(label)
            )
    if _has_any(document, b"([{") and _has_any(document, b")]}"):
        used = set(labels)
        surplus = table.per_label(_unclosed_brackets, np.int32)[table.cells]
        in_use = table.per_label(used.__contains__, bool)[table.cells]
        split = table.rows_with(in_use & (surplus > 0)) & table.rows_with(surplus < 0)
        table.refuse_rows(split, f"has a delimiter between brackets; {advice}")
        braced = table.per_label(lambda label: label[:1] + label[-1:] == EMPTY_SET != label, bool)[
            table.cells
        ]
        whole_line = table.rows_with(in_use & braced) & ((table.widths == 1) | (len(table) == 1))
        table.refuse_rows(whole_line, f"has braces, but not every line is one set in braces; {advice}")


def _has_any(document: Document, characters: bytes) -> bool:
    return any(character in document.text for character in characters)


def _unclosed_brackets(label: str) -> int:
    return 0 if label.isalnum() else sum(map(label.count, "([{")) - sum(map(label.count, ")]}"))


def _refuse_labels_as_comments(table: Table) -> None:
    """Where '#tag' is a label, a line that starts with it is hardly a comment."""
    document = table.document
    ends = rb"\s" if document.delimiter == " " else rb"\n" + re.escape(str(document.delimiter).encode())
    # Comments mostly sit at the top, and then the search need not pass over the rest.
    stop = document.text.find(b"\n", max(document.text.rfind(b"#"), document.text.rfind(b"%")))
    pattern = re.compile(rb"^ *+([#%%][^\s#%%%b][^%b]*)" % (ends, ends), re.MULTILINE)
    openings = {
        match[1].decode().strip(): match.start() for match in pattern.finditer(document.text, 0, stop)
    }
    if openings and (label := next(filter(openings.__contains__, table.labels), None)):
        cause = f"{quote(label)} starts a comment here but is a label elsewhere; put it in double quotes"
        raise document.error(cause, document.line_at(openings[label]))


def _unwrap_lines(document: Document) -> None:
    """If every line is like {1, 2}, or like [1, 2] or (1, 2), take the brackets away."""
    first = _DATA_LINE.search(document.text)
    for left, right in (b"{}", b"[]", b"()"):
        if first and first[0].lstrip().startswith((bytes([left]), b"set()")):
            pair = (re.escape(bytes([left])), re.escape(bytes([right])))
            inner = rb"%b([^\n%b%b]*)%b" % (pair[0], *pair, pair[1])
            wrapped = re.compile(rb"^[ \t]*+(?:%b|\{\}|set\(\))[ \t,;]*$" % inner, re.MULTILINE)
            if all(wrapped.match(line[0]) for line in _DATA_LINE.finditer(document.text)):
                document.text = wrapped.sub(lambda line: _contents(line[1] or b""), document.text)
                return


def _contents(inner: bytes) -> bytes:
    inner = inner.strip()
    # A label that comes to the start of the line must not turn it into a comment.
    return re.sub(rb"^[#%][^\s,;]*", rb'"\g<0>"', inner) if inner.strip(b",; ") else EMPTY_SET.encode()


def _choose(document: Document, label_columns: int | None) -> str:
    """Comma or semicolon if the file is delimited that way, else tab, else spaces."""
    ragged = label_columns is None
    expected = _BY_EXTENSION.get(document.extension)
    if not expected and not _has_any(document, _MARKS.encode()):
        return " "
    sample = {offset: _outline(line) for offset, line in _sample(document.text)}
    lines = list(sample.values())
    share = {mark: sum(mark in line for line in lines) for mark in _MARKS}
    best = "\t" if ragged and expected == "\t" else max(_MARKS, key=share.__getitem__)
    if not share[best]:
        best = expected if ragged and expected else " "
    elif not ragged and (2 * share[best] < len(lines) or (best == "\t" and _mixes_blanks(lines))):
        best = " "
    if best == " ":
        return best

    def doubt(offset: int, rival: str) -> InputError:
        names = [delimiter_name(mark) for mark in (best, rival)]
        cause = f"the delimiter may be {names[0]} or {names[1]}; choose one with --delimiter"
        return document.error(cause, document.line_at(offset))

    for rival in _MARKS:
        if rival != best and share[rival] and not _outweighs(best, rival, lines, ragged, expected):
            raise doubt(next(offset for offset, line in sample.items() if rival in line), rival)
    cells = {cell.strip(): at for at, line in sample.items() for cell in line.split(best)[:label_columns]}
    for cell, offset in cells.items():
        if _NUMBER_LIST.fullmatch(cell):
            raise doubt(offset, cell.lstrip("0123456789")[0])
    if ragged and (offset_in_doubt := _spaced_sets(sample, best, expected)) is not None:
        raise doubt(offset_in_doubt, " ")
    return best


def _sample(text: bytes) -> Iterator[tuple[int, bytes]]:
    """The first lines of data, and the first with each mark, with their offsets."""
    for line in islice(_DATA_LINE.finditer(text), _SAMPLE_LINES):
        yield line.start(), line[0][:_SAMPLE_WIDTH]
    for mark in _MARKS.encode():
        end = 0
        while (found := text.find(mark, end)) >= 0:
            start, end = text.rfind(b"\n", 0, found) + 1, text.index(b"\n", found)
            if _DATA_LINE.match(text, start, end):
                yield start, text[start:end]
                break


def _outline(line: bytes) -> str:
    """The line without the marks that cannot be delimiters: those in quotes or brackets, and padding."""
    masked = _ENCLOSED.sub("_", line.decode(errors="replace")).strip()
    return re.sub(r"(?<!\s)\s*+([,;])\s*", r"\1", masked) if "\t" in masked else masked


def _outweighs(mark: str, rival: str, lines: list[str], ragged: bool, expected: str | None) -> bool:
    """Whether the mark is clearly the delimiter, and the rival part of some labels."""
    with_mark, with_rival = ([line for line in lines if one in line] for one in (mark, rival))
    if mark == "\t":
        return (
            expected == mark or len(with_mark) > len(with_rival) or any(mark in line for line in with_rival)
        )
    if rival == "\t" and ragged and expected != ",":
        return False
    # In a list of sets, a line without the mark may be one label, or several that the rival separates.
    telling = not ragged or len(with_mark) == len(lines)
    return len(with_mark) >= 10 * len(with_rival) or (telling and len(with_mark) > len(with_rival))


def _mixes_blanks(lines: list[str]) -> bool:
    """Whether some lines have spaces where others have tabs."""
    return not all("\t" in line for line in lines) and len({len(line.split()) for line in lines}) == 1


def _spaced_sets(sample: dict[int, str], mark: str, expected: str | None) -> int | None:
    """The offset of a line that suggests sets written with spaces, in a file where the mark is rare."""
    split = sum(mark in line.strip(mark) for line in sample.values())
    whole = {at: line.strip(mark) for at, line in sample.items() if mark not in line.strip(mark)}
    spaced = [offset for offset, line in whole.items() if " " in line]
    words = Counter(word for line in set(whole.values()) for word in set(line.split()))
    recurring = 2 * sum(count for count in words.values() if count > 1) >= words.total()
    return spaced[0] if recurring and len(spaced) > split and not (expected and split) else None
