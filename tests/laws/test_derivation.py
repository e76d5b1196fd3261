import pytest

from urform.core.wordlist import Wordlist
from urform.formats.tables import read_records
from urform.laws import derive, parse_laws

LAWS = "== East: A, B\ns > h\n== A\nk > ʔ\nt > k\nx > y\n== B"
WORDS = {
    "Proto": "tasi kato tolu mata taki sika kutu tapu latu nusa fafo fale fetu tama+na",
    "A": "kahi ʔako kolu maka kaʔi hiʔa ʔuku tapu lakuna wiwi haho hale heku kama",
    "B": "tahi kato tolu mata - - - tapu",
}


@pytest.fixture(scope="module")
def words():
    forms = [(name, n, form) for name, text in WORDS.items() for n, form in enumerate(text.split(), 1) if form != "-"]
    rows = [(name, f"concept {n}", " ".join(form), n) for name, n, form in forms]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))


@pytest.fixture(scope="module")
def derived(words):
    return derive(words, parse_laws(LAWS))


def test_steps(derived):
    assert str(derived.languages["A"].derivations[4]) == "*taki > taʔi (k > ʔ) > kaʔi (t > k)"


def test_shares_count_attested_words_and_overlook_morphemes_that_one_side_lacks(derived):
    assert {name: language.share for name, language in derived.languages.items()} == {"A": 8 / 14, "B": 1}
    assert len(list(derived)) == 2 * 14


def test_a_word_supports_a_law_if_it_shows_its_result_whatever_else_is_wrong(derived):
    evidence = derived.languages["A"].evidence[2]
    assert [word.example for word in evidence.exceptions] == ["*tapu > tapu"]
    assert {"*latu > lakuna", "*fetu > heku"} <= {word.example for word in evidence.support}
    assert len(evidence.support) == 9


def test_a_subgroups_law_has_the_evidence_of_all_members(derived):
    assert [word.doculect for word in derived.sections[0].evidence[0].support] == ["A", "A", "B"]


def test_reasons(derived):
    reasons = {"".join(word.attested): word.diagnosis for word in derived.languages["A"].exceptions}
    assert reasons["tapu"] == ("loan", "escapes t > k, and is closer to B tapu")
    assert reasons["lakuna"] == ("affix", "adds -na")
    assert reasons["wiwi"].reason == "false cognate"
    assert reasons["hale"] == ("missing law", "f > h in 3 words")


def test_a_law_that_changes_nothing_is_pointed_out(derived):
    assert [str(problem) for problem in derived.problems] == ["line 6, column 1: x > y changes no word."]


@pytest.mark.parametrize(
    ("law", "etymon", "hint"),
    [
        ("p t k > b d g", "p a t a", "any one of these sounds is {p t k}"),
        ("ai > e", "k ai", 'write "ai"'),
        ("e > a / h₂ _", "h₂ e", "has h₂ as one sound"),
        ("tʃ > s", "t ʃ a", "write t ʃ"),
        ("h > ø", "a h", "For a loss, write ∅"),
    ],
)
def test_a_likely_slip_is_named(law, etymon, hint):
    etyma = Wordlist.from_rows([("Proto", "x", etymon, 1)], ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))
    [problem] = derive(etyma, parse_laws(law)).problems
    assert hint in problem.message


def test_a_subgroups_name_stands_for_its_members(words):
    laws = parse_laws("== Inner: a\nk > ʔ\n== Outer: inner, B\ns > h\n== Outer\nt > k\n== Loop: Pool\n== Pool: Loop")
    found = derive(words, laws).languages
    assert [each.law.text for each in found["A"].evidence] == ["k > ʔ", "s > h", "t > k"]
    assert [each.law.text for each in found["B"].evidence] == ["s > h", "t > k"]


def test_a_daughter_may_have_the_name_of_an_ancestor_in_another_list(words):
    assert derive(words, parse_laws(""), ancestor=words.take(words.rows_of("Proto"))).languages["Proto"].share == 1


def test_tallies_are_renewed_and_the_users_comments_stay(words):
    laws = parse_laws("== a\nk > ʔ ; 99 words: *a > b\nt > k ; Elbert")
    assert [law.comment for law in derive(words, laws).annotated().of("A")] == ["4 words: *kato > ʔako", "Elbert"]


def test_command_with_an_ancestor_alone(urform, tmp_path):
    (tmp_path / "latin.tsv").write_text("DOCULECT\tCONCEPT\tFORM\nLatin\twax\tkera\n", encoding="utf-8")
    (tmp_path / "laws.txt").write_text("== Italian\nk > tʃ / _ [+front]\n== Sardinian\n", encoding="utf-8")
    urform("derive", "latin.tsv", "--laws", "laws.txt", "--steps", "--evidence", "laws.csv", "-o", "out.tsv")
    table = read_records(tmp_path / "out.tsv", ["DOCULECT", "TOKENS", "STEPS"])
    assert table.column("TOKENS") == ["tʃ e r a", "k e r a"]
    assert table.column("STEPS")[0] == "*kera > tʃera (k > tʃ / _ [+front])"
    assert read_records(tmp_path / "laws.csv", ["LAW"]).column("LAW") == ["k > tʃ / _ [+front]"]


def test_command_reports_a_mistake_and_writes_nothing(urform, tmp_path):
    (tmp_path / "latin.tsv").write_text("DOCULECT\tCONCEPT\tFORM\nLatin\twax\tkera\n", encoding="utf-8")
    (tmp_path / "laws.txt").write_text("\nk > tʃ / [+front]", encoding="utf-8")
    outcome = urform("derive", "latin.tsv", "--laws", "laws.txt", "-o", "out.tsv", fails=True)
    assert "laws.txt, line 2, column 18" in outcome.err
    assert not (tmp_path / "out.tsv").exists()
