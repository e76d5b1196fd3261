"""Marking affixes in a comparative word list, from each language's own words."""

from collections import Counter
from functools import partial

from urform.core.morphemes import morphemes_of
from urform.core.parallel import parallel_map
from urform.core.sequences import groups_of
from urform.core.wordlist import Wordlist
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds import MORPHEME_BOUNDARY, sound
from urform.texts.paradigms.segmentation import Method, segment_words

_PRIVATE_USE = 0xF0000  # a letter of this plane stands for each sound, so that no cut falls inside one


def mark_affixes(words: WordlistLike, *, method: Method = "chains") -> Wordlist:
    """The list with `+` between the morphs of its `TOKENS`.

    A word that has a boundary, an alignment or ids for its morphemes is a linguist's analysis, and stays as it is.
    """
    words = as_wordlist(words)
    tokens, languages = list(words["TOKENS"]), [rows.tolist() for rows in groups_of(words.doculect_index)]
    cells = zip(tokens, words.get("ALIGNMENT"), words.get("COGIDS"), strict=True)
    settled = [bool(alignment or cogids) or len(morphemes_of(own)) > 1 for own, alignment, cogids in cells]
    found = parallel_map(partial(_marked, method), [[tokens[row] for row in rows] for rows in languages], "Affixes")
    for rows, marked in zip(languages, found, strict=True):
        for row in rows:
            tokens[row] = tokens[row] if settled[row] else marked[tokens[row]]
    return words.with_columns(TOKENS=tokens)


def _marked(method: Method, cells: list[str]) -> dict[str, str]:
    """Each morpheme of one language's words, with the boundaries found inside it."""
    counts = Counter(morpheme for cell in cells for morpheme in morphemes_of(cell))
    letters = {token: chr(n) for n, token in enumerate(sorted(set(" ".join(counts).split())), _PRIVATE_USE)}
    spelled = {form: "".join(map(letters.__getitem__, form.split())) for form in counts}
    boundaries = segment_words(set(spelled.values()), method=method).boundaries
    return {
        form: " ".join(
            f"{MORPHEME_BOUNDARY} {token}" if at in boundaries[spelling] and sound(token).kind != "tone" else token
            for at, token in enumerate(form.split())
        )
        for form, spelling in spelled.items()
    }
