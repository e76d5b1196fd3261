import subprocess
import sys

import pytest

from urform.core.errors import InputError
from urform.formats.checking import check
from urform.formats.wordlists import examine, read


def listing(column, *cells):
    return f"DOCULECT|CONCEPT|{column}\n" + "".join(f"A|c{n}|{cell}\n" for n, cell in enumerate(cells))


def test_given_tokens_stay_but_make_no_empty_morpheme(saved):
    cells = ["a t t a", "m u+ n i", "+ k u", "k u +", "a _ b/p a.i", "k + + - u", "?"]
    assert read(saved(listing("TOKENS", *cells)))["TOKENS"] == (
        "a t t a",
        "m u + n i",
        "k u",
        "k u",
        "a _ b/p a.i",
        "k + u",
    )


def test_words_in_the_wrong_column_are_still_read_right(saved):
    assert read(saved(listing("TOKENS", "mata", "lima")))["TOKENS"] == ("m a t a", "l i m a")
    assert read(saved(listing("IPA", "m a t a", "l ai m")))["TOKENS"] == ("m a t a", "l ai m")
    assert read(saved(listing("FORM|TOKENS", "eye|ai", "lima|", "x|k s")))["TOKENS"] == ("ai", "l i m a", "k s")


def test_question_marks_are_glottal_stops_where_the_list_shows_it(saved):
    assert read(saved(listing("FORM", "ma?a", "ika?")))["TOKENS"] == ("m a ʔ a", "i k a ʔ")
    assert read(saved(listing("FORM", "maʔa", "ika?")))["TOKENS"] == ("m a ʔ a", "i k a")


def test_bad_cells_are_located_and_the_rest_is_read(saved):
    rows = ["A|a|mata", "A|b|%%", "A|c|\u0303ma", "A|d", "A||lima", "A|e|" + "ta" * 51, "A|f|nan", "A|g|x|y"]
    found = examine(saved("DOCULECT|CONCEPT|FORM\n" + "\n".join(rows)))
    assert found.words["TOKENS"] == ("m a t a", "\u0303 m a", "n a n", "x")
    assert sorted((problem.place.row, problem.kind) for problem in found.words.problems) == [
        (3, "set aside"), (4, "unknown sound"), (5, "short row"), (6, "set aside"), (7, "set aside"), (9, "long row"),
    ]  # fmt: skip
    assert (found.used, found.empty, found.set_aside) == (4, 1, 3)


def test_another_script_is_reported_once_and_a_stray_letter_as_itself(saved):
    words = read(saved(listing("FORM", "Рука", "нога", "mаta")))
    assert words["TOKENS"][0] == "р у к а"
    assert [problem.message[:27] for problem in words.problems] == [
        "Cyrillic script (2 words) i",
        "“а” (U+0430) is no known so",
    ]


def test_synonyms_and_rows_without_a_number_get_new_ids(saved):
    words = read(saved("ID|DOCULECT|CONCEPT|FORM\n7|A|a|mata, kono\n3.0|A|b|?\nx-1|A|c|rua\n2|A|d|ika"))
    assert words["ID"] == ("7", "8", "9", "2")
    assert words["SOURCE_ID"] == ("7", "7", "x-1", "2")


@pytest.mark.parametrize(
    ("labels", "five", "options", "cogids"),
    [
        ("hand-1 hand-1 five-1 ?", "tano", {}, [1, 1, 2, 0]),
        ("1 1 1 -2", "tano", {}, [1, 1, 2, -3]),
        ("4 4 4 0", "lima", {}, [4, 4, 4, 0]),
        ("4 4 4 0", "tano", {"set_ids": "list"}, [4, 4, 4, 0]),
        ("4 4 4 0", "lima", {"set_ids": "concept"}, [1, 1, 2, 0]),
        ("9 9 x -9", "tano", {}, [9, 9, 10, -9]),
    ],
)
def test_set_ids(saved, labels, five, options, cogids):
    rows = zip(["A|hand|lima", "B|hand|rima", f"A|five|{five}", "B|five|penta"], labels.split(), strict=True)
    words = read(saved("DOCULECT|CONCEPT|FORM|COGID\n" + "\n".join(map("|".join, rows))), **options)
    assert words.cogids.tolist() == cogids
    assert words["COGNATE_LABEL" if "COGNATE_LABEL" in words else "COGID"] == tuple(labels.split())


def test_names_in_another_case_are_one_unless_both_are_in_use(saved):
    rows = "Aa|March|masi\nAa|march|hikoi\nAa|eye|mata\naa|two|rua\nB|Eye|maka\nC|eye|mata"
    words = read(saved("DOCULECT|CONCEPT|FORM\n" + rows))
    assert (words.doculects, words.concepts) == (("Aa", "B", "C"), ("March", "march", "eye", "two"))


def test_lingpy_settings_comments_and_blocks(saved):
    block = "<json>\n{\n" + '"a": [1, 2],\n' * 300 + "}\n</json>\n"
    table = "ID|TAXA|GLOSS|SEGMENTS|mine\n#\n1|A|eye|m a|x\n#2|A|ear|t a|y\n@note:z\n"
    words = read(saved(f'# Wordlist\n@author:me\n{block}{table}<msa id="1">\n1|A|m|a|-|-\n</msa>\n'))
    assert list(words.table()) == [{"ID": "1", "DOCULECT": "A", "CONCEPT": "eye", "TOKENS": "m a", "mine": "x"}]
    assert not words.problems


def test_fresh_drops_judgements_and_what_follows_from_them(saved):
    text = listing(
        "TOKENS|COGID|COGIDS|ALIGNMENT|COGNATE_PROBABILITY|LOAN_PROBABILITY|ADDED|NOTE", "m a|1|1|m a|1|0|1|x"
    )
    assert list(read(saved(text), fresh=True).columns) == ["ID", "DOCULECT", "CONCEPT", "TOKENS", "NOTE"]


def test_options_for_sounds(saved):
    assert read(saved(listing("FORM", "tsai")), affricates="two", diphthongs="one")["TOKENS"] == ("t s ai",)
    assert read(saved(listing("FORM", '"k{t / Sa?', "?")), xsampa=True)["TOKENS"] == ("k æ t", "ʃ a ʔ")


def test_a_profile_per_language(saved, tmp_path):
    (tmp_path / "profiles").mkdir()
    saved("Grapheme|IPA\nx|ʃ\nh|NULL\na|a", "profiles/miji_nafra.tsv")
    saved("Grapheme|IPA\nx|k s", "profiles/default.tsv")
    words = read(saved("Gloss|Miji (Nafra)|B\neye|xah|xa"), profile=tmp_path / "profiles")
    assert words["TOKENS"] == ("ʃ a", "k s a")
    assert [problem.message for problem in words.problems] == ["The profile of B lacks “a”, which was read as IPA."]
    with pytest.raises(InputError, match="row 3: The grapheme x has two sounds"):
        read(tmp_path / "words.tsv", profile=saved("Grapheme|IPA\nx|ʃ\nx|s", "p.tsv"))


def test_check(saved):
    found = check(saved("Gloss|A|B\neye|ma&a|ma&⁵\nhand|lima|"))
    assert found.languages.rows == [["A", 2, 2, 1, "m l", "a i", "", "&"], ["B", 1, 1, 0.5, "m", "a", "⁵", "&"]]
    assert found.concepts.rows == [["eye", 2, 2, 1], ["hand", 1, 1, 0.5]]
    assert [row[1:4] for row in found.table().rows] == [[2, "B (A)", "unknown sound"], [2, "C (B)", "unknown sound"]]


def test_a_plain_table_needs_no_heavy_library(saved):
    heavy = "{'pycldf', 'openpyxl', 'segments', 'linse', 'numba', 'scipy', 'python_calamine'}"
    code = f"import sys, urform.formats.wordlists as w; w.read(sys.argv[1]); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code, saved(listing("FORM", "mata"))], text=True) == "set()\n"


def test_partial_ids_parted_by_commas(saved):
    words = read(saved("Language|Gloss|Form|COGIDS\nA|eye|ma-ta|1,2\nB|eye|ma-ka|1; 3"))
    assert words["COGIDS"] == ("1 2", "1 3")
