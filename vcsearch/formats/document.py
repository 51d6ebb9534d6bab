"""From a path to clean text, with the notes and errors that concern it."""

import io
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from isal import igzip, isal_zlib

from vcsearch.formats.options import Options
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge
from vcsearch.support.text import counted

MAX_BYTES = 2_000_000_000  # below 2^31, so 32 bits hold any offset or line number
_BLOCK = 1 << 24
_UNPACKED_ON_TRUST = 1 << 27


class FileError(InputError):
    """An error whose message already names the file."""


@dataclass
class Document:
    """A file's text: UTF-8, with no BOM and no NUL, each line ended by a line feed."""

    name: str
    text: bytes
    options: Options
    skipped: int = 0  # lines of the file that come before `text`
    notes: list[str] = field(default_factory=list)
    delimiter: str | None = None  # the one in use, if the format leaves a choice

    @property
    def extension(self) -> str:
        return os.path.splitext(self.name.lower().removesuffix(".gz"))[1]

    def error(self, cause: str, line: int | None = None) -> InputError:
        """An error at a line of `text`, counted from 1."""
        return FileError(f"{self.name}{'' if line is None else f', line {line + self.skipped}'}: {cause}")

    def line_at(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + 1

    def skip(self, count: int) -> None:
        """Drop the first lines of `text`."""
        *dropped, self.text = self.text.split(b"\n", count)
        if len(dropped) < count:
            raise self.error(f"cannot skip {count:,} lines, as it has only {len(dropped):,}")
        self.skipped += count


def quote(label: object) -> str:
    """A piece of a file, as messages show it."""
    return repr(abridge(label))


def name_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise InputError(f"expected the path of a file, not {abridge(repr(path))}")
    return "standard input" if path == "-" else os.fsdecode(path)


def load(path: FilePath, options: Options) -> Document:
    """The file at `path`, or standard input for "-". Gzip is known by its first bytes."""
    document = Document(name_of(path), b"", options)
    try:
        if path == "-":
            data = _read_all(sys.stdin.buffer)
        else:
            with Path(path).open("rb") as file:
                _require_length(os.fstat(file.fileno()).st_size)
                data = _read_all(file)
    except OSError as error:
        raise document.error(f"cannot read it: {error.strerror}") from error
    if data.startswith(b"\x1f\x8b"):
        data = _unpack(data, document)
    document.text = _decode(data, document)
    if options.skip_lines:
        document.skip(min(options.skip_lines, MAX_BYTES))
        document.notes.append(f"skipped the first {counted(options.skip_lines, 'line')}, as asked")
    return document


def _require_length(length: int) -> None:
    if length > MAX_BYTES:
        raise LimitError(f"its text is past the limit of {MAX_BYTES:,} bytes")


def _read_all(file: BinaryIO) -> bytes:
    blocks = [file.read(_BLOCK)]
    while len(blocks[-1]) == _BLOCK:
        _require_length(len(blocks) * _BLOCK)
        blocks.append(file.read(_BLOCK))
    return b"".join(blocks)


def _unpack(packed: bytes, document: Document) -> bytes:
    try:
        with igzip.open(io.BytesIO(packed)) as file:
            data: bytes = file.read(_UNPACKED_ON_TRUST)
            if len(data) < _UNPACKED_ON_TRUST:
                return data
            # Seeking measures the rest without keeping it, so an oversized file costs little memory.
            _require_length(length := file.seek(MAX_BYTES + 1))
            file.seek(0)
            return file.read(length)
    except (OSError, EOFError, isal_zlib.error) as error:  # type: ignore[misc]
        raise document.error(f"the gzip data is damaged or cut off ({error})") from error


def _decode(data: bytes, document: Document) -> bytes:
    encoding = document.options.encoding or "UTF-8"
    advice = "if it is text, name its encoding, as in --encoding cp1252 or --encoding utf-16"
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff").encode()
    except LookupError as error:
        raise InputError(f"unknown text encoding {encoding!r}") from error
    except ValueError as error:
        line = len(data[: getattr(error, "start", 0) + 1].splitlines())
        raise document.error(f"the file is not {encoding} text; {advice}", line) from error
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise document.error(f"a NUL byte shows that the file is not {encoding} text; {advice}", line)
    _require_length(len(text))
    return text if not text or text.endswith(b"\n") else text + b"\n"
