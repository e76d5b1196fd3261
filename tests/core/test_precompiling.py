import os
import subprocess
import sys
from importlib.resources import files

from numba import typeof

import urform
from urform.core.jit import Kernel
from urform.core.precompiling import kernels_needed

JOB = """
import re, time
from pathlib import Path
from urform.core.jit import kernel
from urform.core.precompiling import compiles_in_parallel

@kernel
def first(n):
    return n + 1

@kernel
def last(n):
    return n * 2

@compiles_in_parallel
def job(words, patience=0):
    count, end = first(len(words)), time.monotonic() + patience
    while time.monotonic() < end and not any(re.match(r"(own_kernels[.])?last_", p.name) for p in Path().rglob("*")):
        time.sleep(0.01)  # until a helper has claimed the kernel
    return last(count)
"""
CALL = """
import os, sys, urform
sys.path.insert(0, os.getcwd())
from own_kernels import job, last
with urform.workers(threads={threads}):
    print(job("abc", {patience}), len(last.for_python.stats.cache_hits))
"""


def printed(folder, script):
    (folder / "own_kernels.py").write_text(JOB, encoding="utf-8")
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache"), "TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, capture_output=True, check=True)
    return done.stdout.decode().split()


def test_a_kernel_that_a_helper_has_begun_is_not_compiled_twice(tmp_path):
    assert printed(tmp_path, CALL.format(threads=2, patience=120)) == ["8", "1"]


def test_the_job_is_done_where_no_helper_can_start(tmp_path):
    script = "import sys; sys.executable = 'absent'" + CALL.format(threads=2, patience=0)
    assert printed(tmp_path, script) == ["8", "0"]


def test_the_dry_run_finds_the_kernels_of_a_real_analysis(monkeypatch):
    """If this fails, the sample is too small to reach a kernel, or a kernel does not run as plain Python."""
    foreseen, called, call = set(kernels_needed(urform.analyse)), set(), Kernel.__call__

    def recorded(kernel, *arguments):
        called.add((kernel, tuple(map(typeof, arguments))))
        return call(kernel, *arguments)

    monkeypatch.setattr(Kernel, "__call__", recorded)
    urform.analyse(files("urform") / "examples" / "polynesian.tsv")
    assert len(called) > 10
    assert [kernel.py_func.__name__ for kernel, _ in called - foreseen] == []
