"""Tell from a table's values whether its rows repeat a subject, or drift in order.

Either lets a test row have a near copy among the training rows. Everything here works on ranks,
so that units and outliers do not count.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.stats
from pandas.api import types
from sklearn.linear_model import LinearRegression

from mdi_course.audit.columns import MAX_CATEGORIES, as_numbers, is_called_id, is_whole

MIN_SUBJECTS = 8
BY_LUCK = 1e-4  # small, because every column is tried
FAR = 5  # rows; a drifting column changes more over this many than over one


def dependence_warnings(
    columns: dict[str, pd.Series],
    features: list[str],
    y: pd.Series,
    groups: pd.Series | None,
    is_timed: bool,
) -> tuple[str | None, str | None]:
    """Return a warning about subjects and one about drift. Each is None if there is no sign.

    ``columns`` holds all that could name a subject or a time, identifiers and the index included.
    """
    ranks = pd.DataFrame({name: _ranks(columns[name]) for name in features})
    targets = _whole_and_unexplained(_ranks(y), ranks)
    about_subjects = about_drift = None
    if groups is None and (name := _subject_column(columns, ranks, targets, is_timed)):
        groups = columns[name]
        about_subjects = (
            f"Rows seem to repeat a subject: those that share a value of '{name}' "
            f"({groups.nunique()} values in {len(y)} rows) are alike, in the target too. A model "
            "can then recognise the subject, and any column that helps it to will look important. "
            "Unless you will predict for these same subjects, name their column in groups."
        )
    if not is_timed and (order := _drifting_order(columns, ranks, targets, groups)):
        about_drift = (
            f"Rows seem to drift: in {order}, neighbours are alike, in the target too. Any column "
            "that drifts as well will look important. If that order is time, name the column of "
            "times in label_ends; if neighbours share a subject, name its column in groups."
        )
    return about_subjects, about_drift


def _ranks(values: pd.Series) -> pd.Series:
    if types.is_object_dtype(values):
        values = pd.Series(pd.factorize(values)[0], values.index)
    return as_numbers(values).rank(pct=True).fillna(0.5)


def _whole_and_unexplained(target: pd.Series, ranks: pd.DataFrame) -> pd.DataFrame:
    """Return the target, and what a straight-line fit to the features leaves of it.

    A strong feature can drown out the likeness of related rows, which a model then finds anyway.
    """
    left_over = target - LinearRegression().fit(ranks.to_numpy(), target).predict(ranks.to_numpy())
    is_dust = left_over.std() < 1e-6
    return pd.DataFrame({"whole": target, "unexplained": target if is_dust else left_over})


def _subject_column(
    columns: dict[str, pd.Series], ranks: pd.DataFrame, targets: pd.DataFrame, is_timed: bool
) -> str | None:
    """Return the column whose equal values mark rows that are alike, and unlike the next value's.

    The second part tells a patient's number from an age: patients 41 and 42 have nothing in
    common, while people aged 41 and 42 have.
    """
    found = {}
    for name, values in columns.items():
        codes = pd.Series(pd.factorize(values, sort=True)[0]).where(values.notna())
        count = values.nunique()
        if not MIN_SUBJECTS <= count <= 0.8 * values.count():
            continue
        if is_timed:  # purging already keeps apart rows that are bunched in time
            places = codes.index.to_series().groupby(codes)
            if (places.max() - places.min()).median() < len(codes) / FAR:
                continue
        shares = _between_values(targets, codes)
        if shares["alike"].max() < 0.1:
            continue
        others = _between_values(ranks.drop(columns=name, errors="ignore"), codes)
        fingerprints = ((others["alike"] > 0.8) & (others["jumps"] > 0.4)).sum()
        # A curve that the straight line missed leaves likeness too, so ask for a second sign.
        own = shares.max() if fingerprints or is_called_id(name) else shares.loc["whole"]
        if own["alike"] < 0.1:
            continue
        if count > MAX_CATEGORIES or is_called_id(name):
            is_subject = own["jumps"] > 0.15 or fingerprints > 0
        else:  # so few values are more often an ordinary category
            is_subject = fingerprints + (own["alike"] > 0.8 and own["jumps"] > 0) > 1
        if is_subject:
            is_label = types.is_object_dtype(values) or is_whole(values)
            found[name] = (is_called_id(name), is_label, count)
    return max(found, key=found.__getitem__, default=None)


def _between_values(ranks: pd.DataFrame, codes: pd.Series) -> pd.DataFrame:
    """Return two shares of each column's variance, or 0 where luck could explain them.

    ``alike`` lies between the codes, and ``jumps`` between one code and the next.
    """
    grouped = ranks.groupby(codes)
    means, sizes = grouped.mean(), grouped.size()
    count, spare = len(sizes), sizes.sum() - len(sizes)
    within = grouped.var().mul(sizes - 1, axis=0).sum() / spare
    between = ((means - ranks.mean()) ** 2).mul(sizes, axis=0).sum() / (count - 1)
    steps = (means.diff() ** 2).div(1 / sizes + 1 / sizes.shift(), axis=0).mean()

    def share(mean_square: pd.Series, freedom: float) -> pd.Series:
        is_real = mean_square > within * scipy.stats.f.isf(BY_LUCK, freedom, spare)
        return ((mean_square - within) / sizes.mean() / ranks.var()).where(is_real, 0.0)

    # Successive steps share a mean, so they count as two thirds of an independent one each.
    return pd.DataFrame({"alike": share(between, count - 1), "jumps": share(steps, count * 2 / 3)})


def _drifting_order(
    columns: dict[str, pd.Series],
    ranks: pd.DataFrame,
    targets: pd.DataFrame,
    groups: pd.Series | None,
) -> str | None:
    measured = [name for name in ranks if ranks[name].nunique() > MAX_CATEGORIES]
    table = np.column_stack([targets, ranks[measured]])
    for order, rows in _orders(columns, table, groups):
        y, unexplained, *features = rows.T
        if len(y) < 4 * FAR or not (_neighbours_are_alike(y) or _neighbours_are_alike(unexplained)):
            continue
        # A table that is merely sorted has alike neighbours too, but nothing in it wanders.
        is_sorted = _one_way(y) == 1 or np.count_nonzero(np.diff(y)) < min(len(set(y)), FAR * 4)
        if _wanders(y) and not is_sorted:
            return order
        if any(_wanders(values) and _one_way(values) < 0.9 for values in features):
            return order
    return None


def _orders(
    columns: dict[str, pd.Series], table: np.ndarray, groups: pd.Series | None
) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the table in each order that could be time: its own, and that of dates or counts."""
    rows = np.arange(len(table)) if groups is None else np.flatnonzero(~groups.duplicated())
    yield "the table's order", table[rows]
    rows = np.random.default_rng(0).permutation(rows)  # so that ties fall in no order
    for name, values in columns.items():
        if types.is_datetime64_any_dtype(values):
            yield f"order of '{name}'", pd.DataFrame(table).groupby(values).mean().to_numpy()
        elif is_whole(values) and values.nunique() > len(values) / (4 * FAR):
            yield f"order of '{name}'", table[values.iloc[rows].dropna().sort_values().index]


def _change(values: np.ndarray, lag: int) -> float:
    return float(np.mean((values[lag:] - values[:-lag]) ** 2))


def _neighbours_are_alike(values: np.ndarray) -> bool:
    return bool(_change(values, 1) < 2 * values.var() * (1 - 3 / np.sqrt(len(values))))


def _wanders(values: np.ndarray) -> bool:
    luck = 4 * np.sqrt(2 / len(values))  # four standard errors of the log of the ratio
    return bool(_change(values, FAR) > _change(values, 1) * np.exp(max(luck, 0.15)))


def _one_way(values: np.ndarray) -> float:
    """Return the share of a column's changes that go in their commoner direction."""
    steps = np.diff(values)
    return max((steps > 0).sum(), (steps < 0).sum()) / max(np.count_nonzero(steps), 1)
