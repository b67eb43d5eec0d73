"""Columns that are known to be useless, as a yardstick for the others."""

import numpy as np
import pandas as pd

from mdi_course.audit.tables import Problem


def planted_noise(problem: Problem, seed: int) -> pd.DataFrame:
    """Return useless columns of each kind that the table could hold, fresh for each seed."""
    rng, n_rows = np.random.default_rng([seed, 20_260]), len(problem.X)  # not the reader's stream
    noise = {
        "planted coin": rng.integers(2, size=n_rows),
        "planted die": rng.integers(6, size=n_rows),
        "planted number": rng.standard_normal(n_rows),
    }
    if problem.label_ends is not None:
        noise["planted walk"] = rng.standard_normal(n_rows).cumsum()
    if problem.groups is not None:
        noise["planted trait"] = rng.standard_normal(problem.groups.max() + 1)[problem.groups]
    if taken := noise.keys() & {*problem.sources, *problem.given_X}:
        raise ValueError(f"The column '{taken.pop()}' has the name of a planted one. Rename it.")
    return pd.DataFrame(noise)
