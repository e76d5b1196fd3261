"""Praat's Gradual Learning Algorithm: GRAMMAR PAIRS FORMS. It prints the time of learning alone."""

import subprocess
import sys
from pathlib import Path

grammar, pairs, forms = sys.argv[1:]
script = f"""grammar = Read from file: "{Path(grammar).resolve()}"
Reset all rankings: 100
Read from file: "{Path(pairs).resolve()}"
plusObject: grammar
stopwatch
Learn: 2, "Symmetric all", 1, {int(forms) // 4}, 0.1, 4, 0.1, "yes", 1
seconds = stopwatch
writeInfoLine: "seconds ", seconds
"""
Path("learn.praat").write_text(script, encoding="utf-8")
subprocess.run(["praat", "--run", "learn.praat"], check=True)
