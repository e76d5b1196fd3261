import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.sounds import feature_distances, sound, sound_class


@pytest.mark.parametrize(
    ("token", "features"),
    [
        ("p", "consonant voiceless bilabial stop labial obstruent"),
        ("d̪", "voiced dental stop coronal"),
        ("t͡ʃʼ", "voiceless postalveolar affricate sibilant ejective"),
        ("ʧ", "voiceless postalveolar affricate"),
        ("č", "voiceless postalveolar affricate"),
        ("ᵐb", "voiced bilabial stop prenasalized"),
        ("mb", "voiced bilabial stop prenasalized"),
        ("kʷʰ", "velar stop labialized aspirated"),
        ("m̥", "voiceless nasal sonorant"),
        ("ç", "voiceless palatal fricative"),
        ("ɫ", "lateral liquid velarized"),
        ("w", "glide labial"),
        ("ˈõː", "vowel mid back rounded nasalized long stressed"),
        ("ai̯", "vowel low diphthong"),
        ("ɿ", "vowel high unrounded"),
        ("ᴇ/ɛ", "vowel open-mid front"),
        ("²¹⁴", "tone"),
        ("+", "boundary"),
    ],
)
def test_features(token, features):
    assert set(features.split()) <= sound(token).features


def test_an_unknown_sound_stays_itself():
    assert (sound("R").kind, sound("R").base) == ("unknown", "R")
    assert len({sound_class(token) for token in ("R", "ж", "r")}) == 3


@pytest.mark.parametrize(("model", "classes"), [("sca", "P C A S"), ("dolgo", "P K V S"), ("asjp", "p C a S")])
def test_classes(model, classes):
    assert [sound_class(token, model) for token in ("pʰ", "t͡ʃ", "aː", "ʃ")] == classes.split()


def test_distances_rank_sounds_as_a_phonetician_would():
    from_p = feature_distances(["p", "pʰ", "b", "t", "k", "l", "a"])[0]
    assert list(np.argsort(from_p, kind="stable")) == [0, 1, 2, 3, 4, 5, 6]


@given(st.lists(st.text("ptkaiuʰːñ˥5.+/Rж̃", min_size=1, max_size=3), min_size=1, max_size=6))
def test_distances_are_symmetric_and_bounded_for_any_tokens(tokens):
    distances = feature_distances(tokens)
    assert np.allclose(distances, distances.T)
    assert not distances.diagonal().any()
    assert ((distances >= 0) & (distances <= 1)).all()
