"""Tables as linguists lay them out, and the ways to say what they hold."""

from collections import Counter

import pytest
from messy_sheets import is_right, random_sheet

from urform.core.errors import InputError
from urform.formats.tables import write_table
from urform.formats.wordlists import examine, read

BODY = ["eye|mata|maka|mata", "five|lima|rima|nima", "two|rua|lua|ua", "fish|ika|iʔa|ika", "louse|kutu|ʔutu|kutu"]
LANGUAGES = ("Kola", "Tabu", "Weno")


def table(header, before=("",) * 5, after=("",) * 5):
    return "\n".join([header, *map("".join, zip(before, BODY, after, strict=True))])


def test_one_list_in_random_shapes_is_read_rightly_or_refused(saved):
    outcomes = Counter()
    for seed in range(300):
        sheet = random_sheet(seed)
        try:
            words = examine(saved(sheet.text())).words
        except InputError:
            outcomes["refused"] += 1
        else:
            assert is_right(sheet, words), (seed, sheet.choices)
    assert outcomes["refused"] <= 30


def test_glosses_in_a_second_language_are_no_language_but_can_be_made_one(saved):
    spanish = ["ojo|", "cinco|", "dos|", "pescado|", "piojo|"]
    path = saved(table("Spanish|English|Kola|Tabu|Weno", spanish))
    words = read(path)
    assert (words.doculects, words.concepts[0], words["Spanish"][0]) == (LANGUAGES, "eye", "ojo")
    assert "“Spanish” was taken for glosses" in words.problems[0].message
    assert read(path, role="Spanish=form").doculects == ("Spanish", *LANGUAGES)
    assert read(path, concept_column="A").concepts[0] == "ojo"


def test_well_known_languages_are_languages_among_their_like(saved):
    text = (
        "Gloss|English|French|Turkish|Latin\neye|eye|oeil|göz|oculus\ntwo|two|deux|iki|duo\ndog|dog|chien|köpek|canis"
    )
    assert read(saved(text)).doculects == ("English", "French", "Turkish", "Latin")


def test_a_column_of_etyma_gives_sets_and_their_forms(saved):
    words = read(saved(table("Gloss|Kola|Tabu|Weno|Etymon", after=["|*mata", "|*lima1", "|", "|*ikan", "|*kutu"])))
    assert words["DECIDED_PROTOFORM"][::3] == ("m a t a", "l i m a", "", "i k a n", "k u t u")
    assert words.cogids.tolist()[::3] == [1, 2, 0, 4, 5]


def test_a_row_per_etymon_with_its_reflexes_in_one_cell(saved):
    rows = [
        "*mata|‘eye’|Kol mata ‘eye; face’, mta; Tab maka.",
        "*lima|‘five’|Kol lima; Tab rima (old)",
        "*rua|‘two’|Kol rua; Tab lua",
    ]
    words = read(saved("\n".join(rows)))
    assert list(zip(words["DOCULECT"], words["FORM"], words.cogids.tolist(), strict=True))[:5] == [
        ("Kol", "mata", 1), ("Kol", "mta", 1), ("Tab", "maka", 1), ("Kol", "lima", 2), ("Tab", "rima", 2),
    ]  # fmt: skip
    assert words.concepts == ("eye", "five", "two")


def test_language_and_village_make_one_name(saved):
    assert read(saved(table("Language|Miji||Hruso\nVillage|Nafra|Dibin|Nafra"))).doculects == (
        "Miji Nafra",
        "Miji Dibin",
        "Hruso Nafra",
    )


def test_a_language_may_begin_like_a_comment(saved):
    assert read(saved("Language,Gloss,Form\nJu,eye,ga\n#Hoan,eye,ʘoa\n#Ju,eye,old")).doculects == ("Ju", "#Hoan")


def test_groups_are_not_taken_for_languages(saved):
    rows = [f"North|{'|'.join(row.split('|')[1] + end for row in BODY)}" for end in "aeiou"]
    with pytest.raises(InputError, match="North would have 5 words for"):
        read(saved("\n".join(["Language|eye|five|two|fish|louse", *rows])))


def test_options_name_the_columns_of_a_row_per_word(saved):
    path = saved("a|b|c|d\nKola|x1|mata|ma\nTabu|x1|maka|mo\nKola|x2|lima|li\nTabu|x2|rima|ri")
    assert read(path, language_column="a", concept_column="b", form_column="d")["FORM"] == ("ma", "mo", "li", "ri")


@pytest.mark.parametrize(
    "options",
    [{"skip": "Z"}, {"form_column": "Words"}, {"language_column": "Q"}, {"role": "40=skip"}, {"role": "B=verb"}],
)
def test_an_option_that_matches_nothing_is_an_error(saved, options):
    with pytest.raises(InputError, match=r"is named|gives no role"):
        read(saved(table("Gloss|Kola|Tabu|Weno")), **options)


def test_skipping_by_letter_by_number_and_by_name(saved):
    words = read(saved(table("Gloss|Kola|Tabu|Weno")), skip=("C", "2", "fish"))
    assert (words.doculects, words.concepts) == (("Kola", "Weno"), ("five", "two", "louse"))


def test_saved_roles_serve_again_when_the_table_has_grown(saved, tmp_path):
    marks = ["|", "|Malay", "|", "|", "|"]
    first = examine(saved(table("Gloss|Kola|Tabu|Weno|From", after=marks)), role="E=loan of D")
    write_table(tmp_path / "roles.tsv", first.roles)
    numbers = [f"{n}|" for n in range(5)]
    words = read(saved(table("No.|Gloss|Kola|Tabu|Weno|From", numbers, marks)), roles=tmp_path / "roles.tsv")
    assert [(word["FORM"], word["DONOR"]) for word in words if word["COGID"] != "0"] == [("nima", "Malay")]
    with pytest.raises(InputError, match="No row or column is named From"):
        read(saved(table("Gloss|Kola|Tabu|Weno")), roles=tmp_path / "roles.tsv")


WORDS = "Gloss|Kola|Tabu|Weno\neye|mata|maka|kono\ntwo|rua|piti|lua"
LABELS = "Gloss|Kola|Tabu|Weno\neye|1|1|2\ntwo|1|2|1"


@pytest.mark.parametrize(
    "sheets",
    [
        {"Words": WORDS, "Coding": LABELS},
        {"Words": f"{WORDS}\n\n{LABELS}"},
        {"Words": "Gloss|Kola|Tabu|Weno\neye|1 mata|1 maka|2 kono\ntwo|rua (1)|piti (2)|lua (1)"},
        {"Words": "Word|Kola|Kola #|Tabu|Tabu #|Weno|Weno #\neye|mata|1|maka|1|kono|2\ntwo|rua|1|piti|2|lua|1"},
    ],
)
def test_sets_wherever_they_stand(workbook, sheets):
    words = read(workbook(**sheets))
    assert (" ".join(words["FORM"]), words.cogids.tolist()) == ("mata maka kono rua piti lua", [1, 1, 2, 3, 4, 3])


def test_numbers_that_group_no_like_words_are_no_sets(saved):
    assert "COGID" not in read(
        saved("Gloss|Kola|Tabu|Weno\neye|mata (1)|maka (2)|kono (2)\ntwo|rua (1)|piti (2)|lua (2)")
    )


def test_concepts_that_end_like_headings(saved):
    rows = ["sun|laa|raa", "sun set|too|koo", "corn|sana|hana", "corn field|uma|ʔuma", "note|tusi|tuhi"]
    assert len(read(saved("\n".join(["Gloss|Kola|Tabu", *rows]))).concepts) == 5
    assert read(saved("Language|word 1|word 2\nKola|mata|lima\nTabu|maka|rima")).concepts == ("word 1", "word 2")


def test_languages_in_small_letters_under_their_subgroups(saved):
    assert read(saved(table("Subgroup|North|North|South\nItem|kola|tabu|weno"))).doculects == ("kola", "tabu", "weno")
