"""The one parallel map. Kernels release the GIL, so threads use every core; a Dask cluster can stand in for them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any, TypeVar

from urform.core.errors import InputError, import_extra
from urform.core.progress import track

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class _Workers:
    threads: int | None = None
    cluster: Any = None


_workers: ContextVar[_Workers] = ContextVar("workers", default=_Workers())  # noqa: B039 (it is frozen)


@contextmanager
def workers(*, threads: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Within this block, run parallel steps on so many threads, or on the Dask cluster at that address."""
    if threads is not None and threads < 1:
        raise InputError(f"{threads} is not a number of threads.", "Give 1 or more.")
    cluster = _connect(scheduler) if scheduler else None
    token = _workers.set(_Workers(threads, cluster))
    try:
        yield
    finally:
        _workers.reset(token)
        if cluster:
            cluster.close()


@contextmanager
def repeatable_sums() -> Iterator[None]:
    """Keep matrix products on one thread: split among several, their sums round differently on each machine."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield


def parallel_map(function: Callable[[T], R], items: Iterable[T], label: str = "") -> list[R]:
    """`[function(item) for item in items]`, in parallel.

    A cluster pickles `function`, so it must return its result and change nothing else. Cut work into items by its
    size, never by the number of threads, so that sums come out the same on any machine.
    """
    return list(parallel_stream(function, items, label))


def parallel_stream(function: Callable[[T], R], items: Iterable[T], label: str = "") -> Iterator[R]:
    """`parallel_map` for results too large to hold together: only a few are computed ahead of the reader."""
    jobs, setting = list(items), _workers.get()
    threads = thread_count()
    if setting.cluster:
        results = _on_cluster(function, jobs, setting.cluster)
    elif threads == 1 or len(jobs) < 2:
        results = map(function, jobs)
    else:
        results = _on_threads(function, jobs, threads)
    return track(results, label, len(jobs)) if label else results


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """`range(count)` cut into (start, stop) pieces of at most `size`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def thread_count() -> int:
    """As `workers` set it, or else the cores, of which a job on a shared machine may use only some."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return _workers.get().threads or cores


def _in_order(submit: Callable[[T], Any], jobs: list[T], ahead: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for job in jobs:
        pending.append(submit(job))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _on_threads(function: Callable[[T], R], jobs: list[T], threads: int) -> Iterator[R]:
    def serially(job: T) -> R:
        _workers.set(_Workers(threads=1))  # a map within a map would only add threads that wait
        return function(job)

    pool = ThreadPoolExecutor(threads)
    try:
        yield from _in_order(lambda job: pool.submit(copy_context().run, serially, job), jobs, 4 * threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _connect(address: str) -> Any:
    try:
        return import_extra("distributed", "cluster").Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        remedy = "Start one with `dask scheduler`, and give the address that it prints."
        raise InputError(f"No Dask scheduler answers at {address}.", remedy) from error


def _on_cluster(function: Callable[[T], R], jobs: list[T], cluster: Any) -> Iterator[R]:
    # Sent once, as a task: the scheduler can make it again if its worker dies, which it cannot for scattered data.
    shared = cluster.submit(_Sealed(function).open, pure=False)
    ahead = 4 * max(1, sum(cluster.nthreads().values()))
    return _in_order(lambda job: cluster.submit(_Sealed(job).give_to, shared, pure=False), jobs, ahead)


@dataclass(frozen=True)
class _Sealed:
    """Keeps Dask from reading a tuple or list of ours as part of its task graph."""

    value: Any

    def open(self) -> Any:
        return self.value

    def give_to(self, function: Callable[[Any], Any]) -> Any:
        return function(self.value)
