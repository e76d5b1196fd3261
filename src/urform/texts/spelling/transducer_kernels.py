import numpy as np

from urform.align.edit_kernels import longest_of
from urform.core.jit import inner_kernel, kernel
from urform.texts.ngram_kernels import step, step_to_each
from urform.texts.ngrams import NGrams
from urform.texts.spelling.transducer import Choices
from urform.texts.trie import Nodes
from urform.texts.trie_kernels import child

_STATE, _NODE, _BACK, _CHOICE = range(4)
_WIDEST_GAP = 14.0  # in log-probability, from the best beginning to one that is given up


@kernel
def beam_search(
    model: NGrams,
    choices: Choices,
    nodes: Nodes,
    free: bool,
    data: np.ndarray,
    offsets: np.ndarray,
    beam: int,
    written: np.ndarray,
) -> None:
    """Fill `written` (words, top, letters) with each word's best respellings; unless `free`, words of the trie."""
    longest = longest_of(offsets)
    scores, paths = np.empty((longest + 1, beam)), np.zeros((longest + 1, beam, 4), np.int64)
    steps = np.empty(model.boundary, np.int64), np.empty(model.boundary)
    for index in range(len(written)):
        word = data[offsets[index] : offsets[index + 1]]
        scores[: len(word) + 1] = -np.inf
        scores[0, 0], paths[0, 0, _STATE] = 0.0, step(model, np.int64(0), model.boundary)[0]
        for place in range(len(word)):
            _advance(model, choices, nodes, free, word, place, scores, paths, steps)
        for rank in range(written.shape[1]):
            if scores[len(word), rank] > scores[len(word), 0] - _WIDEST_GAP:
                _write(paths, len(word), rank, choices, written[index, rank])


@inner_kernel
def _advance(
    model: NGrams,
    choices: Choices,
    nodes: Nodes,
    free: bool,
    word: np.ndarray,
    place: int,
    scores: np.ndarray,
    paths: np.ndarray,
    steps: tuple[np.ndarray, np.ndarray],
) -> None:
    """Extend the beam's beginnings by each choice for the letter at this place."""
    letter, last, ahead = word[place], place + 1 == len(word), scores[place + 1]
    low = choices.first_unit[letter]
    states, logs = steps[0][: choices.first_unit[letter + 1] - low], steps[1]
    for slot in range(len(ahead)):
        so_far, before = scores[place, slot], paths[place, slot]
        if so_far <= max(ahead[-1], ahead[0] - _WIDEST_GAP):
            break
        step_to_each(model, before[_STATE], low, states, logs)
        for choice in range(choices.first[letter], choices.first[letter + 1]):
            unit = choices.unit[choice]
            state, score = (states[unit - low], logs[unit - low]) if unit >= 0 else step(model, before[_STATE], unit)
            if so_far + score <= ahead[-1]:
                continue
            node = before[_NODE] if free else _walk(nodes, before[_NODE], choices, choice)
            if node >= 0 and (free or not last or nodes.word[node] >= 0):
                score += so_far + (step(model, state, model.boundary)[1] if last else 0.0)
                _offer(ahead, paths[place + 1], score, (state, node, slot, choice))


@inner_kernel
def _walk(nodes: Nodes, node: int, choices: Choices, choice: int) -> int:
    for place in range(choices.starts[choice], choices.starts[choice + 1]):
        node = child(nodes.first, nodes.symbol, node, choices.letters[place])
        if node < 0:
            break
    return node


@inner_kernel
def _offer(scores: np.ndarray, paths: np.ndarray, score: float, path: tuple[int, int, int, int]) -> None:
    slot = len(scores) - 1
    if score <= scores[slot]:
        return
    while slot and scores[slot - 1] < score:
        scores[slot] = scores[slot - 1]
        for field in range(4):
            paths[slot, field] = paths[slot - 1, field]
        slot -= 1
    scores[slot] = score
    for field in range(4):
        paths[slot, field] = path[field]


@inner_kernel
def _write(paths: np.ndarray, length: int, rank: int, choices: Choices, letters: np.ndarray) -> None:
    """Follow a path back twice: to measure its spelling, and to write it if it fits."""
    end, slot = 0, rank
    for place in range(length, 0, -1):
        choice, slot = paths[place, slot, _CHOICE], paths[place, slot, _BACK]
        end += choices.starts[choice + 1] - choices.starts[choice]
    slot = rank
    for place in range(length if end <= len(letters) else 0, 0, -1):
        choice, slot = paths[place, slot, _CHOICE], paths[place, slot, _BACK]
        for source in range(choices.starts[choice + 1] - 1, choices.starts[choice] - 1, -1):
            end -= 1
            letters[end] = choices.letters[source]
