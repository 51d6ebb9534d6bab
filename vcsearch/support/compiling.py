"""How Numba kernels are compiled and cached."""

import hashlib
import inspect
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from vcsearch.support import clock

clock.pause()
try:
    import numba
    from numba.core import event
    from numba.core.caching import CompileResultCacheImpl, FunctionCache
    from numba.core.runtime import rtsys
    from numba.extending import intrinsic, overload, register_jitable
finally:
    clock.resume()

NO_CACHE = "No folder can keep them, so every run will; NUMBA_CACHE_DIR can name one."

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, boundscheck: bool | None = None) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached wherever a folder allows."""
    # Numba notices a change only in the kernel's own file, not in the files of the helpers that it calls.
    # The cache is filed under the qualified name, so the name carries a digest of all of them.
    function.__qualname__ += "_" + _source_digest(Path(inspect.getfile(function)).parent)
    compiled = numba.njit(nogil=True, boundscheck=boundscheck, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


class _LeanEntries(CompileResultCacheImpl):
    """An entry names the module of each Numba function that it calls, and importing those is slow."""

    def reduce(self, compiled: Any) -> tuple[Any, ...]:
        *rest, environments = super().reduce(compiled)
        # Compiled code reads nothing from an environment but its constants.
        return *rest, tuple(one for one in environments if one.consts)


class _ForgivingCache(FunctionCache):
    """Numba's own cache raises if a file is damaged or cannot be written. Then it is enough to compile."""

    _impl_class = _LeanEntries

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Numba would first load all that it needs for compiling, which takes a quarter of a short run.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def helper(function: Function, forceinline: bool = False) -> Function:
    """Compile a function that only kernels in the same folder call."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": forceinline}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def inlined(function: Function) -> Function:
    """A helper in a hot loop. LLVM seldom inlines one unasked, and a call spills the vector registers."""
    return helper(function, forceinline=True)


@cache
def _source_digest(folder: Path) -> str:
    sources = [*sorted(folder.glob("*.py")), Path(__file__), Path(__file__).with_name("machine.py")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:8]


class _FirstCompilation(event.Listener):
    """Tells the user, once, why the program waits."""

    announced = False

    def on_start(self, started: event.Event) -> None:
        compiled = started.data["dispatcher"]
        if not self.announced and compiled.py_func.__module__.startswith("vcsearch."):
            self.announced = True
            outlook = "Later runs reuse them." if isinstance(compiled._cache, _ForgivingCache) else NO_CACHE
            logging.getLogger("vcsearch").warning("Compiling kernels for this machine. %s", outlook)

    def on_end(self, ended: event.Event) -> None:
        pass


class _StoppedClock(event.Listener):
    """Numba holds its compiler lock while it compiles a kernel, or loads one from the cache."""

    def on_start(self, started: event.Event) -> None:
        clock.pause()

    def on_end(self, ended: event.Event) -> None:
        clock.resume()


event.register("numba:compiler_lock", _StoppedClock())
event.register("numba:compile", _FirstCompilation())


def checked_kernels(entries: Iterable[Any], inner: Iterable[Any], popcount: Any = None) -> list[Any]:
    """Compiled copies of functions that also run as plain Python, with every index checked.

    They may call the `inner` functions, and `popcount`, which becomes the processor's instruction.
    """
    if popcount:
        overload(popcount)(lambda word: lambda word: _count_bits(word))
    for function in inner:
        register_jitable(boundscheck=True, error_model="numpy")(function)
    return [kernel(function, boundscheck=True) for function in entries]


@intrinsic
def _count_bits(typing: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, values: builder.ctpop(values[0])
