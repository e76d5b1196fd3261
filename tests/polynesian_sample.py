"""The start of the bundled example, for tests that run the whole analysis."""

from importlib.resources import files

from urform.formats.wordlists import read


def sample(concepts=24, name="polynesian.tsv"):
    words = read(files("urform") / "examples" / name)
    return words.take(words.concept_index < concepts)
