import urform
from urform import Wordlist, find_cognates

WORDS = Wordlist.from_rows(
    [
        ("B", "eye", "m a t a", 1), ("A", "eye", "m a t a", 2), ("C", "eye", "m a d a", 0),
        ("A", "sky", "l a ŋ i", 0), ("B", "sky", "k u s p o", 0), ("C", "sky", "l a ŋ i", -9),
    ],
    ["DOCULECT", "CONCEPT", "TOKENS", "COGID"],
)  # fmt: skip


def test_suggestions_are_graded_and_judgements_and_loans_are_not():
    eye, sky = find_cognates(WORDS).likeness.among(["eye", "sky"], "BAC")
    assert eye[0, 1] == sky[1, 2] == 0
    assert 0 < sky[0, 1] < 0.3 < eye[0, 2] == eye[2, 0] < 1


def test_sets_read_from_a_file_or_changed_are_the_linguists(tmp_path):
    urform.write(find_cognates(WORDS), tmp_path / "sets.tsv")
    assert urform.read(tmp_path / "sets.tsv").likeness is None
    assert find_cognates(WORDS).with_columns(COGID=[1] * 6).likeness is None
