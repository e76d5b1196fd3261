"""Morfessor Baseline with its default settings: train on the types of a WORD, COUNT table, and segment them."""

import random
import sys
import time
from pathlib import Path

import morfessor

random.seed(0)
morfessor.utils.show_progress_bar = False
words = [line.split("\t")[0] for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()[1:]]
start = time.perf_counter()
model = morfessor.BaselineModel()
model.load_data((1, word) for word in words)
model.train_batch()
rows = [f"{word}\t{' '.join(model.segment(word))}\n" for word in words]
Path("morfessor.tsv").write_text("WORD\tSEGMENTS\n" + "".join(rows), encoding="utf-8")
print("seconds", time.perf_counter() - start)
