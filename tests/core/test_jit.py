import subprocess
import sys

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


def test_a_kernel_compiles_once_and_then_loads_without_the_compiler(tmp_path):
    (tmp_path / "own_kernels.py").write_text(KERNELS)
    first, second = (
        subprocess.run([sys.executable, "-c", CALL], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
        for _ in range(2)
    )
    assert first.startswith("Compiling for this machine.")
    assert first.endswith("[0.0, 1.0, 4.0, 9.0] True\n")
    assert second == "[0.0, 1.0, 4.0, 9.0] False\n"
