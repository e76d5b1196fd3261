"""The lists that shipped models are fitted on. Their `SOURCES.tsv` credits the linguists who judged them."""

from collections.abc import Iterator
from pathlib import Path

from urform.core.wordlist import Wordlist
from urform.formats.tables import read_records
from urform.formats.wordlists import read


def lists(data: Path, part: str = "train") -> Iterator[tuple[str, str, Wordlist]]:
    """Each list of `cognates/PART` with its name and its top-level family."""
    sources = read_records(data / "cognates" / "SOURCES.tsv", ["NAME", "PART", "FAMILY"])
    for source in sources:
        if source["PART"] == part:
            family = source["FAMILY"].split(" (")[0]
            words = read(data / "cognates" / part / f"{source['NAME']}.tsv")
            # A word marked as borrowed stays in the set that the experts gave it.
            yield source["NAME"], family, words.with_columns(COGID=abs(words.cogids))
