"""The one way to compile a kernel. Importing this loads Numba, so import kernel modules inside their callers."""

import hashlib
from collections.abc import Callable
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any, Generic, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import typeof_impl

from urform.core import precompiling
from urform.core.progress import note

R = TypeVar("R")


class Kernel(Generic[R]):
    """A function that is compiled on its first call. It takes NumPy scalars wherever it says `int` or `bool`."""

    def __init__(self, function: Callable[..., R], **options: object) -> None:
        update_wrapper(self, function)
        self.py_func, self._name = function, function.__name__
        self._options = options | {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

    def __call__(self, *arguments: Any) -> R:
        if precompiling.dry_run_calls is None:
            return self.for_python(*arguments)
        return precompiling.interpret(self, arguments)

    def __reduce__(self) -> str:
        """Sent to a cluster by name, so that a worker loads it from its own cache and does not compile a copy."""
        return self._name

    @cached_property
    def for_python(self) -> Any:
        self.py_func.__qualname__ = f"{self._name}_{self._stamp()}"
        compiled: Any = numba.njit(self.py_func, **self._options)
        try:
            compiled._cache = _QuickCache(self.py_func)
        except RuntimeError:  # neither the install nor the home folder can hold a cache
            _NOTICE.text = (
                "Compiling, as no folder can keep the result. To do so only once, set NUMBA_CACHE_DIR to one."
            )
        return compiled

    @cached_property
    def for_kernels(self) -> Any:
        """Its code becomes part of its caller's, so it needs no cache, nor the large wrapper that Python calls."""
        return numba.njit(self.py_func, no_cpython_wrapper=True, **self._options)

    def _stamp(self) -> str:
        """For the cache's name. Numba itself would not notice that a kernel in another file has changed."""
        files, pending = set(), [self]
        while pending:
            function = pending.pop().py_func
            if function.__code__.co_filename not in files:
                files.add(function.__code__.co_filename)
                pending += [value for value in function.__globals__.values() if isinstance(value, Kernel)]
        times = [Path(file).stat().st_mtime_ns for file in sorted(files)]
        return hashlib.sha256(str(times).encode()).hexdigest()[:8]


def kernel(function: Callable[..., R]) -> Kernel[R]:
    """Compile on first call, without the GIL, and keep the machine code for later runs."""
    return Kernel(function)


def inner_kernel(function: Callable[..., R]) -> Kernel[R]:
    """A kernel for hot loops that creates and returns no array, and so need not count references to any."""
    return Kernel(function, _nrt=False)


@typeof_impl.register(Kernel)
def _type_in_kernels(called: Kernel[Any], _: Any) -> Any:
    return numba.typeof(called.for_kernels)


class _QuickCache(FunctionCache):
    """Numba's own cache sets up the whole compiler before it loads anything, which is a third of a small job.

    Machine code needs only the runtime, unless it hashes text. On a miss, the compiler sets itself up.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.name = function.__qualname__

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        if (found := self._saved(sig, target_context)) is not None:
            return found
        precompiling.on_cache_miss(self.name)
        return self._saved(sig, target_context)

    def _saved(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            found = self._load_overload(sig, target_context)
            # Two processes that save other signatures at one moment can take the same file.
            if found is not None and found.signature.args == sig:
                return found
        return None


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
