"""Writing files so that a crash never leaves half of one."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from vcsearch.support.errors import InputError

FilePath = str | os.PathLike[str]


def write_atomically(path: FilePath, content: str | bytes | Iterable[str]) -> None:
    """Replace the file at `path` in one step, or leave it as it was and raise InputError."""
    target = Path(os.path.realpath(path))
    parts = (
        [content]
        if isinstance(content, bytes)
        else map(str.encode, [content] if isinstance(content, str) else content)
    )
    draft = target.parent / f".vcsearch-{secrets.token_hex(8)}.tmp"
    try:
        if Path(path).exists() and not Path(path).is_file():
            # Renaming would replace a device or pipe, such as /dev/stdout.
            Path(path).write_bytes(b"".join(parts))
            return
        try:
            with draft.open("xb") as file:
                file.writelines(parts)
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


@contextmanager
def sole_use(path: FilePath) -> Iterator[None]:
    """Refuse at once if another run is writing this file. The system frees the lock when its holder dies."""
    from filelock import FileLock, Timeout

    require_writable(path)
    if Path(path).exists() and not Path(path).is_file():
        yield
        return
    # The file itself is replaced at each save, so the lock is on another one beside it.
    target = Path(os.path.realpath(path))
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is using {path}; wait for it, or name another file") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield
    finally:
        # filelock notices a file that was removed while it waited. Windows may refuse the removal.
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


def require_outputs(outputs: Mapping[str, FilePath | None], inputs: Iterable[FilePath | None] = ()) -> None:
    """Fail unless each output, given by its option, can be written and is no input or other output."""
    taken = {os.path.realpath(path) for path in inputs if path is not None}
    for option, path in outputs.items():
        if path is not None:
            require_writable(path)
            if os.path.realpath(path) in taken:
                raise InputError(
                    f"{option} would overwrite {path}, which is also in use; name different files"
                )
            taken.add(os.path.realpath(path))
