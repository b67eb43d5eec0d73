"""Choose each round's training and test rows, so that the test rows are really unseen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold

from mdi_course.audit.tables import Problem
from mdi_helpers import PurgedKFold

FOLDS, ROUNDS = 5, 10
MAX_TRAINING_ROWS, MAX_TEST_ROWS = 20_000, 4_000
EMBARGO = 0.01
STRETCHES = 20  # of time, taken to be independent of each other


@dataclass(frozen=True)
class Split:
    train: np.ndarray
    test: np.ndarray
    test_weights: np.ndarray
    is_sampled: bool


def make_splits(problem: Problem, rng: np.random.Generator) -> list[Split]:
    """Return five folds, twice over. A table so large that it is sampled needs them only once."""
    splits = []
    for train, test in _folds(problem, rng):
        if len(train) == 0 or len(test) == 0:
            raise ValueError(
                "With both groups and label_ends, a stretch of time holds too few subjects to "
                "leave rows for training and for testing. Give only one of the two."
            )
        fewer_train, _ = _sample(problem, train, MAX_TRAINING_ROWS, 5, rng)
        fewer_test, stands_for = _sample(problem, test, MAX_TEST_ROWS, 200, rng)
        is_sampled = len(fewer_train) + len(fewer_test) < len(train) + len(test)
        weights = problem.weights[fewer_test] * stands_for
        splits.append(Split(fewer_train, fewer_test, weights, is_sampled))
    return splits[:FOLDS] if all(split.is_sampled for split in splits) else splits


def independent_units(problem: Problem) -> np.ndarray:
    """Number the rows so that those which are not separate evidence share a number."""
    rows = np.arange(len(problem.y))
    if problem.label_ends is not None:
        return rows * STRETCHES // len(rows)
    return rows if problem.groups is None else pd.factorize(problem.groups)[0]


def _folds(problem: Problem, rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    rows = np.arange(len(problem.y))
    if problem.label_ends is not None:
        splitter = PurgedKFold(FOLDS, label_ends=problem.label_ends, embargo=EMBARGO)
        folds = list(splitter.split(rows))
        if problem.groups is None:
            return 2 * folds
        # Each half of the subjects is tested by a model of the other half, at other times.
        half = rng.permutation(problem.groups.max() + 1)[problem.groups] % 2
        return [
            (train[half[train] != tested], test[half[test] == tested])
            for tested in (0, 1)
            for train, test in folds
        ]
    kind = StratifiedKFold if problem.is_classification else KFold
    kind = kind if problem.groups is None else GroupKFold
    folds = []
    for seed in rng.integers(2**31, size=ROUNDS // FOLDS):
        splitter = kind(FOLDS, shuffle=True, random_state=seed)
        folds += splitter.split(rows, problem.y, problem.groups)
    return folds


def _sample(
    problem: Problem, rows: np.ndarray, most: int, least_a_class: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return about ``most`` of the rows, sparing rare classes, and how many each stands for."""
    if len(rows) <= most:
        return rows, np.ones(len(rows))
    classes = problem.y.iloc[rows] if problem.is_classification else np.zeros(len(rows))
    codes = pd.factorize(classes)[0]
    stands_for = np.zeros(len(rows))
    for code, size in enumerate(np.bincount(codes)):
        taken = max(round(size * most / len(rows)), min(size, least_a_class))
        stands_for[rng.choice(np.flatnonzero(codes == code), taken, replace=False)] = size / taken
    return rows[stands_for > 0], stands_for[stands_for > 0]
