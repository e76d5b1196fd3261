"""The default cognate method beyond the plain score: short lists, judgements, calibration, loans and huge lists.

    python benchmarks/accuracy/cognates.py DATA

Needs the `fit` extra: the loan model is fitted again with each family left out.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

import urform
from urform.cognates.learned.detection import THRESHOLDS, Models
from urform.cognates.summary import LIKELY_LOAN

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from fit_cognates import belongs, boost_loans, described_words, example, some_languages
from training_lists import lists


def score(found, gold):
    return urform.evaluate(found, gold).scores["cognates: B-cubed F"]


def unaided(gold):
    return urform.find_cognates(gold.without_columns("COGID"))


def judged_gain(gold, found, share, index):
    """F on the concepts or languages that are not judged, before and after the others are."""
    count = index.max() + 1
    judged = np.isin(index, np.random.default_rng(0).permutation(count)[: max(2, round(share * count))])
    taught = urform.find_cognates(gold.with_columns(COGID=gold.cogids * judged))
    return [score(words.take(~judged), gold.take(~judged)) for words in (found, taught)]


def main(data):
    dev = [words for _, _, words in lists(data, "dev")]
    found, random = [unaided(gold) for gold in dev], np.random.default_rng(0)
    pairs = [some_languages(gold, 2, random) for gold in dev for _ in range(3)]
    print(f"two languages: F {np.mean([score(unaided(gold), gold) for gold in pairs]):.3f}")
    for name, _, gold in lists(data, "large"):
        print(f"{name}: F {score(unaided(gold), gold):.3f}")
    for unit in ("concept", "doculect"):
        for share in (0.1, 0.5):
            gains = [judged_gain(g, f, share, getattr(g, f"{unit}_index")) for g, f in zip(dev, found, strict=True)]
            print(
                f"{share:.0%} of {unit}s judged: F of the rest {' to '.join(map('{:.3f}'.format, np.mean(gains, 0)))}"
            )

    claimed = np.concatenate([np.array(words["COGNATE_PROBABILITY"], float) for words in found])
    right = np.concatenate([belongs(g.cogids, f.cogids) for g, f in zip(dev, found, strict=True)])
    bins = np.minimum(claimed * 5, 4).astype(int)
    print(f"calibration error {np.abs(np.bincount(bins, claimed - right)).sum() / len(bins):.3f}")
    for index in np.unique(bins):
        print(
            f"  claimed {claimed[bins == index].mean():.2f}, right {right[bins == index].mean():.2f}, of {sum(bins == index)}"
        )

    models, samples = Models.shipped("words"), {}
    for part in ("train", "dev"):
        for name, family, words in lists(data, part):
            if "BORROWED" in words:
                each = example(family, words)
                samples[name] = (
                    part,
                    family,
                    described_words(each, models.pairs, models.context, THRESHOLDS["words"])[0],
                    each.borrowed,
                )
    for name, (_, family, features, borrowed) in samples.items():
        trees = boost_loans([other[1:] for other in samples.values() if other[0] == "train" and other[1] != family])
        loans = trees.probabilities(features)
        flagged = loans > LIKELY_LOAN
        print(
            f"{name}: {borrowed.mean():.1%} loans; AUC {roc_auc_score(borrowed, loans):.2f}, average precision "
            f"{average_precision_score(borrowed, loans):.2f}; {flagged.sum()} flagged, {(flagged & borrowed).sum()} rightly"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
