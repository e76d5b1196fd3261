"""Turn a LightGBM model into the arrays that Urform ships. Train with `max_depth` set, on features without NaN."""

import numpy as np

from urform.core.boosting import BoostedTrees


def export(booster) -> BoostedTrees:
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    inner = 2 ** max(1, *map(depth, trees)) - 1
    features = np.zeros((len(trees), inner), np.int32)
    thresholds = np.full((len(trees), inner), np.inf, np.float32)
    leaves = np.zeros((len(trees), inner + 1), np.float32)
    for index, tree in enumerate(trees):
        waiting = [(0, tree)]
        while waiting:
            position, node = waiting.pop()
            if position >= inner:
                leaves[index, position - inner] = node["leaf_value"]
            elif "leaf_value" in node:  # an early leaf sinks leftwards to the last level
                waiting.append((2 * position + 1, node))
            else:
                features[index, position] = node["split_feature"]
                thresholds[index, position] = at_most(node["threshold"])
                waiting += [(2 * position + 1, node["left_child"]), (2 * position + 2, node["right_child"])]
    return BoostedTrees(features, thresholds, leaves, np.array(booster.feature_name()))


def depth(node) -> int:
    return 0 if "leaf_value" in node else 1 + max(depth(node["left_child"]), depth(node["right_child"]))


def at_most(threshold: float) -> np.float32:
    """The greatest float32 not above the threshold, which splits float32 features as the threshold does."""
    rounded = np.float32(np.clip(threshold, -3e38, 3e38))
    return np.nextafter(rounded, np.float32(-np.inf)) if float(rounded) > threshold else rounded
