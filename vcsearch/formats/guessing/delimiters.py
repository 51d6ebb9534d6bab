"""The choice of a delimiter."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from vcsearch.formats import notations
from vcsearch.formats.document import Document
from vcsearch.formats.layout import Layout
from vcsearch.formats.options import delimiter_name
from vcsearch.support.errors import InputError
from vcsearch.support.spelling import option

_MARKS = "\t;,"
_BY_EXTENSION = {".csv": ",", ".tsv": "\t"}
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000

_ENCLOSED = re.compile(r'(?<![^\s,;])"(?:[^"]|"")*+(?:"|$)|\([^()]*\)|\[[^][]*\]|\{[^{}]*\}')
_NUMBER_LIST = re.compile(r"[0-9]+(?:[\s,;|]+[0-9]+)+")
_DECIMAL_COMMA = re.compile(r"(?<![^;])( *-?[0-9]+),(?=[0-9]+ *(?:;|$))")


def choose(document: Document, layout: Layout, label_columns: int | None, advice: str = "") -> str:
    """Comma or semicolon if the file is delimited that way, else tab, else spaces.

    `advice` is for a caller that has no option for the delimiter.
    """
    if layout.notation == "lists":
        return "," if b"," in document.text else ";" if re.search(rb";\s*\w", document.text) else " "
    ragged = label_columns is None
    expected = _BY_EXTENSION.get(document.extension)
    if not expected and not any(mark in document.text for mark in _MARKS.encode() + b"|"):
        return " "
    sample = {offset: _outline(line) for offset, line in _sample(document.text, notations.data_lines(layout))}
    if not ragged:
        sample = {
            at: _DECIMAL_COMMA.sub(r"\1.", line) if ";" in line else line for at, line in sample.items()
        }
    lines = list(sample.values())
    share = {mark: sum(mark in line for line in lines) for mark in _MARKS}
    best = "\t" if ragged and expected == "\t" else max(_MARKS, key=share.__getitem__)
    if not share[best]:
        best = expected if ragged and expected else " "
    elif not ragged and (2 * share[best] < len(lines) or (best == "\t" and _mixes_blanks(lines))):
        best = " "

    def doubt(offset: int, rival: str) -> InputError:
        names = [delimiter_name(mark) for mark in (best, rival)]
        remedy = advice or "give " + " or ".join(option("delimiter", name) for name in names)
        return document.error(
            f"the delimiter may be {' or '.join(names)}; {remedy}", document.line_at(offset)
        )

    piped = [offset for offset, line in sample.items() if "|" in line]
    if not share.get(best) and 2 * len(piped) > len(lines):
        words = [re.sub(r"\s*\|\s*", "|", line).split() for line in lines]
        if all(len(one) == 1 for one in words):
            return "|"
        if ragged and not all("|" in word for one in words for word in one):
            raise doubt(piped[0], "|")
    if best == " ":
        return best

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


def _sample(text: bytes, data_line: re.Pattern[bytes]) -> Iterator[tuple[int, bytes]]:
    """The first lines of data, and the first with each mark, with their offsets."""
    for line in islice(data_line.finditer(text), _SAMPLE_LINES):
        yield line.start(), line[0][:_SAMPLE_WIDTH]
    for mark in _MARKS.encode():
        end = 0
        while (found := text.find(mark, end)) >= 0:
            start, end = text.rfind(b"\n", 0, found) + 1, text.index(b"\n", found)
            if data_line.match(text, start, end):
                yield start, text[start:end]
                break


def _outline(line: bytes) -> str:
    """The line without the marks that cannot be delimiters: those in quotes or brackets, and padding."""
    masked = _ENCLOSED.sub("_", line.rpartition(notations.AFTER_NAME)[2].decode(errors="replace")).strip()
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
