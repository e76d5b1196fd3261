from importlib.resources import files

import numpy as np
import pytest

import urform
from urform import InputError, Wordlist, find_cognates
from urform.analysis.evaluation import b_cubed, evaluate
from urform.cognates.learned import partners
from urform.cognates.methods import Similarities, concept_pairs


@pytest.fixture(scope="module")
def gold():
    words = urform.read(files("urform") / "examples" / "polynesian_etyma.tsv")
    return words.take(~words.rows_of("Proto"))


@pytest.fixture(scope="module")
def found(gold):
    return find_cognates(gold.without_columns("COGID"))


def score(found, gold):
    return evaluate(found, gold).scores["cognates: B-cubed F"]


def cogid(words, doculect, concept):
    return next(row["COGID"] for row in words.table() if (row["DOCULECT"], row["CONCEPT"]) == (doculect, concept))


def test_regular_change_does_not_hide_cognates(found, gold):
    assert cogid(found, "Hawaiian", "person") == cogid(found, "Tahitian", "person")  # kanaka, taʔata
    assert cogid(found, "Maori", "head") != cogid(found, "Samoan", "head")  # upoko, ulu
    assert score(found, gold) > 0.95


def test_wrongly_placed_words_are_the_doubtful_ones(found, gold):
    together = [words.cogids[:, None] == words.cogids for words in (found, gold)]
    wrong = (together[0] & together[1]).sum(1) < np.maximum(together[0].sum(1), together[1].sum(1)) / 2
    probabilities = np.array(found["COGNATE_PROBABILITY"], float)
    assert probabilities[wrong].mean() < 0.85 < probabilities[~wrong].mean()


def test_neither_row_order_nor_threads_change_the_result(found, gold):
    order = np.random.default_rng(0).permutation(len(gold))
    with urform.workers(threads=3):
        again = find_cognates(gold.without_columns("COGID").take(order)).take(np.argsort(order))
    assert score(again, found) == 1
    assert again["COGNATE_PROBABILITY"] == found["COGNATE_PROBABILITY"]


def test_judgements_outrank_likeness_and_others_join_them(gold):
    judged = np.zeros(len(gold), int)
    eye, five = (np.flatnonzero(np.array(gold["CONCEPT"]) == concept) for concept in ("eye", "five"))
    judged[eye[:3]], judged[five[[1, 6]]] = [900, 901, -5], 902  # mata apart from mata; lima with pae
    result = find_cognates(gold.with_columns(COGID=judged))
    assert result.cogids[judged != 0].tolist() == judged[judged != 0].tolist()
    assert set(result.cogids[eye[3:]]) <= {900, 901}
    assert {result["COGNATE_PROBABILITY"][row] for row in np.flatnonzero(judged)} == {"1.0"}


def test_a_linguist_who_splits_teaches_it_to_split(found, gold):
    judged = gold.concept_index % 2 == 0
    by_form = np.unique(np.char.add(gold["CONCEPT"], gold["TOKENS"]), return_inverse=True)[1] + 1
    taught = find_cognates(gold.with_columns(COGID=by_form * judged))
    assert len(set(taught.cogids[~judged])) > 1.3 * len(set(found.cogids[~judged]))


def test_confirming_its_own_sets_does_not_teach_it_to_lump(found):
    largest = np.argsort(-np.bincount(found.cogids), kind="stable")[:60]
    again = find_cognates(found.with_columns(COGID=found.cogids * np.isin(found.cogids, largest)))
    assert score(again, found) > 0.99


def test_single_merges_do_not_teach_it_to_lump(found):
    judged = np.zeros(len(found), int)
    for concept in range(len(found.concepts) // 2):
        rows = np.flatnonzero(found.concept_index == concept)
        if len(apart := rows[found.cogids[rows] != found.cogids[rows[0]]]):
            judged[[rows[0], apart[0]]] = concept + 1
    rest = found.concept_index >= len(found.concepts) // 2
    assert score(find_cognates(found.with_columns(COGID=judged)).take(rest), found.take(rest)) > 0.99


def test_comparing_only_some_languages_finds_much_the_same(found, gold, monkeypatch):
    monkeypatch.setattr(partners, "NEAREST", 2)
    monkeypatch.setattr(partners, "LANDMARKS", 2)
    assert score(find_cognates(gold.without_columns("COGID")), found) > 0.97


def test_a_word_whose_concept_no_other_language_has_moves_nothing(gold):
    words = gold.without_columns("COGID")
    added = Wordlist.from_rows([(99_999, "Maori", "kiwi", words["TOKENS"][0])], ("ID", "DOCULECT", "CONCEPT", "TOKENS"))
    before, after = (urform.align_cognates(each) for each in (words, words.followed_by(added)))
    assert after.take(range(len(words))).table() == before.table()
    assert after.cogids[-1] not in before.cogids
    assert urform.classify(after) == urform.classify(before)


def test_languages_with_no_concept_in_common_have_no_cognates():
    found = find_cognates(Wordlist.from_rows([("A", "eye", "m a t a"), ("B", "face", "m a t a")]))
    assert (found["COGID"], found["COGNATE_PROBABILITY"]) == (("1", "2"), ("1.0", "1.0"))


def test_another_script_is_learned_from_the_list(gold):
    pair = gold.take(gold.rows_of("Samoan") | gold.rows_of("Maori"))
    cyrillic = str.maketrans("aeioupmtkfhlrnŋsvwʔ", "аеиоупмткфхлрнңсвўъ")
    tokens = [
        row["TOKENS"].translate(cyrillic) if row["DOCULECT"] == "Maori" else row["TOKENS"] for row in pair.table()
    ]
    assert score(find_cognates(pair.without_columns("COGID").with_columns(TOKENS=tokens)), pair) > 0.9


def test_any_measure_can_be_a_method():
    words = Wordlist.from_rows([(f"L{n}", "c", "a") for n in range(3)])

    def measure(words):
        return Similarities(concept_pairs(words), np.float32([0.9, 0.2, 0.6]), 0.5)

    assert find_cognates(words, method=measure)["COGID"] == ("1", "1", "2")
    assert find_cognates(words, method=measure, threshold=0.3)["COGID"] == ("1", "1", "1")


@pytest.mark.parametrize(
    ("rows", "sets"),
    [
        ([("A", "x", "m a t a"), ("B", "y", "m a t a")], 2),
        ([("A", "x", "m a t a"), ("B", "x", "m a t a")], 1),
        ([("A", "x", "⁵⁵"), ("B", "x", "k u l i p"), ("B", "y", "∼")], 3),
    ],
)
def test_tiny_lists(rows, sets):
    assert len(set(find_cognates(Wordlist.from_rows(rows)).cogids)) == sets


def test_one_language_and_one_endless_concept_are_refused():
    with pytest.raises(InputError, match="1 language"):
        find_cognates(Wordlist.from_rows([("A", "x", "a")]))
    with pytest.raises(InputError, match="“x” has 201 words in one language"):
        find_cognates(Wordlist.from_rows([("A", "x", "a")] * 201 + [("B", "x", "a")]))


def compounds():
    """Two tonal languages in which every third word is a compound, with its parts in another order."""
    random = np.random.default_rng(1)

    def syllable():
        return " ".join(
            random.choice(sounds) for sounds in (list("ptkmnslx"), list("aiueo"), list("nŋkp"), ["⁵⁵", "²¹"])
        )

    for concept in range(90):
        shared = syllable()
        yield "A", concept, shared if concept % 3 else f"{syllable()} {shared}"
        yield "B", concept, shared if concept % 3 else f"{shared} {syllable()}"


def test_partial_cognates_split_at_tonal_syllables():
    result = find_cognates(Wordlist.from_rows(compounds()), partial=True)
    morphemes = [(row["CONCEPT"], piece) for row in result.table() for piece in row["TOKENS"].split(" + ")]
    assert len(morphemes) == 240
    assert b_cubed(morphemes, " ".join(result["COGIDS"]).split())[2] > 0.95


def test_given_partial_judgements_are_kept_even_where_they_do_not_fit():
    rows = [("A", "x", "t a + k u n", "70 0"), ("B", "x", "t a", ""), ("C", "x", "k u n", "8 9")]
    words = Wordlist.from_rows(rows, ["DOCULECT", "CONCEPT", "TOKENS", "COGIDS"])
    first, second, third = find_cognates(words, partial=True)["COGIDS"]
    assert (first.split()[0], second, third) == ("70", "70", "8 9")


def test_judgements_of_whole_words_hold_for_their_morphemes():
    cells = [("m a t a", 1), ("k o n o", 1), ("m a t a", 2), ("m a t a + n a", -3), ("k o n o + n a", 0)]
    rows = [(f"L{n}", "eye", *cell) for n, cell in enumerate(cells)]
    words = Wordlist.from_rows(rows, ["DOCULECT", "CONCEPT", "TOKENS", "COGID"])
    assert find_cognates(words, partial=True)["COGIDS"][:4] == ("1", "1", "2", "-3 -3")


@pytest.mark.parametrize("threshold", [50, float("nan")])
def test_a_threshold_is_a_probability(gold, threshold):
    with pytest.raises(InputError, match="no probability"):
        find_cognates(gold, threshold=threshold)


def test_a_script_with_thousands_of_signs_is_refused():
    words = Wordlist.from_rows(("AB"[n % 2], n // 2, chr(0x4E00 + n)) for n in range(2600))
    for step, given in (
        (find_cognates, words),
        (urform.align_cognates, words.with_columns(COGID=words.concept_index + 1)),
    ):
        with pytest.raises(InputError, match="2,600 different segments"):
            step(given)
