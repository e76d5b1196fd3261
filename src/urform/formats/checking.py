"""What a linguist should see of a file before trusting results from it."""

import textwrap
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from urform.core.errors import Problem
from urform.core.progress import counted, listed
from urform.core.table import Table, Tabular
from urform.core.views import notebook_html, paragraphs, table_html
from urform.formats.conversions import Source
from urform.formats.interpretation import Interpretation
from urform.formats.unknown_sounds import described, is_script, unknown_sounds
from urform.formats.wordlists import examine
from urform.sounds import sound

_KINDS = ("consonant", "vowel", "tone", "unknown")


@dataclass(frozen=True, repr=False)
class Check(Tabular):
    interpretation: Interpretation

    @cached_property
    def problems(self) -> list[Problem]:
        """The list's problems in the order of the file, with an unknown sound at every cell that has it."""
        words = self.interpretation.words
        found = [problem for problem in words.problems if problem.kind != "unknown sound"]
        for token, positions in unknown_sounds(words["TOKENS"]).items():
            for position in () if is_script(token) else positions:
                message = f"{described(token)} in “{words['TOKENS'][position]}” is no known sound."
                found.append(Problem("unknown sound", message, self.interpretation.place(position)))
        return sorted(found, key=lambda problem: (problem.place.sheet, problem.place.row))

    @cached_property
    def languages(self) -> Table:
        """Each language's coverage, and its sounds with the commonest first."""
        words, rows = self.interpretation.words, []
        own: dict[str, list[tuple[str, str]]] = {name: [] for name in words.doculects}
        for doculect, concept, tokens in zip(words["DOCULECT"], words["CONCEPT"], words["TOKENS"], strict=True):
            own[doculect].append((concept, tokens))
        for name, pairs in own.items():
            covered = len({concept for concept, _ in pairs})
            counts = Counter(" ".join(tokens for _, tokens in pairs).split()).most_common()
            sounds = [" ".join(token for token, _ in counts if sound(token).kind == kind) for kind in _KINDS]
            rows.append([name, len(pairs), covered, covered / len(words.concepts), *sounds])
        return Table(["DOCULECT", "WORDS", "CONCEPTS", "COVERAGE", "CONSONANTS", "VOWELS", "TONES", "UNKNOWN"], rows)

    @cached_property
    def concepts(self) -> Table:
        words = self.interpretation.words
        sizes = Counter(words["CONCEPT"])
        reach = Counter(concept for concept, _ in set(zip(words["CONCEPT"], words["DOCULECT"], strict=True)))
        rows = [[name, sizes[name], reach[name], reach[name] / len(words.doculects)] for name in words.concepts]
        return Table(["CONCEPT", "WORDS", "DOCULECTS", "COVERAGE"], rows)

    def table(self) -> Table:
        rows = [[p.place.sheet, p.place.row or "", p.place.column, p.kind, p.message] for p in self.problems]
        return Table(["SHEET", "ROW", "COLUMN", "KIND", "MESSAGE"], rows)

    def __repr__(self) -> str:
        sections = {
            self.interpretation.summary: self.interpretation.details,
            "Languages": self._language_lines(),
            "Concepts": self._concept_lines(),
            counted(len(self.problems), "problem"): [str(problem) for problem in self.problems],
        }
        return "\n\n".join("\n".join([title, *(f"  {line}" for line in lines)]) for title, lines in sections.items())

    def _repr_html_(self) -> str:
        tables = [self.languages, self.table()] if self.problems else [self.languages]
        account = [self.interpretation.summary, *self.interpretation.details, counted(len(self.problems), "problem")]
        return notebook_html(paragraphs(account), *(table_html(table.header, table.rows) for table in tables))

    def _language_lines(self) -> list[str]:
        lines = []
        for name, size, covered, share, *sounds in self.languages.rows:
            lines.append(f"{name}: {counted(size, 'word')} for {counted(covered, 'concept')} ({share:.0%})")
            for heading, own in zip(self.languages.header[4:], sounds, strict=True):
                lines += textwrap.wrap(own, 110, initial_indent=f"  {heading.lower():11}", subsequent_indent=" " * 13)
        return lines

    def _concept_lines(self) -> list[str]:
        by_reach: dict[int, list[str]] = {}
        for name, _, reach, _ in self.concepts.rows:
            by_reach.setdefault(reach, []).append(name)
        ranked = sorted(by_reach.items())
        return [f"{len(own):,} in {counted(reach, 'language')}: {listed(own, 6)}" for reach, own in ranked]


def check(path: Source, **options: Any) -> Check:
    """Read a word list as `read` does, and give its coverage, inventories and doubtful cells."""
    return Check(examine(path, **options))
