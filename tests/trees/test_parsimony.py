from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.newick import parse_newick
from urform.trees import (
    Change,
    Character,
    CharacterMatrix,
    Search,
    cladogram_of,
    factored,
    find_cladogram,
    reroot,
    root_by_direction,
    under_model,
)
from urform.trees.parsimony.history import character_steps, trace_history
from urform.trees.parsimony.indices import fewest_steps
from urform.trees.parsimony.parallels import parallel_changes

seeds, models = st.integers(0, 10_000), st.sampled_from(["directed", "sankoff", "fitch"])


def character(cells, changes="", **options):
    """States are letters; `changes` is like `ab bc`."""
    cells = tuple(frozenset(cell) - {"?"} for cell in (cells.split() if " " in cells else cells))
    states = tuple(sorted(set(changes.replace(" ", "")).union(*cells)))
    return Character("x", states, cells, tuple(Change(*pair) for pair in changes.split()), **options)


def matrix_of(*characters):
    return CharacterMatrix(tuple("ABCDEFGH"[: len(characters[0].cells)]), characters)


def random_matrix(seed, languages=5, count=6):
    random, characters = np.random.default_rng(seed), []
    for _ in range(count):
        states = "abcd"[: random.integers(2, 5)]
        pairs = {(states[random.integers(n)], states[n]) for n in range(1, len(states)) for _ in range(2)}
        changes = tuple(Change(*pair, float(random.integers(1, 4))) for pair in sorted(pairs))
        cells = tuple(
            frozenset(random.choice(list(states), random.choice([0, 1, 1, 1, 1, 2])).tolist()) for _ in range(languages)
        )
        weight, ancestor = float(random.choice([0.5, 1, 2])), [None, "a"][random.integers(2)]
        characters.append(Character("x", tuple(states), cells, changes * (random.random() < 0.8), weight, ancestor))
    return matrix_of(*characters)


def all_trees(names):
    if len(names) == 1:
        return [names]
    sides = ["".join(side) for size in range(1, len(names)) for side in combinations(names[1:], size)]
    halves = [("".join(n for n in names if n not in side), side) for side in sides]
    return [f"({a},{b})" for left, right in halves for a, b in product(all_trees(left), all_trees(right))]


FIVE = [parse_newick(text + ";") for text in all_trees("ABCDE")]


def length(matrix, tree):
    return character_steps(matrix, tree) @ [c.weight for c in matrix.characters]


@given(seeds)
@settings(max_examples=15)
def test_history_against_every_assignment_of_states(seed):
    matrix, tree = random_matrix(seed, count=2), parse_newick("((A,B,C),(D,E));")
    history = trace_history(matrix, tree)
    for index, c in enumerate(matrix.characters):
        allowed = dict(zip(matrix.languages, c.possible, strict=True))
        options = [np.flatnonzero(allowed[name]) if name else range(len(c.states)) for name in tree.names]
        costs = {
            states: c.root_costs[states[-1]]
            + sum(c.steps[states[p], states[n]] for n, p in enumerate(tree.parents[:-1]))
            for states in product(*options)
        }
        best = [states for states, cost in costs.items() if cost == min(costs.values())]
        assert history.steps[index] == min(costs.values())
        assert tuple(history.states[index]) in best
        assert [set(np.flatnonzero(row)) for row in history.possible[index]] == list(map(set, zip(*best, strict=True)))
    assert sum(change.cost for change in history.changes) == history.length


@given(seeds, models)
@settings(max_examples=25)
def test_the_search_finds_all_the_shortest_of_the_105_trees(seed, model):
    matrix = under_model(random_matrix(seed), model)
    lengths, found = np.array([length(matrix, tree) for tree in FIVE]), find_cladogram(matrix, search=Search(20))
    assert found.length == lengths.min()
    assert {length(matrix, tree) for tree in found.trees} == {lengths.min()}
    if lengths.min() < lengths.max():
        assert len(found.trees) * (1 if matrix.directed else 7) == (lengths == lengths.min()).sum()


@given(seeds)
def test_fewest_steps_is_the_length_on_the_best_tree(seed):
    matrix = random_matrix(seed, languages=4, count=1)
    best = min(character_steps(matrix, parse_newick(text + ";"))[0] for text in all_trees("ABCD"))
    assert fewest_steps(matrix.characters[0]) == best


@given(seeds)
@settings(max_examples=10)
def test_the_root_by_direction_is_the_best_one(seed):
    matrix, tree = random_matrix(seed), FIVE[seed % 105]
    assert length(matrix, root_by_direction(tree, matrix)) == min(length(matrix, reroot(tree, n)) for n in range(8))


def test_factoring_gives_the_vectors_of_the_papers_pere():
    pere = character("abcf", "ab bc bd be ef cg ch", ancestor="a")
    factors = factored(matrix_of(pere))
    vectors = ["".join(min(c.cells[row]) for c in factors.characters) for row in range(4)]
    assert vectors == ["0000000", "1000000", "1100000", "1001100"]
    tree = parse_newick("((A,C),(B,D));")
    assert length(factors, tree) == length(matrix_of(pere), tree) == 5


def test_indices_and_parallels():
    matrix = matrix_of(*(character(cells, "01", ancestor="0") for cells in ("1100", "0011", "1010", "1000")))
    found = cladogram_of(matrix, parse_newick("((A,B),(C,D));"))
    fit = found.fit
    assert (fit.length, fit.ci, fit.informative_ci, fit.ri) == pytest.approx((5, 4 / 5, 3 / 4, 2 / 3))
    assert fit.rc == pytest.approx(8 / 15)
    assert found.parallels.rates.tolist() == [[0, 0.25], [0.25, 0]]
    assert parallel_changes(found.history, {"x": "AC", "y": "BD"}).rates.tolist() == [[1, 0], [0, 0]]


def test_shared_retentions_make_no_group():
    found = find_cladogram(matrix_of(character("00011", "01")))
    assert {clade for clade in found.strict_consensus.clades if 1 < len(clade) < 5} == {frozenset("DE")}
    assert (len(found.trees), found.complete) == (15, True)
    assert not find_cladogram(matrix_of(character("00011", "01")), search=Search(most_trees=5)).complete


def test_successive_weighting_favours_the_consistent_characters():
    matrix = matrix_of(*(character(cells) for cells in ("110000", "110000", "111000", "000011", "101010")))
    found = find_cladogram(matrix, reweight=True)
    assert [c.weight for c in found.matrix.characters] == pytest.approx([1, 1, 1, 1, 1 / 3])


def test_an_outgroup_roots_only_undirected_characters():
    matrix = matrix_of(character("1100", "01"))
    rooted = find_cladogram(under_model(matrix, "fitch"), outgroup=["a"]).tree
    assert rooted.parents[rooted.leaves["A"]] == rooted.root
    with pytest.raises(InputError, match="direction"):
        find_cladogram(matrix, outgroup=["A"])


def test_faulty_characters_are_named():
    with pytest.raises(InputError, match=r"Character x has a cycle: . > . > . > ."):
        character("abc", "ab bc ca")
    assert character("abc", "ab bc ca", reversible=True).steps[2, 1] == 2
    with pytest.raises(InputError, match="Character x does not list the state z"):
        replace(character("ab", "ab"), cells=(frozenset("a"), frozenset("z")))
    with pytest.raises(InputError, match="Character x is broken"):
        character("ac", "ab cb")
