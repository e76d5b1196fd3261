"""The options of every command that reads a word list."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

from urform.core.progress import counted, note
from urform.formats.reading_options import ReadingOptions

if TYPE_CHECKING:
    from urform.core.wordlist import Wordlist

_PROBLEMS_SHOWN = 5


@Parameter(name="*", group="Reading the word list")
@dataclass(frozen=True, kw_only=True)
class Reading(ReadingOptions):
    def read(self, path: Path) -> "Wordlist":
        from urform.formats.wordlists import read

        words = read(path, **vars(self))
        # Words that were left out matter most.
        for problem in sorted(words.problems, key=lambda problem: problem.kind != "set aside")[:_PROBLEMS_SHOWN]:
            note(f"  {problem}")
        if len(words.problems) > _PROBLEMS_SHOWN:
            note(f"  {counted(len(words.problems) - _PROBLEMS_SHOWN, 'more problem')}: `urform check` lists them all.")
        return words


AS_IT_IS = Reading()
