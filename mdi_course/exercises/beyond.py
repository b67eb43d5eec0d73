"""The exercises of lessons 13 and 14. Checking them needs none of those lessons' libraries."""

import numpy as np
import pandas as pd

from mdi_course.exercises import mistakes as known
from mdi_course.exercises.grading import Cases, Exercise

RENTS, ERRORS_LEFT = np.array([2, 6, 10, 14]), np.array([-2, 2, -2, 2])
NOTHING, ONLY_A, ONLY_B, BOTH = 10, 14, 11, 20
FOREST_RULE = "That is the forest's rule. Boosting adds up raw credits, and normalises once."


def _splits() -> Cases:
    ledgers = [
        (["a", "a", "b"], [6, 2, 1]),
        (["size", "age", "size", "floor", "age", "size"], [9, 5, 2, 3, 0.5, 1]),
        (["z", "y", "y", "y", "y"], [0.2, 8, 1, 1, 1]),
    ]
    tables = [{"feature": features, "gain": gains} for features, gains in ledgers]
    return {f"pd.DataFrame({table})": (pd.DataFrame(table),) for table in tables}


def _summary(splits: pd.DataFrame, how: str) -> pd.Series:
    return splits.groupby("feature")["gain"].agg(how)


def _raw_credits() -> Cases:
    short = {"a": [6, 1], "b": [2, 3]}
    long = {"x": [9, 0, 1, 0], "y": [1, 4, 0, 2], "z": [0, 1, 0.5, 3]}
    questions = [(short, "a", 1), (short, "b", 2), (long, "y", 3), (long, "z", 2)]
    return {
        f"pd.DataFrame({table}), {name!r}, {n_trees}": (pd.DataFrame(table), name, n_trees)
        for table, name, n_trees in questions
    }


def _share_so_far(per_tree: pd.DataFrame, name: str, n_trees: int) -> float:
    return float(known.normalised(per_tree.head(n_trees).sum())[name])


def _pushes(*, with_target: bool) -> Cases:
    examples = [
        ({"a": [2, -2], "b": [0, 1]}, [5, 1]),
        ({"a": [1, -3, 0.5], "b": [-2, -2, -1], "c": [0, 0, 4]}, [0, 1, 1]),
        ({"x": [0.1, 0.3, -0.2, 0], "y": [1, -1, 2, -6]}, [10, 14, 30, 2]),
    ]
    if with_target:
        return {
            f"pd.DataFrame({table}), pd.Series({y})": (pd.DataFrame(table), pd.Series(y))
            for table, y in examples
        }
    return {f"pd.DataFrame({table})": (pd.DataFrame(table),) for table, _ in examples}


def _times(contributions: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    return contributions.mul(y, axis=0)


EXERCISES = {
    "13.1": Exercise(
        lambda: 1 - ERRORS_LEFT.var() / RENTS.var(),
        (
            "Start with the errors from the mean rent, and their variance.",
            "Tree 1 predicts the mean error on each side. Take that away: what variance is left?",
        ),
        {
            FOREST_RULE: lambda: np.mean([1, 0]),
            known.NOT_NORMALISED: lambda: RENTS.var() - ERRORS_LEFT.var(),
            "That is the importance of B.": lambda: ERRORS_LEFT.var() / RENTS.var(),
            "You took square roots. The impurity is the variance, not the SD.": lambda: (
                1 - ERRORS_LEFT.std() / RENTS.std()
            ),
        },
    ),
    "13.2": Exercise(
        lambda splits: known.normalised(_summary(splits, "mean")),
        (
            "First find one number for each feature. Then make those numbers add up to 1.",
            'splits.groupby("feature")["gain"] gathers the gains of each feature.',
        ),
        {
            "That is the total gain. This asks for the average gain of a split.": lambda splits: (
                known.normalised(_summary(splits, "sum"))
            ),
            "That counts the splits, as LightGBM does.": lambda splits: known.normalised(
                _summary(splits, "count")
            ),
            known.NOT_NORMALISED: lambda splits: _summary(splits, "mean"),
            "Divide by the sum of the averages, not of all the gains.": lambda splits: (
                _summary(splits, "mean") / splits["gain"].sum()
            ),
        },
        _splits,
    ),
    "13.3": Exercise(
        _share_so_far,
        (
            "per_tree.head(n_trees) keeps the first trees.",
            "Add up each column of those rows before you divide anything.",
        ),
        {
            FOREST_RULE: lambda per_tree, name, n_trees: _share_so_far(
                per_tree.div(per_tree.sum(axis=1), axis=0), name, n_trees
            ),
            "One tree too many: .loc includes its end.": lambda per_tree, name, n_trees: (
                _share_so_far(per_tree, name, n_trees + 1)
            ),
        },
        _raw_credits,
    ),
    "14.1": Exercise(
        lambda: ((ONLY_A - NOTHING) + (BOTH - ONLY_B)) / 2,
        (
            "There are two orders: A then B, and B then A.",
            "When A comes second, the guess has already moved to where B alone puts it.",
        ),
        {
            "That is A's push when it comes first. Average over both orders.": lambda: (
                ONLY_A - NOTHING
            ),
            "That is A's push when it comes second. Average over both orders.": lambda: (
                BOTH - ONLY_B
            ),
            "That is B's value.": lambda: ((ONLY_B - NOTHING) + (BOTH - ONLY_A)) / 2,
            "That splits the whole rise evenly. Work out A's push in each order.": lambda: (
                (BOTH - NOTHING) / 2
            ),
        },
    ),
    "14.2": Exercise(
        lambda values: known.normalised(values.abs().mean()),
        (
            "A push down is as large as a push up.",
            "values.abs() drops the signs. Do that before anything else.",
        ),
        {
            "Pushes up and down have cancelled. Drop the signs before you average.": (
                lambda values: known.normalised(values.mean().abs())
            ),
            "The signs are still there. Drop them before you average.": lambda values: (
                known.normalised(values.mean())
            ),
            known.NOT_NORMALISED: lambda values: values.abs().mean(),
        },
        lambda: _pushes(with_target=False),
    ),
    "14.3": Exercise(
        lambda pushes, y: _times(pushes, y - y.mean()).mean(),
        (
            "Start with y - y.mean(): how far each row is above or below the average.",
            "Loop over the columns. Multiply each by those distances, row by row.",
        ),
        {
            "Take the mean of y away from y first.": lambda pushes, y: _times(pushes, y).mean(),
            "A DataFrame times a Series matches the Series to the columns, not to the rows. "
            "Multiply one column at a time.": lambda pushes, y: (pushes * (y - y.mean())).mean(),
            "That is the sum over the rows. Take the mean.": lambda pushes, y: _times(
                pushes, y - y.mean()
            ).sum(),
            "Keep the signs: a push the wrong way must count against the feature.": (
                lambda pushes, y: _times(pushes, y - y.mean()).abs().mean()
            ),
        },
        lambda: _pushes(with_target=True),
    ),
}
