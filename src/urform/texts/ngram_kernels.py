from typing import Any

import numpy as np

from urform.core.jit import inner_kernel, kernel
from urform.texts.ngrams import NGrams
from urform.texts.trie_kernels import child, first_child_from


@inner_kernel
def step(model: NGrams, state: Any, symbol: int) -> tuple[int, float]:
    """The next state, and the symbol's log-probability."""
    given_up = 0.0
    while True:
        found = child(model.first, model.symbol, state, symbol)
        if found >= 0:
            return found, given_up + model.log_probability[found]
        given_up += model.log_backoff[state]
        if state == 0:
            return 0, given_up + model.log_probability[0]
        state = model.shorter[state]


@inner_kernel
def step_to_each(model: NGrams, state: Any, low: int, states: np.ndarray, logs: np.ndarray) -> None:
    """`step` for the symbols from `low` on, as many as `states` holds, in one walk to the root."""
    states[:], given_up = 0, 0.0
    while True:
        for node in range(first_child_from(model.first, model.symbol, state, low), model.first[state + 1]):
            place = model.symbol[node] - low
            if place >= len(states):
                break
            if not states[place]:
                states[place], logs[place] = node, given_up + model.log_probability[node]
        if state == 0:
            return
        given_up, state = given_up + model.log_backoff[state], model.shorter[state]


@kernel
def log_steps(model: NGrams, data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    steps = np.empty(len(data))
    for index in range(len(offsets) - 1):
        state: Any = np.int64(0)  # a literal would be compiled apart
        for place in range(offsets[index], offsets[index + 1]):
            state, steps[place] = step(model, state, data[place])
    return steps
