"""What a linguist can decide about a sound system. A list keeps it as the setting `sounds`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from urform.core.errors import InputError
from urform.core.names import resolve_names
from urform.core.progress import counted
from urform.core.table import Tabular
from urform.core.wordlist import Wordlist
from urform.formats.conversions import Source, as_source
from urform.formats.sound_decisions import read_sound_decisions


class DecidedCorrespondence(NamedTuple):
    proto: str  #: its segments; empty if it is not inherited
    reflexes: Mapping[str, str]  #: for some languages; `-` is a gap


@dataclass(frozen=True)
class SoundDecisions:
    """To split a phoneme, give one of its correspondences another sound. To merge two, give one the other's name."""

    correspondences: tuple[DecidedCorrespondence, ...] = ()  #: of two that a site shows, the later holds
    names: Mapping[str, str] = field(default_factory=dict)  #: how a phoneme is written, by Urform's own symbol for it
    inventory: tuple[str, ...] = ()  #: if not empty, the only phonemes
    old: tuple[str, ...] = ()  #: the languages that are old witnesses

    @classmethod
    def of(cls, stored: Mapping[str, Any] | None) -> "SoundDecisions":
        stored = stored or {}
        try:
            decided = (
                DecidedCorrespondence(own["proto"], dict(own["reflexes"])) for own in stored.get("correspondences", ())
            )
            return cls(
                tuple(decided), dict(stored.get("names", {})), *(tuple(stored.get(k, ())) for k in ("inventory", "old"))
            )
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError("The decisions about the sound system cannot be read.", "Decide them again.") from error

    def stored(self) -> dict[str, Any] | None:
        """As JSON holds them; None if there are none."""
        correspondences = [{"proto": proto, "reflexes": dict(reflexes)} for proto, reflexes in self.correspondences]
        parts = {"correspondences": correspondences, "names": dict(self.names), "inventory": list(self.inventory)}
        return {name: part for name, part in (parts | {"old": list(self.old)}).items() if part} or None

    def summary(self) -> str:
        parts = [
            self.correspondences and f"{counted(len(self.correspondences), 'correspondence')} decided",
            *(f"*{own} written *{name}" for own, name in self.names.items()),
            self.inventory and "the inventory given",
            *(f"{name} taken as an old witness" for name in self.old),
        ]
        return "; ".join(str(part) for part in parts if part)

    def deciding(self, proto: str, reflexes: Mapping[str, str]) -> "SoundDecisions":
        """This correspondence is that sound or, if it is empty, not inherited."""
        others = (own for own in self.correspondences if own.reflexes != reflexes)
        return replace(self, correspondences=(*others, DecidedCorrespondence(proto, dict(reflexes))))

    def renaming(self, shown: str, new: str) -> "SoundDecisions":
        """The phoneme that is now written `shown` is written `new`, also in the earlier decisions."""
        names = {own: new if name == shown else name for own, name in {shown: shown, **self.names}.items()}
        decided = (own._replace(proto=new) if own.proto == shown else own for own in self.correspondences)
        inventory = dict.fromkeys(new if own == shown else own for own in self.inventory)
        return SoundDecisions(tuple(decided), {a: b for a, b in names.items() if a != b}, tuple(inventory), self.old)

    def then(self, later: "SoundDecisions") -> "SoundDecisions":
        """With further decisions, which outrank these."""
        merged = self
        for shown, new in later.names.items():
            merged = (
                merged.renaming(shown, new)
                if len(later.names) == 1
                else replace(merged, names={**merged.names, shown: new})
            )
        for proto, reflexes in later.correspondences:
            merged = merged.deciding(proto, reflexes)
        return replace(
            merged, inventory=later.inventory or self.inventory, old=tuple(dict.fromkeys(self.old + later.old))
        )

    def spelled_as(self, languages: tuple[str, ...]) -> "SoundDecisions":
        """With the list's own spelling of each language. One that it lacks is an error."""
        decided = (
            own._replace(reflexes=dict(zip(resolve_names(own.reflexes, languages), own.reflexes.values(), strict=True)))
            for own in self.correspondences
        )
        return replace(self, correspondences=tuple(decided), old=tuple(resolve_names(self.old, languages)))

    def own_symbol(self, written: str) -> str:
        """The sound that Urform reasons with, for a phoneme as the linguist writes it."""
        return next((own for own, name in self.names.items() if name == written), written)


DecisionsLike = SoundDecisions | Source | Tabular


def with_decisions(words: Wordlist, given: DecisionsLike) -> Wordlist:
    """The list with these decisions added to its own."""
    if not isinstance(given, SoundDecisions):
        given = SoundDecisions.of(read_sound_decisions(as_source(given, "correspondences"), words.doculects))
    earlier = SoundDecisions.of(words.settings.get("sounds"))
    return words.with_settings(sounds=earlier.then(given.spelled_as(words.doculects)).stored())
