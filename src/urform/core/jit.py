"""The one way to compile a kernel. Importing this loads Numba, so import kernel modules inside their callers."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import is_jitted

from urform.core.progress import note

R = TypeVar("R")
#: A compiled function takes NumPy scalars wherever its source says `int` or `bool`.
Kernel = Callable[..., R]


def kernel(function: Kernel[R]) -> Kernel[R]:
    """Compile on first call, without the GIL, and keep the machine code for later runs."""
    return _compiled(function)


def inner_kernel(function: Kernel[R]) -> Kernel[R]:
    """A kernel for hot loops that creates and returns no array, and so need not count references to any."""
    return _compiled(function, _nrt=False)


def _compiled(function: Kernel[R], **options: object) -> Kernel[R]:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    function.__qualname__ += _imported_kernels_stamp(function)
    compiled: Any = numba.njit(function, **options)
    try:
        compiled._cache = _QuickCache(function)
    except RuntimeError:  # neither the install nor the home folder can hold a cache
        _NOTICE.text = "Compiling, as no folder can keep the result. To do so only once, set NUMBA_CACHE_DIR to one."
    # Sent to a cluster by name, so that a worker loads it from its own cache and does not compile a copy.
    compiled.__reduce_ex__ = lambda _: (resolve_name, (f"{function.__module__}:{function.__name__}",))
    return compiled


class _QuickCache(FunctionCache):
    """Numba's own cache sets up the whole compiler before it loads anything, which is a third of a small job.

    Machine code needs only the runtime, unless it hashes text. On a miss, the compiler sets itself up.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def _imported_kernels_stamp(function: Callable[..., Any]) -> str:
    """Numba renews a cache when the kernel's own file changes. This, in its name, covers the files that it calls."""
    imported = [value.py_func for value in function.__globals__.values() if is_jitted(value)]
    stamps = sorted(
        f"{other.__qualname__}:{Path(other.__code__.co_filename).stat().st_mtime_ns}"
        for other in imported
        if other.__module__ != function.__module__
    )
    return "_" + hashlib.sha256("".join(stamps).encode()).hexdigest()[:8] if stamps else ""


class _CompileNotice(event.Listener):
    text = "Compiling for this machine. That happens on first use only, and takes some seconds."
    told = False

    def on_start(self, _: event.Event) -> None:
        if not self.told:
            self.told = True
            note(self.text)

    def on_end(self, _: event.Event) -> None:
        pass


_NOTICE = _CompileNotice()
event.register("numba:compile", _NOTICE)
