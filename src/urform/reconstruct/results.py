"""What every method of reconstruction returns."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from urform.core.aligned import AlignedSet
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.sounds import BOUNDARIES, GAP, sound

if TYPE_CHECKING:
    from urform.reconstruct.evidence import Evidence
    from urform.reconstruct.ranking import Verdicts
    from urform.reconstruct.system.results import SoundSystem

LATE_WORD = "late word"  # stands where the node's name would


class Option(NamedTuple):
    """A sound or form, with segments parted by spaces. The empty text is no sound at all."""

    text: str
    probability: float


class Criterion(NamedTuple):
    """A reason for a sound (a positive weight) or against it, beside the next-best sound."""

    name: str
    weight: float


class ProtoSound(NamedTuple):
    """The ancestor of one column of an alignment."""

    sound: str  #: empty if the column is not inherited; several segments where all daughters lost a neighbour
    probability: float
    alternatives: tuple[Option, ...] = ()  #: best first
    criteria: tuple[Criterion, ...] = ()  #: strongest first


@dataclass(frozen=True, eq=False)
class ProtoForm:
    """One cognate set's ancestor."""

    aligned: AlignedSet  #: the daughters' words; `aligned.words` are rows of `Reconstruction.words`
    columns: tuple[ProtoSound, ...]  #: one for each column of `aligned`
    tokens: tuple[str, ...]
    confidence: float
    alternatives: tuple[Option, ...]  #: the next-best forms, best first
    node: int  #: the deepest node of the tree that the witnesses reach: their common ancestor
    inner: Mapping[int, tuple[str, ...]]  #: the form at each node below the root where lines of witnesses meet
    known: bool = False  #: whether the linguist gave the form
    marked: tuple[str, ...] = ()  #: the tokens with their stress, which `tokens` has only if the list's have it
    late: bool = False  #: whether its words miss the laws, so that it spread after them and is no word of `node`

    @property
    def cogid(self) -> int:
        return self.aligned.cogid

    def __repr__(self) -> str:
        return f"<ProtoForm {self.cogid}: *{''.join(self.tokens)} ({self.confidence:.2f})>"


@dataclass(frozen=True, eq=False, repr=False)
class Reconstruction(Tabular):
    """The proto-form of each set that has two or more words, by rising `COGID`."""

    method: str
    words: Wordlist  #: the daughters' words, or their morphemes if the list has partial cognates
    tree: Tree
    forms: tuple[ProtoForm, ...]
    suggestions: tuple[int, ...] = ()  #: the sets whose answers would teach most, best first
    known: str | None = None  #: the doculect that gave settled forms
    basis: "Verdicts | Evidence | None" = None  #: what `system` is read from

    @cached_property
    def system(self) -> "SoundSystem":
        """The proto-phonemes with their correspondences, and the questions that would settle most about them."""
        from urform.reconstruct.system.reading import sound_system  # it needs SciPy

        return sound_system(self)

    def __len__(self) -> int:
        return len(self.forms)

    def __iter__(self) -> Iterator[ProtoForm]:
        return iter(self.forms)

    def __repr__(self) -> str:
        return f"<Reconstruction: {len(self):,} proto-forms by the method {self.method}>"

    @cached_property
    def by_cogid(self) -> Mapping[int, ProtoForm]:
        return {form.cogid: form for form in self.forms}

    @property
    def confidence(self) -> float:
        """The mean over the forms that were not given; for `cma`, the data set's DOCE."""
        found = [form.confidence for form in self.forms if not form.known]
        return sum(found) / len(found) if found else 1.0

    def concept(self, form: ProtoForm) -> str:
        """The commonest meaning of the form's reflexes."""
        concepts = self.words["CONCEPT"]
        return Counter(concepts[row] for row in form.aligned.words.tolist()).most_common(1)[0][0]

    def inventory(self) -> Counter[str]:
        """How often each proto-sound occurs."""
        return Counter(token for form in self.forms for token in form.tokens if token not in BOUNDARIES)

    def table(self) -> Table:
        header = "COGID CONCEPT FORM TOKENS CONFIDENCE ALTERNATIVES DOUBT NODE WITNESSES KNOWN ASK ALIGNMENT FIT"
        ranks = {cogid: rank for rank, cogid in enumerate(self.suggestions, 1)}
        rows = [
            [
                form.cogid,
                self.concept(form),
                starred(form.marked or form.tokens),
                " ".join(form.tokens),
                _short(form.confidence),
                "; ".join(f"{starred(text.split())} {share:.2g}" for text, share in form.alternatives),
                _doubt(form),
                LATE_WORD if form.late else self.tree.label(form.node),
                len(form.aligned.rows),
                "yes" if form.known else "",
                ranks.get(form.cogid),
                " ".join(column.sound.replace(" ", ".") or GAP for column in form.columns),
                round(self.system.fit[form.cogid], 2),
            ]
            for form in self.forms
        ]
        return Table(header.split(), rows)

    def sounds_table(self) -> Table:
        """A row for each column of each set: its reflexes, its ancestor, and the evidence."""
        header = ["COGID", "COLUMN", "REFLEXES", "SOUND", "PROBABILITY", "ALTERNATIVES", "FOR", "AGAINST"]
        rows = [
            [
                form.cogid,
                position,
                " ".join(f"{reflex}×{count}" for reflex, count in Counter(reflexes).most_common()),
                column.sound or GAP,
                _short(column.probability),
                "; ".join(f"{text or GAP} {share:.2g}" for text, share in column.alternatives),
                "; ".join(f"{name} {weight:.2f}" for name, weight in column.criteria if weight > 0),
                "; ".join(f"{name} {-weight:.2f}" for name, weight in column.criteria if weight < 0),
            ]
            for form in self.forms
            for position, (column, *reflexes) in enumerate(zip(form.columns, *form.aligned.rows, strict=True), 1)
        ]
        return Table(header, rows)

    def nodes_table(self) -> Table:
        """Each set's forms at the inner nodes, from the root down."""
        labels = [self.tree.label(node) for node in range(len(self.tree))]
        rows = [
            [form.cogid, concept, labels[node], " ".join(tokens)]
            for form, concept in zip(self.forms, map(self.concept, self.forms), strict=True)
            for node, tokens in sorted({**form.inner, self.tree.root: form.tokens}.items(), reverse=True)
            if not form.late
        ]
        return Table(["COGID", "CONCEPT", "NODE", "TOKENS"], rows)

    def as_wordlist(self, doculect: str = "") -> Wordlist:
        """The proto-forms as one language, by default named as the known one or `Proto`. Ids follow the daughters'."""
        name, first = doculect or self.known or "Proto", int(self.words.ids.max(initial=0)) + 1
        rows = [
            (number, name, self.concept(form), "".join(form.marked or form.tokens), " ".join(form.tokens), form.cogid)
            for number, form in enumerate(self.forms, first)
        ]
        return Wordlist.from_rows(rows, ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID"))


def starred(tokens: Sequence[str]) -> str:
    return "*" + "".join(tokens)


def is_tone(text: str) -> bool:
    return bool(text) and sound(text).kind == "tone"


def _short(number: float) -> float:
    return float(f"{number:.3g}")


def _doubt(form: ProtoForm) -> str:
    """The least certain sound with its rival, if there is real doubt."""
    weakest = min(form.columns, key=lambda column: column.probability)
    if not weakest.alternatives or weakest.probability > 0.8:
        return ""
    return (
        f"{weakest.sound or 'Ø'} or {weakest.alternatives[0].text or 'Ø'} in column {form.columns.index(weakest) + 1}"
    )
