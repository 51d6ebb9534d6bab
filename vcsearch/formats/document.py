"""From a path to clean text, with the notes and errors that concern it."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from vcsearch.formats.ambiguity import AmbiguityError, Choices, ambiguous
from vcsearch.formats.options import Options
from vcsearch.formats.unpacking import MAX_BYTES, binary_kind, require_length, unpack
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.spelling import option
from vcsearch.support.text import counted

_BLOCK = 1 << 24


@dataclass
class Document:
    """A file's content. After `decode` it is UTF-8 with no BOM or NUL, and a line feed ends each line."""

    name: str
    text: bytes
    options: Options
    extension: str = ""  # of the content, if the file is compressed
    decoded: bool = False
    skipped: int = 0  # lines of the file that come before `text`
    notes: list[str] = field(default_factory=list)
    delimiter: str | None = None  # the one in use, if the format leaves a choice
    has_arrows: bool = False  # whether rows were written like a -> b

    def error(self, cause: str, line: int | None = None) -> InputError:
        """An error at a line of `text`, counted from 1."""
        return InputError(cause if line is None else f"line {line + self.skipped}: {cause}")

    def doubt(self, cause: str, line: int, choices: Choices) -> AmbiguityError:
        return ambiguous(str(self.error(cause, line)), choices)

    def line(self, number: int) -> str:
        return next(islice(io.BytesIO(self.text), number - 1, None)).decode().strip().replace("\0", " ")

    def line_at(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + 1

    def skip(self, count: int) -> None:
        """Drop the first lines of `text`."""
        *dropped, self.text = self.text.split(b"\n", count)
        if len(dropped) < count:
            raise self.error(f"cannot skip {count:,} lines, as it has only {len(dropped):,}")
        self.skipped += count

    def decode(self) -> None:
        """Turn the bytes into text, and skip the lines that the user asked to skip."""
        data, encoding = self.text, self.options.encoding or "UTF-8"
        try:
            text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff").encode()
        except LookupError as error:
            raise InputError(f"unknown text encoding {encoding!r}") from error
        except ValueError as error:
            line = len(data[: getattr(error, "start", 0) + 1].splitlines())
            raise self._not_text(f"the file is not {encoding} text", line) from error
        if b"\0" in text:
            line = text.count(b"\n", 0, text.index(b"\0")) + 1
            raise self._not_text(f"a NUL byte shows that the file is not {encoding} text", line)
        require_length(len(text))
        self.text = text if not text or text.endswith(b"\n") else text + b"\n"
        self.decoded = True
        if count := self.options.skip_lines:
            self.skip(min(count, MAX_BYTES))
            self.notes.append(f"skipped the first {counted(count, 'line')}, as asked")

    def _not_text(self, cause: str, line: int) -> InputError:
        if kind := binary_kind(self.text):
            return self.error(f"this is not text but {kind}")
        examples = " or ".join(option("encoding", name) for name in ("cp1252", "utf-16"))
        return self.error(f"{cause}; if it is text, name its encoding, as in {examples}", line)


def quote(label: object) -> str:
    """A piece of a file, as messages show it."""
    return repr(abridge(label))


def name_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise InputError(f"expected the path of a file, not {abridge(repr(path))}")
    return "standard input" if path == "-" else os.fsdecode(path)


@contextmanager
def opened(path: FilePath, options: Options) -> Iterator[Document]:
    """The unpacked bytes of a file, or of standard input for "-". Errors in the block get its name."""
    name = name_of(path)
    try:
        document = Document(name, b"", options)
        document.text, inner_name = unpack(_read(path), name)
        document.extension = os.path.splitext(inner_name.lower())[1]
        yield document
    except InputError as error:
        error.args = (f"{name}{',' if str(error).startswith('line ') else ':'} {error}",)
        raise


def _read(path: FilePath) -> bytes:
    try:
        if path == "-":
            return _read_all(sys.stdin.buffer)
        with Path(path).open("rb") as file:
            require_length(size := os.fstat(file.fileno()).st_size)
            return file.read() if size else _read_all(file)  # a pipe tells no size
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from error


def _read_all(file: BinaryIO) -> bytes:
    blocks = [file.read(_BLOCK)]
    while len(blocks[-1]) == _BLOCK:
        require_length(len(blocks) * _BLOCK)
        blocks.append(file.read(_BLOCK))
    return b"".join(blocks)
