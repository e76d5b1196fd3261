"""The numbers by which the search and its kernels speak of rules."""

from typing import NamedTuple

import numpy as np

#: Symbols that every language has: the edge of a word, what lies beyond it, and any sound that the language lacks.
EDGE, BEYOND, FOREIGN = range(3)
#: In place of a symbol: no sound, the second sound of the target, and a sound that a rule leaves alone.
NOTHING, SECOND_SOUND, UNTOUCHED = -1, -2, -3

#: Kinds of symbol.
OTHER, CONSONANT, VOWEL, TONE = range(4)

#: Bits that say what a symbol can be in a syllable.
NUCLEUS, OPENS_CLUSTER, CLOSES_CLUSTER = 1, 2, 4

#: The places that a rule can test. From LEFT to RIGHT_VOWEL_2 they come in pairs, with the left one even.
(
    FIRST, SECOND, LEFT, RIGHT, LEFT_2, RIGHT_2, LEFT_VOWEL, RIGHT_VOWEL, LEFT_CONSONANT, RIGHT_CONSONANT,
    LEFT_VOWEL_2, RIGHT_VOWEL_2, ONSET, SYLLABLE_TONE, ITSELF, SYLLABLE_END,
) = range(16)  # fmt: skip
#: ITSELF is FIRST as a condition, which can only be its stress. SYLLABLE_END holds EDGE where a syllable ends.
SLOTS = 16
MOST_CONDITIONS = 3

#: A rule is an int64 array (ROWS, symbols). Row HEAD holds the fields below, row BECOMES what each symbol turns into,
#: and each further row the symbols that meet one condition.
HEAD, BECOMES, CONDITIONS = range(3)
ROWS = CONDITIONS + MOST_CONDITIONS
#: How many sounds it replaces; what it writes first; each condition's slot, or -1.
WIDTH, PREFIX, TESTED = range(3)
FIELDS = TESTED + MOST_CONDITIONS
#: So many rules have their bits in one int64.
BITS = 63

#: In place of a natural class: sounds listed one by one.
LISTED = -1


#: The rows of `Targets.kinds`.
KIND, BITS_OF, PLAIN = range(3)


class Targets(NamedTuple):
    """The attested words, and what it costs to miss them."""

    words: np.ndarray  #: int32 (words, room); a row is its length, then EDGE, the sounds and EDGE
    kinds: np.ndarray  #: (3, symbols): each one's kind, its bits, and itself without stress
    substitution: np.ndarray
    gap: np.ndarray


class Prices(NamedTuple):
    """What each part of a rule costs, in wrong sounds."""

    members: np.ndarray  #: float32 (symbols, classes): 1 where a natural class holds a symbol
    classes: np.ndarray  #: (2, slots, classes), plain and negated; infinite where the slot cannot take the class
    listed: float  #: each sound of a set in the context
