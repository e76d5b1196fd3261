import shutil
from importlib.resources import files

import pytest

from urform.formats.dictionaries import dictionary_words, read_dictionaries

NAMES = ("tongan.sfm", "samoan.lift", "maori.tsv", "hawaiian.tsv")


@pytest.fixture(scope="session")
def words():
    return dictionary_words(read_dictionaries(files("urform") / "examples" / name for name in NAMES))


@pytest.fixture
def examples(tmp_path):
    return [shutil.copy(files("urform") / "examples" / name, tmp_path) for name in NAMES]
