import random

from urform import Wordlist, read, write
from urform.analysis.affixes import mark_affixes

_rng = random.Random(0)
ROOTS = [" ".join(map(_rng.choice, [["p", "tʃ", "kʷ", "m", "s", "r", "d"], "aiu"] * 3)) for _ in range(60)]
ROWS = [("A", f"{n}{end}", root + end) for n, root in enumerate(ROOTS) for end in ("", " ŋ oː")]


def test_each_language_is_cut_by_its_own_words_and_given_boundaries_stay():
    given = [("A", "given", f"{ROOTS[0]} ŋ + oː"), ("B", "other", f"{ROOTS[0]} ŋ oː")]
    marked = mark_affixes(Wordlist.from_rows(ROWS + given))["TOKENS"]
    assert marked[:2] == (ROOTS[0], f"{ROOTS[0]} + ŋ oː")
    assert marked[-2:] == tuple(row[2] for row in given)


def test_the_command_keeps_the_rest_of_the_list(urform):
    write(Wordlist.from_rows(ROWS).with_columns(NOTE=range(len(ROWS))), "words.tsv")
    urform("paradigms", "words.tsv", "--word-list", "-o", "marked.tsv")
    assert read("marked.tsv")["TOKENS"][1] == f"{ROOTS[0]} + ŋ oː"
    assert read("marked.tsv")["NOTE"] == read("words.tsv")["NOTE"]
