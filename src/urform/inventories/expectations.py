"""How likely a language is to have a sound, given its other sounds: a logistic regression for each sound."""

import numpy as np

_PENALTY = 2.0
_LEAST_LANGUAGES, _MOST_PREDICTORS = 3, 400


def expected_presence(present: np.ndarray, inventories: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """(inventories, targets): the probability of each target sound, learned from `present` (languages, sounds).

    `inventories` is a bool array (n, sounds). Whether it has the target itself plays no part.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    counts = present.sum(0)
    predictors = np.argsort(-counts, kind="stable")[: min(_MOST_PREDICTORS, (counts >= _LEAST_LANGUAGES).sum())]
    shares = present[:, predictors].mean(0)
    known, outcomes = present[:, predictors] - shares, present[:, targets].astype(float)
    allowed = predictors[:, None] != targets
    # Half a language with each sound and half without, so that a sound which all have, or none, stays finite.
    base = np.log((counts[targets] + 0.5) / (len(present) - counts[targets] + 0.5))
    penalties = np.r_[np.full(len(predictors), _PENALTY), 0.1][:, None]

    def log_odds(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return base + rows @ (weights[:-1] * allowed) + weights[-1]

    def loss_and_slope(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, len(targets))
        scores = log_odds(known, weights)
        errors = expit(scores) - outcomes
        loss = np.logaddexp(0, scores).sum() - (scores * outcomes).sum() + (penalties * weights**2).sum() / 2
        return loss, (np.vstack([known.T @ errors * allowed, errors.sum(0)]) + penalties * weights).ravel()

    start = np.zeros((len(predictors) + 1) * len(targets))
    fitted = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-7, "maxcor": 5}).x
    return expit(log_odds(inventories[:, predictors] - shares, fitted.reshape(-1, len(targets))))
