from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.inventories import read_inventories, read_sounds


def saved(folder, text, name="table.tsv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def held(table):
    return [{sound for sound, has in zip(table.sounds, row, strict=True) if has} for row in table.present]


@pytest.mark.parametrize(
    "text",
    [
        "LANGUAGE\tSEGMENT\nA\tp\nA\tã\nB\tp\nB\tg\n",
        "A title\n\nlanguage\tphoneme\nA\tp\n\ta\u0303\nB\tp\n\tɡ\n",
        "Doculect\tSounds\nA\t/p/, /ã/\nB\tp g\n",
        "InventoryID\tLanguageName\tPhoneme\tSegmentClass\n1\tA\tp\tconsonant\n1\tA\tã\tvowel\n2\tA\tp\t\n2\tA\tg\t\n",
    ],
)
def test_layouts(tmp_path, text):
    table = read_inventories(saved(tmp_path, text))
    assert held(table) == [{"p", "ã"}, {"p", "g"}]
    assert table.classes == ("consonant", "consonant", "vowel")


def test_one_language_of_a_word_list(tmp_path):
    path = saved(tmp_path, "DOCULECT\tTOKENS\nProto\tp a p + a\nProto\th₂/x a\nOther\tf a\n")
    assert read_sounds(path, doculect="Proto") == {"a": 2, "p": 1, "x": 1}
    with pytest.raises(InputError, match="--language one of Proto, Other"):
        read_sounds(path)


def test_a_word_list_that_is_not_segmented(tmp_path):
    path = saved(tmp_path, "DOCULECT\tCONCEPT\tFORM\nProto\tone\ttasa\nOther\tone\ttahi\n")
    assert read_sounds(path, doculect="Proto") == {"t": 1, "a": 1, "s": 1}


def test_a_typed_list(tmp_path):
    assert list(read_sounds(saved(tmp_path, "*p *t\n*a:, *i\n", "sounds.txt"))) == ["p", "t", "aː", "i"]


@given(st.sampled_from(["", "LANGUAGE\tSEGMENT\tCLASS\n", "TOKENS\n"]), st.text("ap|*/\t\n ,ː\u0303A"))
def test_any_text_is_read_or_refused(tmp_path_factory, header, text):
    path = saved(tmp_path_factory.getbasetemp(), header + text)
    with suppress(InputError):
        assert read_inventories(path).present.any(axis=1).all()
    with suppress(InputError):
        assert all(read_sounds(path))
