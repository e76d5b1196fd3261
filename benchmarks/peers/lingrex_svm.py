"""LingRex's supervised reconstruction with a linear SVM, in the setting PosStr of List, Forkel and Hill (2022)."""

import sys
from collections import defaultdict
from functools import partial

from lingrex.reconstruct import PatternReconstructor, transform_alignment
from sklearn.svm import SVC

SET_COLUMN, ANCESTOR = 4, "Proto"

with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123
    header, *rows = (line.rstrip("\n").split("\t") for line in file)
known = {row[SET_COLUMN] for row in rows if row[1] == ANCESTOR}
taught, asked = {0: [*(name.lower() for name in header[1 : SET_COLUMN + 1]), "form"]}, defaultdict(dict)
for number, doculect, concept, tokens, cogid, *_ in rows:
    if cogid in known:
        taught[int(number)] = [doculect, concept, tokens.split(), int(cogid), tokens.replace(" ", "")]
    else:
        asked[cogid].setdefault(doculect, tokens.split())

model = PatternReconstructor(taught, ref="cogid", fuzzy=False, target=ANCESTOR)
features = partial(transform_alignment, align=True, position=True, prosody=True, startend=False)
model.fit(clf=SVC(kernel="linear"), onehot=True, func=features)
for cogid, words in asked.items():
    print(cogid, *model.predict(list(words.values()), list(words), desegment=True))
