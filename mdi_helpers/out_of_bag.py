"""MDI, corrected with the rows that each tree never saw (Zhou and Hooker, arXiv 1903.05179)."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.utils import gen_batches
from sklearn.utils.parallel import delayed
from sklearn.utils.validation import validate_data

from mdi_helpers.models import TreeModel, read_model
from mdi_helpers.names import Groups, sum_groups
from mdi_helpers.nodes import LEAF, split_decreases
from mdi_helpers.parallel import run_jobs

TREES_PER_JOB = 25  # so that a cluster is sent X once a batch, not once a tree
MIN_OUT_OF_BAG_RATE = 0.05  # a plain bootstrap leaves out 0.37
NOT_TRAINING_DATA = (
    "X and y are not the data that the trees were fitted on: {}. Pass the same rows in the same "
    "order. A step that transforms differently while fitting, such as TargetEncoder, also causes "
    "this; use mda for such a pipeline."
)


class NeverOutOfBagError(ValueError):
    """The trees drew one class so often that hardly any of its rows are left to check them."""


def oob_mdi(
    model: Any,
    X: Any,
    y: Any,
    feature_names: Iterable[Hashable] | None = None,
    *,
    feature_groups: Groups | None = None,
) -> pd.DataFrame:
    """Return the out-of-bag corrected MDI: its ``mean`` and ``stderr`` across trees.

    ``model`` is a bootstrapped forest or bagging model with one output, and ``X`` and ``y`` are
    its training data. The score is in units of Gini impurity or variance, whichever criterion
    grew the trees. It is not normalised. A feature that is independent of everything else
    averages 0, so scores can be negative. ``stderr`` is no significance test, and rows must be
    independent. The work is spread out by ``joblib.parallel_config``.

    >>> from sklearn.ensemble import RandomForestClassifier
    >>> from mdi_helpers import make_strobl_data
    >>> X, y = make_strobl_data(n_samples=1000, effect=0.2)
    >>> forest = RandomForestClassifier(30, random_state=0).fit(X, y)
    >>> oob_mdi(forest, X, y)["mean"].idxmax()
    '2 values'
    """
    fitted = read_model(model, feature_names)
    draws = fitted.drawn_rows()
    X, y = _as_the_trees_saw(fitted, X, y)
    _require_out_of_bag_rows(fitted, draws, y)
    batches = run_jobs(
        delayed(_score_trees)(fitted.trees[batch], fitted.columns[batch], draws[batch], X, y)
        for batch in gen_batches(len(draws), TREES_PER_JOB)
    )
    scores = sum_groups(np.vstack(batches), fitted.names, feature_groups)
    return pd.DataFrame({"mean": scores.mean(), "stderr": scores.sem()})


def _as_the_trees_saw(fitted: TreeModel, X: Any, y: Any) -> tuple[Any, np.ndarray]:
    """Return X after the pipeline as float32, and y as class numbers or floats."""
    if fitted.trees[0].n_outputs_ > 1:
        raise ValueError("oob_mdi handles one output. Fit a model for each column of y.")
    if getattr(fitted.trees[0], "is_categorical_", None) is not None:
        raise ValueError("oob_mdi cannot follow categorical_features. Encode them in a Pipeline.")
    for transformer in fitted.transformers:
        X = transformer.transform(X)
    X = validate_data(
        fitted.estimator,
        X,
        reset=False,
        dtype=np.float32,
        order="C",
        accept_sparse="csr",
        ensure_all_finite="allow-nan",
    )
    y = np.ravel(y)
    if len(y) != X.shape[0]:
        raise ValueError(f"X has {X.shape[0]} rows, but y has {len(y)} values.")
    if not is_classifier(fitted.estimator):
        return X, y.astype(float)
    classes = pd.Index(fitted.estimator.classes_).get_indexer(y)
    if (classes < 0).any():
        raise ValueError(NOT_TRAINING_DATA.format("y has a class that the model never saw"))
    return X, classes


def _require_out_of_bag_rows(fitted: TreeModel, draws: list[np.ndarray], y: np.ndarray) -> None:
    reached = 1 + max(drawn.max() for drawn in draws)
    if reached > len(y):
        raise ValueError(NOT_TRAINING_DATA.format(f"they drew from at least {reached} rows"))
    # The size of the training set is not public, but draws that all miss the last rows betray it.
    if (reached / len(y)) ** sum(map(len, draws)) < 1e-9:
        cause = f"no tree drew any row after the first {reached}, so leave the others out"
        raise ValueError(NOT_TRAINING_DATA.format(cause))

    rate = sum(np.bincount(drawn, minlength=len(y)) == 0 for drawn in draws) / len(draws)
    if not np.any(rate):
        raise ValueError("Every tree saw every row, so none is out of bag. Use bootstrap=True.")
    if is_classifier(fitted.estimator):
        by_class = pd.Series(rate).groupby(fitted.estimator.classes_[y]).mean()
        if by_class.min() < MIN_OUT_OF_BAG_RATE:
            raise NeverOutOfBagError(
                f"Class {by_class.idxmin()} is almost never out of bag ({by_class.min():.1%} of "
                "the time), so its splits cannot be checked. Weights make the trees draw it too "
                'often: use class_weight="balanced_subsample" in a forest, or no weights.'
            )


def _score_trees(
    trees: list[Any], columns: list[np.ndarray], draws: list[np.ndarray], X: Any, y: np.ndarray
) -> np.ndarray:
    scores = np.zeros((len(trees), X.shape[1]))
    for row, tree, given, drawn in zip(scores, trees, columns, draws, strict=True):
        has_all_columns = np.array_equal(given, np.arange(X.shape[1]))
        leaf = tree.apply(X if has_all_columns else X[:, given], check_input=False)
        counts = np.bincount(drawn, minlength=len(y))
        impurity = (_crossed_gini if is_classifier(tree) else _crossed_variance)(
            tree, leaf, counts, y
        )
        # A node that no out-of-bag row reaches has NaN impurity, which skips its parent's split.
        splits, decreases = split_decreases(tree.tree_, impurity)
        row += np.bincount(given[tree.tree_.feature[splits]], np.nan_to_num(decreases), len(row))
    return scores


def _crossed_gini(tree: Any, leaf: np.ndarray, counts: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return 1 - Σ p·p' at each node, from in-bag shares p and out-of-bag shares p'."""
    arrays = tree.tree_
    weight, stored = arrays.weighted_n_node_samples, arrays.value[:, 0].T
    cell = y * arrays.node_count + leaf
    at_leaves = [np.bincount(cell, rows, stored.size) for rows in (counts, counts == 0)]
    totals = _add_up_subtrees(arrays, np.reshape(at_leaves, (-1, arrays.node_count)))
    inside, outside = np.split(totals, 2)
    # The root reveals the class weights. They apply to in-bag rows only.
    inside = inside * (stored[:, :1] * weight[0] / np.maximum(inside[:, :1], 1))
    _require_match(inside.sum(axis=0), weight)
    if tree.monotonic_cst is None:  # constraints clip the stored values
        _require_match(inside / weight, stored)
    with np.errstate(invalid="ignore"):
        return 1 - (inside * outside).sum(axis=0) / (weight * outside.sum(axis=0))


def _crossed_variance(tree: Any, leaf: np.ndarray, counts: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the average of the in-bag and out-of-bag squared errors about the in-bag mean."""
    arrays = tree.tree_
    centred = y - y.mean()  # keeps the sums of squares accurate
    at_leaves = [
        np.bincount(leaf, rows * centred**power, arrays.node_count)
        for rows in (counts, counts == 0)
        for power in range(3)
    ]
    weight, total, squares, n_out, total_out, squares_out = _add_up_subtrees(arrays, at_leaves)
    _require_match(weight, arrays.weighted_n_node_samples)
    mean = total / weight

    # Constraints clip the stored values below the root, and absolute error stores medians.
    node = leaf if tree.monotonic_cst is None else np.zeros_like(leaf)
    stored = arrays.value[node, 0, 0]
    if tree.criterion == "absolute_error":
        _require_match(counts @ np.abs(y - stored), counts @ arrays.impurity[node], y.std())
    else:
        _require_match(mean[node] + y.mean(), stored, y.std())
    with np.errstate(invalid="ignore"):
        error_out = (squares_out - 2 * mean * total_out) / n_out + mean**2
    return (squares / weight - mean**2 + error_out) / 2


def _add_up_subtrees(arrays: Any, at_leaves: Any) -> np.ndarray:
    """Turn each row of totals at the leaves into totals at every node."""
    nowhere = arrays.node_count  # an extra slot, above the root
    above = np.full(nowhere + 1, nowhere)
    splits = np.flatnonzero(arrays.children_left != LEAF)
    above[arrays.children_left[splits]] = above[arrays.children_right[splits]] = splits
    totals = np.zeros((len(at_leaves), nowhere + 1))
    totals[:, :nowhere] = at_leaves
    # Pass totals up 1 level, then 2, 4, 8...: a tree 1000 levels deep takes 10 rounds.
    for _ in range(int(arrays.max_depth).bit_length()):
        for row in totals:
            row += np.bincount(above, row)
        above = above[above]
    return totals[:, :nowhere]


def _require_match(rebuilt: Any, stored: Any, scale: float = 1.0) -> None:
    if not (np.abs(rebuilt - stored) <= 1e-7 * (scale + np.abs(stored))).all():
        raise ValueError(NOT_TRAINING_DATA.format("their rows do not rebuild a tree's leaves"))
