"""What becomes of a table that Urform wrote and the linguist edited."""

import pytest

import urform
from urform.core.provenance import PROTOFORM

HEADER = "DOCULECT", "CONCEPT", "FORM", "TOKENS"
FORMS = {"eye": ["mata", "maka", "kano"], "sky": ["laŋi", "lani", "raŋi"], "two": ["lua", "lua", "rua"]}
ROWS = [(name, c, form, " ".join(form)) for c, own in FORMS.items() for name, form in zip("ABC", own, strict=True)]
TOKENS = [row[3] for row in ROWS]


@pytest.fixture
def frame():
    words = urform.Wordlist.from_rows(ROWS, HEADER).with_columns(COGID=[0] * 6 + [4] * 3)
    words = words.with_suggestions(COGID=[1, 1, 2, 3, 3, 3, 4, 4, 4], ALIGNMENT=TOKENS)
    return words.with_columns(**{PROTOFORM: [""] * 6 + ["r u a"] * 3}).to_frame()


def test_the_table_says_which_is_which(frame):
    assert frame.SUGGESTED.tolist() == ["COGID ALIGNMENT"] * 6 + ["ALIGNMENT"] * 3
    assert urform.read(frame).decided_cogids.tolist() == [0] * 6 + [4] * 3


def test_a_moved_word_confirms_both_its_sets_and_leaves_their_form_and_alignments_behind(frame):
    frame.loc[8, "COGID"] = 2
    words = urform.read(frame)
    assert words.decided_cogids.tolist() == [0, 0, 2, 0, 0, 0, 4, 4, 2]
    assert words[PROTOFORM] == ("",) * 6 + ("r u a", "r u a", "")
    assert [row for row, cell in enumerate(words["ALIGNMENT"]) if cell] == [0, 1, 3, 4, 5]


def test_an_edited_alignment_or_form_holds_for_its_set(frame):
    frame.loc[0, "ALIGNMENT"], frame.loc[4, PROTOFORM], frame.loc[7, PROTOFORM] = "m a ( t ) a", "*laŋi", "dua"
    words = urform.read(frame).without_suggestions()
    assert words["ALIGNMENT"] == ("m a ( t ) a", "m a k a", *[""] * 7)
    assert words[PROTOFORM] == ("",) * 3 + ("l a ŋ i",) * 3 + ("d u a",) * 3
    assert words.cogids.tolist() == [1, 1, 0, 3, 3, 3, 4, 4, 4]


def test_clearing_the_mark_confirms_a_word_and_a_new_row_is_the_linguists(frame):
    frame.loc[2, "SUGGESTED"] = ""
    frame.loc[9] = {"ID": 10, "DOCULECT": "D", "CONCEPT": "sky", "FORM": "lagi", "COGID": 3}
    assert urform.read(frame).decided_cogids.tolist() == [0, 0, 2, 3, 3, 3, 4, 4, 4, 3]


def test_a_corrected_form_is_segmented_again_unless_its_segments_were_corrected_too(frame):
    frame.loc[0, "FORM"], frame.loc[3, ["FORM", "TOKENS"]] = "mada", ["langi", "l a ŋg i"]
    words = urform.read(frame)
    assert (words["TOKENS"][0], words["TOKENS"][3]) == ("m a d a", "l a ŋg i")
    assert urform.align_cognates(words)["ALIGNMENT"][0] == "m a d a"


def test_morphemes_that_were_judged_stay_apart_from_those_suggested():
    rows = [("A", "eye", "m a + t a", "7 0"), ("B", "eye", "m a + t a", ""), ("B", "sky", "l a", "9")]
    words = urform.Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGIDS"))
    frame = urform.find_cognates(words, partial=True).to_frame()
    assert frame.SUGGESTED.tolist() == ["COGIDS:2", "COGIDS", ""]
    assert urform.read(frame).without_suggestions()["COGIDS"] == words["COGIDS"]


def test_long_settings_fit_a_spreadsheet_and_a_lost_part_is_refused():
    laws = "t > k ; a | b\n" * 30_000
    frame = urform.Wordlist.from_rows(ROWS, HEADER).with_settings(laws=laws[:70_000], known="A").to_frame()
    assert frame.DECIDED_SETTINGS.str.len().max() < 32_767
    assert urform.read(frame[::-1]).settings == {"known": "A", "laws": laws[:70_000]}
    with pytest.raises(urform.InputError, match="damaged or incomplete"):
        urform.read(frame.drop(2))


def test_forms_of_morphemes_make_no_sets_of_whole_words_and_keep_their_capitals(tmp_path):
    rows = ["DOCULECT,CONCEPT,FORM,COGIDS,DECIDED_PROTOFORM", "A,thin,ma+nifi,1 2,Ø + niCi", "B,thin,nihi,2,"]
    (tmp_path / "words.csv").write_text("\n".join(rows), encoding="utf-8")
    words = urform.read(tmp_path / "words.csv")
    assert ("COGID" in words, words["DECIDED_PROTOFORM"]) == (False, ("Ø + n i C i", "n i C i"))


def test_a_corrected_form_is_cut_in_its_languages_spelling():
    rows = [("A", "sky", "rangi", "r a ŋ i"), ("A", "fly", "rango", "r a ŋ o"), ("B", "sky", "langi", "l a n g i")]
    frame = urform.Wordlist.from_rows(rows, HEADER).to_frame()
    frame.loc[1, "FORM"], frame.loc[2, "FORM"] = "ngaro", "lango"
    assert urform.read(frame)["TOKENS"] == ("r a ŋ i", "ŋ a r o", "l a n g o")
