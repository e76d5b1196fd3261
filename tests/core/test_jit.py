import os
import subprocess
import sys

import pytest

KERNELS = """
import numpy as np
from urform.core.jit import kernel

@kernel
def squares(count):
    found = np.zeros(count)
    for n in range(count):
        found[n] = n * n
    return found
"""
CALL = """
import logging, sys
logging.basicConfig(level="INFO", stream=sys.stdout, format="%(message)s")
from own_kernels import squares
print(squares(4).tolist(), "numba.np.linalg" in sys.modules)
"""


def called(folder, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    command = [sys.executable, "-c", CALL]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True).stdout


def test_a_kernel_compiles_once_and_then_loads_without_the_compiler(tmp_path):
    (tmp_path / "own_kernels.py").write_text(KERNELS, encoding="utf-8")
    first = called(tmp_path)
    assert first.startswith("Compiling for this machine.")
    assert first.endswith("[0.0, 1.0, 4.0, 9.0] True\n")
    assert called(tmp_path) == "[0.0, 1.0, 4.0, 9.0] False\n"


def test_a_kernel_is_compiled_again_when_one_that_it_calls_has_changed(tmp_path):
    callee = "from urform.core.jit import inner_kernel\n@inner_kernel\ndef power(n):\n    return n ** {}\n"
    caller = "from far_kernels import power" + KERNELS.replace("n * n", "power(n)")
    (tmp_path / "own_kernels.py").write_text(caller, encoding="utf-8")
    for exponent, last in (("2", "9.0]"), ("(3)", "27.0]")):
        (tmp_path / "far_kernels.py").write_text(callee.format(exponent), encoding="utf-8")
        assert last in called(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take its cache folder from the environment")
def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "own_kernels.py").write_text(KERNELS, encoding="utf-8")
    (blocked := tmp_path / "__pycache__").touch()  # unlike permissions, a file in the way also stops root
    told = called(tmp_path, HOME=str(blocked), XDG_CACHE_HOME=str(blocked))
    assert "set NUMBA_CACHE_DIR" in told
    assert "[0.0, 1.0, 4.0, 9.0]" in told
