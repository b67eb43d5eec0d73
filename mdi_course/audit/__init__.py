"""From a table of your own to findings about its columns.

The data flows one way: table, problem (``tables``), splits, rounds, verdicts, report.
"""

import warnings
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from mdi_course.audit import findings, verdicts
from mdi_course.audit.families import correlated_groups
from mdi_course.audit.layout import as_frame
from mdi_course.audit.learners import make_learner, task_of
from mdi_course.audit.report import Report
from mdi_course.audit.rounds import run_rounds
from mdi_course.audit.splits import make_splits
from mdi_course.audit.tables import prepare

__all__ = ["Report", "audit", "prepare"]


def audit(
    table: pd.DataFrame,
    target: Hashable,
    *,
    model: Any = None,
    groups: Any = None,
    label_ends: Any = None,
    sample_weight: Any = None,
    keep: Iterable[Hashable] = (),
    task: str | None = None,
    random_state: int | np.random.Generator | np.random.RandomState | None = 0,
    n_jobs: int | None = None,
) -> Report:
    """Report which columns of ``table`` help a model to predict ``target`` on unseen rows.

    ``model`` is any scikit-learn-style estimator or pipeline, by default a random forest. Copies
    of it are fitted. ``groups`` says whose row each is, and ``sample_weight`` how much it counts:
    each is a column's name, or a value for each row. ``label_ends`` names the column of times,
    or, if the index holds when each label starts, the column of when it ends. The columns in
    ``keep`` are taken as typed, and never for identifiers. ``task`` is "classification" or
    "regression", for a numeric target that could be either.
    """
    table = as_frame(table)
    task = task_of(model, task)
    problem = prepare(table, target, sample_weight, label_ends, keep, task, groups=groups)
    for text in problem.warnings:
        warnings.warn(text, stacklevel=2)

    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31 - 1)
    rng = np.random.default_rng(random_state)
    splits = make_splits(problem, rng)
    learner = make_learner(problem, model, splits)
    families = correlated_groups(problem)
    rounds = run_rounds(problem, learner, splits, families, rng, n_jobs)

    judged = verdicts.judge(list(problem.sources), families, rounds)
    notes = [note for note in problem.notes if note not in problem.warnings]
    notes += [findings.method(problem, model, splits), *learner.notes]
    notes += [note for one in rounds for note in one.notes]
    own_names = {str(name): name for name in table}
    return Report(
        target=str(target),
        skill=judged.skill,
        table=judged.columns.rename(index=own_names),
        planted=judged.planted,
        families=judged.families,
        warnings=problem.warnings,
        findings=findings.in_words(judged),
        notes=list(dict.fromkeys(notes)),
        standard_errors_needed=judged.standard_errors_needed,
    )
