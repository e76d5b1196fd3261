"""How likely a language is to have a sound, given its other sounds: a logistic regression for each sound."""

import numpy as np

from urform.core.boosting import logistic

_PENALTY = 2.0
_LEAST_LANGUAGES, _MOST_PREDICTORS = 3, 400


def expected_presence(present: np.ndarray, inventories: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """(inventories, targets): the probability of each target sound, learned from `present` (languages, sounds).

    `inventories` is a bool array (n, sounds). Whether it has the target itself plays no part.
    """
    from scipy.optimize import minimize

    counts = present.sum(0)
    predictors = np.argsort(-counts, kind="stable")[: min(_MOST_PREDICTORS, (counts >= _LEAST_LANGUAGES).sum())]
    shares = present[:, predictors].mean(0)

    def centred(rows: np.ndarray) -> np.ndarray:
        return np.column_stack([rows[:, predictors] - shares, np.ones(len(rows))]).astype(np.float32)

    known, outcomes = centred(present), np.ascontiguousarray(present[:, targets])
    # Half a language with each sound and half without, so that a sound which all have, or none, stays finite.
    base = np.log((counts[targets] + 0.5) / (len(present) - counts[targets] + 0.5)).astype(np.float32)
    penalties = np.r_[np.full(len(predictors), _PENALTY), 0.1][:, None]
    allowed = np.vstack([predictors[:, None] != targets, np.ones(len(targets), bool)])

    def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(allowed.shape)
        predicted = logistic(base + known @ weights.astype(np.float32))
        surprise = -np.log(np.where(outcomes, predicted, 1 - predicted).clip(1e-30)).sum(dtype=float)
        slope = known.T @ (predicted - outcomes) + penalties * weights
        return surprise + (penalties * weights**2).sum() / 2, (slope * allowed).ravel()

    options = {"ftol": 1e-7, "maxcor": 5}
    fitted = minimize(loss_and_slope, np.zeros(allowed.size), jac=True, method="L-BFGS-B", options=options).x
    return logistic(base + centred(inventories) @ fitted.reshape(allowed.shape))
