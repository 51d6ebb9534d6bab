"""Writing files so that a crash never leaves half of one."""

import os
import secrets
from pathlib import Path

from vcsearch.errors import InputError

FilePath = str | os.PathLike[str]


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file at `path` in one step, or leave it as it was and raise InputError."""
    target = Path(os.path.realpath(path))
    data = content.encode() if isinstance(content, str) else content
    draft = target.parent / f".vcsearch-{secrets.token_hex(8)}.tmp"
    try:
        if Path(path).exists() and not Path(path).is_file():
            # Renaming would replace a device or pipe, such as /dev/stdout.
            Path(path).write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def require_writable(path: FilePath) -> None:
    """Fail before a long computation whose result could not be saved."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")
