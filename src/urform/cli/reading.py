"""The options of every command that reads a word list."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

from urform.formats.reading_options import ReadingOptions

if TYPE_CHECKING:
    from urform.core.wordlist import Wordlist


@Parameter(name="*", group="Reading the word list")
@dataclass(frozen=True, kw_only=True)
class Reading(ReadingOptions):
    def read(self, path: Path) -> "Wordlist":
        from urform.formats.wordlists import read

        return read(path, **vars(self))


AS_IT_IS = Reading()
