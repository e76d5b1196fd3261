"""LingPy's library alignment of each cognate set."""

import sys

from lingpy import Alignments

words = Alignments(sys.argv[1], ref="cogid", transcription="tokens")
words.align(method="library")
words.output("tsv", filename="lingpy_alignments", ignore="all", prettify=False)
