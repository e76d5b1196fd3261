import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.sounds.segmentation import Conventions, segment, segment_all
from urform.sounds.xsampa import from_xsampa


@pytest.mark.parametrize(
    ("form", "segments"),
    [
        ("loᵐbu", "l o ᵐb u"),
        ("k'an", "kʼ a n"),
        ("kʼan", "kʼ a n"),
        ("k’an", "kʼ a n"),
        ("ma˧ˀ˥", "m a ˧ˀ˥"),
        ("tòːːn", "t òːː n"),
        ("tòːn", "t òː n"),
        ("ma'a", "m a ʔ a"),
        ("ʻulu", "ʔ u l u"),
        ("pʻa", "pʰ a"),
        ("maŋ ⁴⁵ ta 33", "m a ŋ ⁴⁵ + t a ³³"),
        ("vai#tapu", "v a i + t a p u"),
        ("ta55-33ko2", "t a ⁵⁵⁻³³ k o ²"),
        ("paᴴtiᴸ", "p a ᴴ t i ᴸ"),
        ("aʰti", "a ʰt i"),
        ("badⁿ", "b a dⁿ"),
        ("ˀma", "ˀm a"),
        ("t̪͡sʷʼo:", "t̪͡sʷʼ oː"),
        ("-ka--ro mi=", "k a + r o + m i"),
        ("!u|a", "ǃ u ǀ a"),
        ("\u0303ma", "\u0303 m a"),
        ("ма́ть", "м а́ т ь"),
        ("पानी", "प ा न ी"),
        ("손", "ᄉ ᅩ ᆫ"),
    ],
)
def test_segments(form, segments):
    assert segment(form) == segment(unicodedata.normalize("NFD", form)) == segments.split()


@pytest.mark.parametrize(
    ("forms", "segments"),
    [
        (["tsai", "dʒo"], "ts a i"),
        (["tsai", "t͡ʃo", "d͡ʒa"], "t s a i"),
        (["tsai⁵⁵", "mo³"], "ts ai ⁵⁵"),
        (["Mata", "NA"], "m a t a"),
        (["*Sapuy", "api"], "S a p u y"),
        (["Nata", "maNa"], "N a t a"),
        ([f"k{vowel}'l{other}" for vowel in "aeiou" for other in "aei"], "k a l a"),
    ],
)
def test_a_list_settles_its_conventions(forms, segments):
    assert segment_all(forms, Conventions.of(forms).in_language(forms))[0] == segments


@given(st.text("ptkaiuŋʃʰʷːⁿᵐˀ⁵˧\u0303\u0325\u0361%ж", max_size=12), st.booleans(), st.booleans())
def test_no_character_is_lost(form, affricates, diphthongs):
    found = segment(form, Conventions(affricates, diphthongs))
    assert sorted(unicodedata.normalize("NFD", "".join(found))) == sorted(unicodedata.normalize("NFD", form))


@given(st.lists(st.text(max_size=8), max_size=5))
def test_forms_together_are_cut_as_each_alone(forms):
    assert [tokens.split() for tokens in segment_all(forms)] == [segment(form) for form in forms]


def test_xsampa():
    assert segment(from_xsampa(r'"t_hEr\`@:\N_0k_w{~t_S')) == ["tʰ", "ɛ", "ɻ", "əˑ", "ŋ̥", "kʷ", "æ̃", "t͡ʃ"]
