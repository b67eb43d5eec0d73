"""The exercises of lessons 8 to 10."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import scipy.stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from mdi_course.exercises import mistakes as known
from mdi_course.exercises.grading import Cases, Exercise, literally
from mdi_helpers import PurgedKFold, make_strobl_data

IN_BAG, OUT_OF_BAG = np.array([0.9, 0.1]), np.array([0.6, 0.4])
TWO_COPIES = np.array([[0.5, 0.1], [0.1, 0.5], [0.4, 0.4], [0.6, 0.2]])


def _fitted_halves() -> Cases:
    cases = {}
    for n in (20, 60, 200):
        X, y = (part.to_numpy() for part in make_strobl_data(n_samples=2 * n, effect=0.3))
        model = DecisionTreeClassifier(random_state=0).fit(X[:n], y[:n])
        for column in (0, 4):
            name = f"a tree on {n} rows of Strobl's data, {n} test rows, and column {column}"
            cases[name] = (model, X[:n], y[:n], X[n:], y[n:], column)
    return cases


def _fall(model: Any, X: np.ndarray, y: np.ndarray, column: int) -> float:
    scrambled = X.copy()
    scrambled[:, column] = X[::-1, column]
    return float(model.score(X, y) - model.score(scrambled, y))


def _small_node_share(tree: Any, size: int, mistake: str | None = None) -> float:
    credit = known.credits(tree, mistake)
    sizes = tree.n_node_samples if mistake == known.DISTINCT_ROWS else tree.weighted_n_node_samples
    return float(credit[sizes < size].sum() / credit.sum())


def _bootstrapped_trees() -> Cases:
    forest = RandomForestClassifier(1, random_state=0).fit(*make_strobl_data(effect=0.2))
    tree = forest.estimators_[0].tree_
    return {f"a bootstrapped tree on Strobl's 120 rows, {n}": (tree, n) for n in (10, 30, 120)}


def _frames() -> Cases:
    X = pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6], "c": [7, 8, 9]}, [10, 20, 30])
    choices = [(["a"], [2, 1, 0]), (["a", "c"], [1, 2, 0]), (["c", "b"], [2, 0, 1])]
    return {
        f"pd.DataFrame({X.to_dict('list')}, index=[10, 20, 30]), {a}, {b}": (X, a, b)
        for a, b in choices
    }


def _training_rows(embargo: float, side: slice = slice(None)) -> int:
    """Count the training rows of exercise 10.1's fold."""
    splitter = PurgedKFold(5, label_ends=pd.Series(np.arange(100) + 5), embargo=embargo)
    train, _ = list(splitter.split(np.zeros(100)))[2]
    return int(np.isin(np.arange(100)[side], train).sum())


def _prices() -> Cases:
    examples = [([100, 110, 99], 1), ([10, 20, 40, 30, 60], 2), ([5, 4, 8, 10, 2, 3], 3)]
    return {f"pd.Series({a}), {days}": (pd.Series(a, dtype=float), days) for a, days in examples}


def _overlapped(train: np.ndarray, test: np.ndarray, horizon: int) -> float:
    return float((np.abs(test[:, None] - train).min(axis=1) <= horizon).mean())


EXERCISES = {
    "8.1": Exercise(
        lambda: 1 - IN_BAG @ OUT_OF_BAG,
        ("Draw one row from each set.", "Both are yes with chance 0.9 × 0.6."),
        {
            "You used the in-bag shares twice: that is plain Gini.": lambda: 1 - IN_BAG @ IN_BAG,
            "You used the out-of-bag shares twice; take one draw from each set.": lambda: (
                1 - OUT_OF_BAG @ OUT_OF_BAG
            ),
        },
    ),
    "8.2": Exercise(
        lambda model, X_train, y_train, X_test, y_test, column: _fall(
            model, X_test, y_test, column
        ),
        ("Work on a copy of the rows.", "X[::-1, column] is the column in reverse row order."),
        {
            known.TRAINING_ROWS: lambda model, X, y, _, __, column: _fall(model, X, y, column),
            "Wrong sign: take the scrambled score from the intact one.": (
                lambda model, _, __, X, y, column: -_fall(model, X, y, column)
            ),
        },
        _fitted_halves,
        must_not_edit=True,
    ),
    "8.3": Exercise(
        lambda tree, size: _small_node_share(tree, size),
        ("Start from lesson 5's credits.", "Select the splits by weighted_n_node_samples."),
        {
            known.NO_SHARE: partial(_small_node_share, mistake=known.NO_SHARE),
            known.DISTINCT_ROWS: partial(_small_node_share, mistake=known.DISTINCT_ROWS),
            "A node of exactly that size is not below it.": lambda tree, size: _small_node_share(
                tree, size + 1
            ),
        },
        _bootstrapped_trees,
    ),
    "9.1": Exercise(
        lambda: scipy.stats.sem(TWO_COPIES.sum(axis=1)),
        ("Add the two columns within each tree.", "Then take SD / sqrt(4) of the four sums."),
        {
            "Errors added: copies trade credit, so add within each tree first.": lambda: (
                scipy.stats.sem(TWO_COPIES).sum()
            ),
            "Copies taken as independent: add them within each tree first.": lambda: np.hypot(
                *scipy.stats.sem(TWO_COPIES)
            ),
            known.WRONG_SD: lambda: scipy.stats.sem(TWO_COPIES.sum(axis=1), ddof=0),
            known.SD_FOR_STDERR: lambda: TWO_COPIES.sum(axis=1).std(ddof=1),
        },
    ),
    "9.2": Exercise(
        lambda X, columns, order: X.assign(**{name: X[name].to_numpy()[order] for name in columns}),
        ("Copy X first.", "Assign a NumPy array: pandas would line a DataFrame up by its index."),
        {
            "Nothing moved: pandas lined the rows up by index again. Assign .to_numpy().": (
                lambda X, columns, order: X
            ),
            "Every column moved: leave the others in place.": lambda X, _, order: X.iloc[order],
        },
        _frames,
        must_not_edit=True,
        must_keep_index=True,
    ),
    "9.3": Exercise(
        lambda family_size, n_features, max_features: scipy.stats.hypergeom.sf(
            0, n_features, family_size, max_features
        ),
        ("Find the chance that no member is offered.", "math.comb counts the possible offers."),
        {
            "Drawn with replacement: a split is never offered one column twice.": (
                lambda size, n, offered: 1 - (1 - size / n) ** offered
            )
        },
        literally((1, 4, 1), (1, 4, 2), (4, 40, 6), (10, 40, 6)),
    ),
    "10.1": Exercise(
        lambda: _training_rows(0.02),
        ("Purge on both sides of the test fold.", "The last test label ends on day 64."),
        {
            "No embargo: drop two more rows after the purged ones.": lambda: _training_rows(0),
            "Purged on one side only: labels overlap the test fold on both.": lambda: (
                40 + _training_rows(0.02, slice(60, None))
            ),
        },
    ),
    "10.2": Exercise(
        lambda prices, days: prices.pct_change(days),
        ("Use shift to fetch an earlier price.", "shift(days) looks back; shift(-days) ahead."),
        {
            "Looking ahead: that is the future return, a label.": lambda prices, days: (
                prices.shift(-days) / prices - 1
            ),
            "Looking ahead: the first rows were filled from later ones.": lambda prices, days: (
                prices.pct_change(days).bfill()
            ),
        },
        _prices,
    ),
    "10.3": Exercise(
        _overlapped,
        ("Find each test day's nearest training day.", "They overlap up to horizon days apart."),
        {
            "End points missed: labels exactly horizon days apart still touch.": (
                lambda train, test, horizon: _overlapped(train, test, horizon - 1)
            )
        },
        literally(
            (np.array([0]), np.array([1, 2]), 1),
            (np.array([0, 1, 8, 9]), np.array([2, 3, 4, 5, 6, 7]), 2),
            (np.array([0, 2, 4]), np.array([1, 3, 9]), 3),
        ),
    ),
}
