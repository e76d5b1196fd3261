import pytest
from reconstruct.papuan import LANGUAGES, aligned_list, etyma, papuan, reflexes

from urform.core.errors import InputError
from urform.reconstruct import missing_words, predict


def queries(sets, hidden):
    return aligned_list([[*words[:hidden], "?", *words[hidden + 1 :]] for words in sets]).without_columns("ALIGNMENT")


@pytest.mark.parametrize("hidden", [0, 1])
def test_regular_words_are_predicted_with_their_conditioned_changes(hidden):
    sets = [reflexes(etymon) for etymon in etyma(7, 40) if "ð" not in etymon and "w" not in etymon]
    found = predict(papuan(0, 150), queries(sets, hidden))
    assert ["".join(word.tokens) for word in found.predicted.values()] == [s[hidden].replace("-", "") for s in sets]


def test_a_merger_leaves_both_words_open():
    (word,) = predict(papuan(0, 150), queries([["kama", "kama", None]], 2)).predicted.values()
    assert {" ".join(word.tokens), word.alternatives[0].text} == {"k a m a", "g a m a"}
    assert 0.3 < word.confidence < 0.9


def test_an_answer_does_not_depend_on_the_other_queries():
    sets = [reflexes("bama"), ["ʒøʒø", "ʒøʒø", None], reflexes("ɣuli")]
    alone, together = (predict(papuan(), queries(each, 2)).predicted[2] for each in (sets[:1], sets))
    assert (alone.tokens, alone.confidence) == (together.tokens, pytest.approx(together.confidence, abs=1e-5))


def test_a_set_with_no_other_word_keeps_its_question_mark_and_is_reported():
    found = predict(papuan(), queries([[None, None, None], ["ma", "ma", None]], 2))
    assert found.words["TOKENS"] == ("?", "m a", "m a", "m a")
    assert "ID 1" in found.problems[0].message


def test_the_words_that_a_language_lacks():
    words = aligned_list([*map(reflexes, etyma()), ["pune", None, "bune"]])
    (row,) = predict(words, missing_words(words, "Hula")).answers()
    assert (row["FORM"], row["COGID"], row["COGNATES"]) == ("pune", "83", "Aroma pune, Sinaugoro bune")


def test_a_language_that_the_list_lacks_is_named():
    with pytest.raises(InputError, match="nothing to learn Motu"):
        predict(papuan(), aligned_list([["ma", "?"]], ("Hula", "Motu")))


def test_names_match_the_lists_in_any_case_and_a_stranger_is_reported():
    def asked(*languages):
        return predict(papuan(), aligned_list([["pama", "pama", "?"]], languages).without_columns("ALIGNMENT"))

    exact, typed, mistyped = asked(*LANGUAGES), asked("aroma", "HULA", "sinaugoro"), asked("Arma", *LANGUAGES[1:])
    assert (typed.predicted, typed.problems) == (exact.predicted, ())
    assert "no words of Arma" in mistyped.problems[0].message


def test_a_languages_own_word_is_no_witness_for_it():
    def asked(*words):
        found = predict(papuan(), aligned_list([words], ("Hula", "Aroma", "Hula")).without_columns("ALIGNMENT"))
        return found.predicted.get(0)

    assert asked("?", "lama", "vinuvinu") == asked("?", "lama", None)
    assert asked("?", None, "lama") is None
