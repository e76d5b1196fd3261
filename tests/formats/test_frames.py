"""A data frame gives what the same table gives from a file."""

import numpy as np
import pandas as pd
import pytest

import urform
from urform import InputError, dialects
from urform.formats.dictionaries import read_dictionaries
from urform.texts import spelling

LONG = pd.DataFrame(
    {
        "Language": ["Maori", "Hawaiian", "Maori", "Hawaiian", "Tongan"],
        "Gloss": ["eye", "eye", "sky", "sky", "sky"],
        "IPA": ["mata", "maka", "raŋi", "lani", None],
        "cogid": [7, 7, np.nan, 12_345_678, np.nan],
    }
)
WORDS = {
    ("Maori", "eye", "m a t a"),
    ("Hawaiian", "eye", "m a k a"),
    ("Maori", "sky", "r a ŋ i"),
    ("Hawaiian", "sky", "l a n i"),
}


def triples(words):
    return set(zip(words["DOCULECT"], words["CONCEPT"], words["TOKENS"], strict=True))


@pytest.mark.parametrize(
    "frame",
    [
        LONG,
        LONG.convert_dtypes(),
        LONG.astype({"Language": "category", "cogid": "category"}),
        LONG.set_axis([9, 3, 3, 0, 5]),
        LONG.set_index(["Language", "Gloss"]),
        LONG.set_index("Gloss", drop=False),
    ],
)
def test_a_long_frame_whatever_its_types_and_index(frame):
    words = urform.read(frame)
    assert triples(words) == WORDS
    assert list(words.columns) == ["ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID"]
    assert words.cogids.tolist() == [7, 7, 0, 12_345_678]


@pytest.mark.parametrize("values", ["IPA", ["IPA"]])
@pytest.mark.parametrize("change", [lambda f: f, lambda f: f.reset_index(), lambda f: f.rename_axis(None)])
def test_a_pivoted_frame(values, change):
    assert triples(urform.read(change(LONG.pivot(index="Gloss", columns="Language", values=values)))) == WORDS


def test_two_levels_of_columns_are_refused():
    with pytest.raises(InputError, match="several levels"):
        urform.read(LONG.pivot(index="Gloss", columns="Language"))


def test_lists_are_segments_or_synonyms():
    frame = pd.DataFrame({"DOCULECT": ["A"], "CONCEPT": ["eye"], "TOKENS": [["m", "a", "ts"]]})
    assert urform.read(frame)["TOKENS"] == ("m a ts",)
    assert urform.read(frame.drop(columns="TOKENS").assign(FORM=[["mata", "kano"]]))["FORM"] == ("mata", "kano")


def test_a_list_comes_back_from_its_frame_with_corrections():
    words = urform.read(LONG)
    frame = words.to_frame()
    assert urform.read(frame) == words
    frame.loc[frame.CONCEPT == "sky", "COGID"] = 8
    assert urform.read(frame[frame.COGID == 8]).ids.tolist() == [3, 4]
    assert "COGID" not in urform.read(words, fresh=True)


def test_errors_count_the_frames_own_rows():
    with pytest.raises(InputError, match=r"<data frame>, row 3, column ID: The id 1 is repeated: row 1"):
        urform.read(LONG.assign(ID=[1, 2, 1, 4, 5]))
    with pytest.raises(InputError, match="no rows"):
        urform.read(LONG[LONG.Language == "Moari"])


def test_the_other_readers_take_frames():
    answers = pd.DataFrame({"house": ["œys", "hys", "ɦus"], "milk": ["mɛlk", None, "mɛlək"]}, ["Aalst", "Urk", "Ee"])
    atlas = dialects.read_atlas(answers, sites_in="rows")
    assert (atlas.sites, atlas.answered.sum()) == (("Aalst", "Urk", "Ee"), 5)
    sites = pd.DataFrame({"site": [101.0], "lat": [52.1234567], "lon": [5.5]})
    assert dialects.read_sites(sites).points == {"101": (5.5, 52.1234567)}
    assert spelling.read_pairs(pd.DataFrame({"old": ["vnd"], "modern": ["und"]})) == [("vnd", "und")]
    assert [len(own.entries) for own in read_dictionaries(LONG)] == [2, 2]
    with pytest.raises(InputError, match="has no language"):
        read_dictionaries(LONG.drop(columns="Language"))


def test_a_judged_list_is_written_without_its_segments_and_gets_them_again(tmp_path):
    urform.write(urform.read(LONG).without_columns("TOKENS"), tmp_path / "forms.tsv")
    again = urform.read(tmp_path / "forms.tsv")
    assert (triples(again), again.cogids.tolist()) == (WORDS, [7, 7, 0, 12_345_678])
