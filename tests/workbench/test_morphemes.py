import pytest

import urform as api
from urform.core.wordlist import Wordlist
from urform.formats.project import project_words
from urform.workbench.open_project import Proposal

THIN = [
    ("Tongan", "thin", "m a + n i f i", "1 2", "m a + n i f i", 7),
    ("Samoan", "thin", "m a + n i f i", "1 2", "m a + n i f i", 7),
    ("Maori", "thin", "n i h i", "2", "n i h i", 7),
    ("Tongan", "eye", "m a t a", "3", "m a t a -", 8),
    ("Maori", "eye", "m a t a", "3", "- m a t a", 8),
]
HEADER = ("DOCULECT", "CONCEPT", "TOKENS", "COGIDS", "ALIGNMENT", "COGID")


def groups(tab):
    return sorted(sorted(tab.opened.words[n]["tokens"] for n in own["words"]) for own in tab.opened.sets.values())


def add(tab, language, concept, tokens, cogid):
    (number,) = tab.post("words/save", language=language, concept=concept, tokens=tokens)["edited"]
    tab.post("cognates/move", words=[number], to=cogid)
    return number


def test_the_piece_most_like_its_set_stays_there_with_its_alignment(tab):
    eye = tab.word("Maori", "eye")["cogid"]
    number = add(tab, "Rapa", "eye", "k a n o h i m a t a", eye)
    rows = ["- " * 6 * (n != number) + tab.opened.words[n]["tokens"] for n in tab.opened.sets[eye]["words"]]
    tab.post("cognates/align", set=eye, rows=rows)
    tab.post("words/save", **tab.opened.words[number], tiers=["Stress"], marks=["0 1 0 0 0 0 0 1 0 0"])
    tab.post("words/cut", id=number, tokens="k a n o h i + m a t a")
    tab.update()
    first, second = tab.opened.words[number], tab.opened.words[-100 * number - 2]
    assert (second["cogid"], second["row"], "decided" in first) == (eye, "m a t a", False)
    row = next(row for row in project_words(tab.opened.project) if row["ID"] == str(number))
    assert (row["COGIDS"], row["STRESS"]) == (f"{first['cogid']} {eye}", "0 1 0 0 0 0 0 0 1 0 0")
    tab.post("words/cut", id=number, tokens="k a n o h i m a t a")
    assert (tab.opened.words[number]["cogid"], second["id"] in tab.opened.words) == (eye, False)
    assert tab.word("Maori", "eye")["row"] == "- - - - - - m a t a"
    tab.post("undo")
    tab.post("undo")
    assert "COGIDS" not in project_words(tab.opened.project)


@pytest.mark.parametrize(
    ("tokens", "row", "other"),
    [
        ("m o k a", "m o - k a", "m a t a -"),
        ("m a ʔ k a", "m a ʔ k a", "m a t a -"),
        ("h m a k", "h m a - k", "- m a t a"),
    ],
)
def test_a_corrected_word_keeps_its_columns(tab, tokens, row, other):
    word = tab.word("Hawaiian", "eye")
    members = tab.opened.sets[word["cogid"]]["words"]
    tab.post(
        "cognates/align", set=word["cogid"], rows=["m a - k a" if n == word["id"] else "m a t a -" for n in members]
    )
    tab.post("words/save", **word | {"tokens": tokens})
    assert (tab.word("Hawaiian", "eye")["row"], tab.word("Maori", "eye")["row"]) == (row, other)


def test_a_list_with_partial_cognates_is_judged_and_reconstructed_by_morpheme(tab):
    tab.state.start(Wordlist.from_rows(THIN, HEADER))
    tab.state.updater.wait()
    assert groups(tab) == [["m a", "m a"], ["m a t a", "m a t a"], ["n i f i", "n i f i", "n i h i"]]
    tab.post("cognates/proto", set=2, form="nipi")
    tab.update()
    words = api.read(tab.opened.project.path)
    assert words["DECIDED_PROTOFORM"][:3] == ("Ø + n i p i", "Ø + n i p i", "n i p i")
    assert (words["COGIDS"], words["COGID"]) == (tuple(row[3] for row in THIN), tuple(str(row[5]) for row in THIN))
    assert {row["COGID"]: row["TOKENS"] for row in api.analyse(words).table()}[2] == "n i p i"


def test_an_earlier_project_with_cogids_opens_by_whole_words_and_can_take_them_up(tab):
    tab.state.start(Wordlist.from_rows(THIN, HEADER).without_columns("COGIDS", "ALIGNMENT"))
    tab.state.updater.wait()
    stored = {
        ("word", str(number)): tab.opened.project.decided("word", number)
        | {"COGIDS": row[3], "PARTIAL_ALIGNMENT": row[4]}
        for number, row in enumerate(THIN, 1)
    }
    tab.opened.edit(
        tab.opened.project.revision, lambda: Proposal("As format 1 had it", stored | {("proto", "7"): "m a + n i p i"})
    )
    tab.restart()
    tab.update()
    words = api.read(tab.opened.project.path)
    assert (words["PARTIAL_COGIDS"], words["PARTIAL_ALIGNMENT"]) == tuple(zip(*THIN, strict=True))[3:5]
    assert {row["COGID"]: row["TOKENS"] for row in api.analyse(words).table()}[7] == "m a + n i p i"
    tab.post("words/morphemes")
    assert groups(tab) == [["m a", "m a"], ["m a t a", "m a t a"], ["n i f i", "n i f i", "n i h i"]]
    assert (tab.opened.sets[7]["proto"]["tokens"], tab.opened.sets[7]["note"]) == ("n i p i", "From *ma+nipi.")
    assert tab.word("Maori", "eye")["row"] == "- m a t a"


def test_a_cut_shows_at_once_and_outlasts_a_correction_of_the_form(tab):
    word = tab.word("Maori", "ear")
    tab.post("words/cut", id=word["id"], tokens="t a + r i ŋ a")
    assert [tab.opened.words[n]["cogid"] for n in (word["id"], -100 * word["id"] - 2)] == [0, word["cogid"]]
    tab.post("words/save", **word | {"form": "teriŋga", "tokens": ""})
    assert tab.opened.words[word["id"]]["whole"] == "t e + r i ŋ g a"
