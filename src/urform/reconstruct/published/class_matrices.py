"""The naturality matrices of `--method cma`. `scripts/fit_class_matrices.py` fits the class scores."""

import json
from collections.abc import Sequence

import numpy as np

from urform.reconstruct.features import MODELS
from urform.reconstruct.settings import Naturality
from urform.sounds import GAP
from urform.sounds.classes import ClassModel, sound_class

CLASS_SCORES = MODELS / "class_scores.json"


def directed(scores: np.ndarray) -> np.ndarray:
    """Gilman's section 4.1.2: each row is scaled to add up to 1, and then the whole to have 1 as its maximum."""
    shares = scores / scores.sum(1, keepdims=True)
    return shares / shares.max()


def classes_of(symbols: Sequence[str], model: ClassModel) -> list[str]:
    return [GAP if symbol == GAP else sound_class(symbol, model) for symbol in symbols]


def class_matrix(symbols: Sequence[str], model: ClassModel) -> np.ndarray:
    """(ancestor, reflex). A class that the fit never saw is like itself alone."""
    stored, classes = json.loads(CLASS_SCORES.read_text(encoding="utf-8"))[model], np.array(classes_of(symbols, model))
    matrix, number = directed(np.array(stored["scores"])), {name: i for i, name in enumerate(stored["classes"])}
    index = np.array([number.get(name, -1) for name in classes.tolist()])
    unseen = (classes[:, None] == classes) * np.median(matrix.diagonal())
    return np.where(np.outer(index >= 0, index >= 0), matrix[np.ix_(index, index)], unseen)


def given_matrix(symbols: Sequence[str], naturality: Naturality) -> np.ndarray:
    """The user's numbers as they are. A sound that they leave out stays itself, and changes to nothing else."""
    return np.array([[naturality.get((a, b), float(a == b)) for b in symbols] for a in symbols])
