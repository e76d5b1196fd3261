"""A line that tells what cognate detection found."""

from urform.core.morphemes import by_morpheme
from urform.core.progress import counted
from urform.core.wordlist import Wordlist

#: A word is doubtful below the first probability of membership, and a likely loan above the second.
DOUBTFUL, LIKELY_LOAN = 0.6, 0.25


def summarise_sets(words: Wordlist, *, partial: bool = False) -> str:
    sizes = [len(rows) for rows in (by_morpheme(words) if partial else words).cognate_sets().values()]
    unit = "morpheme" if partial else "word"
    text = (
        f"Found {counted(sum(size > 1 for size in sizes), 'cognate set')}, and {counted(sizes.count(1), unit)} alone."
    )
    if "COGNATE_PROBABILITY" in words:
        doubtful = sum(float(cell or 1) < DOUBTFUL for cell in words["COGNATE_PROBABILITY"])
        loans = sum(float(cell or 0) > LIKELY_LOAN for cell in words.get("LOAN_PROBABILITY"))
        text += f" Worth a look: {counted(doubtful, 'doubtful word')} and {counted(loans, 'possible loan')}."
    return text
