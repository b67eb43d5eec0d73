"""Whether a result says the same as the expected one, whatever container it comes in."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

CODE_TOLERANCE = 1e-8


def as_numbers(value: Any) -> np.ndarray | None:
    if value is None or isinstance(value, str):
        return None
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None


def lined_up(result: Any, wanted: Any) -> Any:
    """Put a labelled result in the expected order. Labels that do not fit are ignored."""
    if isinstance(result, pd.DataFrame) and isinstance(wanted, pd.DataFrame):
        return result[wanted.columns] if _same_labels(result.columns, wanted.columns) else result
    if not isinstance(result, Mapping | pd.Series) or np.ndim(wanted) != 1:
        return result
    by_label = dict(result.items())
    if len(by_label) != len(result):
        return result
    if isinstance(wanted, pd.Series) and _same_labels(by_label, wanted.index):
        return [by_label[label] for label in wanted.index]
    if not isinstance(wanted, pd.Series) and by_label.keys() <= set(range(len(wanted))):
        return [by_label.get(position, 0) for position in range(len(wanted))]  # as a tally is kept
    if isinstance(result, Mapping) and all(isinstance(label, str) for label in by_label):
        return list(by_label.values())
    return result


def _same_labels(ours: Any, theirs: Any) -> bool:
    return len(ours) == len(theirs) and set(ours) == set(theirs)


def agree(result: Any, wanted: Any, tolerance: float = CODE_TOLERANCE) -> bool:
    ours, theirs = as_numbers(lined_up(result, wanted)), as_numbers(wanted)
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return np.allclose(ours, theirs, rtol=0, atol=tolerance, equal_nan=True)


def agree_if_rounded(result: Any, wanted: Any, decimals: int) -> bool:
    """Say whether the result is the expected one, rounded to that many decimals."""
    ours = as_numbers(lined_up(result, wanted))
    is_round = ours is not None and agree(ours, ours.round(decimals), 1e-12)
    return is_round and agree(result, wanted, 0.5 * 10.0**-decimals + 1e-12)


def wrong_shape(result: Any, wanted: Any) -> str:
    """Say how the result's form differs from the expected one, or nothing if it does not."""
    ours, theirs = as_numbers(lined_up(result, wanted)), as_numbers(wanted)
    if theirs is None or (ours is not None and ours.shape == theirs.shape):
        return ""
    if ours is not None:
        return f"It should return {_form(theirs)}, but it returns {_form(ours)}."
    if isinstance(result, Mapping):
        return f"It should return {_form(theirs)}, but the keys of its dict do not fit."
    found = "nothing" if result is None else f"a {type(result).__name__}"
    return f"It should return {_form(theirs)}, but here it returns {found}."


def _form(values: np.ndarray) -> str:
    if values.ndim == 0:
        return "one number"
    if values.ndim == 1:
        return f"a list of length {len(values)}"
    return f"a table of shape {values.shape}"


def show(value: Any) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        return repr(value)
    text = np.array2string(numbers, formatter={"float_kind": "{:.8g}".format}, threshold=40)
    is_labelled = isinstance(value, pd.Series) and not isinstance(value.index, pd.RangeIndex)
    return f"{text} for {value.index.tolist()}" if is_labelled and len(value) <= 13 else text
