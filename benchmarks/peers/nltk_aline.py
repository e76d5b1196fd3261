"""NLTK's ALINE on the word pairs in a file, a pair to a line. Prints each pair's best alignments as JSON."""

import json
import sys
import time
from pathlib import Path

from nltk.metrics.aline import align

pairs = [line.split("\t") for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
start = time.process_time()
alignments = [align(first, second) for first, second in pairs]
seconds = time.process_time() - start
print(json.dumps(alignments))
print("seconds", seconds)
