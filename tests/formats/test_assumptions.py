"""What a list settles about its own transcription."""

import pytest

from urform.core.errors import InputError
from urform.formats.wordlists import read


def language(name, *forms):
    return "".join(f"{name}|c{n}|{form}\n" for n, form in enumerate(forms))


def listed(saved, *languages, column="FORM", **options):
    return read(saved(f"DOCULECT|CONCEPT|{column}\n" + "".join(languages)), **options)


def test_an_apostrophe_is_settled_for_each_language(saved):
    stress, soft = language("A", "ma'ta", "'lima", "ru.'a", "i'ka"), language("B", "l'es", "den'", "mor'e", "n'et")
    words = listed(saved, stress, soft, language("C", "k'an", "ma'a", "ja'", "tu"))
    assert words["TOKENS"][::4] == ("m a t a", "lʲ e s", "kʼ a n")
    assert words["FORM"][:3] == ("maˈta", "ˈlima", "ru.ˈa")
    assert [problem.message.split(":")[0][-4:] for problem in words.problems] == ["in A", "in B", "in C"]


def test_digits_are_consonants_in_one_language_and_tones_in_another(saved):
    words = listed(
        saved,
        language("A", "9ayn", "ra7s"),
        language("B", "ma55", "ko21"),
        language("C", "awa1", *(f"{own}a" for own in "ptkbdgmnslr")),
    )
    assert words["TOKENS"][:5] == ("ʕ a y n", "r a ʔ s", "m a ⁵⁵", "k o ²¹", "a w a")


def test_look_alikes_are_one_sound_but_another_script_stays(saved):
    words = listed(saved, language("A", "sәmεn", "ә"), language("B", "рука", "оса"))
    assert words["TOKENS"] == ("s ə m ɛ n", "ə", "р у к а", "о с а")
    assert listed(saved, language("A", "ɡ a", "g a"), column="TOKENS")["TOKENS"] == ("g a", "g a")


def test_a_doubt_mark_is_no_glottal_stop(saved):
    words = listed(saved, language("A", "mata?", "rima?", "nima (?)", "ua"))
    assert (words["FORM"], words["DOUBT"]) == (("mata", "rima", "nima", "ua"), ("form", "form", "form", ""))


def test_a_question_mark_is_settled_for_each_language(saved):
    others = [f"{onset}{vowel}ʔ" for onset in "ptkmnsl" for vowel in "aeiou"]
    words = listed(saved, language("A", "du?ɔ", "ga?") + language("B", "ta?", *others))
    assert words["TOKENS"][:3] == ("d u ʔ ɔ", "g a ʔ", "t a")


@pytest.mark.parametrize(
    ("forms", "cause"),
    [(["ta?i", "la??au", "?ulu", "fa?", "ma?a"], "lost as \\?"), (["mÉ™ta", "Ê”ulu", "laÅ‹i"], "garbled")],
)
def test_a_file_that_lost_its_letters_is_refused(saved, forms, cause):
    with pytest.raises(InputError, match=f"{cause}.*save it as UTF-8"):
        listed(saved, language("A", *forms))


def test_remarks_are_no_words(saved):
    words = listed(
        saved, language("A", "not recorded", "see c0", "ditto", "cf. 12", "mata or kano", "see on", "ua~lua")
    )
    assert words["FORM"] == ("mata", "kano", "see on", "ua", "lua")
    assert [problem.place.row for problem in words.problems if problem.kind == "set aside"] == [3, 4, 5]


def test_one_word_in_several_notations(saved):
    cells = "/mata/ [maˈta]{4}", "<lima>, /lima/[ˈlimə]", "lagi /laŋi/", "ma·ta"
    assert listed(saved, language("A", *cells))["TOKENS"] == ("m a t a", "l i m a", "l a ŋ i", "m aː t a")


def test_a_practical_spelling_brings_the_offer_of_a_profile(saved):
    words = listed(saved, language("A", "chaj", "tzij", "che", "jun"), language("B", "tʃa", "chi", "cha", "chu"))
    assert [problem.message[:41] for problem in words.problems] == ["The words in A look like a practical spel"]


def test_tones_can_be_ignored(saved):
    assert listed(saved, language("A", "ma55-ko˧˥", "kúlà", "śã"), ignore_tones=True)["TOKENS"] == (
        "m a + k o",
        "k u l a",
        "ś ã",
    )
    given = listed(saved, language("A", "m a ⁵⁵|m a - ⁵⁵|1"), column="TOKENS|ALIGNMENT|COGID", ignore_tones=True)
    assert (given["TOKENS"], given["ALIGNMENT"]) == (("m a",), ("m a - -",))


def test_a_form_that_outgrew_its_segments_is_reported(saved):
    rows = ["kano|m a t a", "lagi|l a ŋ i", "tagi|t a ŋ i", "wai|w a i", "ua|u a", "ika|i k a"]
    assert [problem.place.row for problem in listed(saved, language("A", *rows), column="FORM|TOKENS").problems] == [2]
