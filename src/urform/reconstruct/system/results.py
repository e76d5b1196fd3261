"""A proto-language's phonemes, their correspondences, and the open questions about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from urform.core.table import Table, Tabular
from urform.reconstruct.decisions import SoundDecisions
from urform.reconstruct.results import Option
from urform.sounds import GAP

ELSEWHERE = "elsewhere"


class Reflex(NamedTuple):
    """What a phoneme becomes in one language."""

    sound: str  #: `-` if it is lost
    context: str  #: in the notation of laws; empty for the usual reflex, and for one that no condition explains
    words: int

    def __str__(self) -> str:
        return shown(self.sound) + (f" / {self.context}" if self.context else "")


class Correspondence(NamedTuple):
    proto: str  #: empty if it is not inherited
    reflexes: Mapping[str, str]  #: by language
    #: Where it stands, if that keeps it apart from its phoneme's others: they are in complementary distribution.
    #: `elsewhere` for the commonest of several, and empty if it is alone or no condition was found.
    context: str
    cogids: tuple[int, ...]  #: the sets that show it, the best attested first
    sites: tuple[tuple[int, int], ...]  #: each set with a position in it, where a diphthong or geminate counts once


class Contrast(NamedTuple):
    """Two phonemes that some daughter merges, and the most alike pair of etyma that keeps them apart."""

    other: str
    cogids: tuple[int, int]  #: with this phoneme, and with the other
    context: str  #: the neighbours that they share
    merged_in: tuple[str, ...]


@dataclass(frozen=True)
class Phoneme:
    sound: str
    count: int  #: in the proto-forms
    probability: float  #: that its regular correspondences go back to just this sound
    alternatives: tuple[Option, ...]
    reflexes: Mapping[str, tuple[Reflex, ...]]  #: by language; the usual one first
    correspondences: tuple[Correspondence, ...]  #: the commonest first
    contrasts: tuple[Contrast, ...]

    def cell(self, language: str) -> str:
        """As in `h; f / _ i`. A recurrent reflex with no known condition stands in brackets."""
        usual, *others = self.reflexes.get(language) or [""]
        return "; ".join([str(usual), *(str(each) if each.context else f"({each})" for each in others)])  # type: ignore[union-attr]


class Answer(NamedTuple):
    sound: str  #: empty for “not inherited”
    probability: float
    needs: str  #: the changes that it implies
    decision: SoundDecisions  #: add it to the earlier ones with `SoundDecisions.then`


class Question(NamedTuple):
    text: str
    answers: tuple[Answer, ...]  #: the present one first
    cogids: tuple[int, ...]  #: the sets whose forms another answer would change
    correspondences: tuple[Correspondence, ...]

    def answered(self, sound: str) -> SoundDecisions:
        """The decision for any sound, also one that is not offered."""
        offered = next((answer.decision for answer in self.answers if answer.sound == sound), None)
        return offered or decision_for(self.correspondences, sound)


def decision_for(correspondences: tuple[Correspondence, ...], sound: str) -> SoundDecisions:
    decision = SoundDecisions()
    for correspondence in correspondences:
        decision = decision.deciding(sound, correspondence.reflexes)
    return decision


@dataclass(frozen=True, repr=False)
class SoundSystem(Tabular):
    """Consonants, vowels and tones, each in the order of a chart. Its table is the handbook's."""

    languages: tuple[str, ...] = ()
    phonemes: tuple[Phoneme, ...] = ()
    added: tuple[Correspondence, ...] = ()  #: those that recur but are not inherited
    questions: tuple[Question, ...] = ()  #: the most useful first
    fit: Mapping[int, float] = field(default_factory=dict)  #: by `COGID`, the share of the reflexes that are regular
    stress: str = ""  #: where it fell, if the words show any

    def __len__(self) -> int:
        return len(self.phonemes)

    def __iter__(self) -> Iterator[Phoneme]:
        return iter(self.phonemes)

    def __repr__(self) -> str:
        return f"<SoundSystem: {' '.join('*' + phoneme.sound for phoneme in self)}>"

    def table(self) -> Table:
        rows = [
            [
                "*" + phoneme.sound,
                phoneme.count,
                round(phoneme.probability, 2),
                "; ".join(f"*{shown(text)} {share:.2f}" for text, share in phoneme.alternatives),
                *map(phoneme.cell, self.languages),
                "*" + phoneme.sound,
            ]
            for phoneme in self
        ]
        return Table(["PHONEME", "COUNT", "PROBABILITY", "DOUBT", *self.languages, "SUGGESTED"], rows)

    def questions_table(self) -> Table:
        """Each question's correspondences. With `PROTO` filled in, it is a file of decisions."""
        rows = [
            [
                "",
                f"{rank}. {question.text}",
                "; ".join(f"*{shown(answer.sound)} {answer.probability:.2f}" for answer in question.answers),
                len(own.cogids),
                *(own.reflexes.get(name, "") for name in self.languages),
            ]
            for rank, question in enumerate(self.questions, 1)
            for own in question.correspondences
        ]
        return Table(["PROTO", "QUESTION", "DOUBT", "COUNT", *self.languages], rows)


def shown(sound: str) -> str:
    return "∅" if sound in ("", GAP) else sound
