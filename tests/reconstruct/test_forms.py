import itertools
import math
import random

import numpy as np
import pytest

from urform.core.aligned import AlignedSet
from urform.reconstruct import Option, ProtoSound
from urform.reconstruct.forms import next_best, with_a_sound


@pytest.mark.parametrize("seed", range(10))
def test_the_next_best_forms_are_the_best_of_all_combinations(seed):
    rng = random.Random(seed)
    options = [list(map(Option, "ptk", sorted((rng.uniform(0.1, 0.3) for _ in "ptk"), reverse=True))) for _ in range(4)]
    every = sorted(itertools.product(*options), key=lambda form: -math.prod(each.probability for each in form))
    chances = [math.prod(each.probability for each in form) for form in every[:4]]
    found = next_best([ProtoSound(*best, tuple(rest)) for best, *rest in options], chances[0])
    assert [each.text for each in found] == [" ".join(each.text for each in form) for form in every[1:4]]
    assert [each.probability for each in found] == pytest.approx(chances[1:])


def test_a_bare_tone_is_neither_a_form_nor_an_alternative():
    aligned = AlignedSet.parse(1, np.arange(2), ["a ⁵⁵ -", "- ⁵⁵ ²¹"])
    columns = [ProtoSound("", 0.7, (Option("a", 0.3),)), ProtoSound("⁵⁵", 1), ProtoSound("", 0.6, (Option("²¹", 0.4),))]
    restored = with_a_sound(columns, aligned)
    assert [column.sound for column in restored] == ["a", "⁵⁵", ""]
    assert [each.text for each in next_best(restored, 0.2)] == ["a ⁵⁵ ²¹"]
