from importlib.resources import files

import numpy as np
import pytest

import urform as api
from urform import InputError, Wordlist
from urform.cognates.loans.shapes import Phonotactics
from urform.core.sequences import Sequences

SPANISH = {
    "horse": "k a b a j o", "table": "m e s a", "window": "b e n t a n a", "shirt": "k a m i s a",
    "week": "s e m a n a", "school": "e s k u e l a", "shoe": "s a p a t o", "soap": "x a b o n",
    "bottle": "b o t e j a", "spoon": "k u tʃ a r a", "paper": "p a p e l", "donkey": "b u r o",
    "candle": "k a n d e l a", "sugar": "a s u k a r", "silver": "p l a t a", "doctor": "d o k t o r",
    "eye": "o x o", "water": "a g u a", "fire": "f u e g o", "bird": "p a x a r o", "stone": "p i e d r a",
    "head": "k a b e s a", "moon": "l u n a", "fish": "p e s", "hand": "m a n o", "two": "d o s",
}  # fmt: skip
LENT = list(SPANISH)[:14]
SAMOAN = {"b": "p", "d": "t", "r": "l", "x": "h", "j": "i", "tʃ": "s"}


def adapted(word):
    sounds = [SAMOAN.get(sound, sound) for sound in word.split()]
    return " ".join(sounds + ["a"] * (sounds[-1] not in "aeiou"))


@pytest.fixture(scope="module")
def family():
    words = api.read(files("urform") / "examples" / "polynesian.tsv")
    rows = list(zip(words["DOCULECT"], words["CONCEPT"], words["TOKENS"], strict=True))
    rows += [(name, concept, adapted(SPANISH[concept])) for concept in LENT for name in ("Samoan", "Tongan")]
    return [*rows, ("Samoan", "physician", "t o k t o l a")]


@pytest.fixture(scope="module")
def words(family):
    return Wordlist.from_rows(family + [("Spanish", *entry) for entry in SPANISH.items()])


@pytest.fixture(scope="module")
def found(words):
    return api.find_cognates(words, donors=["spanish"])


def loans(words):
    return {(row["DOCULECT"], row["CONCEPT"]): row["DONOR_WORD"] for row in words if row["DONOR"] == "Spanish"}


def test_loans_are_traced_to_their_words_and_leave_the_sets(found):
    expected = {(name, concept): SPANISH[concept] for concept in LENT for name in ("Samoan", "Tongan")}
    assert loans(found) == expected | {("Samoan", "physician"): "d o k t o r ‘doctor’"}
    assert ((found.cogids < 0) == np.array(found["DONOR"], bool)).all()
    assert not set(found.cogids[found.rows_of("Spanish")]) & set(found.cogids[~found.rows_of("Spanish")])
    assert found.settings["donors"] == ["Spanish"]


def test_a_relative_named_as_a_donor_is_pointed_out(words, caplog):
    with caplog.at_level("INFO", "urform"):
        api.find_cognates(words, donors=["Spanish", "Tahitian"])
    assert [own.split(".")[0] for own in caplog.messages if "Most words" in own] == [
        "Most words were taken for loans from Tahitian"
    ]


def test_names_and_order_change_no_probability(words, found):
    order = np.random.default_rng(0).permutation(len(words))
    renamed = words.with_columns(DOCULECT=[name[::-1] for name in words["DOCULECT"]]).take(order)
    assert api.find_cognates(renamed, donors="hsinapS")["LOAN_PROBABILITY"] == found.take(order)["LOAN_PROBABILITY"]


def test_the_linguists_word_outranks_the_model_through_a_file(found, tmp_path):
    api.write(found, path := tmp_path / "found.tsv")
    lines = path.read_text("utf-8").split("\n")
    at = next(at for at, line in enumerate(lines) if "\tSamoan\ttable\t" in line)
    lines[at] = lines[at].replace("\tSpanish\t", "\tnone\t")
    path.write_text("\n".join(lines), "utf-8")
    again = api.find_cognates(path)
    assert (again["DONOR"][at - 1], again["DONOR_WORD"][at - 1]) == ("none", "")
    assert again.cogids[at - 1] > 0
    assert loans(again).keys() == loans(found).keys() - {("Samoan", "table")}
    assert [cell for cell in again.without_suggestions()["DONOR"] if cell] == ["none"]


def test_a_donors_file_stays_out_of_the_tree_and_the_reconstruction(urform, family, tmp_path):
    api.write(Wordlist.from_rows(family), tmp_path / "words.tsv")
    entries = "".join(f"{word.replace(' ', '')}\tthe {concept.title()}\n" for concept, word in SPANISH.items())
    (tmp_path / "Spanish.tsv").write_text("FORM\tGLOSS\n" + entries, "utf-8")
    urform("run", "words.tsv", "--donors", "Spanish.tsv", "-o", "out")
    assert loans(api.read("out/wordlist.tsv"))["Tongan", "window"] == SPANISH["window"]
    for name in ("tree.nwk", "laws.txt", "correspondences.tsv", "protoforms.tsv"):
        text = (tmp_path / "out" / name).read_text("utf-8")
        assert "Spanish" not in text
        assert "window" not in text
    urform("tree", "out/wordlist.tsv", "-o", "again.nwk")
    assert api.read_tree("again.nwk").leaves.keys() == {row[0] for row in family}


def test_partial_cognates_leave_loans_out_too(words, found):
    parts = api.find_cognates(words, donors="Spanish", partial=True)
    assert [cell.startswith("-") for cell in parts["COGIDS"]] == (found.cogids < 0).tolist()


def test_an_unnamed_donor_is_pointed_out(urform, words, family, tmp_path):
    others = sorted({concept for _, concept, _ in family} - SPANISH.keys())[:40]
    filler = [("Spanish", concept, " ".join("θ" + concept[::-1].replace(" ", ""))) for concept in others]
    api.write(words.followed_by(Wordlist.from_rows(filler)).with_columns(ID=range(1, len(words) + 41)), "with.tsv")
    api.write(Wordlist.from_rows(family), "without.tsv")
    assert "Spanish looks like a donor" in urform("cognates", "with.tsv", "-o", "a.tsv").err
    assert "--donors" not in urform("cognates", "without.tsv", "-o", "b.tsv").err


@pytest.mark.parametrize(("donors", "cause"), [("Arabic", "no language of the list and no file"), (3, "names no")])
def test_unknown_donors_are_refused(words, donors, cause):
    with pytest.raises(InputError, match=cause):
        api.find_cognates(words, donors=donors)


def test_a_word_does_not_vouch_for_its_own_shape():
    sounds = Sequences.encode(["pata", "tapa", "papa", "tata", "apat", "tpaa", "tpaa"])
    likelihoods = Phonotactics(sounds, np.zeros(7, int)).log_likelihoods(np.ones(7))
    once = Phonotactics(sounds.take(np.arange(6)), np.zeros(6, int)).log_likelihoods(np.ones(6))
    assert likelihoods[:6] == pytest.approx(once)
    assert likelihoods[5] < likelihoods[:4].min()
