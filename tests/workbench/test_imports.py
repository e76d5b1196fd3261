import pytest

from urform.formats.project import project_words


def matched(tab, *rows, **chosen):
    key = tab.upload("preview", "more.csv", "\n".join(["DOCULECT,CONCEPT,FORM,COGID", *rows]))["key"]
    found = tab.post("import/match", preview=key, **chosen)
    tab.post("import", preview=key, **chosen)
    return found


def test_the_projects_own_numbers_are_recognised(tab):
    eye, nose = (tab.word("Maori", name)["cogid"] for name in ("eye", "nose"))
    found = matched(tab, f"Rapa,eye,mata,{eye}", f"Rapa,nose,ihu,{nose}", "Rapa,three,xyz,9999")
    assert (found["way"], found["joining"], found["apart"]) == ("numbers", 2, 1)
    tab.update()
    assert (tab.word("Rapa", "nose")["cogid"], "decided" in tab.word("Rapa", "nose")) == (nose, True)


@pytest.mark.parametrize(("confirmed", "way"), [(False, "own"), (True, "unjudged")])
def test_a_files_own_sets_never_keep_words_from_their_cognates(tab, confirmed, way):
    if confirmed:
        tab.post("cognates/confirm", set=tab.word("Maori", "eye")["cogid"])
    assert matched(tab, "Rapa,EYE,mata,900", "Anuta,EYE,mata,900", "Rapa,nose,ihu,901")["way"] == way
    tab.update()
    for name in ("eye", "nose"):
        assert tab.word("Rapa", name)["cogid"] == tab.word("Maori", name)["cogid"]
    assert tab.opened.project.decided("word", tab.word("Rapa", "nose")["id"])["COGNATE_LABEL"] == "901"


def test_a_match_can_be_overruled(tab):
    matched(tab, "maori,Eye,kanohi,", "NZ,nose,pongi,", languages={"NZ": "Maori"}, concepts={"Eye": ""})
    assert [(w["language"], w["concept"]) for w in tab.opened.words.values()][-2:] == [
        ("Maori", "Eye"),
        ("Maori", "nose"),
    ]


def exported(tab):
    header, *rows = (line.split("\t") for line in tab.post("export", name="words.tsv").decode().splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def offered(tab, rows):
    text = "\n".join("\t".join(row) for row in [rows[0], *(row.values() for row in rows)])
    key = tab.upload("preview", "edited.tsv", text)["key"]
    return key, dict(tab.post("import/match", preview=key)["offers"])


def test_an_edited_export_offers_just_what_was_changed_in_it(tab):
    eye, nose, three = (tab.word("Maori", name) for name in ("eye", "nose", "three"))
    tab.post("cognates/proto", set=three["cogid"], form="tolu")
    tab.post("words/save", **three, said={"NOTE": "heard once"})
    rows = exported(tab)
    tab.post("cognates/proto", set=three["cogid"], form="teru")
    tab.post("words/save", **three, said={"NOTE": "heard twice"})
    tab.update()
    assert offered(tab, rows)[1] == {}

    by_id = {int(row["ID"]): row for row in rows}
    by_id[eye["id"]] |= {"FORM": "mato", "DECIDED_PROTOFORM": "maqa"}
    by_id[nose["id"]]["COGID"] = "5000"
    by_id[three["id"]]["FORM"] = "toro"
    rows.append(dict.fromkeys(rows[0], "") | {"DOCULECT": "Maori", "CONCEPT": "sun", "FORM": "raː"})
    key, offers = offered(tab, rows)
    assert "Maori mato ‘eye’: FORM “mata” → “mato”, TOKENS “m a t a” → “m a t o”" in offers.values()
    tab.post("import/changes", preview=key, offers=[own for own, label in offers.items() if "toro" not in label])
    tab.update()
    now = {row["CONCEPT"]: row for row in project_words(tab.opened.project) if row["DOCULECT"] == "Maori"}
    assert (now["eye"]["TOKENS"], now["eye"]["DECIDED_PROTOFORM"], now["sun"]["TOKENS"]) == (
        "m a t o",
        "m a q a",
        "r aː",
    )
    assert [now["three"][name] for name in ("FORM", "NOTE", "DECIDED_PROTOFORM")] == ["toru", "heard twice", "t e r u"]
    assert tab.set_of("Maori", "nose")["words"] == [nose["id"]]
    assert len(offered(tab, rows)[1]) == 1


@pytest.mark.parametrize(
    "cell", ["kobi; phulkobi", "wasi (archaic)", "kafe (loan)", "tahi?", "ua ~ lua", "/mata/ [mat]"]
)
def test_a_field_is_read_as_the_importer_reads_a_cell(tab, cell):
    def read(language):
        words = (w for w in project_words(tab.opened.project) if w["DOCULECT"] == language)
        return [(w["FORM"], w["TOKENS"], w.get("VALUE"), w.get("DOUBT"), w["COGID"][0] == "-") for w in words]

    matched(tab, f'Filed,eye,"{cell}",', "Maori,sun,raː,")
    tab.post("words/save", language="Typed", concept="eye", form=cell)
    assert read("Typed") == read("Filed") != []


def test_rows_that_were_numbered_anew_are_no_changes(tab):
    rows = exported(tab)
    rows.insert(-20, dict.fromkeys(rows[0], "") | {"DOCULECT": "Rapa", "CONCEPT": "eye", "FORM": "mata"})
    rows = [row | {"ID": str(number)} for number, row in enumerate(rows, 1)]
    assert list(offered(tab, rows)[1].values()) == ["New word: Rapa mata ‘eye’"]
