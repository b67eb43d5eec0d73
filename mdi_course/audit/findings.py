"""Planted noise, correlated columns, and findings in plain words (lesson 11)."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from mdi_course.audit.tables import Problem
from mdi_helpers import mdi_summary, oob_mdi

CORRELATED = 0.7
RELIABLY = 0.9  # the share of rounds that something must win


def planted_noise(problem: Problem, seed: int) -> pd.DataFrame:
    """Return columns that are known to be useless: fresh for each seed, and of several kinds."""
    rng, n_rows = np.random.default_rng([seed, 20_260]), len(problem.X)  # not the reader's stream
    noise = {
        "planted coin": rng.integers(2, size=n_rows),
        "planted die": rng.integers(6, size=n_rows),
        "planted number": rng.standard_normal(n_rows),
    }
    if problem.label_ends is not None:
        noise["planted walk"] = rng.standard_normal(n_rows).cumsum()
    if taken := noise.keys() & problem.sources.keys():
        raise ValueError(f"The column '{taken.pop()}' has the name of a planted one. Rename it.")
    return pd.DataFrame(noise)


def correlated_groups(problem: Problem) -> list[list[str]]:
    """Return the sets of original columns that are linked by a rank correlation of 0.7 or more."""
    owner = pd.Series({part: name for name, parts in problem.sources.items() for part in parts})
    strength = problem.X.rank().corr(min_periods=20).abs()
    linked = strength.groupby(owner).max().T.groupby(owner).max() >= CORRELATED
    _, labels = connected_components(linked.to_numpy(), directed=False)
    groups = [list(linked.index[labels == label]) for label in np.unique(labels)]
    return [group for group in groups if len(group) > 1]


def corrected_score(forest: Any, X: pd.DataFrame, y: pd.Series, groups: Any) -> pd.Series:
    """Return ``oob_mdi``'s mean, or blanks if weights leave a class never out of bag."""
    try:
        return oob_mdi(forest, X, y, feature_groups=groups)["mean"]
    except ValueError as error:
        if "almost never out of bag" not in str(error):
            raise
        return mdi_summary(forest, feature_groups=groups)["mean"] * np.nan


def findings(problem: Problem, skill: pd.Series, scores: pd.DataFrame) -> list[str]:
    """Put the rounds into words. ``scores`` has a row for each round and feature."""
    falls = scores["permutation"].unstack()
    rounds = len(falls)
    if (skill > 0).mean() < RELIABLY:
        return [
            f"The model beat the baseline in only {(skill > 0).sum()} of {rounds} rounds. "
            "Its importances describe noise as much as anything, so do not rank by them."
        ]
    ours = falls[list(problem.sources)]
    ours = ours[ours.mean().sort_values(ascending=False).index]
    best_noise = falls.drop(columns=ours.columns).max(axis=1).clip(lower=0)
    wins = ours.gt(best_noise, axis=0).sum()

    lines = [f"The model beat the baseline in {(skill > 0).sum()} of {rounds} rounds."]
    lines += [problem.time_warning] if problem.time_warning else []
    if scores["corrected score"].hasnans:
        lines.append(
            "The corrected score is missing from some or all rounds: the weights make the trees "
            "draw one class so often that it is almost never out of bag."
        )
    if problem.label_ends is not None:
        lines.append(
            "The rows are in time order, so MDI and the corrected score are unreliable. "
            "This ranking is by purged permutation, which is noisy when the folds are short."
        )
    for name, won in wins.items():
        verdict = (
            "matters to the model"
            if won >= RELIABLY * rounds
            else "is not clearly better than noise"
        )
        lines.append(f"'{name}' {verdict}: it beat the planted noise in {won} of {rounds} rounds.")
    for group in correlated_groups(problem):
        lines.append(
            f"{', '.join(map(repr, group))} move together and can cover for each other. "
            "Do not drop them all for their low scores; judge them as a group."
        )
    return lines
