"""The usual conditions of sound laws, and which of them hold at each site of the proto-forms."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from urform.laws.processes import favouring, placed_class, processes
from urform.laws.search import layout as at
from urform.laws.search.classes import length_of
from urform.laws.search.rules import Condition, Style, context_text
from urform.reconstruct.sites import nearest_after, nearest_before

_BESIDE = """# ; V ; C ; N ; [+obstruent] ; [+stop] ; [+liquid] ; [+glide] ; [+sibilant] ; [+labial] ; [+dorsal] ;
    {[+guttural] [+uvular]} ; [+coronal] ; [-voiced] ; {j [+front]} ; {j [+front +high]} ; [+rounded] ; [+low] ;
    {[+back] [+low]} ; [+high] ; [+back +high] ; {j [+close +front]} ; [+close +back] ; [+close] ; V[+nasalized]"""
_VOWELS = "# ; V ; [+front] ; [+back] ; [+rounded] ; [+high] ; [+low] ; V[+long]"
_OTHERS = """L V[+long] ; L C[+sonorant] ; R {C #} ; R C[+voiced] ; RV [+front +high] ; LV [+stressed] ;
    RV [+stressed] ; SELF [+stressed] ; SELF V[-stressed] ; RC [-voiced] ; RC N ; RC {[+guttural] [+uvular]} ;
    RC [+liquid] ; LC N ;
    RC {[+aspirated] [+breathy] [+ejective]} ; L V & R V ; L [+sonorant] & R V ; L V & R [+sonorant] ; L V & R # ;
    L V[+long] & R # ; L V & R C ; L V & R {C #} ; L C & R # ; L C & R C ; L C & R V ; L # & R V ; L # & R C ;
    L # & R {j [+front]} ; L # & RC N ; R C & R2 V ; R C & R2 {C #} ; R C & R2 # ; R N & R2 {C #} ; R # & LV V ;
    LV V & RV V ; LV V & RV # ; LV # & RV # ; LV V & R C & R2 V ; L C & L2 C & R # ; L C & L2 V & R # ;
    L C & L2 V[-long] & R # ; LV2 V & R # ; LV2 # & R # ; L V & R V & LV V[-stressed] ;
    SELF [+stressed] & R C & R2 V ; ONSET C[+voiced] ;
    ONSET {[+aspirated] [+fricative] [+devoiced]} ; ONSET [+voiced +obstruent] ; ONSET [+sonorant]"""
#: Conditions in the daughter's own word, which other changes may have made.
_OWN = "R #", "R {j [+front]}"
#: What no class can say: that the daughter lost the sound before or after, or that the sound is half of a geminate.
_SPECIAL = {
    "∅ _": {"lengthening": -2.5, "vowel-loss": -2.0, "fronting": -0.8, "rounding": -0.8},
    "_ ∅": {"lengthening": -3.0, "nasalisation": -3.0, "vowel-loss": -2.0, "raising": -1.0, "palatalisation": -1.5},
    "a geminate": {"consonant-loss": -3.0, "vowel-loss": -3.0, "lengthening": -3.0, "gemination": -3.0, "voicing": 2.0},
    "_ # after a heavy syllable": {"vowel-loss": -3.5, "reduction": -2.0, "raising": -1.0},
}
# In log odds: each part of a condition, more for one that looks past the next sound, and for its class's length.
_PART, _FAR, _LENGTH, _LOST = 1.05, 0.7, 0.95, 1.2


@cache
def usual_contexts() -> tuple[tuple[Condition, ...], ...]:
    texts = [f"{side} {name.strip()}" for side in "LR" for name in _BESIDE.split(";")]
    texts += [f"{side}V {name.strip()}" for side in "LR" for name in _VOWELS.split(";")]
    texts += [*_OTHERS.split(";"), *_OWN]
    return tuple(tuple(Condition(*placed_class(part.strip())) for part in text.split("&")) for text in texts)


def shared_count() -> int:
    """How many contexts are read from the proto-form. The daughter's own follow them."""
    return len(usual_contexts()) - len(_OWN)


def context_name(number: int) -> str:
    """In the notation of laws."""
    if number >= len(usual_contexts()):
        return list(_SPECIAL)[number - len(usual_contexts())]
    return context_text(usual_contexts()[number], Style())


@lru_cache(maxsize=65536)
def _fits(token: str) -> np.ndarray:
    """(slots, contexts): whether the context allows the token there."""
    fits = np.ones((at.SLOTS, len(usual_contexts())), bool)
    for number, conditions in enumerate(usual_contexts()):
        for slot, sounds, _ in conditions:
            fits[slot, number] = bool(token) and sounds.accepts(token)
    return fits


class Contexts:
    """For one list. Its tokens are the edge, the symbols, those again with stress, and what lies beyond the edge."""

    def __init__(self, symbols: Sequence[str], vowels: np.ndarray, frequencies: np.ndarray, has_stress: bool) -> None:
        stressed = ("ˈ" + text if vowel and has_stress else "" for text, vowel in zip(symbols, vowels, strict=True))
        tokens = ["#", *symbols[1:], *stressed, ""]
        self.size, self.vowels = len(symbols), vowels
        self.fits = np.stack([_fits(token) for token in tokens], 1)  # (slots, tokens, contexts)
        weights = np.concatenate([frequencies + 0.1, frequencies * vowels * has_stress, [0]])
        favours, count = favouring(tokens), len(usual_contexts())
        self.beside = favours[:, [at.LEFT, at.RIGHT]].T  # (tokens, sides, processes)
        #: (processes, contexts): what each context adds to each process.
        self.favour = np.zeros((len(favours), count + len(_SPECIAL)), np.float32)
        self.prices = np.full(count + len(_SPECIAL), _LOST, np.float32)
        self.prices[-1] += 2  # it has two parts
        self.favour[:, count:] = [[own.get(process.name, 0) for own in _SPECIAL.values()] for process in processes()]
        for number, conditions in enumerate(usual_contexts()):
            self.prices[number] = 0
            for slot, sounds, _ in conditions:
                members = weights * self.fits[slot, :, number]
                self.favour[:, number] += favours[:, slot] @ members / max(members.sum(), 1e-9)
                self.prices[number] += _PART + _FAR * (slot > at.RIGHT_2) + _LENGTH * min(length_of(sounds), 1.3)
                if not has_stress and any(name == "stressed" for name, _ in sounds.features):
                    self.prices[number] = np.inf

    def holding(self, sounds: np.ndarray, stressed: np.ndarray, tonal: np.ndarray, sets: np.ndarray) -> np.ndarray:
        """(sites, shared contexts), given each site's proto-sound, which is 0 where nothing is inherited."""
        present, vowel = (sounds > 0) & ~tonal, self.vowels[sounds]
        tokens = np.append(sounds + self.size * (stressed & vowel), 0)  # the position -1 is the edge
        slots = {at.FIRST: tokens[:-1]}
        for side, nearest in enumerate((nearest_before, nearest_after)):
            next_to = nearest(present, sets)
            slots[at.LEFT + side] = tokens[next_to]
            slots[at.LEFT_2 + side] = np.where(next_to < 0, -1, tokens[next_to[next_to]])
            vowels = nearest(present & vowel, sets)
            slots[at.LEFT_VOWEL + side] = tokens[vowels]
            slots[at.LEFT_CONSONANT + side] = tokens[nearest(present & ~vowel, sets)]
            if not side:
                slots[at.LEFT_VOWEL_2] = np.where(vowels < 0, -1, tokens[vowels[vowels]])
                opens = present & ((next_to < 0) | (next_to < nearest(tonal, sets)))
                slots[at.ONSET] = np.where(tonal, tokens[nearest(opens, sets)], -1)
        holds = np.ones((len(sounds), self.fits.shape[2]), bool)
        for slot, values in slots.items():
            holds &= self.fits[slot][values]
        return holds.view(np.uint8)
