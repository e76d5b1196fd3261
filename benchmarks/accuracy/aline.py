"""ALINE beside NLTK's, on word pairs of the Polynesian dictionary: half from neighbouring rows, half at random.

Usage: python benchmarks/accuracy/aline.py DATA/dictionaries PYTHON_WITH_NLTK
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from urform.align.aline import SALIENCES, AlineSettings, aline, aline_scores
from urform.core.sequences import Sequences
from urform.formats.tables import read_records

forms = [form for form in read_records(Path(sys.argv[1]) / "polynesian.tsv", ["FORM"]).column("FORM") if form.isalpha()]
random.seed(0)
pairs = [forms[at : at + 2] for at in random.sample(range(len(forms) - 1), 500)]
pairs += [random.sample(forms, 2) for _ in range(500)]
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "pairs.tsv"
    path.write_text("\n".join(map("\t".join, pairs)), encoding="utf-8")
    script = Path(__file__).parents[1] / "peers" / "nltk_aline.py"
    printed, timed = subprocess.check_output([sys.argv[2], script, path], text=True).splitlines()

for name, saliences in (("without vowel height, as NLTK", SALIENCES | {"high": 0}), ("by default", SALIENCES)):
    ours = [aline(*pair, AlineSettings(saliences=saliences)).links for pair in pairs]
    written = [[["".join(side) or "-" for side in link] for link in links] for links in ours]
    agreeing = sum(own in theirs for own, theirs in zip(written, json.loads(printed), strict=True))
    print(f"{name}: {agreeing} of {len(pairs)} alignments are among NLTK's best")

aline_scores(Sequences.encode(pairs[0]), np.array([[0, 1]]))
start = time.process_time()
aline_scores(Sequences.encode(form for pair in pairs for form in pair), np.arange(2 * len(pairs)).reshape(-1, 2))
print(f"CPU seconds: {time.process_time() - start:.4f} for our scores, {float(timed.split()[1]):.2f} for NLTK")
