"""Feedback on the lessons' exercises. The answers are in this package, so read it afterwards."""

from typing import Any

from mdi_course.exercises import forests, limits, own_model, pitfalls, primers, single_trees
from mdi_course.exercises.grading import feedback

EXERCISES = single_trees.EXERCISES | forests.EXERCISES | pitfalls.EXERCISES
EXERCISES |= primers.EXERCISES | limits.EXERCISES
EXERCISES |= own_model.EXERCISES


def check(exercise: str, answer: Any = ..., *, hint: int = 0) -> None:
    """Say whether an answer is right and, if not, why. ``hint=1`` or ``hint=2`` adds hints.

    >>> check("1.1", 1.5)
    Exercise 1.1: correct.
    >>> check("1.1", 1.04)
    Exercise 1.1: not yet. Natural logarithms: bits need base 2, so use log2.
    """
    if str(exercise) not in EXERCISES:
        raise ValueError(f"There is no exercise {exercise!r}. Choose from {', '.join(EXERCISES)}.")
    chosen = EXERCISES[str(exercise)]
    print(f"Exercise {exercise}: {feedback(chosen, answer, reveal=hint >= 2)}")
    for number, text in enumerate(chosen.hints[:hint], 1):
        print(f"Hint {number}: {text}")
