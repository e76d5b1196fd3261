"""A line that tells what cognate detection found."""

from collections import Counter

from urform.cognates.loans.donors import donor_rows, donors_of
from urform.core.morphemes import by_morpheme
from urform.core.progress import counted, listed
from urform.core.wordlist import Wordlist

#: A word is doubtful below the first probability of membership, and a likely loan above the second.
DOUBTFUL, LIKELY_LOAN = 0.6, 0.25


def summarise_sets(words: Wordlist, *, partial: bool = False) -> str:
    donors = donors_of(words)
    words = words.take(~donor_rows(words)) if donors else words
    sizes = [len(rows) for rows in (by_morpheme(words) if partial else words).cognate_sets().values()]
    unit = "morpheme" if partial else "word"
    text = (
        f"Found {counted(sum(size > 1 for size in sizes), 'cognate set')}, and {counted(sizes.count(1), unit)} alone."
    )
    if traced := Counter(filter(None, words.get("DONOR") if donors else ())):
        text += f" Loans: {listed(f'{count:,} from {name}' for name, count in traced.most_common())}."
    if "COGNATE_PROBABILITY" in words:
        doubtful = sum(float(cell or 1) < DOUBTFUL for cell in words["COGNATE_PROBABILITY"])
        cells = zip(words.get("LOAN_PROBABILITY"), words.get("DONOR"), strict=True)
        loans = sum(float(cell or 0) > LIKELY_LOAN and not donor for cell, donor in cells)
        text += f" Worth a look: {counted(doubtful, 'doubtful word')} and {counted(loans, 'possible loan')}."
    return text
