"""Compiling on every core at first use. Numba compiles one kernel at a time in a process, so this takes several.

A helper process learns which kernels a function needs by a dry run: it calls the function on a tiny word list, with
the kernels left as plain Python. It then compiles them into the cache, the last one first, while the real call works
forward. A helper that fails costs only the time that it would have saved.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from urform.core.parallel import thread_count, workers
from urform.core.wordlist import Wordlist

if TYPE_CHECKING:
    from urform.core.jit import Kernel

P = ParamSpec("P")
R = TypeVar("R")
Call = tuple["Kernel[Any]", tuple[Any, ...]]  #: a kernel, and the types of its arguments

_MOST_HELPERS = 4  # each takes 250 MB, and more would only wait for the longest kernel
_SAMPLE = {
    "Tongan": "taha ua tolu faː nima mata teliŋa ika manu vaka laŋi tahi kutu ŋutu",
    "Samoan": "tasi lua tolu faː lima mata taliŋa iʔa manu vaʔa laŋi tai ʔutu ŋutu",
    "Maori": "tahi rua toru faː rima mata tariŋa ika manu waka raŋi tai kutu waha",
    "Hawaiian": "kahi lua kolu haː lima maka pepeiao iʔa manu waʔa lani kai ʔuku waha",
}


def sample_words() -> Wordlist:
    """Just enough words to reach every kernel of the main job."""
    from urform.sounds import segment

    return Wordlist.from_rows(
        (language, str(concept), " ".join(segment(form)))
        for language, forms in _SAMPLE.items()
        for concept, form in enumerate(forms.split())
    )


class _Helpers:
    def __init__(self, function: str) -> None:
        self.function, self.processes = function, list[subprocess.Popen[bytes]]()
        self.wanted = 0 if getattr(sys, "frozen", False) else min(thread_count() - 1, _MOST_HELPERS)
        self.claims: TemporaryDirectory[str] | None = None  #: has a file for each kernel that a helper is compiling

    def start(self) -> None:
        count, self.wanted = self.wanted, 0
        if not count:
            return
        # Not multiprocessing, which would run the user's script again. -P keeps the current folder's modules out.
        command = [sys.executable, "-P", "-c", f"from {__name__} import help_compile; help_compile()", self.function]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        with suppress(OSError):
            self.claims = TemporaryDirectory(prefix="urform-", ignore_cleanup_errors=True)
            for number in range(count):
                process = subprocess.Popen(
                    [*command, self.claims.name, str(number), str(count)],
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                self.processes.append(process)

    def wait_for(self, name: str) -> None:
        """A helper that has begun a kernel will have it sooner than a fresh start would."""
        while self.claims and Path(self.claims.name, name).exists() and any(p.poll() is None for p in self.processes):
            time.sleep(0.02)

    def stop(self) -> None:
        for process in self.processes:
            process.kill()
            process.wait()
        if self.claims:
            self.claims.cleanup()


_helpers: ContextVar[_Helpers | None] = ContextVar("helpers", default=None)


def compiles_in_parallel(function: Callable[P, R]) -> Callable[P, R]:
    """For a function that needs only a word list: if a kernel is not yet compiled, other cores compile the next."""

    @wraps(function)
    def helped(*arguments: P.args, **options: P.kwargs) -> R:
        if _helpers.get():
            return function(*arguments, **options)
        helpers = _Helpers(f"{function.__module__}:{function.__name__}")
        token = _helpers.set(helpers)
        try:
            return function(*arguments, **options)
        finally:
            _helpers.reset(token)
            helpers.stop()

    return helped


def on_cache_miss(name: str) -> None:
    if helpers := _helpers.get():
        helpers.start()
        helpers.wait_for(name)


#: During a dry run, the calls from Python so far.
dry_run_calls: list[Call] | None = None
_depth = 0


def interpret(kernel: "Kernel[R]", arguments: tuple[Any, ...]) -> R:
    from numba import typeof

    global _depth
    if not _depth and dry_run_calls is not None:
        dry_run_calls.append((kernel, tuple(map(typeof, arguments))))
    _depth += 1
    try:
        return kernel.py_func(*arguments)
    finally:
        _depth -= 1


def kernels_needed(function: Callable[[Wordlist], object]) -> list[Call]:
    """In the order of their first use. No other thread may call a kernel meanwhile."""
    global dry_run_calls
    dry_run_calls = []
    try:
        with workers(threads=1):
            function(sample_words())
        return list(dict.fromkeys(dry_run_calls))
    finally:
        dry_run_calls = None


def help_compile() -> None:
    """The helper process. Its arguments are the function, the folder of claims, its number, and that of helpers."""
    import gc

    gc.disable()
    function, claims, number, count = sys.argv[1:]
    for kernel, types in kernels_needed(resolve_name(function))[::-1][int(number) :: int(count)]:
        compiled = kernel.for_python
        (claim := Path(claims, kernel.py_func.__qualname__)).touch()
        compiled.compile(types)
        claim.unlink(missing_ok=True)
