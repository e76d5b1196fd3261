"""The list of the field sheets, as it comes from web pages and from surveys in other languages. Model-compiled."""

import pytest
from formats.test_field_sheets import EXPECTED, LANGUAGES, WORDS, spelled, wide, words_of

from urform.core.errors import InputError
from urform.formats.wordlists import read

HEADER = ["English", *LANGUAGES]
PLAIN = wide(lambda form: [form])
GLOSSES = {
    "es": "ojo oreja pez pájaro piojo tres cielo fuego persona diente",
    "fr": "œil oreille poisson oiseau pou trois ciel feu personne dent",
    "ru": "глаз ухо рыба птица вошь три небо огонь человек зуб",
    "id": "mata telinga ikan burung kutu tiga langit api orang gigi",
    "zh": "眼睛 耳朵 鱼 鸟 虱子 三 天 火 人 牙齿",
}
IN = {code: dict(zip(WORDS, own.split(), strict=True)) for code, own in GLOSSES.items()}


def cyrillic(form):
    return form.translate(str.maketrans("matelikunorfhpŋʔ", "мателикунорфхпңъ"))


def han(form):
    return chr(0x4E00 + sum(map(ord, form)))


def triples(words):
    return set(zip(words["DOCULECT"], words["CONCEPT"], words["FORM"], strict=True))


@pytest.mark.parametrize(
    ("pattern", "spelling"),
    [
        *((own, spelled) for own in ("{0} [{1}]", "{0} (/{1}/)", '"{0}\n/{1}/"')),
        *((own, cyrillic) for own in ("{0} ({1})", "{0} / {1}", "{1} {0}", '"{0}\n{1}"')),
        *((own, han) for own in ("{0}{1}", "{0}（{1}）", "{0} [{1}]")),
    ],
)
def test_of_a_spelling_and_a_transcription_in_one_cell_the_second_is_read(saved, pattern, spelling):
    words, found = words_of(saved, [HEADER, *wide(lambda form: [pattern.format(spelling(form), form)])])
    assert found == EXPECTED
    assert words["ORTHOGRAPHY"][words["FORM"].index("teliŋa")] == spelling("teliŋa")


@pytest.mark.parametrize("pattern", ["{0} [{0}-ni]", "{0} ({0}ŋa)", "{0} [rare]", "{0} ({1})"])
def test_other_brackets_in_every_cell_stay_notes(saved, pattern):
    assert words_of(saved, [HEADER, *wide(lambda form: [pattern.format(form, cyrillic(form))])])[1] == EXPECTED


def test_a_gloss_after_a_word_in_another_script_is_no_transliteration(saved):
    rows = [[gloss, *(f"{cyrillic(form)} ({gloss})" for form in forms)] for gloss, forms in WORDS.items()]
    assert words_of(saved, [HEADER, *rows])[1] == {(*slot, cyrillic(form)) for *slot, form in EXPECTED}


@pytest.mark.parametrize("pattern", ["{}edit (207)", "{}[12]", "**{}**"])
def test_names_lose_the_markup_of_their_page(saved, pattern):
    assert words_of(saved, [["English", *map(pattern.format, LANGUAGES)], *PLAIN])[1] == EXPECTED


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([HEADER, *PLAIN[:3], ["bird", "manu", "manu\nmanulele", "manu", "manu"], *PLAIN[4:]], "Lines 5 to 6"),
        ([["English", *(f"{name}\nedit (207)" for name in LANGUAGES)], *PLAIN], "a line break"),
        ([HEADER, *PLAIN[:3], ["bird", "manu", "manu", "manulele", "manu", "manu"], *PLAIN[4:]], "has 6 cells"),
        ([LANGUAGES, *PLAIN], "a heading is missing"),
        ([["<table>"], *([f"<tr><td>{row[0]}</td></tr>"] for row in PLAIN)], "HTML"),
        ([["   ".join(row)] for row in (HEADER, *PLAIN)], "one column"),
    ],
)
def test_cells_that_are_not_in_their_columns_are_refused(saved, rows, cause):
    with pytest.raises(InputError, match=cause):
        words_of(saved, rows)


def test_short_rows_that_add_up_by_chance_are_only_reported(saved):
    words, found = words_of(saved, [HEADER, PLAIN[0][:3], PLAIN[1][:3], *PLAIN[2:]])
    assert found == {own for own in EXPECTED if own[0] in LANGUAGES[:2] or own[1] not in ("eye", "ear")}
    assert [(own.kind, own.place.row) for own in words.problems] == [("short row", 2), ("short row", 3)]


@pytest.mark.parametrize(
    ("code", "header"),
    [
        ("es", "Lengua|Glosa|Ortografía|Transcripción"),
        ("fr", "Dialecte|Français|Graphie|Prononciation"),
        ("ru", "Язык|Перевод|Слово|Транскрипция"),
        ("id", "Bahasa|Makna|Ejaan|Fonetis"),
        ("zh", "方言点|词条|汉字|国际音标"),
    ],
)
def test_headings_in_other_languages(saved, code, header):
    rows = [[name, IN[code][gloss], spelled(form), form] for name, gloss, form in sorted(EXPECTED)]
    assert words_of(saved, [[header], *rows])[1] == {(name, IN[code][gloss], form) for name, gloss, form in EXPECTED}


def test_sites_numbered_under_one_heading(workbook):
    rows = ["Glos|Titik Pengamatan", "|1|2|3|4", *("|".join([IN["id"][row[0]], *row[1:]]) for row in PLAIN)]
    words = read(workbook(["B1:E1", "A1:A2"], Data="\n".join(rows)))
    assert triples(words) == {(f"Titik Pengamatan {LANGUAGES.index(n) + 1}", IN["id"][g], f) for n, g, f in EXPECTED}


def test_semantic_fields_and_further_glosses_before_the_languages(saved):
    fields = dict.fromkeys(WORDS, "animal") | dict.fromkeys(["eye", "ear", "tooth", "person"], "body")
    rows = [[fields[g], IN["es"][g], g, IN["fr"][g], IN["ru"][g], *(f"{f}ː" for f in own)] for g, own in WORDS.items()]
    found = words_of(saved, [["code (Eng)", "corto", "short", "court", "кратко", *LANGUAGES], *rows])[1]
    assert found == {(*slot, f"{form}ː") for *slot, form in EXPECTED}


def test_a_word_with_all_its_sites(saved):
    rows = [
        [gloss, form, ", ".join(name for name, own in zip(LANGUAGES, forms, strict=True) if own == form)]
        for gloss, forms in WORDS.items()
        for form in dict.fromkeys(forms)
    ]
    assert words_of(saved, [["Concept", "Form", "Sites"], *rows])[1] == EXPECTED


def test_names_with_commas_stay_whole(saved):
    names = [f"{language}, {side}" for language in ("Miji", "Bugun", "Puroik") for side in ("East", "West")]
    rows = [[name, gloss, forms[0]] for gloss, forms in WORDS.items() for name in names]
    assert set(words_of(saved, [["Language", "Concept", "Form"], *rows])[0].doculects) == set(names)


@pytest.mark.parametrize(
    ("top", "row"),
    [
        (["English|Bahasa Indonesia|Bahasa Daerah"], "{0}|{1}|{2}"),
        (["English|Tok Pisin|Vernacular|Phonetic"], "{0}|{1}|{3}|{2}"),
        (["Language:|see the tab", "No|English|IPA"], "1|{0}|{2}"),
        ([], "{0}|{2}"),
    ],
)
def test_a_questionnaire_for_each_language(workbook, top, row):
    sheets = {
        name: "\n".join([*top, *(row.format(g, IN["id"][g], own[at], spelled(own[at])) for g, own in WORDS.items())])
        for at, name in enumerate(LANGUAGES)
    }
    assert triples(read(workbook(**sheets))) == EXPECTED


def test_a_row_of_words_is_not_taken_for_the_questions_of_a_form(saved):
    header = ["Timestamp", "Your village", *(f"{at}. How do you say '{gloss}' here?" for at, gloss in enumerate(WORDS))]
    rows = [[f"1/2/2020 10:0{at}", name, *(own[at] for own in WORDS.values())] for at, name in enumerate(LANGUAGES)]
    with pytest.raises(InputError):
        words_of(saved, [header, *rows])
