"""A second look at the cognate sets, once the sound laws are known."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.analysis import history
from urform.analysis.irregular import Stratum, irregular_words, late_sets, strata
from urform.analysis.study import Study
from urform.cognates.loans.donors import DonorsLike
from urform.core.morphemes import has_partial_cognates
from urform.core.progress import counted
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.conversions import explains_calls
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike
from urform.laws import Derivations
from urform.laws.engine import apply_laws
from urform.laws.reflexes import compared
from urform.reconstruct import Reconstruction

Kind = Literal["loan", "late word", "cognate", "look-alike"]
_SOUNDS_PER_SLIP = 4  # a word that long may differ from the derived form in one sound
_SURE = 0.8  # above this probability of belonging, a word that breaks the laws is seldom in the wrong set
_LEAST_REGULAR = 0.4  # of a language's words, before its laws can speak against one


class Finding(NamedTuple):
    row: int  #: in `Inheritance.units`
    kind: Kind
    cogid: int  #: the word's set or, for a cognate, the one that it should join
    evidence: str
    donor: str = ""
    donor_word: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Inheritance(Tabular):
    """What the laws say against the sets. Its table has a row for each word concerned."""

    study: Study
    units: Wordlist  #: the daughters' words, or their morphemes
    findings: tuple[Finding, ...]
    strata: tuple[Stratum, ...]

    @classmethod
    def of(cls, study: Study) -> "Inheritance":
        study = study if study.derivations else history.with_laws(study, attested_only=True)
        found, derivations = history.reconstruction_of(study), history.derivations_of(study)
        rows, irregular = (
            {number: row for row, number in enumerate(found.words.ids.tolist())},
            irregular_words(derivations),
        )
        late, findings = late_sets(derivations), dict[int, Finding]()
        for finding in (*_look_alikes(derivations, found.words, rows), *_overlooked(found, derivations)):
            findings[finding.row] = finding
        for each in irregular:
            if each.sources:
                row, lent = rows[each.word.word_id], "".join(each.sources[0].attested)
                findings[row] = Finding(row, "loan", each.word.cogid, each.evidence, each.source, lent)
        for cogid, missing in late.items():
            evidence = "; ".join(f"{each.word.doculect} misses {next(iter(each.missed)).text}" for each in missing)
            findings |= {
                row: Finding(row, "late word", cogid, evidence) for row in found.by_cogid[cogid].aligned.words.tolist()
            }
        layers = strata(derivations, [each for each in irregular if each.word.cogid not in late])
        return cls(study, found.words, tuple(findings[row] for row in sorted(findings)), tuple(layers))

    def summary(self) -> str:
        loans, cognates, doubts = (
            sum(f.kind == kind for f in self.findings) for kind in ("loan", "cognate", "look-alike")
        )
        late = len({finding.cogid for finding in self.findings if finding.kind == "late word"})
        return (
            f"{counted(loans, 'loan')} within the family, {counted(len(self.strata), 'stratum', 'strata')}, "
            f"{counted(late, 'late word')}, {counted(cognates, 'overlooked cognate')} and "
            f"{counted(doubts, 'look-alike')}"
        )

    def table(self) -> Table:
        cells = [
            self.units.columns.get("WORD_ID", self.units["ID"]),
            *map(self.units.get, ("DOCULECT", "CONCEPT", "TOKENS")),
        ]
        header = "ID", "DOCULECT", "CONCEPT", "TOKENS", "FINDING", "COGID", "EVIDENCE", "DONOR", "DONOR_WORD"
        return Table(header, [(*(column[finding.row] for column in cells), *finding[1:]) for finding in self.findings])

    def strata_table(self) -> Table:
        """Two rows for each stratum of loans: the inherited words that it stands beside, and itself."""
        rows = []
        for each in self.strata:
            layers = (
                ("inherited", "", "", each.inherited),
                ("borrowed", each.source, each.dating, [w.word for w in each.words]),
            )
            rows += [
                (each.doculect, *about, len(words), "; ".join(w.example for w in words)) for *about, words in layers
            ]
        return Table(("DOCULECT", "STRATUM", "DONOR", "BORROWED", "COUNT", "WORDS"), rows)

    @property
    def words(self) -> Wordlist:
        """The list with the findings applied to Urform's own sets of whole words. The linguist's stay as they are.

        Loans and late words get negative ids, and so no proto-form. A look-alike only becomes doubtful.
        """
        words = self.study.words
        if has_partial_cognates(words):
            return words
        rows, is_open = {key: row for row, key in enumerate(words["ID"])}, words.suggestion_mask("COGID") > 0
        cogids, cells = (
            words.cogids.copy(),
            {name: list(words.get(name)) for name in ("DONOR", "DONOR_WORD", "COGNATE_PROBABILITY")},
        )
        for finding in self.findings:
            if not is_open[row := rows[self.units["ID"][finding.row]]] or cells["DONOR"][row]:
                continue
            cogids[row] = -finding.cogid if finding.kind in ("loan", "late word") else finding.cogid
            cells["DONOR"][row], cells["DONOR_WORD"][row] = finding.donor, finding.donor_word
            if finding.kind in ("cognate", "look-alike"):
                cells["COGNATE_PROBABILITY"][row] = str(min(float(cells["COGNATE_PROBABILITY"][row] or 1), 0.5))
        return words.with_suggestions(COGID=cogids, **cells)


@explains_calls
def check_inheritance(
    words: WordlistLike, *, tree: TreeLike | None = None, known: str | None = None, donors: DonorsLike | None = None
) -> Inheritance:
    """Find the sound laws, and by them loans within the family, strata, late words and wrongly judged cognates."""
    return Inheritance.of(Study.of(words, tree=tree, known=known, donors=donors))


def _overlooked(found: Reconstruction, derivations: Derivations) -> Iterator[Finding]:
    """Words that stand alone, though their language's laws make just them of an etymon for their concept."""
    words, etyma, tokens = found.words, defaultdict(list), found.words["TOKENS"]
    for form in found:
        etyma[found.concept(form)].append(form)
    plain = cache(compared)  # most languages leave an etymon as some other does
    is_alone = (np.bincount(np.abs(words.cogids))[np.abs(words.cogids)] == 1) & (words.cogids > 0)
    for name, language in derivations.languages.items():
        present, pairs = {word.cogid for word in language.attested}, []
        for row in np.flatnonzero(words.rows_of(name) & is_alone).tolist():
            word = compared(tuple(tokens[row].split()))
            own = (form for form in etyma[words["CONCEPT"][row]] if form.cogid not in present)
            pairs += [(row, word, form) for form in own]
        forms = list(dict.fromkeys(form for *_, form in pairs))
        reflexes = (
            apply_laws([each.law for each in language.evidence], [form.tokens for form in forms]) if forms else []
        )
        derived, matches = dict(zip(forms, map(plain, reflexes), strict=True)), []
        for row, word, form in pairs:
            slips = Levenshtein.distance(expected := derived[form], word)
            if len(expected) > 1 and slips <= (len(expected) >= _SOUNDS_PER_SLIP):
                evidence = f"the laws make {''.join(expected)} of *{''.join(form.tokens)}"
                matches.append((slips, form.tokens, Finding(row, "cognate", form.cogid, evidence)))
        yield from (match[2] for match in sorted(matches, reverse=True))  # the best comes last, and so holds


def _look_alikes(derivations: Derivations, words: Wordlist, rows: dict[int, int]) -> Iterator[Finding]:
    cells, is_open = words.get("COGNATE_PROBABILITY"), words.suggestion_mask("COGID")
    for language in derivations.languages.values():
        for word in language.exceptions if language.share >= _LEAST_REGULAR else ():
            is_sure = is_open[row := rows[word.word_id]] and float(cells[row] or 0) >= _SURE
            if word.diagnosis and word.diagnosis.reason == "false cognate" and not is_sure:
                evidence = f"the laws make {''.join(word.derived)} of *{''.join(word.etymon)}: {word.diagnosis.detail}"
                yield Finding(row, "look-alike", word.cogid, evidence)
