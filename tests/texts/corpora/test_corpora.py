import math
import shutil
from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform import InputError, read_tree
from urform.core.sequences import Sequences
from urform.sounds import sound
from urform.sounds.profiles import Profile
from urform.texts.corpora import compare_corpora, read_corpora
from urform.texts.corpora.brahmi import brahmi_sounds
from urform.texts.corpora.measures import Matches, cross_entropies, find_matches, sound_costs
from urform.texts.corpora.transcription import transcribe

TEXTS = [files("urform") / "examples" / f"text_{name}.txt" for name in ("spanish", "portuguese", "italian", "french")]


@pytest.mark.parametrize("word", ["भारती", "ভারতী", "ভাৰতী", "ਭਾਰਤੀ", "ભારતી", "ଭାରତୀ", "భారతీ", "ಭಾರತೀ", "ഭാരതീ"])
def test_one_word_has_the_same_sounds_in_each_script(word):
    assert brahmi_sounds(word) == ["bʰ", "aː", "ɾ", "ə", "t", "iː"]


@pytest.mark.parametrize(
    ("word", "sounds"),
    [
        ("हिंदी", "h i n d iː"),
        ("हिन्दी", "h i n d iː"),
        ("ਪੰਜਾਬ", "p ə ɲ dʒ aː b ə"),
        ("ਮੁੱਖ", "m u k kʰ ə"),
        ("ज़रा", "z ə ɾ aː"),
        ("தமிழ்", "t ə m i ɻ"),
        ("கொடு", "k o ʈ u"),
        ("അവൻ", "ə ʋ ə n"),
        ("ഫലം", "pʰ ə l ə m"),
        ("জগৎ", "dʒ ə g ə t"),
        ("ॐ", ""),
    ],
)
def test_signs_that_change_their_neighbours(word, sounds):
    assert " ".join(brahmi_sounds(word)) == sounds


@given(st.text(st.characters(min_codepoint=0x900, max_codepoint=0xD7F)))
def test_any_brahmi_text_gives_known_sounds(word):
    assert {sound(token).kind for token in brahmi_sounds(word)} <= {"consonant", "vowel"}


def test_cross_entropy_is_the_papers_formula():
    texts = [{"abc": 2, "cab": 1}, {"abb": 1, "ccabca": 3}]
    shares = []
    for text in texts:
        padded = [f" {word} " for word in Counter(text).elements()]
        grams = Counter(w[i : i + n] for w in padded for n in range(1, 6) for i in range(len(w) - n + 1))
        del grams[" "]
        shares.append({gram: count / grams.total() for gram, count in grams.items()})
    p, q = shares
    expected = sum(p[gram] * math.log(q[gram]) + q[gram] * math.log(p[gram]) for gram in p if gram in q)
    words, counts = Sequences.encode([*texts[0], *texts[1]]), np.array([2, 1, 1, 3.0])
    assert cross_entropies(words, counts, np.array([0, 0, 1, 1]))[0, 1] == pytest.approx(expected)


def test_coverage_and_phonetic_distance_are_the_papers_formulas():
    costs = np.full((3, 3, 50), np.inf)
    for a, b, count, cost in [(0, 1, 50, 1), (1, 0, 40, 1), (0, 2, 25, 2), (2, 0, 25, 4), (1, 2, 30, 4), (2, 1, 30, 4)]:
        costs[a, b, :count] = cost
    matches, pairs = Matches(np.where(costs < np.inf, 0, -1), costs, 5), np.triu_indices(3, 1)
    assert matches.coverage_distances()[pairs] == pytest.approx([0.1, 0.5, 0.4])
    assert matches.phonetic_distances()[pairs] == pytest.approx([0.25, 0.75, 1])


def test_another_script_needs_a_profile_and_is_then_the_same_language():
    corpora = read_corpora(*TEXTS)
    latin, cyrillic = "abcdefghijlmnopqrstuvyz", "абцдефгхийлмнопкрстувыз"
    plain = {word.lower(): count for word, count in corpora["text_spanish"].items() if word.isascii()}
    corpora |= {"latin": plain, "cyrillic": {w.translate(str.maketrans(latin, cyrillic)): n for w, n in plain.items()}}
    with pytest.raises(InputError, match="cyrillic in Cyrillic"):
        compare_corpora(corpora)
    profiles = {"cyrillic": Profile(dict(zip(cyrillic, latin, strict=True)))}
    found = compare_corpora(corpora, profiles=profiles | {"latin": Profile(dict(zip(latin, latin, strict=True)))})
    assert [distances.between("latin", "cyrillic") for distances in (found.ccd, found.pdc)] == [0, 0]
    assert ("latin", "madre", "cyrillic", "мадре", 0) in found.cognates().rows


def test_too_little_text_is_refused():
    with pytest.raises(InputError, match="at least 3 languages"):
        compare_corpora(read_corpora(*TEXTS[:2]))
    with pytest.raises(InputError, match="tiny has only 1 different word"):
        compare_corpora(read_corpora(*TEXTS) | {"tiny": {"palabra": 1}})


def test_the_command_on_a_folder(urform):
    Path("texts").mkdir()
    for text in TEXTS:
        shutil.copy(text, "texts")
    assert "closest: text_portuguese–text_spanish" in urform("corpora", "texts", "-o", "out").err
    assert frozenset(["text_portuguese", "text_spanish"]) in read_tree("out/tree.nwk").clades
    assert "CCD\ttext_spanish\ttext_portuguese" in Path("out/neighbours.tsv").read_text(encoding="utf-8")
    assert sorted(path.name for path in Path("out").glob("*.svg")) == ["neighbours.svg", "sizes.svg", "tree.svg"]


def test_the_matches_of_a_shorter_list_are_those_of_a_search_of_its_own():
    random = np.random.default_rng(0)
    lists = [list(dict.fromkeys("".join(random.choice(list("ptkai"), 4)) for _ in range(90)))[:40] for _ in range(3)]
    words, heads = (Sequences.encode(word for own in lists for word in own[:size]) for size in (40, 15))
    costs = sound_costs(words.symbols)
    reused, alone = find_matches(words, 3, costs, 0.1, [15, 40])[0], find_matches(heads, 3, costs, 0.1, [15])[0]
    assert 0 < alone.counts.sum() < 3 * 2 * 15
    assert (reused.words.tolist(), reused.costs.tolist()) == (alone.words.tolist(), alone.costs.tolist())


def test_a_word_in_the_ipa_may_begin_with_a_greek_letter():
    found = transcribe({"a": {"mata": 3, "inu": 3, "θiŋ": 2, "λόγος": 1}}, {})
    assert [spelling for spelling, _ in found["a"].values()] == ["inu", "mata", "θiŋ"]
