"""LingPy's reading of a word list, without the time that it takes to import LingPy."""

import sys
import time

from lingpy import Wordlist

start = time.perf_counter()
Wordlist(sys.argv[1])
print("seconds", time.perf_counter() - start)
