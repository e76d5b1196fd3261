from hypothesis import given
from hypothesis import strategies as st

from urform.core.wordlist import Wordlist
from urform.correspondences import find_patterns, patterns


def aligned(*sets):
    """Each set is its languages' alignments."""
    rows = [
        (language, f"c{cogid}", " ".join(c for c in row.split() if c not in "-()"), cogid, row)
        for cogid, words in enumerate(sets, 1)
        for language, row in words.items()
    ]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT"))


FAMILY = aligned(
    {"A": "p a", "B": "f a", "C": "h a"},
    {"A": "a p a", "B": "a f a"},
    {"B": "f i", "C": "h i"},
    {"A": "p i", "B": "p i", "C": "- i"},
)


def test_sites_that_differ_only_in_missing_languages_are_one_pattern():
    found = {" ".join(pattern.reflexes.values()): pattern for pattern in find_patterns(FAMILY)}
    assert set(found) == {"p f h", "a a a", "i i i", "p p -"}
    assert found["p f h"].sites == ((1, 0), (2, 1), (3, 0))
    assert found["p f h"].contexts == {"#_V": 2, "V_V": 1}
    assert found["p f h"].following == {"a": 2, "i": 1}


def test_the_table_names_the_commonest_proto_sound():
    forms = {1: ["p", "a"], 2: ["a", "b", "a"], 3: ["p", "i"]}
    row = next(iter(find_patterns(FAMILY, protoforms=forms).table()))
    assert (row["PROTO"], row["COUNT"], row["C"], row["SITES"]) == ("p", 3, "h", "1:1 2:2 3:1")


def test_a_fragment_joins_the_commoner_of_two_patterns():
    rare, common = {"A": "t", "B": "t", "C": "s"}, {"A": "t", "B": "t", "C": "t"}
    first, second = find_patterns(aligned(rare, common, common, {"A": "t", "B": "t"}))
    assert ([cogid for cogid, _ in first.sites], second.reflexes) == ([2, 3, 4], rare)


def test_ignored_columns_and_lone_words_make_no_sites():
    found = find_patterns(aligned({"A": "t ( a )", "B": "d ( u )"}, {"A": "k"}))
    assert [pattern.reflexes for pattern in found] == [{"A": "t", "B": "d"}]


def test_very_many_languages_share_one_column(monkeypatch):
    monkeypatch.setattr(patterns, "MOST_LANGUAGE_COLUMNS", 2)
    assert "[p] A, B; [-] C" in find_patterns(FAMILY).table().column("REFLEXES")


@given(st.lists(st.dictionaries(st.sampled_from("ABCDE"), st.sampled_from("ptk"), min_size=2), min_size=1, max_size=25))
def test_the_kernel_agrees_with_the_obvious_grouping(sites):
    groups = []
    for cogid, site in sorted(enumerate(sites, 1), key=lambda pair: -len(pair[1])):
        fitting = [
            (len(site.keys() & reflexes.keys()), len(members), -index)
            for index, (reflexes, members) in enumerate(groups)
            if site.keys() & reflexes.keys() and all(reflexes.get(name, own) == own for name, own in site.items())
        ]
        if not fitting:
            groups.append(({}, []))
        reflexes, members = groups[-max(fitting)[2] if fitting else -1]
        reflexes |= site
        members.append(cogid)
    found = {tuple(cogid for cogid, _ in pattern.sites): pattern.reflexes for pattern in find_patterns(aligned(*sites))}
    assert found == {tuple(sorted(members)): reflexes for reflexes, members in groups}
