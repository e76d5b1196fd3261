import shutil

import pycldf
import pytest
from commonnexus import Nexus
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError, OutputError
from urform.core.wordlist import Wordlist
from urform.formats.output import output_file
from urform.formats.wordlists import read, write

NAMES = ["Miji (Nafra)", "Tai, Upper", "Wari'", "=Moré"]
HEADER = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "COGIDS", "ALIGNMENT", "NOTE")


@st.composite
def wordlists(draw):
    concepts = ["hand", "nan", 'to "go"; walk', "-ed"]
    slots = st.tuples(st.sampled_from(NAMES), st.sampled_from(concepts))
    morphemes = st.lists(
        st.lists(st.sampled_from(["m", "aː", "kʷ", "ũ", "ʔ"]), min_size=1, max_size=3), min_size=1, max_size=2
    )
    rows = []
    for number, (doculect, concept) in draw(
        st.dictionaries(st.integers(1, 10**6), slots, min_size=1, max_size=8)
    ).items():
        parts = draw(morphemes)
        tokens, form = " + ".join(map(" ".join, parts)), "-".join(map("".join, parts))
        cogid = draw(st.sampled_from([-1, 0, 1, 1])) * (10 * concepts.index(concept) + draw(st.integers(1, 2)))
        cogids = " ".join(str(100 * len(rows) + draw(st.integers(1, 99))) for _ in parts)
        rows.append(
            (
                number,
                doculect,
                concept,
                form,
                tokens,
                cogid,
                cogids,
                f"- {tokens}",
                draw(st.sampled_from(["@a,b", 'c"'])),
            )
        )
    return Wordlist.from_rows(rows, HEADER)


@pytest.mark.parametrize("name", ["w.tsv", "w.csv", "w.xlsx", "w.cldf", "w.json"])
@settings(max_examples=12)
@given(words=wordlists())
def test_writing_and_reading_back_keeps_everything(tmp_path_factory, name, words):
    path = tmp_path_factory.mktemp("round") / name
    write(words, path)
    found = read(path)
    assert found.cogids.tolist() == words.cogids.tolist()
    assert found.without_columns("COGID") == words.without_columns("COGID")


@pytest.mark.parametrize("name", ["w.tsv", "w.xlsx"])
@given(words=wordlists())
def test_a_wide_table_keeps_words_and_sets(tmp_path_factory, name, words):
    def content(own):
        return set(zip(own["DOCULECT"], own["CONCEPT"], own["TOKENS"], own.cogids.tolist(), strict=True))

    path = tmp_path_factory.getbasetemp() / name
    write(words, path, wide=True)
    assert content(read(path)) == content(words)


COMPOUNDS = Wordlist.from_rows(
    [("A", "sun", "m a + r a", 1, "5 6", "-8.5", "me"), ("B", "sun", "l a", -1, "6", "", "a book; p. 4")],
    ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "COGIDS", "LATITUDE", "Source"),
)


def test_cldf_is_valid_and_its_slices_are_the_morphemes(tmp_path):
    write(COMPOUNDS, tmp_path / "d.cldf")
    dataset = pycldf.Dataset.from_metadata(tmp_path / "d.cldf/cldf-metadata.json")
    assert dataset.validate()
    parts = [
        (row["Cognateset_ID"], dataset.get_subsequence(row)) for row in dataset["CognateTable"] if row["Segment_Slice"]
    ]
    assert parts == [("m5", ["m", "a"]), ("m6", ["r", "a"]), ("m6", ["l", "a"])]
    assert read(tmp_path / "d.cldf/forms.csv")["LATITUDE"] == ("-8.5", "")


def test_a_zipped_dataset_is_read_as_its_folder_is(tmp_path):
    write(COMPOUNDS, tmp_path / "release/v1/d.cldf")
    write(COMPOUNDS.take([0]), tmp_path / "release/v1/a/raw/source.cldf")
    archive = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "release")
    assert read(archive).columns == read(tmp_path / "release/v1/d.cldf").columns
    assert read(archive).source == archive


def test_an_archive_that_cannot_be_used_is_named(tmp_path, saved, monkeypatch):
    with pytest.raises(InputError, match=r"torn\.zip: This is not a zip archive"):
        read(saved("PK", "torn.zip"))
    write(COMPOUNDS, tmp_path / "plain/words.tsv")
    with pytest.raises(InputError, match=r"plain\.zip: This archive holds no CLDF"):
        read(shutil.make_archive(tmp_path / "plain", "zip", tmp_path / "plain"))
    write(COMPOUNDS, tmp_path / "d.cldf")
    (tmp_path / "d.cldf/forms.csv").unlink()
    archive = shutil.make_archive(tmp_path / "partial", "zip", tmp_path / "d.cldf")
    with pytest.raises(InputError, match=r"partial\.zip: .*'partial\.zip.forms\.csv"):
        read(archive)
    monkeypatch.setattr("urform.formats.cldf_archives.MOST_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(archive)


def test_cldf_slices_that_count_morphemes(tmp_path):
    write(COMPOUNDS, tmp_path / "d.cldf")
    cognates = tmp_path / "d.cldf/cognates.csv"
    text = cognates.read_text(encoding="utf-8").replace("1:2", "1").replace("4:5", "2")
    cognates.write_text(text, encoding="utf-8")
    assert read(tmp_path / "d.cldf")["COGIDS"] == ("5 6", "6")


def test_a_dataset_that_is_read_is_not_overwritten(tmp_path):
    write(COMPOUNDS, tmp_path / "d.cldf")
    with (
        pytest.raises(OutputError, match="overwrite"),
        output_file(tmp_path / "d.cldf", [tmp_path / "d.cldf"]) as draft,
    ):
        write(COMPOUNDS.take([0]), draft)
    assert len(read(tmp_path / "d.cldf")) == 2


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"tables": 3}', '{"tables": [{"url": "gone.csv"}]}'])
def test_json_that_is_no_dataset(saved, text):
    with pytest.raises(InputError, match="not a CLDF word list"):
        read(saved(text, "x.json"))


def test_nexus(tmp_path):
    miji, tai, wari, _ = NAMES
    rows = [
        (miji, "hand [n.]", "a", 1), (miji, "hand [n.]", "e", 1),
        (tai, "hand [n.]", "o", 2), (wari, "hand [n.]", "i", -1),
        (miji, "eye", "u", 3), (wari, "eye", "u", 0),
    ]  # fmt: skip
    write(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID")), tmp_path / "w.nex")
    matrix = Nexus.from_file(tmp_path / "w.nex").characters.get_matrix()
    assert {name: list(row.values()) for name, row in matrix.items()} == {
        miji: ["1", "0", "1"],
        tai: ["0", "1", None],
        wari: ["0", "0", None],
    }
    assert "CHARSET c1_hand_n = 1-2;" in (tmp_path / "w.nex").read_text(encoding="utf-8")


def test_nexus_for_mrbayes_has_distinct_plain_names(tmp_path):
    rows = [(name, "eye", "a", 1) for name in ("Moré", "More'", "Tai, Upper", "3")]
    write(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID")), tmp_path / "w.nex", mrbayes=True)
    matrix = (tmp_path / "w.nex").read_text(encoding="utf-8").split("MATRIX")[1].split(";")[0]
    assert matrix.split()[::2] == ["More_2", "More", "Tai_Upper", "L3"]
