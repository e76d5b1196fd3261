import segments
from hypothesis import given
from hypothesis import strategies as st

from urform.sounds.profiles import Profile, draft_profile

SOUNDS = {"a": "a", "aa": "aː", "c": "k", "ch": "tʃ", "h": "", "x": "k s", "n": "n"}


@given(st.text("achxn", min_size=1, max_size=10))
def test_agrees_with_the_segments_package(word):
    theirs = segments.Tokenizer(segments.Profile(*({"Grapheme": g, "IPA": s} for g, s in SOUNDS.items())))
    assert Profile(SOUNDS).apply(word)[0].split() == theirs(word, column="IPA").split()


def test_word_edges_capitals_apostrophes_and_lacking_letters():
    profile = Profile(SOUNDS | {"^h": "h", "n$": "ŋ", "c'": "kʼ"})
    assert profile.apply("Hanhan c’a-ã") == ("h a n a ŋ + kʼ a + ã", ["ã"])


def test_draft_counts_digraphs_and_marks_its_guesses():
    rows = [(g.text, g.ipa, g.count, g.remark) for g in draft_profile(["Ngaa-k’a", "nga&"])]
    assert rows == [
        ("ng", "ŋ", 2, "a guess: check"),
        ("a", "a", 2, ""),
        ("aa", "aː", 1, "a guess: check"),
        ("k'", "kʼ", 1, "a guess: check"),
        ("&", "&", 1, "not IPA: fill in"),
    ]
