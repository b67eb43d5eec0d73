"""Put the verdicts, and the way that they were reached, into plain words."""

from collections.abc import Iterable
from typing import Any

from mdi_course.audit.splits import Split
from mdi_course.audit.tables import Problem
from mdi_course.audit.verdicts import MATTERS, UNCLEAR, Verdicts

MOST_NAMES = 12


def in_words(judged: Verdicts) -> list[str]:
    wins = sum(skill > 0 for skill in judged.round_skills)
    lines = [
        f"Skill {judged.skill:.2f}, where 0 is the baseline and 1 is perfect. The model beat the "
        f"baseline in {wins} of {len(judged.round_skills)} rounds."
    ]
    if judged.skill <= 0:
        return [
            *lines,
            "The model has no skill, so its scores describe noise: do not rank by them.",
        ]

    verdict = judged.columns["verdict"]
    for name, row in judged.columns[verdict == MATTERS].iterrows():
        lines.append(f"'{name}' matters: shuffling it costs {_amount(row)} of skill.")
    for _, family in judged.families.iterrows():
        line = f"{_listed(family['members'])} move together, and can cover for each other."
        if family["matters"]:
            line += f" Shuffled as one they cost {_amount(family)}, so do not drop them all."
        lines.append(line)
    if (verdict == UNCLEAR).any():
        lines.append(
            f"No clear evidence for {_listed(verdict.index[verdict == UNCLEAR])}. That takes a "
            f"score above the planted noise, and {judged.standard_errors_needed:.1f} standard "
            "errors above 0."
        )
    return [*lines, "This says what the model uses to predict, not what causes what."]


def method(problem: Problem, model: Any, splits: list[Split]) -> str:
    ways = []
    if problem.groups is not None:
        ways.append(f"keep each of the {problem.groups.nunique()} subjects together")
    if problem.label_ends is not None:
        ways.append("are purged stretches of time")
    name = "A random forest" if model is None else type(model).__name__
    text = (
        f"{name} was fitted {len(splits)} times, to parts of {len(problem.y):,} rows. "
        f"The folds {' and '.join(ways) or 'are drawn at random'}."
    )
    if any(split.is_sampled for split in splits):
        train, test = max(len(s.train) for s in splits), max(len(s.test) for s in splits)
        text += f" For speed, each round sampled {train:,} training rows and {test:,} test rows."
    return text


def _amount(row: Any) -> str:
    return f"{row['permutation']:.3f} ± {row['stderr']:.3f}"


def _listed(names: Iterable[str]) -> str:
    quoted = [f"'{name}'" for name in names]
    if len(quoted) > MOST_NAMES:
        quoted[MOST_NAMES - 1 :] = [f"{len(quoted) - MOST_NAMES + 1} more"]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))
