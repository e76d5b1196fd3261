"""What the pairs say about each word: how surely it belongs to its set, and whether it looks borrowed."""

import numpy as np

from urform.cognates.learned import features as f
from urform.cognates.learned.chance import typicality
from urform.cognates.learned.lexicon import Prepared
from urform.cognates.learned.pairs import ComparedPairs, mean_by


def word_features(prepared: Prepared, compared: ComparedPairs, cognacy: np.ndarray, leaders: np.ndarray) -> np.ndarray:
    """A row per word, from each pair's probability of `cognacy` and the sets that were formed."""
    from urform.cognates.learned.word_kernels import describe_words

    lexicon, lengths = prepared.lexicon, prepared.sounds.lengths
    columns = (compared.column(c) for c in (f.COGNATE_SHARE, f.REGULARITY_GAIN, f.FAMILY_ODDS_PER_SOUND))
    from_pairs = describe_words(compared.pairs, cognacy, *columns, prepared.languages, leaders)
    set_size, concept_size = np.bincount(leaders)[leaders], np.bincount(lexicon.concepts)[lexicon.concepts]
    sets_in_concept = np.bincount(lexicon.concepts, 1 / set_size)[lexicon.concepts]
    language_starts = lexicon.inventory_starts[prepared.languages[prepared.sounds.owners]]
    rarity = -np.log(lexicon.shares[language_starts + lexicon.local])
    starts = lexicon.offsets[:-1]
    unusual = [
        typicality(prepared.sounds, prepared.languages) / lengths,
        np.add.reduceat(rarity, starts) / lengths,
        lengths,
    ]
    unusual += [np.maximum.reduceat(rarity, starts), np.add.reduceat(lexicon.closes.astype(int), starts)]
    relative = [values - mean_by(prepared.languages, values) for values in unusual]
    sizes = [np.minimum(set_size, 8), set_size / concept_size, sets_in_concept / concept_size]
    return np.column_stack([from_pairs, *sizes, *relative]).astype(np.float32)
