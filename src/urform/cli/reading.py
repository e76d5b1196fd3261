"""The options of every command that reads a word list."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

if TYPE_CHECKING:
    from urform.core.wordlist import Wordlist


@Parameter(name="*", group="Reading the word list")
@dataclass(frozen=True)
class Reading:
    fresh: bool = False
    """Discard the input's cognate judgements and alignments."""

    def read(self, path: Path) -> "Wordlist":
        from urform.formats.wordlists import read

        words = read(path)
        return words.without_columns("COGID", "COGIDS", "ALIGNMENT") if self.fresh else words


AS_IT_IS = Reading()
