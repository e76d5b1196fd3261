from importlib.resources import files
from itertools import pairwise

import numpy as np
import pytest

from urform.core.errors import InputError
from urform.core.parallel import workers
from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick
from urform.formats.wordlists import read
from urform.laws import apply_laws, derive, find_laws, parse_law, parse_laws, read_laws
from urform.laws.model import Sounds
from urform.laws.search import layout as at
from urform.laws.search.cascade import Cascade
from urform.laws.search.costs import Edit, RuleCosts
from urform.laws.search.language import Language
from urform.laws.search.rules import Condition, Rule, Style
from urform.laws.search.sharing import Member
from urform.laws.simulation import random_cascade, random_words, simulate_family

POLYNESIAN = files("urform") / "examples" / "polynesian_etyma.tsv"
ETYMA = random_words(300, np.random.default_rng(0))


def family(text, etyma=ETYMA):
    laws = parse_laws(text)
    forms = {"Proto": etyma} | {name: apply_laws(laws, etyma, name) for name in laws.doculects}
    rows = [(name, n, " ".join(form), n) for name, each in forms.items() for n, form in enumerate(each, 1)]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))


def texts(laws, doculect="A"):
    return [law.text for law in laws.of(doculect)]


@pytest.mark.parametrize(
    "cascade",
    [
        "k > ʔ\nt > k",
        "u > y\no > u\na > o\ne > a",
        "[+stop] > [+voiced] / V _ V",
        "k > tʃ / _ [+front]\ne > a",
        "a > e / _ C* i",
        "∅ > ə / C _ #",
        "V₁ r > r V₁ / _ C",
        "V > [+nasalized] / _ N",
    ],
)
def test_finds_the_very_laws(cascade):
    assert texts(find_laws(family(f"== A\n{cascade}"))) == cascade.split("\n")


def test_a_tone_split_by_the_onset():
    etyma = [(*word[:2], "¹") for word in ETYMA if word[0] in "ptksbdg"]
    found = find_laws(family("== A\n¹ > ² / # [+voiced] … _\n[+stop] > [-voiced]", etyma))
    assert apply_laws(found, [("g", "o", "¹"), ("k", "o", "¹")], "A") == [("k", "o", "²"), ("k", "o", "¹")]
    assert len(found.of("A")) == 2


def test_a_few_loans_make_no_law():
    words = family("== A\nt > k")
    loans = [row + 300 for row, form in enumerate(ETYMA) if "t" in form][:2]
    tokens = [words["TOKENS"][row - 300 * (row in loans)] for row in range(600)]
    assert texts(find_laws(words.with_columns(TOKENS=tokens))) == ["t > k"]


@pytest.mark.parametrize("seed", range(5))
def test_simulated_cascades_derive_unseen_words(seed):
    random = np.random.default_rng(seed)
    etyma = random_words(600, random)
    cascade, reflexes = random_cascade(etyma, 10, random)
    found = find_laws(family("\n".join(["== A", *map(str, cascade)]), etyma[:300]))
    derived = apply_laws(found, etyma[300:], "A")
    assert np.mean([a == b for a, b in zip(derived, reflexes[300:], strict=True)]) >= 0.95


def test_shared_changes_stand_once_and_parallel_ones_stay_apart():
    words = family("== AB: A, B\ns > h\nl > r\n== A\nt > s\n== B\n== C\n== D\ns > h")
    found = find_laws(words, tree=parse_newick("((A,B),(C,D));"))
    sections = [(s.doculects, sorted(map(str, s.laws))) for s in found.sections]
    assert sections == [
        (("A", "B"), ["l > r", "s > h"]),
        (("A",), ["t > s"]),
        (("B",), []),
        (("C",), []),
        (("D",), ["s > h"]),
    ]


def test_laws_are_found_before_between_and_after_the_users():
    words = family("== A\nh > ∅\ns > h\nt > s\nk > t\nŋ > n")
    found = find_laws(words, laws=parse_laws("Hiss = s\n== A\nHiss > h ; mine\nk > t"))
    assert texts(found) == ["h > ∅", "Hiss > h", "t > s", "k > t", "ŋ > n"]
    assert "; mine" in found.text()
    assert parse_laws(found.text()) == found


def test_a_law_is_found_before_one_that_the_user_wrote_for_all():
    words = family("== A\nk > ʔ\n== B\n== All: A, B\nt > k")
    found = parse_laws(find_laws(words, laws=parse_laws("t > k")).text())
    assert (texts(found, "A"), texts(found, "B")) == (["k > ʔ", "t > k"], ["t > k"])


def test_a_class_that_the_user_redefined_is_not_used():
    found = find_laws(family("== A\ns > z / V _ V"), laws=parse_laws("V = a"))
    assert derive(family("== A\ns > z / V _ V"), parse_laws(found.text())).share == 1


def test_laws_to_keep_must_name_daughters():
    with pytest.raises(InputError, match="Klingon"):
        find_laws(family("== A"), laws=parse_laws("== Klingon\nk > q"))


def test_a_daughter_without_reflexes_is_still_named():
    rows = [("Proto", "x", "a", 1), ("A", "x", "o", 1), ("B", "x", "k u", 2)]
    assert find_laws(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))).doculects == ("A", "B")


def test_hawaiian():
    found = texts(find_laws(read(POLYNESIAN)), "Hawaiian")
    assert found.index("k > ʔ") < found.index("t > k")
    assert "ŋ > n" in found
    assert len(found) < 15


def test_threads_do_not_matter():
    made = simulate_family(6, 100)
    with workers(threads=1):
        alone = find_laws(made.with_ancestor(), tree=made.tree)
    with workers(threads=3):
        assert find_laws(made.words, ancestor=made.etyma, tree=made.tree).text() == alone.text()


def test_the_kernels_agree_with_the_engine():
    random = np.random.default_rng(0)
    plain = random_words(60, random)
    words = plain[:30] + [(*a[:3], "¹", "+", *b[:2], "²") for a, b in zip(plain[30:50], plain[:20], strict=True)]
    words += [(*word[:2], "_", *word[:3]) for word in plain[50:]]
    language = Language(words, [("x",)] * len(words))
    tones = [Sounds(("¹",)), Sounds(("²",))]
    classes = [sounds for sounds in language.classes.sounds if sounds not in tones]
    prices = RuleCosts(language).of_classes(Edit(0, 0, ())).classes[0]
    allowed = [
        [s for s, price in zip(language.classes.sounds, row, strict=True) if price < np.inf and s in classes]
        for row in prices
    ]
    allowed[at.SYLLABLE_TONE], edgeless = tones, allowed[at.SECOND]

    def pick(options):
        return options[min(random.geometric(0.15), len(options)) - 1]

    for _ in range(300):
        width = int(random.integers(3))
        slots = sorted(random.choice(range(at.LEFT, at.ITSELF - (width == 0)), 2, replace=False).tolist())
        conditions = [Condition(s, pick(allowed[s]), s == slots[1] and random.random() < 0.3) for s in slots]
        conditions[:0] = [Condition(at.SECOND, pick(edgeless))] * (width == 2)
        sources = pick([*tones[: width % 2], *edgeless])
        swaps = width == 2 and random.random() < 0.5
        prefix = "x" if width == 0 or (width == 1 and random.random() < 0.3) else ""
        products = () if swaps else (random.choice(["x", ""]).item(),)
        rule = Rule(width, sources, ("",) if width == 0 else products, (), prefix, swaps, tuple(conditions))
        law = parse_law(rule.text(Style(polysyllabic=True)))
        expected = [[token.replace("_", "#") for token in word if token != "+"] for word in apply_laws([law], words)]
        rows = Cascade.of(language, [rule]).words(1)
        assert [[language.tokens[n] for n in row[2 : row[0]]] for row in rows] == expected, law


def test_the_kernels_agree_with_the_engine_on_stress_and_syllables():
    random = np.random.default_rng(0)
    words = [
        tuple(random.choice(["p", "t", "s", "r", "j", "n", "a", "i", "ˈa", "ˈi"], size).tolist())
        for size in range(1, 9)
        for _ in range(25)
    ]
    language, edge = Language(words, [("e",)] * len(words)), Sounds(("#",))
    stress = [Condition(at.ITSELF, Sounds(features=(("stressed", wanted),))) for wanted in (True, False)]
    stress[1] = stress[1]._replace(
        sounds=next(own for own in language.classes.sounds if own.features == stress[1].sounds.features)
    )
    ends = [Condition(at.SYLLABLE_END, edge, negated) for negated in (False, True)]
    rules = [Rule(1, Sounds((old,)), ("",), conditions=(end,)) for old in "ptsrjn" for end in ends]
    rules += [Rule(1, Sounds(("a",)), ("e",), conditions=(own, end)) for own in stress for end in ends]
    second = Condition(at.SECOND, Sounds(("r",)))
    for own in stress:
        rules.append(Rule(1, Sounds(("a", "i")), ("e", "a"), conditions=(own,)))
        rules += [Rule(2, Sounds(("a", "i")[:n]), ("a", "i")[:n], swaps=True, conditions=(second, own)) for n in (1, 2)]
        rules.append(Rule(2, Sounds(("a", "i")), ("e",), conditions=(second, own)))
    for rule in rules:
        rows = Cascade.of(language, [rule]).words(1)
        found = [tuple(language.tokens[n] for n in row[2 : row[0]]) for row in rows]
        assert found == apply_laws([parse_law(rule.text(Style()))], words), rule.text(Style())


def long_cascade():
    """More rules than one block of the sieve holds, each of which feeds the next."""
    sounds = "tkmnsplr" * 10
    after = (Condition(at.RIGHT, Sounds(("a", "i"))),)
    return [
        Rule(1, Sounds((old,)), (new,), conditions=after * (n % 2)) for n, (old, new) in enumerate(pairwise(sounds))
    ]


def test_a_long_cascade_agrees_with_the_engine():
    rules, language = long_cascade(), Language(ETYMA, ETYMA)
    expected = apply_laws([parse_law(rule.text(Style())) for rule in rules], ETYMA)
    rows = Cascade.of(language, rules).words(len(rules))
    assert [tuple(language.tokens[n] for n in row[2 : row[0]]) for row in rows] == expected


def test_the_net_gain_of_inheriting_is_that_of_running_every_word():
    own = (*long_cascade(), Rule(1, Sounds(("b", "d")), ("w",)))
    shared = Rule(1, Sounds(("b",)), ("w",), conditions=(Condition(at.LEFT, Sounds(("a",))),))
    language = Language(ETYMA, apply_laws([parse_law(rule.text(Style())) for rule in (*own[:-1], shared)], ETYMA))
    costs = RuleCosts(language)
    outcome = Member(costs, own).inheriting(shared)
    assert outcome.own[-1].text(Style()) == "d > w"
    gain = Cascade.of(language, own).loss - Cascade.of(language, (shared, *outcome.own)).loss
    assert outcome.net_gain == pytest.approx(gain + costs.of_rule(own[-1]) - costs.of_rule(outcome.own[-1]))


def test_commands_agree_on_proto_forms_reconstructed_on_the_spot(urform, tmp_path):
    source = files("urform") / "examples" / "polynesian.tsv"
    wrote = urform("laws", source, "-o", "laws.txt").err.splitlines()[-1]
    assert "Hawaiian" in read_laws(tmp_path / "laws.txt").doculects
    applied = urform("derive", source, "--laws", "laws.txt", "-o", "derived.tsv").err.splitlines()[-1]
    assert wrote.removeprefix("Wrote") == applied.removeprefix("Applied")


@pytest.mark.parametrize(("voiced", "law"), [("g", "[+stop] > [+voiced] / V _ V"), ("ɡ", "{p t k} > {b d ɡ} / V _ V")])
def test_found_laws_write_a_sound_as_the_list_does(voiced, law):
    etyma = [word for word in ETYMA if not set(word) & set("bdg")]
    found = find_laws(family(f"== A\n{{p t k}} > {{b d {voiced}}} / V _ V", etyma))
    assert (texts(found), apply_laws(found, ["aka"], "A")) == ([law], [("a", voiced, "a")])
