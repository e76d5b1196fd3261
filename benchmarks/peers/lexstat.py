"""LingPy's cognate detection as its authors recommend it: LexStat, 1,000 permutations, Infomap."""

import sys

from lingpy import LexStat

words = LexStat(sys.argv[1], check=False)
words.get_scorer(runs=1000)
words.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="cogid")
words.output("tsv", filename="lingpy_cognates", ignore="all", prettify=False)
