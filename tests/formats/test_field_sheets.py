"""One model-compiled list, kept in the ways of a field notebook."""

import pytest

from urform.formats.wordlists import read

LANGUAGES = ["Tongan", "Samoan", "Maori", "Hawaiian"]
WORDS = {
    gloss: forms.split()
    for gloss, forms in {
        "eye": "mata mata mata maka",
        "ear": "teliŋa taliŋa tariŋa pepeiao",
        "fish": "ika iʔa ika iʔa",
        "bird": "manu manu manu manu",
        "louse": "kutu ʔutu kutu ʔuku",
        "three": "tolu tolu toru kolu",
        "sky": "laŋi laŋi raŋi lani",
        "fire": "afi afi ahi ahi",
        "person": "taŋata taŋata taŋata kanaka",
        "tooth": "nifo nifo niho niho",
    }.items()
}
EXPECTED = {(name, gloss, form) for gloss, forms in WORDS.items() for name, form in zip(LANGUAGES, forms, strict=True)}


def each(cells, items=LANGUAGES):
    return [cell for item in items for cell in cells(item)]


def wide(cells, gloss=lambda gloss: gloss):
    return [[gloss(own), *each(cells, forms)] for own, forms in WORDS.items()]


def spelled(form):
    return form.replace("ŋ", "ng").replace("ʔ", "'")


def words_of(saved, rows):
    words = read(saved("\n".join("|".join(row) for row in rows)))
    return words, set(zip(words["DOCULECT"], words["CONCEPT"], words["FORM"], strict=True))


PLURALS = wide(lambda form: [form, "ŋaː" + form])
UNSPELLED = [
    ["", *["Orthography", "IPA"] * 4],
    *([g, *each(lambda at, g=g: [spelled(WORDS[g][at]) * (at % 2), WORDS[g][at]], range(4))] for g in WORDS),
]
SHEETS = {
    "plurals under the name": [["Gloss", *each(lambda n: [n, ""])], ["", *["sg", "pl"] * 4], *PLURALS],
    "plurals in the name": [["Gloss", *each(lambda n: [f"{n} sg.", f"{n} pl."])], *PLURALS],
    "plurals in the cell": [["Gloss", *LANGUAGES], *wide(lambda form: [f"{form}, pl. ŋa{form}"])],
    "plurals in a row per word": [
        ["Language", "Gloss", "Singular", "Plural"],
        *([*own, "ŋaː" + own[2]] for own in sorted(EXPECTED)),
    ],
    "parts of speech": [["Gloss", *LANGUAGES], *wide(lambda form: [f"{form} n."])],
    "quoted glosses": [["Gloss", *LANGUAGES], *wide(lambda form: [form], "‘{}’".format)],
    "plurals beside the concepts": [
        ["Language", *each(lambda own: [own, ""], WORDS)],
        ["", *["sg", "pl"] * 10],
        *(
            [name, *each(lambda own, at=at: [own[at], "ŋaː" + own[at]], WORDS.values())]
            for at, name in enumerate(LANGUAGES)
        ),
    ],
    "names under codes": [["List", *"ABCD"], ["Name", *LANGUAGES], *wide(lambda form: [form])],
    "topics without a heading": [
        ["", "", *LANGUAGES],
        *(
            [{0: "Body", 2: "Animals", 5: "Other"}.get(at, ""), *row]
            for at, row in enumerate(wide(lambda form: [form]))
        ),
    ],
    "glosses under Word and words under Gloss": [
        ["Language", "Word", "Gloss", "Annotation"],
        *([*own, own[1]] for own in sorted(EXPECTED, key=lambda own: (own[1], own[0]))),
    ],
    "unknown data among the known": [
        ["Language", "wcode", "iso", *WORDS],
        *(
            [name, name[:3].lower(), name[1:4], *(own[at] for own in WORDS.values())]
            for at, name in enumerate(LANGUAGES)
        ),
    ],
    "species": [
        ["Gloss", "Scientific name", *LANGUAGES],
        *([row[0], f"{'BCDFGJPQVZ'[at]}yx sp.", *row[1:]] for at, row in enumerate(wide(lambda form: [form]))),
    ],
    "values beside the forms": [
        ["Gloss", *each(lambda n: [f"{n}-Value", f"{n}-Form"])],
        *wide(lambda form: [f"{spelled(form)} (C59:12)", form]),
    ],
    "the header again at the foot": [["Gloss", *LANGUAGES], *wide(lambda form: [form]), ["Gloss", *LANGUAGES]],
    "a long preamble of settings": [
        *([f"@source{at}: a book"] for at in range(60)),
        ["COUNTERPART_DOCULECT", "CONCEPT", "COUNTERPART"],
        *sorted(EXPECTED),
    ],
    "a key beside the table": [
        ["Gloss", *LANGUAGES],
        *([*row, "", {0: "Key", 1: "bold: doubtful"}.get(at, "")] for at, row in enumerate(wide(lambda form: [form]))),
    ],
    "a key under the table": [
        ["Gloss", *LANGUAGES],
        *wide(lambda form: [form]),
        *([name[:3].lower(), name] for name in LANGUAGES),
    ],
    "a language without spellings": [["Gloss", *each(lambda n: [n, ""])], *UNSPELLED],
    "a concept without sets": [
        ["Language", *each(lambda own: [own, ""], WORDS)],
        ["", *["Cog", "Form"] * 10],
        *([n, *each(lambda g, at=at: ["1" * (g != "louse"), WORDS[g][at]], WORDS)] for at, n in enumerate(LANGUAGES)),
    ],
    "a row per language, one without spellings": list(
        zip(["Language", *each(lambda n: [n, ""])], *UNSPELLED, strict=True)
    ),
    "facts about the speakers": [
        ["Language:", *LANGUAGES],
        ["Age/sex:", *["45 M", "50 F"] * 2],
        *wide(lambda form: [form]),
    ],
    "glosses of the source": [["Language", "Source_gloss", "Form"], *sorted(EXPECTED)],
    "a language's own glosses": [
        ["Word", *each(lambda n: [n, f"{n} gloss"])],
        *([g, *each(lambda form, g=g: [form, f"the {g}"], forms)] for g, forms in WORDS.items()),
    ],
    "names over sets, one language without": [
        ["Gloss", *each(lambda n: [n, ""])],
        *([g, *each(lambda at, g=g: ["1" * (at != 2), WORDS[g][at]], range(4))] for g in WORDS),
    ],
    "a second row of glosses": [
        ["Meaning 1", "(English)", *WORDS],
        ["Meaning 2", "(Tokyo)", *["メ", "ミミ", "サカナ", "トリ", "シラミ", "ミッツ", "ソラ", "ヒ", "ヒト", "ハ"]],
        *(["", name, *(own[at] for own in WORDS.values())] for at, name in enumerate(LANGUAGES)),
    ],
    "unclosed notes": [["Gloss", *LANGUAGES], *wide(lambda form: [f"{form} (lit. small, round"])],
    "ditto marks": [
        ["Gloss", "Language", "Form"],
        *(["〃" if at else gloss, LANGUAGES[at], form] for gloss in WORDS for at, form in enumerate(WORDS[gloss])),
    ],
    "side by side": [
        each(lambda name: [name, ""]),
        ["gloss", "form"] * 4,
        *(
            [cell for at in range(4) for own in [list(WORDS)[row - at]] for cell in (own, WORDS[own][at])]
            for row in range(10)
        ),
    ],
    "labelled sections": [
        row
        for at, name in enumerate(LANGUAGES)
        for row in [[f"Language: {name}"], ["Gloss", "Form"], *([own, forms[at]] for own, forms in WORDS.items())]
    ],
    "transcriptions under the spellings": [
        ["Gloss", *LANGUAGES],
        *(row for own, forms in WORDS.items() for row in ([own, *map(spelled, forms)], ["", *forms])),
    ],
}


@pytest.mark.parametrize("name", SHEETS)
def test_the_same_words_are_read(saved, name):
    assert words_of(saved, SHEETS[name])[1] == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [["Gloss", *each(lambda n: [n, f"{n} 2"])], *wide(lambda form: [form, "kano" * (form[:2] == "ni")])],
        [["Gloss", *LANGUAGES], *wide(lambda form: [f"1. {form} 2. kano" if form[:2] == "ni" else form])],
    ],
)
def test_synonyms_stay_in_their_language(saved, rows):
    assert words_of(saved, rows)[1] == EXPECTED | {(name, "tooth", "kano") for name in LANGUAGES}


@pytest.mark.parametrize(
    ("heading", "numbers", "are_sets"),
    [
        ("", range(100, 140), False),
        ("cl.", [1, 1, 1, 1, 3, 3, 3, 3] * 5, False),
        ("cl.", [1] * 7 + [2] + [1] * 32, True),
    ],
    ids=["pages", "noun classes", "sets"],
)
def test_numbers_are_sets_only_if_they_group_like_words(saved, heading, numbers, are_sets):
    cells = map(str, numbers)
    words, found = words_of(saved, [["Gloss", *each(lambda n: [n, heading])], *wide(lambda form: [form, next(cells)])])
    assert (found, "COGID" in words) == (EXPECTED, are_sets)


def test_a_name_over_the_middle_of_its_columns(saved):
    header = [["", *each(lambda n: ["", n, ""])], ["Gloss", *["Spelling", "IPA", "Notes"] * 4]]
    words, found = words_of(saved, [*header, *wide(lambda form: [spelled(form), form, ""])])
    assert (found, list(words["ORTHOGRAPHY"])) == (EXPECTED, list(map(spelled, words["FORM"])))


def test_the_first_concepts_are_no_header_for_their_notes(saved):
    header = ["Gloss", *each(lambda n: [n, f"{n} notes"])]
    first = ["eyelid", *each(lambda form: [form, "Also used of the leaves."], ["laumata", "laumata", "", ""])]
    found = words_of(saved, [header, first, *wide(lambda form: [form, "From the dictionary."])])[1]
    assert found == EXPECTED | {(name, "eyelid", "laumata") for name in LANGUAGES[:2]}


def test_short_names_beside_the_heading_of_the_glosses_outrank_their_speakers(saved):
    header = [["English", "Cua", "Sre", "Chrau", "Cheng"], ["", "Mary Kila", "John Bo", "Ana Pe", "Tom Li"]]
    assert list(words_of(saved, [*header, *wide(lambda form: [form])])[0].doculects) == header[0][1:]


def test_a_first_gloss_that_ends_like_a_heading_makes_no_header(saved):
    rows = sorted(EXPECTED | {(name, "I [first person singular]", "au") for name in LANGUAGES})
    assert words_of(saved, rows)[1] == set(rows)


def test_an_etymon_with_its_gloss(saved):
    rows = [["Etymon", *LANGUAGES], *wide(lambda form: [form], lambda own: f"*{WORDS[own][0]} ‘{own}’")]
    words, found = words_of(saved, rows)
    assert (found, words["DECIDED_PROTOFORM"][0], len(words.cognate_sets())) == (EXPECTED, "m a t a", 10)


LABELS = {gloss: ["1", "1", "1", "2" if gloss == "ear" else "1"] for gloss in WORDS} | {"tooth": list("1122")}
PAIRS = {gloss: list(zip(LABELS[gloss], forms, strict=True)) for gloss, forms in WORDS.items()}
JUDGED = {
    "before the name": [["Gloss", *each(lambda n: ["", n])], *([g, *each(list, own)] for g, own in PAIRS.items())],
    "under the name": [["Gloss", *each(lambda n: [n, ""])], *([g, *each(list, own)] for g, own in PAIRS.items())],
    "in a block to the right": [["Gloss", *LANGUAGES * 2], *([g, *WORDS[g], *LABELS[g]] for g in WORDS)],
    "stuck to the words": [["Gloss", *LANGUAGES], *([g, *(f + k for k, f in own)] for g, own in PAIRS.items())],
    "only where they change": [
        ["Gloss", "Cognate set", "Language", "Form"],
        *(
            [g * (at == 0), k * (LABELS[g].index(k) == at), LANGUAGES[at], form]
            for g, own in PAIRS.items()
            for at, (k, form) in enumerate(own)
        ),
    ],
    "as a survey's groups": [
        ["Gloss", "Variety", "Group", "Form"],
        *([g, name, *pair] for g, own in PAIRS.items() for name, pair in zip(LANGUAGES, own, strict=True)),
    ],
}


@pytest.mark.parametrize("name", JUDGED)
def test_each_word_gets_its_own_label(saved, name):
    words, found = words_of(saved, JUDGED[name])
    assert (found, list(words["COGNATE_LABEL"])) == (EXPECTED, each(list, LABELS.values()))


@pytest.mark.parametrize(("cell", "times", "is_word"), [("NA", 2, False), ("nan", 5, False), ("nan", 2, True)])
def test_a_placeholder_is_no_word_where_it_recurs(saved, cell, times, is_word):
    rows = [[*row, cell if at < times else row[1]] for at, row in enumerate(wide(lambda form: [form]))]
    words, _ = words_of(saved, [["Gloss", *LANGUAGES, "Niuean"], *rows])
    assert list(words["FORM"]).count(cell) == times * is_word
    assert any(f"“{cell}” was taken" in str(problem) for problem in words.problems) != is_word


def test_tones_stuck_to_the_words_are_no_sets(saved):
    rows = [[g, *(f + str(int(k) + at % 3) for k, f in own)] for at, (g, own) in enumerate(PAIRS.items())]
    words, found = words_of(saved, [["Gloss", *LANGUAGES], *rows])
    assert ("Maori", "ear", "tariŋa2") in found and "COGID" not in words


def test_pronouns_head_columns_like_any_concept(saved):
    glosses = ["1sg", "2pl", *list(WORDS)[2:]]
    rows = [[name, *(cell for own in PAIRS.values() for cell in own[at][::-1])] for at, name in enumerate(LANGUAGES)]
    words, _ = words_of(saved, [["Language", *each(lambda own: [own, f"{own}_cog"], glosses)], *rows])
    assert (list(words["CONCEPT"]), "" in words["COGNATE_LABEL"]) == (glosses * 4, False)
