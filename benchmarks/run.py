"""Time every command, and the API behind it, beside its peer. Prints a Markdown table. Needs a Unix system.

python benchmarks/run.py DATA --peer-python PYTHON [--only cognates run] [--sizes small large tenfold huge]
"""

import argparse
import compileall
import importlib.util
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from harness import SIZES, URFORM, Bench, Case

PACKAGE = Path(importlib.util.find_spec("urform").origin).parent
TIMED = "{}\nimport time as _time\n_start = _time.perf_counter()\n{}\nprint('seconds', _time.perf_counter() - _start)"
# A child's peak memory starts at its parent's, so a small process of its own starts each command.
LAUNCHER = (
    "import os, subprocess, sys, time; start = time.perf_counter(); child = subprocess.Popen(sys.argv[1:]); "
    "_, status, usage = os.wait4(child.pid, 0); print(); print(time.perf_counter() - start, usage.ru_maxrss); "
    "sys.exit(bool(status))"
)


def measure(command, folder: Path) -> tuple[float, float]:
    """Seconds on the wall, and peak memory in MB."""
    call = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(call, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))}\n{done.stderr[-2000:]}")
    *output, figures = done.stdout.strip().splitlines()
    seconds, peak = map(float, figures.split())
    own = re.search(r"^seconds (\S+)\s*\Z", "\n".join(output), re.MULTILINE)
    return float(own[1]) if own else seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


@cache
def peer_seconds(command: tuple, folder: Path) -> float:
    """Several cases may stand beside one slow run of a peer."""
    return measure(command, folder)[0]


def measure_warm(command, folder: Path) -> tuple[float, float]:
    """A run that had to compile a kernel does not count."""
    start, figures = time.time(), measure(command, folder)
    compiled = any(cached.stat().st_mtime >= start for cached in PACKAGE.rglob("*.nbc"))
    return measure(command, folder) if compiled else figures


def row(case: Case, bench: Bench, peers: bool) -> list[str]:
    cells, ours = [case.name, case.size, case.input, "", "", "", "", "", ""], 0.0
    if case.api:
        ours, peak = measure_warm([sys.executable, "-c", TIMED.format(*case.api)], bench.scratch)
        cells[4:6] = f"{peak:.0f}", f"{ours:.2f}"
    if case.command:
        empty_cache = ["env", f"NUMBA_CACHE_DIR={tempfile.mkdtemp(dir=bench.scratch)}"] if case.cold else []
        ours, peak = measure_warm([*empty_cache, *URFORM, *case.command], bench.scratch)
        cells[3:5] = f"{ours:.2f}", f"{peak:.0f}"
    if case.peer and peers:
        theirs = peer_seconds(tuple(case.peer.command), bench.scratch)
        cells[6:] = case.peer.name, f"{theirs:.2f}", f"{theirs / ours:.1f}"
    return cells


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", type=Path, help="without it, peers are left out")
    parser.add_argument("--modules", nargs="+", default=[], help="only these modules of cases/")
    parser.add_argument("--only", nargs="+", default=[], help="only the cases whose names begin so")
    parser.add_argument("--sizes", nargs="+", default=SIZES[:3], choices=SIZES)
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
    compileall.compile_dir(PACKAGE, quiet=1)  # as an install does

    print("| Case | Size | Input | Command, s | Peak, MB | API, s | Peer | Peer, s | Times faster |")
    print("| --- | --- | --- | ---: | ---: | ---: | --- | ---: | ---: |")
    modules = options.modules or [found.name for found in pkgutil.iter_modules([Path(__file__).parent / "cases"])]
    with tempfile.TemporaryDirectory() as scratch:
        python = (options.peer_python or Path("python")).absolute()
        bench, failed = Bench(options.data.resolve(), Path(scratch), python, options.sizes), False
        for case in (case for module in modules for case in importlib.import_module(f"cases.{module}").cases(bench)):
            if case.size not in options.sizes or not case.name.startswith(tuple(options.only) or ""):
                continue
            try:
                print("|", " | ".join(row(case, bench, bool(options.peer_python))), "|", flush=True)
            except RuntimeError as error:
                failed = True
                print(f"{case.name} ({case.size}) failed: {error}", file=sys.stderr)
    return failed


if __name__ == "__main__":
    sys.exit(main())
