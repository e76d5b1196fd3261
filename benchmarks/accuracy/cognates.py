"""The default cognate method beyond the plain score: short lists, judgements, calibration, loans and huge lists.

    python benchmarks/accuracy/cognates.py DATA

Needs the `fit` extra: the loan model is fitted again with each family left out.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import urform
from urform.cognates.learned.detection import Models
from urform.cognates.summary import LIKELY_LOAN

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from fit_cognates import belongs, some_languages
from fit_loans import boost_loans, loan_sample, planted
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


def largest_confirmed(found):
    largest = np.argsort(-np.bincount(found.cogids), kind="stable")[:30]
    return found.with_columns(COGID=found.cogids * np.isin(found.cogids, largest))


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

    confirmed = [score(urform.find_cognates(largest_confirmed(f)), g) for g, f in zip(dev, found, strict=True)]
    print(f"its own 30 largest sets confirmed: F of all {np.mean(confirmed):.3f}")

    claimed = np.concatenate([np.array(words["COGNATE_PROBABILITY"], float) for words in found])
    right = np.concatenate([belongs(g.cogids, f.cogids) for g, f in zip(dev, found, strict=True)])
    bins = np.minimum(claimed * 5, 4).astype(int)
    print(f"calibration error {np.abs(np.bincount(bins, claimed - right)).sum() / len(bins):.3f}")
    for index in np.unique(bins):
        own = bins == index
        print(f"  claimed {claimed[own].mean():.2f}, right {right[own].mean():.2f}, of {own.sum()}")

    loans(data)


def loans(data):
    random = np.random.default_rng(1)
    training = [loan_sample(family, planted(words, random)) for _, family, words in lists(data)]
    in_dev = [
        loan_sample(family, planted(words.without_columns("BORROWED"), random))
        for _, family, words in lists(data, "dev")
    ]
    _, features, borrowed = zip(*in_dev, strict=True)
    show_loans("planted in dev", Models.shipped("words").loans, np.concatenate(features), np.concatenate(borrowed))
    for name, family, words in [*lists(data), *lists(data, "dev")]:
        if words.get("BORROWED").count("1") > 10:
            trees = boost_loans([sample for sample in training if sample[0] != family])
            show_loans(name, trees, *loan_sample(family, words)[1:])


def show_loans(name, trees, features, borrowed):
    probabilities = trees.probabilities(features)
    flagged = probabilities > LIKELY_LOAN
    print(
        f"{name}: {borrowed.sum()} loans in {len(borrowed)} words; AUC {roc_auc_score(borrowed, probabilities):.2f}; "
        f"{flagged.sum()} flagged, {(flagged & borrowed).sum()} rightly"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
