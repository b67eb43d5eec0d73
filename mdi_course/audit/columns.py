"""Read one column as people really type it, and turn it into numbers."""

import unicodedata

import numpy as np
import pandas as pd
from pandas.api import types

MAX_NUMERIC_CLASSES = 10  # a target with more distinct numbers than this is a quantity
MAX_CATEGORIES = 20
DATE_KINDS = ("date", "datetime", "datetime64", "period")
NUMBER_LIKE = r"[-+−(]?[$€£¥₹]? ?[-+−]?[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[-%)$€£]?"
DATE_LIKE = (
    r"(?:[A-Za-z]+,? )?(?:\d{1,4}[-/.]\d{1,2}[-/.]|\d{1,2}[-/. ]+[A-Za-z]{3,9}[-/., ]+"
    r"|[A-Za-z]{3,9}\.? \d{1,2},? )\d{1,4}(?:,?[ T].*)?"
)
WITH_A_UNIT = rf"(?:[^\d\s]{{1,4}} |\w{{0,3}}[^\w\s-])?{NUMBER_LIKE} ?(?:[^\d]{{1,12}}[23]?)?"
GAP_MARKS = {"?", "??", "-", "--", "–", "—", ".", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"}


def tidy(values: pd.Series, name: str, notes: list[str], *, as_typed: bool = False) -> pd.Series:
    """Return the column as floats, timestamps or trimmed text, with every kind of gap missing.

    ``as_typed`` takes each spelling for a category of its own.
    """
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.to_timestamp()
    if types.infer_dtype(values) in DATE_KINDS:
        return pd.to_datetime(values, utc=True).dt.tz_localize(None)
    if types.is_timedelta64_dtype(values):
        values = values / pd.Timedelta(days=1)
    if types.is_any_real_numeric_dtype(values) or types.infer_dtype(values) == "boolean":
        numbers = values.astype("Float64").astype(float)
        if (numbers.abs() > np.finfo(np.float32).max).any():
            raise ValueError(f"'{name}' has infinite or huge values. Replace them, say with NaN.")
        return numbers

    text = as_text(values, name, notes, as_typed=as_typed)
    present = text.dropna().astype(str).drop_duplicates()
    if isinstance(values.dtype, pd.CategoricalDtype) or present.empty:
        return text
    if pd.to_numeric(present, errors="coerce").notna().all():
        return tidy(pd.to_numeric(text), name, notes)
    if present.str.match(r"\d{4}-\d\d-\d\d").all():  # the one spelling that cannot be misread
        dates = pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")
        if dates.count() == text.count():
            return dates.dt.tz_localize(None)
    if len(present) > MAX_NUMERIC_CLASSES and not as_typed:
        _refuse_misread(present, name)
    return text


def as_text(values: pd.Series, name: str, notes: list[str], *, as_typed: bool = False) -> pd.Series:
    """Return trimmed text, with each category under its commonest spelling."""
    text = values.astype(object).map(lambda value: str(value).strip() or None, na_action="ignore")
    if as_typed:
        return text.astype(object)
    spellings: dict[str, list[str]] = {}
    for spelling in text.value_counts().index:
        plain = " ".join(unicodedata.normalize("NFKC", spelling).casefold().split())
        spellings.setdefault(plain, []).append(spelling)
    if any(plain[0].isalnum() for plain in spellings if plain):  # "+" and "-" alone are categories
        gaps = [typed for mark in sorted(GAP_MARKS) for typed in spellings.pop(mark, [])]
        if gaps:
            notes.append(f"In '{name}', {', '.join(map(repr, gaps))} was read as a missing value.")
    if merged := [typed for typed in spellings.values() if len(typed) > 1]:
        notes.append(
            f"In '{name}', spellings such as {merged[0][0]!r} and {merged[0][1]!r} were read as "
            "one value. If they differ, list the column in keep."
        )
    usual = {spelling: typed[0] for typed in spellings.values() for spelling in typed}
    return text.map(usual).astype(object)


def _refuse_misread(present: pd.Series, name: str) -> None:
    """Stop at dates and numbers that would otherwise become so many unrelated categories."""
    if present.str.fullmatch(DATE_LIKE).mean() > 0.8:
        odd = present[pd.to_datetime(present, format="ISO8601", utc=True, errors="coerce").isna()]
        raise ValueError(
            f"'{name}' holds dates as text, such as '{[*odd, *present][0]}'. Convert it with "
            "pd.to_datetime, which lets you say whether the day or the month comes first."
        )
    serial = pd.to_numeric(present.str.extract(r"^[^\W\d]+ (\d+)$")[0])
    counts_things = serial.notna().all() and serial.min() <= 1 and _is_dense(serial)  # "site 7"
    is_label = counts_things or is_called_id(name)
    if not is_label and present.str.fullmatch(WITH_A_UNIT).mean() > 0.8:
        odd = present[pd.to_numeric(present, errors="coerce").isna()]
        raise ValueError(
            f"'{name}' holds numbers as text, because of values such as '{odd.iloc[0]}'. Strip any "
            "unit, or read it with pandas' decimal, thousands or na_values options. If the values "
            "are labels, make it a category."
        )


def is_called_id(name: str) -> bool:
    return name.endswith(("Id", "ID")) or name.lower().replace(" ", "_").split("_")[-1] == "id"


def is_whole(values: pd.Series) -> bool:
    return types.is_float_dtype(values) and not (values.dropna() % 1).any()


def is_nearly_unique(values: pd.Series) -> bool:
    return values.nunique() >= max(0.9 * values.count(), MAX_CATEGORIES + 1)


def is_identifier(values: pd.Series, name: str) -> bool:
    if not is_nearly_unique(values):
        return False
    if types.is_object_dtype(values):
        return True
    return is_whole(values) and (_is_dense(values.dropna()) or is_called_id(name))


def _is_dense(distinct: pd.Series) -> bool:
    """Say whether whole numbers fill their range, as a counter's do and a measurement's do not."""
    return bool(np.ptp(distinct) < 2 * len(distinct))


def as_numbers(values: pd.Series) -> pd.Series:
    """Turn timestamps into days, and leave any other column as it is."""
    if types.is_datetime64_any_dtype(values):
        return (values - pd.Timestamp(0)) / pd.Timedelta(days=1)
    return values


def encode(values: pd.Series, name: str, notes: list[str]) -> pd.DataFrame:
    """Return a tidy column as one column of numbers, or as a column for each category."""
    values = as_numbers(values)
    if types.is_float_dtype(values):
        # Trees keep seven digits, and take values within 1e-7 of each other for equal.
        low, high = np.quantile(values.dropna().unique(), [0.25, 0.75])
        unit = high - low if 0 < high - low < 0.01 else 1.0
        return ((values - values.median()) / unit).clip(-1e38, 1e38).to_frame(name)
    values = values.fillna("(missing)")
    if values.nunique() > MAX_CATEGORIES:
        notes.append(f"'{name}' has {values.nunique()} categories; the rarer ones were merged.")
        common = values.value_counts().index[: MAX_CATEGORIES - 1]
        values = values.where(values.isin(common), "(other)")
    return pd.get_dummies(values, prefix=name, prefix_sep=" = ", dtype=np.int8)
