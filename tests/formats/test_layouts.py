import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.wordlists import examine, read

WORDS = {
    ("Moré", "hand", "l i m a"), ("Torá", "hand", "r i m a"),
    ("Moré", "eye", "m a t a"), ("Torá", "eye", "m a k a"), ("Torá", "eye", "k o n o"),
    ("Moré", "two", "r u a"),
}  # fmt: skip
LONG = (
    "Language|Gloss|IPA\nMoré|hand|lima\nTorá|hand|rima\nMoré|eye|mata\nTorá|eye|maka ~ kono\nMoré|two|rua\nTorá|two|?"
)
WIDE = "No.|Gloss|Moré|Torá|Notes\n1|hand|lima|rima|also five\n2|eye|mata|maka ~ kono|\n3|two|rua|-|"
TURNED = "|hand|eye|two\nMoré|lima|mata|rua\nTorá|rima|maka ~ kono|"
RESAVED = {
    "as it is": lambda text: text,
    "commas": lambda text: text.replace("|", ","),
    "semicolons and CRLF": lambda text: text.replace("|", ";").replace("\n", "\r\n"),
    "stray spaces": lambda text: text.replace("|", " |\xa0"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "title and footnote": lambda text: f"My list\nExported|2020\n\n{text}\n\nFrom my notebooks",
    "empty rows and margin": lambda text: "|" + text.replace("\n", "|\n||\n|"),
    "capitals": lambda text: text.replace("Gloss", "GLOSS").replace("Language", "language").replace("lima", "Lima"),
}


def triples(words):
    return set(zip(words["DOCULECT"], words["CONCEPT"], words["TOKENS"], strict=True))


def sets(words):
    return sorted(sorted(words["FORM"][row] for row in rows) for rows in words.cognate_sets().values())


@pytest.mark.parametrize("change", RESAVED)
@pytest.mark.parametrize("text", [LONG, WIDE, TURNED], ids=["long", "wide", "turned"])
def test_a_list_saved_again_reads_the_same(saved, text, change):
    assert triples(read(saved(RESAVED[change](text), encoding="utf-16"))) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "Torá|Moré|English\nrima|lima|hand\nmaka, kono|mata|eye\n|rua|two",
        "|Northern|\nConcept|Moré|Torá\nhand|lima|rima\neye|mata|maka\neye||kono\ntwo|rua|",
        "Meaning|Moré|Torá\nGlottocode|abcd1234|efgh1234\nBODY\nhand|lima|rima\neye|mata|maka/kono\ntwo|rua",
    ],
)
def test_other_wide_tables(saved, text):
    words = read(saved(text))
    assert triples(words) == WORDS
    assert "COGID" not in words


def test_a_wide_table_keeps_the_typed_cell_and_the_rows_other_cells(saved):
    found = examine(saved(WIDE))
    assert list(found.words.table())[4] == {
        "ID": "5", "DOCULECT": "Torá", "CONCEPT": "eye", "FORM": "kono", "TOKENS": "k o n o",
        "No.": "2", "NOTE": "", "VALUE": "maka ~ kono",
    }  # fmt: skip
    assert (found.used, found.empty, found.set_aside) == (5, 1, 0)
    assert (found.place(4).row, found.place(4).column) == (3, "D (Torá)")
    assert found.summary.startswith("words.tsv: a row per concept; 6 words in 2 languages (Moré, Torá) for 3 concepts")


@pytest.mark.parametrize(
    "text",
    [
        "Gloss|A|B\nhand|lima|rima\neye|mata|\neye||kono",
        "Gloss|Set|A|B\nhand|A|lima|rima\neye|A|mata|-\neye|B|-|kono",
        "Gloss|A|A cog|B|B cog\nhand|lima|hand-1|rima|hand-1\neye|mata|eye-1|kono|eye-2",
        "|A||B|\nGloss|Form|Cognate|Form|Cognate\nhand|lima|1|rima|1\neye|mata|1|kono|2",
        "|1|1|2|2\n|hand|hand|eye|eye\n|손|손|눈|눈\nA|lima|1|mata|1\nB|rima|1|kono|2\nC|#|#|#|#\nA footnote",
    ],
)
def test_cognate_sets_in_wide_tables(workbook, text):
    assert sets(read(workbook(Words=text))) == [["kono"], ["lima", "rima"], ["mata"]]


def test_synonyms_take_their_own_sets(saved):
    words = read(saved("Gloss|A||B|\neye|mata/kono|1 & 2|gono|2\nhand|lima|1|rima|1"))
    assert sets(words) == [["gono", "kono"], ["lima", "rima"], ["mata"]]


def test_concepts_named_like_headings(saved):
    words = read(saved("|hand|branch|word|set|eye\nA|lima|raa|kupu|too|mata\nB|rima|laa|kupu|too|maka"))
    assert words.concepts == ("hand", "branch", "word", "set", "eye")


def test_orientation_from_the_words_alone(saved):
    text = "|mano|ojo|dos\nX|lima|mata|rua\nY|rima|maka|lua\nZ|lima|maka|ua"
    assert read(saved(text)).doculects == ("X", "Y", "Z")


@pytest.mark.parametrize(
    "sheets",
    [
        {"About": "Compiled for a course\nAsk before citing", "Words": WIDE},
        {"Moré": "Gloss|Form\nhand|lima\neye|mata\ntwo|rua", "Torá": "Gloss|Form\nhand|rima\neye|maka, kono"},
        {"Body": "Gloss|Moré|Torá\nhand|lima|rima\neye|mata|maka, kono", "Numbers": "Gloss|Moré|Torá\ntwo|rua"},
    ],
)
def test_several_sheets(workbook, sheets):
    assert triples(read(workbook(**sheets))) == WORDS


def test_rival_sheets_need_the_option(workbook):
    path = workbook(Draft=WIDE.replace("lima", "lim"), Final=WIDE)
    with pytest.raises(InputError, match="Choose one with --sheet"):
        read(path)
    assert triples(read(path, sheet="final")) == WORDS


@pytest.mark.parametrize(
    ("text", "message", "options", "doculects"),
    [
        ("|Pa|Qo\nXi|lima|toru\nYu|fenu|waka", "(?s)two ways.*--layout", {"layout": "languages"}, ("Xi", "Yu")),
        ("Latin|A|B\nmanus|manu|mano\nduo|dui|due", "--concept-column", {"concept_column": "latin"}, ("A", "B")),
        ("Language|Note|Form\nA|eye|mata", "no column CONCEPT", {"concept_column": "B"}, ("A",)),
        ("ID|Taxon|Gloss|Form\n1|A|I|au\n1.0|B|I|a", "row 3.*id 1 is repeated: row 2", {"skip": ("id",)}, ("A", "B")),
    ],
)  # fmt: skip
def test_an_unclear_table_names_the_option_that_settles_it(saved, text, message, options, doculects):
    with pytest.raises(InputError, match=message):
        read(saved(text))
    assert read(saved(text), **options).doculects == doculects


def test_skipping_a_language(saved):
    assert read(saved(WIDE), skip=("moré",)).doculects == read(saved(LONG), skip=("Moré",)).doculects == ("Torá",)
    with pytest.raises(InputError, match="No column or language is named More"):
        read(saved(WIDE), skip=("More",))


def test_a_transcription_is_preferred_to_a_spelling(saved):
    words = read(saved("Language|Gloss|Form|IPA\nA|knee|knee|niː\nB|knee|turi|"))
    assert (words["TOKENS"], words["ORTHOGRAPHY"]) == (("n iː", "t u r i"), ("knee", "turi"))


CELLS = st.sampled_from(
    ["", "", "ID", "Language", "Gloss", "Form", "TOKENS", "COGID", "COGIDS", "ALIGNMENT", "Notes", "A", "hand", "eye",
     "two", "1", "-2", "1 & 2", "m a +", "ma, ta", "?", "%%", "(", "#", "+ _", "\u0303"]
)  # fmt: skip
HEADERS = st.sampled_from(
    ["", "ID|Language|Gloss|Form|TOKENS|COGID\n", "Gloss|A|B|Set\n", "Taxa|Gloss|TOKENS|COGIDS\n"]
)


@settings(max_examples=300)
@given(HEADERS, st.lists(st.lists(CELLS, min_size=2, max_size=6), max_size=6))
def test_any_table_gives_a_sound_list_or_an_input_error(tmp_path_factory, header, rows):
    path = tmp_path_factory.getbasetemp() / "fuzz.tsv"
    path.write_text((header + "\n".join(map("|".join, rows))).replace("|", "\t"), encoding="utf-8")
    with suppress(InputError):
        found = examine(path)
        words = found.words
        assert len(set(words.ids)) == len(words.cogids) == len(words) >= found.used > 0
        assert words.ids.min() > 0
        assert found.empty >= 0
        assert all(words["DOCULECT"] + words["CONCEPT"])
        assert all(morpheme.strip() for tokens in words["TOKENS"] for morpheme in tokens.split("+"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("eye|mata|maka\nhand|ringa|lima\ntwo|rua|lua", "not a header"),
        ("ojo|mata|maka\nmano|ringa|lima\ndos|rua|lua", "not a header"),
    ],
)
def test_tables_that_only_look_wide(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(text))


def test_short_names_of_languages_are_no_headings(saved):
    assert read(saved("No|Gloss|Lat|ID\n1|eye|oculus|mata\n2|two|duo|dua")).doculects == ("Lat", "ID")


@pytest.mark.parametrize(
    "header",
    [
        "Gloss|A||B|\n|Orthography|IPA|Orthography|IPA",
        "|A||B|\nGloss|Spelling|IPA|Spelling|IPA",
        "Gloss|A|A (IPA)|B orthography|B_IPA",
        "My list\nGloss|A|IPA|B|IPA",
    ],
)
def test_a_spelling_beside_each_transcription_is_no_language(saved, header):
    path = saved(f"{header}\nsky|lagi|laŋi|langi|raŋi\neye|mata||maka|maka\nfish|i'a|iʔa|ika|ika")
    words = read(path)
    assert words.doculects == ("A", "B")
    assert words["FORM"] == ("laŋi", "raŋi", "mata", "maka", "iʔa", "ika")
    assert words["ORTHOGRAPHY"][:2] == ("lagi", "langi")
    spelled = read(path, profile=saved("Grapheme|IPA\ng|ɣ", "profile.tsv"))
    assert (spelled["TOKENS"][0], spelled["IPA"][0]) == ("l a ɣ i", "laŋi")


def test_two_languages_above_form_and_cognate(saved):
    words = read(saved("|A||B|\nGloss|Form|Cognate|Form|Cognate\nhand|lima|1|rima|1\neye|mata|1|kono|2"))
    assert words.doculects == ("A", "B")


def test_a_word_merged_across_languages_belongs_to_each(workbook):
    words = read(workbook(merged=["A1:C1", "B3:C3"], Words="My list\nGloss|A|B\neye|mata\nhand|lima|rima"))
    assert words["FORM"] == ("mata", "mata", "lima", "rima")


@pytest.mark.parametrize(
    ("heading", "column"), [("Notas", "NOTE"), ("Примечания", "NOTE"), ("Quelle", "SOURCE"), ("Loan?", "Loan?")]
)
def test_columns_of_notes_are_no_languages(saved, heading, column):
    words = read(saved(f"Gloss|A|B|{heading}\neye|mata|maka|si\nhand|lima|rima|no"))
    assert (words.doculects, words[column][0]) == (("A", "B"), "si")


def test_sheets_that_number_their_own_rows(workbook):
    words = read(workbook(A="ID|English|Word\n1|hand|lima\n2|eye|mata", B="ID|English|Word\n1|hand|rima\n2|eye|maka"))
    assert (words["DOCULECT"], words["ID"], words["SOURCE_ID"]) == (tuple("AABB"), tuple("1234"), tuple("1212"))


def test_sheets_that_number_their_own_sets(workbook):
    body = "Gloss|A|B\nhand|lima|rima\neye|mata|\neye||kono\nnose|isu|ihu"
    words = read(workbook(Body=body, Numbers="Gloss|A|B\ntwo|lua|rua\none|tasi|\none||ha"))
    assert sets(words) == [["ha"], ["ihu", "isu"], ["kono"], ["lima", "rima"], ["lua", "rua"], ["mata"], ["tasi"]]


def test_verdicts_in_a_column_of_sets_join_nothing(saved):
    labels = ["1", "1?", "loan", "Loan", "x", "x", "?"]
    words = read(saved("Language|Gloss|Form|Cognate\n" + "".join(f"L{n}|eye|ma|{a}\n" for n, a in enumerate(labels))))
    assert (words.cogids.tolist(), list(words["COGNATE_LABEL"])) == ([1, 1, -2, -3, 4, 5, 0], labels)
    pair = read(saved("Gloss|A|B|Cognate?\nhand|lima|rima|yes\neye|mata|kono|no\ntwo|lua|rua|yes"))
    assert sets(pair) == [["kono"], ["lima", "rima"], ["lua", "rua"], ["mata"]]
