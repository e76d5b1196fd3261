"""The default cognate method beyond the plain score: short lists, judgements, calibration, loans and huge lists.

    python benchmarks/accuracy/cognates.py DATA [sets] [loans] [donors] [laws] [stability]

Needs the `fit` extra: the loan model is fitted again with each family left out.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import urform
from urform.cognates.learned.borrowing import loan_probabilities
from urform.cognates.loans.donors import with_donors, with_traced_loans
from urform.cognates.summary import LIKELY_LOAN

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from fit_cognates import belongs, some_languages
from fit_loans import loan_sample, loan_samples, regress_loans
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


def sets(data):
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


def loans(data):
    training, areas = loan_samples(list(lists(data))), []
    for name, family, words in [*lists(data), *lists(data, "dev")]:
        if words.get("BORROWED").count("1") > 10:
            model = regress_loans([sample for sample in training if sample[0] != family])
            features, borrowed, leaders = loan_sample(words)
            areas.append(show_loans(name, loan_probabilities(model, features, leaders), borrowed))
    print(f"mean AUC {np.mean(areas):.3f}")


def show_loans(name, probabilities, borrowed):
    flagged, area = probabilities > LIKELY_LOAN, roc_auc_score(borrowed, probabilities)
    print(
        f"{name}: {borrowed.sum()} loans in {len(borrowed)} words; AUC {area:.2f}; "
        f"{flagged.sum()} flagged, {(flagged & borrowed).sum()} rightly"
    )
    return area


def donors(data):
    spanish = urform.read(data / "loans" / "spanish.donors.tsv")
    show_traced(
        "Spanish", spanish.without_columns("DONOR", "DONOR_WORD"), ["Spanish"], np.array(spanish["DONOR"]) == "Spanish"
    )
    china = urform.read(data / "loans" / "south_china.tsv")
    sets, is_sinitic = np.array(china["LOAN_SET"]), np.array(china["FAMILY"]) == "Sino-Tibetan"
    kept = ~is_sinitic | np.isin(china["DOCULECT"], named := ["Chengdu", "Guangzhou", "Meixian"])
    show_traced("Chinese", china.take(kept), named, (np.isin(sets, sets[is_sinitic]) & (sets != ""))[kept])


def laws(data):
    """What the laws' findings would do to the sets, on the training lists of under 5,000 words."""
    scores = []
    for _, _, gold in (each for each in lists(data) if len(each[2]) < 5000):
        checked = urform.check_inheritance(found := unaided(gold.without_columns("COGIDS")))
        joined = np.abs(checked.words.cogids)
        doubted = np.isin(found["ID"], [row["ID"] for row in checked.table() if row["FINDING"] == "look-alike"])
        parted = np.where(doubted, joined.max() + found.ids, joined)
        scores.append([score(found.with_columns(COGID=each), gold) for each in (found.cogids, joined, parted)])
    print(
        len(scores), "lists: F as found, with cognates joined, and with look-alikes parted", np.mean(scores, 0).round(4)
    )


def stability(data):
    """The share of each result that stays when one word is removed, on the development lists of under 4,000 words."""

    def results(words):
        words = urform.align_cognates(words)
        sets = [rows for rows in words.cognate_sets().values() if len(rows) > 1]
        cells = [list(zip(words["ID"], words[name], strict=True)) for name in ("ID", "ALIGNMENT", "CUTS")]
        groups = {clade for clade in urform.classify(words).clades if 1 < len(clade) < len(words.doculects)}
        return [*({frozenset(column[row] for row in rows) for rows in sets} for column in cells), groups]

    random, kept = np.random.default_rng(0), []
    for words in (gold.without_columns("COGID", "COGIDS") for _, _, gold in lists(data, "dev") if len(gold) < 4000):
        whole = results(words)
        for row in random.integers(len(words), size=5):
            fewer = results(words.take(np.arange(len(words)) != row))
            kept.append([len(before & after) / len(before) for before, after in zip(whole, fewer, strict=True)])
    print("sets, their alignments, their cuts and subgroups that stay", np.mean(kept, 0).round(3))


def show_traced(name, words, named, borrowed):
    found, rows = with_traced_loans(with_donors(words, named)), ~np.isin(words["DOCULECT"], named)
    claimed, borrowed = np.array(found["LOAN_PROBABILITY"], float)[rows], borrowed[rows]
    traced, bins = np.array(found["DONOR"], bool)[rows], np.minimum(claimed * 5, 4).astype(int)
    right, error = (traced & borrowed).sum(), np.abs(np.bincount(bins, claimed - borrowed)).sum() / len(bins)
    print(
        f"{name}: {borrowed.sum()} loans in {len(borrowed)} words; {traced.sum()} traced, {right} rightly; "
        f"F {2 * right / (traced.sum() + borrowed.sum()):.3f}; calibration error {error:.3f}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sets, loans, donors, laws, stability)}
    for name in sys.argv[2:] or parts:
        parts[name](Path(sys.argv[1]))
