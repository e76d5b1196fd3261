from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from urform.texts.paradigms import find_paradigms, segment_words
from urform.texts.paradigms.clusters import Cluster, cluster_schemes, cuts_too_early
from urform.texts.paradigms.schemes import Scheme, search_schemes, stems_by_suffix

CLASSES = {
    "a an ar aron ando ado ó": "cant habl mir pas tom llev dej gan trabaj busc lleg qued",
    "e en er ieron erá ido ió": "deb com vend corr met tem romp padec barr cos aprend",
    "e en ir ieron irá ido ió": "viv sub part recib permit decid sufr cumpl añad reun asist",
}
SPANISH = [stem + end for ends, stems in CLASSES.items() for stem, end in product(stems.split(), ends.split())]


def scheme(suffixes, stems):
    return Scheme(frozenset(suffixes.split(".")), frozenset(stems.split()))


def slow_search(stems_of, ratio):
    order, found = sorted(stems_of, key=lambda suffix: (-len(stems_of[suffix]), suffix)), set()
    for start in order:
        suffixes, stems = {start}, stems_of[start]
        while rest := [suffix for suffix in order if suffix not in suffixes]:
            best = max(rest, key=lambda suffix: len(stems & stems_of[suffix]))
            kept = stems & stems_of[best]
            if len(kept) <= len(suffixes) + 1 or len(kept) < ratio * len(stems):
                break
            suffixes, stems = suffixes | {best}, kept
        if len(suffixes) > 1:
            found.add(Scheme(frozenset(suffixes), frozenset(stems)))
    return found


@given(st.sets(st.text("abc", min_size=1, max_size=4), min_size=30), st.sampled_from([0.25, 0.6]))
def test_the_search_is_the_obvious_greedy_one(words, ratio):
    stems_of = stems_by_suffix(words, 1)
    assert set(search_schemes(stems_of, ratio)) == slow_search(stems_of, ratio)


def test_overlapping_classes_stay_apart():
    found = {paradigm.suffixes for paradigm in find_paradigms(SPANISH).classes}
    assert found >= {tuple(sorted(suffixes.split())) for suffixes in CLASSES}
    assert not any({"er", "ir"} <= set(suffixes) for suffixes in found)


def test_a_large_scheme_takes_in_one_small_one_and_no_suffix_without_a_common_stem():
    large, small = scheme("a.b.c", "p q r s"), [scheme("a.b.d", "p q"), scheme("a.e", "p q"), scheme("a.f", "t u")]
    stems_of = stems_by_suffix(set().union(*(own.words() for own in [large, *small])), 1)
    assert max(cluster_schemes([large, *small], stems_of, 10), key=lambda c: len(c.schemes)).suffixes == set("abcd")
    stranger = Scheme(frozenset("af"), frozenset("pqrst"))
    assert len(cluster_schemes([large, stranger], stems_of, 10)) == 2


def test_a_cut_before_the_true_boundary_is_filtered():
    stems_of = stems_by_suffix([*SPANISH, *map("".join, product(["realiz", "utiliz"], ["a", "ado", "ar"]))], 1)
    assert cuts_too_early(Cluster.of(scheme("iza.izado.izar", "real util"), 1), stems_of)
    assert not cuts_too_early(Cluster.of(scheme("a.ado.ó", "cant habl"), 1), stems_of)


def test_a_suffix_is_stripped_only_where_another_of_its_class_can_replace_it():
    found = segment_words([*SPANISH, "Nadaron", "nadó", "macaron"], method="paramor", paradigms=find_paradigms(SPANISH))
    assert [found[word] for word in ("Nadaron", "macaron")] == [["Nad", "aron"], ["macaron"]]
    assert ["viv", "irá"] in found.analyses("vivirá")
