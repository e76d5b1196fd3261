"""The columns of the feature matrices that the models read. A model names those that it was fitted on."""

# Of two words, the shorter is first. Evidence is log-odds, weighted by the probability that two sounds are paired.
(
    FAMILY_ODDS, FAMILY_ODDS_PER_SOUND, ODDS, ODDS_PER_SOUND, REGULARITY_GAIN,
    CONSONANTS_FOR, CONSONANTS_AGAINST, VOWELS_FOR, VOWELS_AGAINST, TONES_FOR, TONES_AGAINST,
    STEM_EVIDENCE, STEM_EVIDENCE_PER_SOUND, GOOD_CONSONANTS, IDENTICAL, RECURRENCE, IRREGULAR,
    FIRST_SOUNDS, FIRST_CONSONANTS, SECOND_CONSONANTS, FIRST_CONSONANTS_IN_FAMILY, SECOND_CONSONANTS_IN_FAMILY,
    FIRST_VOWELS, LENGTH_GAP,
    COGNATE_SHARE, SAME_LANGUAGE,
    ODDS_OVER_CHANCE, FAMILY_ODDS_OVER_CHANCE, ODDS_OVER_TYPICAL, FAMILY_ODDS_OVER_TYPICAL, POSTERIOR_ODDS,
    PER_WORD,
) = range(32)  # fmt: skip
_OF_PAIR = [name.lower() for name in list(globals()) if name.isupper()][:PER_WORD]

# Each of these stands twice from PER_WORD on: for the first word and then for the second.
(
    LENGTH, CONSONANTS, MORPHEMES, AFFIX_SHARE, ALONE_BEFORE, ALONE_WITHIN, ALONE_AFTER, STEM_UNEXPLAINED,
    BEST_RUN, OPENING, BEST_MORPHEME, WORST_MORPHEME, FIRST_MORPHEME, LAST_MORPHEME,
    SYNONYMS, BEHIND_RIVAL,
    WORD_COLUMNS,
) = range(17)  # fmt: skip
_OF_WORD = [name.lower() for name in list(globals()) if name.isupper()][-1 - WORD_COLUMNS : -1]

PAIR_COLUMNS = PER_WORD + 2 * WORD_COLUMNS

# The second judgement takes some features of the pair itself, and others as their mean over all pairs between the two
# words' cores. The more of them it has, the better it recognises a training list and learns its author's habits.
OWN = (ODDS, REGULARITY_GAIN, SAME_LANGUAGE, PER_WORD + LENGTH, FAMILY_ODDS_PER_SOUND)
POOLED = (
    FIRST_CONSONANTS, FIRST_CONSONANTS_IN_FAMILY, SECOND_CONSONANTS_IN_FAMILY, CONSONANTS_FOR, CONSONANTS_AGAINST,
    STEM_EVIDENCE, LENGTH_GAP, POSTERIOR_ODDS, PER_WORD + STEM_UNEXPLAINED, PER_WORD + BEST_RUN, PER_WORD + OPENING,
    PER_WORD + BEHIND_RIVAL, PER_WORD + WORD_COLUMNS + BEHIND_RIVAL,
)  # fmt: skip
#: What is kept of a pair after the first judgement's log-odds.
KEPT = (*OWN, *POOLED, COGNATE_SHARE)

PAIR_NAMES = (*_OF_PAIR, *(f"{word}_{name}" for word in ("shorter", "longer") for name in _OF_WORD))
CONTEXT_NAMES = (
    "log_odds", *(PAIR_NAMES[column] for column in OWN),
    *(f"{end}_{name}" for name in ("shared", "mean", "best", "share_of_best") for end in ("lower", "higher")),
    "bridge", "join_height", "join_margin",
    *(f"{cut}_{name}" for cut in ("core", "set") for name in ("same", "mean", "best", "clashes", "smaller", "larger")),
    "pooled_log_odds", *(f"pooled_{PAIR_NAMES[column]}" for column in POOLED),
    "languages_closeness", "concept_stability", "log_odds_over_usual",
)  # fmt: skip
WORD_NAMES = (
    "mean_within", "best_within", "best_outside", "mean_outside", "regularity_within", "similarity_within",
    "closeness_within", "closest_within", "closest_outside", "relatives_agreeing", "similarity_beyond_kinship",
    "least_regular", "own_synonyms", "set_size", "set_share", "sets_per_word",
    "typicality", "mean_rarity", "length", "greatest_rarity", "morphemes",
)  # fmt: skip
