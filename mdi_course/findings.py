"""What a notebook that runs its own rounds imports. New work calls ``mdi_course.audit.audit``."""

from typing import Any

import numpy as np
import pandas as pd

from mdi_course.audit.families import CORRELATED, correlated_groups  # noqa: F401
from mdi_course.audit.noise import planted_noise  # noqa: F401
from mdi_course.audit.rounds import NEVER_OUT_OF_BAG
from mdi_course.audit.tables import Problem
from mdi_helpers import mdi_summary, oob_mdi
from mdi_helpers.out_of_bag import NeverOutOfBagError

RELIABLY = 0.9  # the share of rounds that something must win


def corrected_score(forest: Any, X: pd.DataFrame, y: pd.Series, groups: Any) -> pd.Series:
    """Return ``oob_mdi``'s mean, or blanks if weights leave a class never out of bag."""
    try:
        return oob_mdi(forest, X, y, feature_groups=groups)["mean"]
    except NeverOutOfBagError:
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
    lines += problem.warnings
    if scores["corrected score"].hasnans:
        lines.append(NEVER_OUT_OF_BAG)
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
