"""Pool the rounds, and decide which columns matter."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.stats

from mdi_course.audit.rounds import Round

# The share of tables in which a useless column would pass, if the rows' rises were independent.
# The folds share training rows, so the real share is higher: benchmarks/audit.py measures it.
FALSE_ALARMS = 0.01
MATTERS, IN_FAMILY, UNCLEAR, NO_SKILL = "matters", "matters in its family", "unclear", "no skill"


@dataclass(frozen=True)
class Verdicts:
    skill: float
    round_skills: list[float]
    standard_errors_needed: float
    columns: pd.DataFrame
    planted: pd.DataFrame
    families: pd.DataFrame


def judge(names: list[str], families: list[list[str]], rounds: list[Round]) -> Verdicts:
    """A column matters if the model has skill, and its rise clears the planted noise and luck."""
    baseline_loss = sum(one.baseline_loss for one in rounds)
    skill = _skill(sum(one.loss for one in rounds), baseline_loss)
    rises, n_units = _pooled_rises(rounds)
    rises /= baseline_loss or 1.0

    # Bonferroni's rule. It is halved because a chance pattern of either sign, which the training
    # and the test rows share, raises the loss.
    chance = FALSE_ALARMS / (len(names) + len(families)) / 2
    needed = float(scipy.stats.t.isf(chance, n_units - 1))
    measures = pd.concat([one.measures for one in rounds]).groupby(level=0, sort=False).mean()
    scores = rises.iloc[: len(measures)].set_axis(measures.index).join(measures)
    planted = scores.drop(index=names)

    def passes(rows: pd.DataFrame) -> pd.Series:
        bar = np.maximum(needed * rows["stderr"], max(planted["permutation"].max(), 1e-9))
        return (rows["permutation"] > bar) & (skill > 0)

    together = rises.iloc[len(measures) :].reset_index(drop=True)
    together = together.assign(matters=passes(together), members=pd.Series(families, dtype=object))
    alone = passes(scores.loc[names])
    verdict = alone.map({True: MATTERS, False: UNCLEAR if skill > 0 else NO_SKILL})
    for members in together.loc[together["matters"], "members"]:
        if not alone[members].any():  # dropping whatever does not matter would lose them all
            verdict[members] = IN_FAMILY
    columns = scores.loc[names].assign(verdict=verdict, matters=verdict.isin([MATTERS, IN_FAMILY]))
    return Verdicts(
        skill=skill,
        round_skills=[_skill(one.loss, one.baseline_loss) for one in rounds],
        standard_errors_needed=needed,
        columns=_ranked(columns),
        planted=_ranked(planted),
        families=_ranked(together).reset_index(drop=True),
    )


def _skill(loss: float, baseline_loss: float) -> float:
    return 1 - loss / baseline_loss if baseline_loss else 0.0


def _pooled_rises(rounds: list[Round]) -> tuple[pd.DataFrame, int]:
    """Return each shuffle's total rise in loss with its standard error, and the number of units.

    A unit that is tested in several rounds is still one piece of evidence.
    """
    rises = pd.concat([one.rises for one in rounds]).groupby(level=0).sum()
    weights = pd.concat([one.unit_weights for one in rounds]).groupby(level=0).sum()
    surprises = rises - np.outer(weights / weights.sum(), rises.sum())
    stderr = surprises.std() * np.sqrt(len(rises))
    return pd.DataFrame({"permutation": rises.sum(), "stderr": stderr}), len(rises)


def _ranked(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values("permutation", ascending=False, kind="stable")
