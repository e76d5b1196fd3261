"""LingPy's reading of a word list, and its segmenting of typed forms, without the time that it takes to import it."""

import sys
import time

from lingpy import Wordlist, ipa2tokens

start = time.perf_counter()
words = Wordlist(sys.argv[1])
if "tokens" not in words.header:
    words.add_entries("tokens", "form", ipa2tokens)
print("seconds", time.perf_counter() - start)
