"""Turn a table as people really have it into numbers that a forest can use (lesson 11)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from mdi_helpers import PurgedKFold

MIN_ROWS, MAX_ROWS, MAX_COLUMNS = 30, 50_000, 100
MIN_CLASS_ROWS = 5
MAX_NUMERIC_CLASSES = 10  # a target with more distinct numbers than this is a quantity
MAX_CATEGORIES = 20
DATE_KINDS = ("date", "datetime", "datetime64", "period")
NUMBER_LIKE = r"[-+(]?[$€£]? ?[-+]?\d[\d.,' ]*[%)$€£]?"
DATE_LIKE = r"\d{1,4}[-/.](?:\d{1,2}|[A-Za-z]{3})[-/.]\d{2,4}(?:[ T].*)?"


@dataclass(frozen=True)
class Problem:
    """A table made ready. ``sources`` maps each original column to its columns in ``X``."""

    X: pd.DataFrame
    y: pd.Series
    sources: dict[str, list[str]]
    is_classification: bool
    weights: np.ndarray
    label_ends: pd.Series | None
    notes: list[str]
    time_warning: str | None


def prepare(
    table: pd.DataFrame,
    target: Hashable,
    sample_weight: Any = None,
    label_ends: Any = None,
    keep: Iterable[Hashable] = (),
    task: str | None = None,
) -> Problem:
    """Encode ``table`` for predicting its column ``target``, and note every decision made.

    ``sample_weight`` is a column's name or a value for each row. ``label_ends`` is a column's
    name, when the table's index holds the start times, or a Series from start to end times with
    a row for each row of the table. The columns in ``keep`` are never taken for identifiers.
    ``task`` is "classification" or "regression", for a numeric target that could be either.
    """
    _check_shape(table)
    y = _tidy(_column(table, target, "target"), str(target)).reset_index(drop=True)
    weights, ends = _weights(table, sample_weight), _label_ends(table, label_ends)
    used = [name for name in (target, sample_weight, label_ends) if types.is_scalar(name)]
    kept = [keep] if isinstance(keep, str) else list(keep)
    for name in kept:
        _column(table, name, "keep")
    notes: list[str] = []

    rows = _usable_rows(y, weights, ends, notes)
    y = y.iloc[rows].reset_index(drop=True)
    is_classification = _is_classification(y, str(target), task, notes)
    if ends is not None:
        ends = ends.iloc[rows]
        PurgedKFold(label_ends=ends)  # reports bad times now, before any fitting

    encoded = {}
    for name in (name for name in table if name not in used):
        values = _tidy(table[name].iloc[rows].reset_index(drop=True), str(name))
        if values.nunique(dropna=False) < 2:
            notes.append(f"Left out '{name}': it has the same value in every row.")
        elif name not in kept and _is_identifier(values, str(name)):
            notes.append(
                f"Left out '{name}': it looks like an identifier, with a value of its own for "
                "nearly every row. If it is a real measurement, list it in keep."
            )
        else:
            encoded[str(name)] = _encode(values, str(name), notes)
    if not encoded:
        raise ValueError("No column is left to learn from. " + " ".join(notes))
    X = pd.concat(encoded.values(), axis=1)
    sources = {name: list(part) for name, part in encoded.items()}
    # Standardising a quantity puts every table's scores on one readable scale.
    y = y.astype(str) if is_classification else (y - y.mean()) / y.std()
    warning = _time_warning(table) if ends is None else None
    notes += [warning] if warning else []
    return Problem(X, y, sources, is_classification, weights[rows], ends, notes, warning)


def _time_warning(table: pd.DataFrame) -> str | None:
    dated = [f"'{name}'" for name in table if types.infer_dtype(table[name]) in DATE_KINDS]
    dated += ["the index"] if types.infer_dtype(table.index) in DATE_KINDS else []
    if not dated:
        return None
    return (
        f"There are dates in {dated[0]}. If the rows form a time series, set label_ends: without "
        "it, a column that merely drifts can look important, as in lesson 10."
    )


def _check_shape(table: pd.DataFrame) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a pandas DataFrame, not a {type(table).__name__}.")
    if len(table) > MAX_ROWS or table.shape[1] > MAX_COLUMNS:
        raise ValueError(
            f"The table has {len(table):,} rows and {table.shape[1]} columns; the limits are "
            f"{MAX_ROWS:,} and {MAX_COLUMNS}. Take a sample of the rows, or fewer columns."
        )
    names = pd.Index([str(name) for name in table])
    if names.has_duplicates:
        raise ValueError(f"Two columns are called '{names[names.duplicated()][0]}'. Rename one.")


def _column(table: pd.DataFrame, name: Any, purpose: str) -> pd.Series:
    if not isinstance(name, Hashable) or name not in table:
        given = repr(name) if types.is_scalar(name) else f"a {type(name).__name__}"
        raise ValueError(f"{purpose} must name one of the columns {list(table)}, but is {given}.")
    return table[name]


def _weights(table: pd.DataFrame, given: Any) -> np.ndarray:
    if given is None:
        return np.ones(len(table))
    values = _column(table, given, "sample_weight") if types.is_scalar(given) else given
    is_misaligned = isinstance(values, pd.Series) and not values.index.equals(table.index)
    if len(values) != len(table) or is_misaligned:
        raise ValueError("sample_weight needs a value for each row, in the order of the table.")
    weights = pd.to_numeric(pd.Series(values), errors="coerce").to_numpy(float, na_value=np.nan)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        name = f"'{given}'" if types.is_scalar(given) else "sample_weight"
        raise ValueError(f"{name} has a weight that is negative, missing or not a number.")
    return weights


def _label_ends(table: pd.DataFrame, given: Any) -> pd.Series | None:
    if given is None:
        return None
    ends = _column(table, given, "label_ends") if types.is_scalar(given) else given
    if not isinstance(ends, pd.Series) or len(ends) != len(table):
        raise ValueError("label_ends must be a Series of end times with a row for each table row.")
    if isinstance(table.index, pd.DatetimeIndex) and not ends.index.equals(table.index):
        raise ValueError("label_ends and the table have different dates, or a different order.")
    return ends


def _usable_rows(
    y: pd.Series, weights: np.ndarray, ends: pd.Series | None, notes: list[str]
) -> np.ndarray:
    """Return the positions of the rows to use, in time order if there is one."""
    gaps = {"no target": y.isna().to_numpy(), "a weight of 0": weights == 0}
    if ends is not None:
        gaps["no start or end time"] = ends.isna().to_numpy() | ends.index.isna()
    notes += [f"Left out {gap.sum()} rows with {why}." for why, gap in gaps.items() if gap.any()]
    rows = np.flatnonzero(~np.any(list(gaps.values()), axis=0))
    if len(rows) < MIN_ROWS:
        raise ValueError(f"Only {len(rows)} rows are usable; a fair test needs {MIN_ROWS} or more.")
    return rows if ends is None else rows[np.argsort(ends.index[rows], kind="stable")]


def _is_classification(y: pd.Series, name: str, task: str | None, notes: list[str]) -> bool:
    if task not in (None, "classification", "regression"):
        raise ValueError(f'task must be "classification", "regression" or None; got {task!r}.')
    is_numeric = types.is_float_dtype(y)
    if task == "regression" and not is_numeric:
        raise ValueError(f"The target '{name}' is not a number, so it cannot be a regression.")
    if y.nunique() < 2:
        raise ValueError(f"The target '{name}' has only one value, so there is nothing to predict.")
    is_quantity = is_numeric and (y.nunique() > MAX_NUMERIC_CLASSES or (y % 1).any())
    if task == "regression" or (task is None and is_quantity):
        notes.append(f"The target '{name}' is a quantity, so this is regression.")
        return False
    counts = y.value_counts()
    if counts.min() < MIN_CLASS_ROWS:
        raise ValueError(
            f"The class '{counts.idxmin()}' of the target '{name}' has only {counts.min()} rows, "
            f"and needs {MIN_CLASS_ROWS} to appear in both training and test rows. Merge or drop "
            'the rare classes or, if the target is a count, set task = "regression".'
        )
    notes.append(
        f"The target '{name}' has {len(counts)} classes; the smallest has {counts.min()} rows."
    )
    return True


def _tidy(values: pd.Series, name: str) -> pd.Series:
    """Return the column as floats or as trimmed text, with NaN for every kind of gap."""
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.to_timestamp()
    if types.infer_dtype(values) in DATE_KINDS:
        values = pd.to_datetime(values, utc=True) - pd.Timestamp(0, tz="UTC")
    if types.is_timedelta64_dtype(values):
        values = values / pd.Timedelta(days=1)
    if types.is_any_real_numeric_dtype(values) or types.infer_dtype(values) == "boolean":
        numbers = values.astype("Float64").astype(float)
        if (numbers.abs() > np.finfo(np.float32).max).any():
            raise ValueError(f"'{name}' has infinite or huge values. Replace them, say with NaN.")
        return numbers

    text = values.astype(object).map(lambda value: str(value).strip() or None, na_action="ignore")
    present = text.dropna().astype(str).drop_duplicates()
    if isinstance(values.dtype, pd.CategoricalDtype) or present.empty:
        return text.astype(object)
    if pd.to_numeric(present, errors="coerce").notna().all():
        return _tidy(pd.to_numeric(text), name)
    if len(present) > MAX_NUMERIC_CLASSES:
        if present.str.fullmatch(DATE_LIKE).mean() > 0.8:
            raise ValueError(
                f"'{name}' holds dates as text, such as '{present.iloc[0]}'. Convert it with "
                "pd.to_datetime, which lets you say whether the day or the month comes first."
            )
        if present.str.fullmatch(NUMBER_LIKE).mean() > 0.8:
            odd = present[pd.to_numeric(present, errors="coerce").isna()].iloc[0]
            raise ValueError(
                f"'{name}' holds numbers as text, because of values such as '{odd}'. Read it with "
                "pandas' decimal, thousands or na_values options, or make it a category."
            )
    return text.astype(object)


def _is_identifier(values: pd.Series, name: str) -> bool:
    present = values.dropna()
    if present.nunique() < 0.9 * len(present) or present.nunique() <= MAX_CATEGORIES:
        return False
    if not types.is_float_dtype(present):
        return True
    is_counter = present.is_monotonic_increasing or np.ptp(present) < 2 * len(present)
    is_called_id = (
        name.endswith(("Id", "ID")) or name.lower().replace(" ", "_").split("_")[-1] == "id"
    )
    return not (present % 1).any() and bool(is_counter or is_called_id)


def _encode(values: pd.Series, name: str, notes: list[str]) -> pd.DataFrame:
    if types.is_float_dtype(values):
        # Trees round to seven digits, which would merge nearby dates or other large values.
        return (values - values.median()).to_frame(name)
    values = values.fillna("(missing)")
    if values.nunique() > MAX_CATEGORIES:
        notes.append(f"'{name}' has {values.nunique()} categories; the rarer ones were merged.")
        common = values.value_counts().index[: MAX_CATEGORIES - 1]
        values = values.where(values.isin(common), "(other)")
    return pd.get_dummies(values, prefix=name, prefix_sep=" = ", dtype=float)
