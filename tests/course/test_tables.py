from io import StringIO

import numpy as np
import pandas as pd
import pytest

from mdi_course.audit.findings import correlated_groups, planted_noise
from mdi_course.audit.tables import prepare

N = 60
rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {"x": rng.normal(size=N).round(3), "kind": ["p", "q", "r"] * 20, "y": ["a", "b"] * 30}
)
DAYS = pd.date_range("2024-01-01", periods=N)
SOME_DAYS = DAYS[rng.integers(30, size=N)]


@pytest.mark.parametrize(
    "untidy",
    [
        TABLE.convert_dtypes(),
        TABLE.astype(object),
        TABLE.astype(str),
        TABLE.astype({"kind": "category", "y": "category"}),
        TABLE.assign(kind=[" p", "q ", "r"] * 20, y=["a ", "b"] * 30),
        TABLE.set_axis([5] * N),
        TABLE.assign(empty=np.nan, blank=" ", same=3),
        pd.concat([TABLE, pd.DataFrame({"x": [np.nan] * 3})]),
        pd.read_csv(StringIO(TABLE.to_csv())),
    ],
)
def test_untidy_tables_give_the_same_problem(untidy):
    before, clean, problem = untidy.copy(), prepare(TABLE, "y"), prepare(untidy, "y")
    pd.testing.assert_frame_equal(problem.X, clean.X)
    assert problem.y.tolist() == clean.y.tolist() and untidy.equals(before)


@pytest.mark.parametrize(
    "dates", [SOME_DAYS, SOME_DAYS.date, SOME_DAYS.tz_localize("UTC"), SOME_DAYS.to_period("D")]
)
def test_dates_become_days_and_bring_a_warning(dates):
    problem = prepare(TABLE.assign(when=dates), "y")
    assert problem.X["when"].diff().dropna().tolist() == list(SOME_DAYS.diff().days[1:])
    assert "'when'" in problem.time_warning


@pytest.mark.parametrize(
    "column",
    [
        {"row": range(N)},
        {"code": [f"c{k}" for k in range(N)]},
        {"customer_id": rng.permutation(N) * 1009},
    ],
)
def test_identifiers_are_left_out_unless_kept(column):
    (name,), table = column, TABLE.assign(**column)
    assert any(f"'{name}'" in note and "identifier" in note for note in prepare(table, "y").notes)
    assert name in prepare(table, "y", keep=[name]).sources


def test_whole_number_measurements_are_not_identifiers():
    assert "paid" in prepare(TABLE.assign(paid=rng.permutation(N) * 1009), "y").sources


def test_the_task_is_guessed_and_can_be_chosen():
    counts = TABLE.assign(y=[0, 1, 2] * 20)
    assert prepare(counts, "y").is_classification and not prepare(TABLE, "x").is_classification
    assert not prepare(counts, "y", task="regression").is_classification


def test_weights_and_times_stay_with_their_rows():
    table = TABLE.assign(w=np.arange(N), end=DAYS + pd.Timedelta(days=2)).set_axis(DAYS)
    problem = prepare(table[::-1], "y", "w", "end")
    assert problem.weights.tolist() == list(range(1, N)) and list(problem.sources) == ["x", "kind"]
    assert problem.y.tolist() == TABLE["y"].tolist()[1:] and problem.label_ends.equals(
        table["end"][1:]
    )


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (TABLE.to_numpy(), {}, "must be a pandas DataFrame"),
        (TABLE.rename(columns={"y": "y "}), {}, "one of the columns.*'y '"),
        (TABLE.rename(columns={"x": "kind"}), {}, "Two columns are called 'kind'"),
        (TABLE.head(10), {}, "Only 10 rows"),
        (TABLE.loc[[0] * 50_001], {}, "limits are 50,000"),
        (TABLE[["y"]], {}, "No column is left"),
        (TABLE.assign(y="a"), {}, "'y' has only one value"),
        (TABLE.assign(y=["odd"] + ["a"] * 59), {}, "'odd' of the target 'y' has only 1"),
        (TABLE.assign(x=[np.inf, *range(59)]), {}, "'x' has infinite"),
        (TABLE.assign(x=[f"{k},5" for k in range(N)]), {}, "'x' holds numbers as text.*'0,5'"),
        (TABLE.assign(x=["?"] * 30 + [*range(30)]), {}, r"'x' holds numbers as text.*'\?'"),
        (TABLE.assign(x=DAYS.strftime("%d/%m/%Y")), {}, "'x' holds dates as text"),
        (TABLE, {"sample_weight": "x"}, "'x' has a weight that is negative"),
        (TABLE, {"sample_weight": TABLE["x"].abs()[::-1]}, "order of the table"),
        (TABLE, {"keep": ["typo"]}, "keep must name"),
        (TABLE, {"task": "regression"}, "'y' is not a number"),
        (TABLE.assign(end=DAYS), {"label_ends": "end"}, "index must hold the start times"),
    ],
)
def test_messages_name_the_column_and_the_cause(table, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        prepare(table, "y", **options)


def test_planted_noise_is_fresh_and_does_not_repeat_the_readers_random_numbers():
    own = np.random.default_rng(0).integers(2, size=N)
    problem = prepare(TABLE.assign(y=own), "y")
    first, second = planted_noise(problem, 0), planted_noise(problem, 1)
    assert (first != second).any().all() and (first["planted coin"] != own).any()


def test_correlated_groups_include_categories():
    table = TABLE.assign(cube=-(TABLE["x"] ** 3), is_p=TABLE["kind"] == "p")
    assert correlated_groups(prepare(table, "y")) == [["cube", "x"], ["is_p", "kind"]]
