"""The exercises of lesson 12."""

from itertools import product
from math import log

import pandas as pd
from sklearn.metrics import mutual_info_score

from mdi_course.exercises.grading import Cases, Exercise, literally

FIRST, AFTER_B, AFTER_C, LAST = 0.1, 0.3, 0.2, 0.6


def _told_by(X: pd.DataFrame, y: pd.Series, known: list[str]) -> float:
    groups = [str(row) for row in X[known].to_numpy()]
    return float(mutual_info_score(groups, y) / log(2))


def _adds(X: pd.DataFrame, y: pd.Series, name: str, known: list[str]) -> float:
    return _told_by(X, y, [*known, name]) - _told_by(X, y, known)


def _switches() -> Cases:
    X = pd.DataFrame(product([0, 1], repeat=3), columns=["a", "b", "c"])
    labels = {"a and (b or c)": X.eval("a & (b | c)"), "a + b + c": X.sum(axis=1)}
    questions = [("a", []), ("b", ["a"]), ("a", ["b", "c"])]
    return {
        f"the 8 rows of a, b and c; {rule}; {name!r}; {known}": (X, y, name, known)
        for (rule, y), (name, known) in product(labels.items(), questions)
    }


EXERCISES = {
    "12.1": Exercise(
        lambda: (FIRST + (AFTER_B + AFTER_C) / 2 + LAST) / 3,
        ("Write out the six orders of a, b and c.", "In how many of them does a come first?"),
        {
            "You averaged the four cases. Average the six orders: some cases occur twice.": (
                lambda: (FIRST + AFTER_B + AFTER_C + LAST) / 4
            )
        },
    ),
    "12.2": Exercise(
        _adds,
        ("Call remaining twice.", "Compare what remains given known, and given known + [name]."),
        {
            "That is what the feature tells alone. Take what is known into account.": (
                lambda X, y, name, _: _adds(X, y, name, [])
            ),
            "Wrong sign: subtract what remains afterwards from what remained before.": (
                lambda X, y, name, known: -_adds(X, y, name, known)
            ),
        },
        _switches,
    ),
    "12.3": Exercise(
        lambda n_copies: 1 / (n_copies + 1),
        ("What does the feature add once a copy is known?", "How often does it come first?"),
        {"The original competes too: there is one more column than copies.": lambda n: 1 / n},
        literally((1,), (2,), (7,)),
    ),
}
