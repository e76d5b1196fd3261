import pytest

from urform.sounds.spelling import Spelling

WORDS = {
    "rangi": "r a ŋ i",
    "whare": "f a r e",
    "wai": "w a i",
    "rā": "r aː",
    "whā": "f aː",
    "manu": "m a + n u",
    "mata": "m a t e",
    "taxi": "t a k s i",
}


@pytest.mark.parametrize(
    ("form", "tokens"),
    [("whangā", "f a ŋ aː"), ("Wana-hau", "w a n a + h a u"), ("mata", "m a t a"), ("axo", "a k s o")],
)
def test_what_holds_in_most_words_holds_in_a_new_one(form, tokens):
    assert Spelling.of(WORDS.items()).apply(form) == tokens


def test_words_in_the_ipa_teach_nothing():
    assert not Spelling.of([("raŋi", "r a ŋ i"), ("wai", "w a + i"), ("", "k a")]).sounds
