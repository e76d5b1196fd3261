"""The import's preview, and the grid in which the linguist corrects it."""

UNCLEAR = ",Pa,Qo\nXi,lima,toru\nYu,fenu,waka\n"


def ask(tab, path, **options):
    return tab.client.post(f"/api/{path}", query_string={"name": "list.csv", **options}, data=UNCLEAR)


def test_a_refused_table_is_shown_and_a_role_settles_it(tab):
    assert "two ways" in ask(tab, "preview").json["error"]
    assert ask(tab, "preview/grid").json["cells"][1] == ["Xi", "lima", "toru"]
    grid = ask(tab, "preview/grid", role="A=language").json
    assert [line["role"] for line in grid["rows"] + grid["columns"]] == [
        "concept",
        "form",
        "form",
        "language",
        "form",
        "form",
    ]
    found = ask(tab, "preview", role="A=language").json
    assert found["languages"] == ["Xi", "Yu"]
    assert ask(tab, "preview", roles=found["roles"]).json["languages"] == ["Xi", "Yu"]
