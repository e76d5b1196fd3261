"""The `urform` program: what only a process of our own may set, around the command line."""

import gc
import io
import os
import signal
import sys

# Imports and tables make millions of objects and hardly any cycles, so collecting often is wasted time.
GC_THRESHOLDS = 2_000_000, 20, 20


def program() -> None:
    # The parallel map has the cores, and sums split among BLAS threads would differ between machines.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(*GC_THRESHOLDS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as Ctrl-C, which removes the drafts
    from urform.cli.app import INTERRUPTED, main

    status = main(sys.argv[1:])
    if status == INTERRUPTED:
        os._exit(status)  # the drafts are gone; an orderly exit would wait for the kernels that still run
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    program()
