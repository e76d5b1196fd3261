"""The analysis of a project, around what its linguist has settled."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from urform.align.sets import spells
from urform.analysis.ancestors import root_name
from urform.core.errors import Place
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick
from urform.formats.project_file import SUFFIX, ProjectFile

# Commands ask `with_settled` about every list, and few are projects, so the other steps are not loaded until needed.
if TYPE_CHECKING:
    from urform.analysis.run import Analysis
    from urform.laws import Laws


@dataclass(frozen=True)
class Settled:
    """A project's decisions beyond its cognate judgements, which its word list carries."""

    alignments: dict[int, dict[str, str]]  #: by set and word; only those that still spell their words
    protoforms: dict[int, str]
    tree: Tree | None
    laws: "Laws | None"
    known: str | None

    @classmethod
    def of(cls, project: ProjectFile) -> "Settled":
        from urform.laws import parse_laws

        tree, laws, known = (project.decided("setting", name) for name in ("tree", "laws", "known"))
        return cls(
            {int(cogid): decided_alignment(project, cogid) for cogid in project.decisions["alignment"]},
            {int(cogid): decision.value for cogid, decision in project.decisions["proto"].items()},
            parse_newick(tree, Place(project.path)) if tree else None,
            parse_laws(laws) if laws else None,
            known,
        )

    def known_among(self, words: Wordlist) -> str | None:
        return self.known if self.known in words.doculects else None

    def laws_among(self, words: Wordlist) -> "Laws | None":
        """Without the languages whose words have since been deleted."""
        if self.laws is None:
            return None
        present = set(words.doculects) - {self.known}
        sections = (s for s in self.laws.sections if not s.name or present.intersection(s.doculects))
        kept = (replace(s, members=tuple(name for name in s.members if name in present)) for s in sections)
        return replace(self.laws, sections=tuple(kept))

    def with_protoforms(self, words: Wordlist) -> tuple[Wordlist, str | None]:
        """The list with the decided proto-forms as the words of its known language, and that language's name."""
        known, words = self.known_among(words), words.without_columns("COGIDS")  # a project judges whole words
        concepts = dict(zip(words.cogids.tolist()[::-1], words["CONCEPT"][::-1], strict=True))
        forms = {cogid: tokens for cogid, tokens in self.protoforms.items() if cogid in concepts}
        if not forms:
            return words, known
        name = root_name(words.doculects, known)
        replaced = [own == name and c in forms for own, c in zip(words["DOCULECT"], words.cogids.tolist(), strict=True)]
        rows = [
            (number, name, concepts[cogid], "*" + tokens.replace(" ", ""), tokens, cogid)
            for number, (cogid, tokens) in enumerate(forms.items(), int(words.ids.max()) + 1)
        ]
        added = Wordlist.from_rows(rows, ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID"))
        kept = words.take([row for row, gone in enumerate(replaced) if not gone])
        columns = {column: cells + added.get(column) for column, cells in kept.columns.items()}
        return replace(words, columns=columns), name

    def analyse(self, words: Wordlist) -> "Analysis":
        """Sets and alignments that the list has are kept."""
        from urform.analysis.run import analyse

        words, known = self.with_protoforms(words)
        return analyse(words, tree=self.tree, known=known, laws=self.laws_among(words))


def decided_alignment(project: ProjectFile, cogid: object) -> dict[str, str]:
    return still_spelled(project, project.decided("alignment", cogid, {}))


def still_spelled(project: ProjectFile, alignments: dict[str, str]) -> dict[str, str]:
    """Those alignments whose words have been neither deleted nor changed."""
    tokens = {key: project.decided("word", key, {"TOKENS": ""})["TOKENS"] for key in alignments}
    return {key: cell for key, cell in alignments.items() if spells(cell, tokens[key])}


def with_settled(words: Wordlist, *, known: str | None = None, fresh: bool = False) -> tuple[Wordlist, Settled]:
    """If the list was read from a project, add its decided proto-forms and give its other decisions.

    A `fresh` list has lost the sets to which the forms belong.
    """
    known = words.named(known)
    if Path(words.source).suffix.lower() != SUFFIX:
        return words, Settled({}, {}, None, None, known)
    with closing(ProjectFile(words.source)) as project:
        settled = Settled.of(project)
    if known:
        words.rows_of(known)
        settled = replace(settled, known=known)
    words, known = (words, settled.known_among(words)) if fresh else settled.with_protoforms(words)
    return words, replace(settled, known=known, laws=settled.laws_among(words))
