from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.etyma import read_etyma

PROFILE = files("urform") / "examples" / "latin_profile.tsv"
CELLS = st.sampled_from(["ITEM", "LATIN", "", "*", "-cla", "vĕclu, -cla", "(a", "?", '"', "*-"]) | st.text(max_size=6)


def test_asterisks_and_endings_are_left_out(tmp_path):
    (tmp_path / "e.csv").write_text('Etyma\nItem,Latin\nold,"*veklu, -kla"\nold,senex\nnew,?\n', "utf-8")
    assert read_etyma(tmp_path / "e.csv") == {"old": ["veklu", "senex"], "new": []}


@pytest.mark.parametrize("profile", [None, PROFILE])
@given(st.booleans(), st.lists(st.lists(CELLS, max_size=3), max_size=6), st.sampled_from([None, "latin", ""]))
def test_any_text_gives_etyma_or_an_input_error(tmp_path_factory, profile, headed, rows, column):
    path = tmp_path_factory.getbasetemp() / "fuzzed_etyma.tsv"
    path.write_text("\n".join(map("\t".join, [["ITEM", "LATIN"]] * headed + rows)), "utf-8")
    try:
        etyma = read_etyma(path, column=column, profile=profile)
    except InputError as error:
        assert error.place.file
    else:
        assert all(item and all(map(str.strip, forms)) for item, forms in etyma.items())
