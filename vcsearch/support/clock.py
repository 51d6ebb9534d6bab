"""The clock of time limits. It stands still while the kernels are loaded or compiled."""

import threading
import time

_lock = threading.Lock()
_pauses = 0
_paused_at = _skipped = 0.0


def now() -> float:
    with _lock:
        return (_paused_at if _pauses else time.monotonic()) - _skipped


def pause() -> None:
    """Pauses may nest, and may come from several threads."""
    global _pauses, _paused_at
    with _lock:
        if not _pauses:
            _paused_at = time.monotonic()
        _pauses += 1


def resume() -> None:
    global _pauses, _skipped
    with _lock:
        _pauses -= 1
        if not _pauses:
            _skipped += time.monotonic() - _paused_at
