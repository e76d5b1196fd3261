"""Which sounds and gaps of one inventory are typologically odd."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from typing import Literal, get_args

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.progress import counted, listed
from urform.core.table import Table, Tabular
from urform.formats.inventories import Inventories, InventoriesLike, as_inventories, phoneme, typed_sounds
from urform.inventories.expectations import expected_presence
from urform.inventories.features import broad_sound

Finding = Literal["gap", "unexpected", "rare", "unattested", "not judged", "ordinary"]
_ORDER = get_args(Finding)

GAP_ABOVE, UNEXPECTED_BELOW = 0.8, 0.05
_RARE_BELOW, _LEAST_LANGUAGES = 0.02, 20


@dataclass(frozen=True)
class Verdict:
    sound: str
    finding: Finding
    probability: float  #: that a language with the rest of this inventory has the sound
    languages: int | None  #: in the table, with the sound
    forms: int | None  #: of the checked language, with the sound
    evidence: str


@dataclass(frozen=True)
class InventoryCheck(Tabular):
    verdicts: tuple[Verdict, ...]  #: for each sound and each gap, the odd ones first

    def sounds(self, finding: Finding) -> list[str]:
        return [verdict.sound for verdict in self.verdicts if verdict.finding == finding]

    def table(self) -> Table:
        header = ["SOUND", "FINDING", "PROBABILITY", "LANGUAGES", "FORMS", "EVIDENCE"]
        return Table(header, [astuple(verdict) for verdict in self.verdicts])


def check_inventory(sounds: str | Iterable[str] | Mapping[str, int], inventories: InventoriesLike) -> InventoryCheck:
    """Weigh each sound, and each missing one, against the others. A mapping gives the forms that have each sound.

    Only vowels and consonants are judged, and of those only the classes that `sounds` has.
    """
    inventories = as_inventories(inventories)
    forms = dict(sounds) if isinstance(sounds, Mapping) else dict.fromkeys(_tokens(sounds), 0)
    own = _judged_sounds(forms)
    if len(inventories.languages) < _LEAST_LANGUAGES:
        cause = f"The table has only {counted(len(inventories.languages), 'language')}."
        raise InputError(cause, f"Telling what is odd takes {_LEAST_LANGUAGES} or more.", Place(inventories.source))
    names, present, column_of = broadened(inventories, {phoneme(token).kind for token in own}, own)
    columns = [column_of[broad_sound(token)] for token in own]
    has = np.isin(np.arange(len(names)), columns)
    counts = present.sum(0)
    targets = np.flatnonzero(has | (counts >= _RARE_BELOW * len(present)))
    probability = dict(zip(targets.tolist(), expected_presence(present, has[None], targets)[0].tolist(), strict=True))
    for token, column in zip(own, columns, strict=True):
        names[column] = token

    def verdict(token: str, column: int) -> Verdict:
        finding = _finding(has[column], probability[column], counts[column] / len(present))
        evidence = _evidence(present, names, has, column) if finding in ("gap", "unexpected") else ""
        evidence = evidence or f"{counts[column]} of {len(present)} languages have it."
        return Verdict(token, finding, probability[column], int(counts[column]), forms.get(token) or None, evidence)

    gaps = [(names[column], column) for column, p in probability.items() if p > GAP_ABOVE and not has[column]]
    verdicts = [verdict(token, column) for token, column in [*zip(own, columns, strict=True), *gaps]]
    verdicts.sort(key=lambda v: -v.probability if v.finding == "gap" else v.probability)
    reason = "Only plain IPA vowels and consonants are judged."
    verdicts += [Verdict(t, "not judged", math.nan, None, forms[t] or None, reason) for t in forms if t not in own]
    return InventoryCheck(tuple(sorted(verdicts, key=lambda v: _ORDER.index(v.finding))))


def broadened(
    inventories: Inventories, classes: set[str], extra: Iterable[str] = ()
) -> tuple[list[str], np.ndarray, dict[tuple[object, ...], int]]:
    """The table in broad transcription, with columns for the extra sounds too: names, presence, each key's column."""
    kept = [index for index, name in enumerate(inventories.classes) if name in classes]
    if missing := classes - set(inventories.classes):
        remedy = "Check the other sounds alone, or give a fuller table."
        raise InputError(f"The table has no {min(missing)}s to compare with.", remedy, Place(inventories.source))
    spellings: dict[tuple[object, ...], list[str]] = {}
    for token in [*(inventories.sounds[index] for index in kept), *extra]:
        spellings.setdefault(broad_sound(token), []).append(token)
    column_of = {key: column for column, key in enumerate(spellings)}
    present = np.zeros((len(inventories.languages), len(spellings)), bool)
    for index in kept:
        present[:, column_of[broad_sound(inventories.sounds[index])]] |= inventories.present[:, index]
    return [min(tokens, key=len) for tokens in spellings.values()], present, column_of


def _tokens(sounds: str | Iterable[str]) -> list[str]:
    return typed_sounds(sounds if isinstance(sounds, str) else " ".join(sounds))


def _judged_sounds(forms: Mapping[str, int]) -> list[str]:
    own = [t for t in forms if phoneme(t).kind in ("vowel", "consonant") and "diphthong" not in phoneme(t).traits]
    words = [token for token in forms if len(phoneme(token).base) > 3]
    if 2 * len(words) > len(own) > 0:
        remedy = "Give sounds parted by spaces, a table with TOKENS, or a word list with --language."
        raise InputError(f"These are words, not sounds: {listed(words)}.", remedy)
    if not own:
        cause = f"None of these is an IPA vowel or consonant: {listed(forms)}." if forms else "No sounds are given."
        raise InputError(cause, "Part the sounds by spaces, as in: p t k a i u")
    return own


def _finding(has: bool, probability: float, share: float) -> Finding:
    if not has:
        return "gap"
    if share == 0:
        return "unattested"
    if probability >= UNEXPECTED_BELOW:
        return "ordinary"
    return "rare" if share < _RARE_BELOW else "unexpected"


def _evidence(present: np.ndarray, names: list[str], has: np.ndarray, column: int) -> str:
    """The one other sound, present or absent, that speaks most against the state of this one."""
    alike = present == has
    sizes, agreeing = alike.sum(0), alike[alike[:, column]].sum(0)
    overall = sizes[column] / len(present)
    shares = (agreeing + 5 * overall) / (sizes + 5)  # so that a handful of languages cannot make the case
    shares[column] = np.inf
    other = int(np.argmin(shares))
    if shares[other] >= 0.8 * overall:
        return ""
    having = agreeing[other] if has[column] else sizes[other] - agreeing[other]
    condition = f"{'with' if has[other] else 'without'} {names[other]}"
    return f"Of {counted(sizes[other], 'language')} {condition}, {having} {'has' if having == 1 else 'have'} it."
