from io import StringIO
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier

from mdi_course.audit.families import correlated_groups
from mdi_course.audit.noise import planted_noise
from mdi_course.audit.tables import prepare

N = 60
rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {"x": rng.normal(size=N).round(3), "kind": ["p", "q", "r"] * 20, "y": ["a", "b"] * 30}
)
DAYS = pd.date_range("2024-01-01", periods=N)
SOME_DAYS = DAYS[rng.integers(30, size=N)]
AMOUNTS = rng.integers(20_000, 90_000, N)


def with_row(*cells):
    return pd.concat([TABLE, pd.DataFrame([cells], [N], TABLE.columns)])


def read(text):
    return pd.read_csv(StringIO(text))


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
        TABLE.assign(y=["a", "b", "a", "b", "A", "B"] * 10),
        TABLE.assign(kind=["p", "q", "r"] * 15 + ["P", "Q", "Ｒ"] * 5),
        with_row(1.5, "p", "?"),
        with_row(1.5, "p", "N/A"),
        with_row(TABLE["x"].sum(), "Total", "a"),
        with_row(TABLE["x"].sum(), None, "a"),
        with_row(TABLE["x"].mean(), "Average:", "a"),
        with_row(0.5, None, "a").rename(index={N: "Grand total"}),
        with_row("x", "kind", "y"),
    ],
)
def test_untidy_tables_give_the_same_problem(untidy):
    before, clean, problem = untidy.copy(), prepare(TABLE, "y"), prepare(untidy, "y")
    pd.testing.assert_frame_equal(problem.X, clean.X)
    assert problem.y.tolist() == clean.y.tolist() and untidy.equals(before)


@pytest.mark.parametrize(
    "dates",
    [
        SOME_DAYS,
        SOME_DAYS.date,
        SOME_DAYS.tz_localize("UTC"),
        SOME_DAYS.to_period("D"),
        SOME_DAYS.astype(str),
    ],
)
def test_dates_become_days(dates):
    problem = prepare(TABLE.assign(when=dates), "y")
    assert problem.X["when"].diff().dropna().tolist() == list(SOME_DAYS.diff().days[1:])
    assert problem.time_warning is None  # these dates have nothing to do with the target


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


@pytest.mark.parametrize("paid", [AMOUNTS, np.sort(AMOUNTS), np.sort(AMOUNTS)[::-1]])
def test_whole_number_measurements_are_not_identifiers_even_if_sorted(paid):
    assert "paid" in prepare(TABLE.assign(paid=paid), "y").sources


@pytest.mark.parametrize(
    ("scale", "shift"), [(1e-9, 0), (1e-20, 0), (1e-6, 5), (1, 1e9), (1e20, 0)]
)
def test_a_tree_can_split_a_column_in_any_unit(scale, shift):
    problem = prepare(TABLE.assign(x=TABLE["x"] * scale + shift, y=TABLE["x"] > 0), "y")
    tree = DecisionTreeClassifier(random_state=0).fit(problem.X, problem.y)
    assert tree.feature_importances_[0] == 1 and tree.get_depth() == 1


def test_a_polars_frame_gives_the_same_problem():
    polars = pytest.importorskip("polars")
    table = TABLE.assign(day=DAYS, gaps=[None, 1, 2] * 20, flag=[True, None, False, True] * 15)
    theirs = polars.read_csv(StringIO(table.to_csv(index=False)), try_parse_dates=True)
    pd.testing.assert_frame_equal(prepare(theirs, "y").X, prepare(table, "y").X)


def test_merged_spellings_are_reported_and_keep_leaves_them_apart():
    table = TABLE.assign(kind=["Paris", "Paris", "PARIS", "Rome"] * 15)
    assert any("'Paris' and 'PARIS'" in note for note in prepare(table, "y").notes)
    assert len(prepare(table, "y", keep=["kind"]).sources["kind"]) == 3


def test_labels_with_numbers_in_them_stay_categories():
    for labels in ([f"site {k}" for k in range(15)], [f"{k}0-{k}9" for k in range(15)]):
        assert len(prepare(TABLE.assign(kind=labels * 4), "y").sources["kind"]) == 15


def test_a_column_of_times_needs_no_index():
    problem = prepare(TABLE.assign(date=DAYS)[::-1], "y", label_ends="date")
    assert problem.y.tolist() == TABLE["y"].tolist() and "date" not in problem.sources
    assert list(problem.label_ends.index) == list(problem.label_ends) == list(DAYS)


def test_the_task_is_guessed_and_can_be_chosen():
    counts = TABLE.assign(y=[0, 1, 2] * 20)
    assert prepare(counts, "y").is_classification and not prepare(TABLE, "x").is_classification
    assert not prepare(counts, "y", task="regression").is_classification


def test_weights_and_times_stay_with_their_rows():
    table = TABLE.assign(w=np.arange(N), end=DAYS + pd.Timedelta(days=2)).set_axis(DAYS)
    problem = prepare(table[::-1], "y", "w", "end")
    assert problem.weights.tolist() == list(range(1, N)) and list(problem.sources) == ["x", "kind"]
    assert problem.y.tolist() == TABLE["y"].tolist()[1:]
    assert problem.label_ends.equals(table["end"][1:])


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (TABLE.to_numpy(), {}, "must be a pandas DataFrame"),
        (TABLE.rename(columns={"y": "y "}), {}, "Did you mean 'y '"),
        (TABLE.rename(columns={"x": "kind"}), {}, "Two columns are called 'kind'"),
        (TABLE.head(10), {}, "Only 10 rows"),
        (pd.DataFrame(np.zeros((N, 501))), {}, "limits are .* 500 columns"),
        (TABLE[["y"]], {}, "No column is left"),
        (TABLE.assign(y="a"), {}, "'y' has only one value"),
        (TABLE.assign(y=["odd"] + ["a"] * 59), {}, "'odd' of the target 'y' has only 1"),
        (TABLE.assign(x=[np.inf, *range(59)]), {}, "'x' has infinite"),
        (TABLE.assign(x=[f"{k},5" for k in range(N)]), {}, "'x' holds numbers as text.*'0,5'"),
        (TABLE.assign(x=["few"] * 30 + [*range(30)]), {}, "'x' holds numbers as text.*'few'"),
        *[
            (TABLE.assign(x=[form.format(k) for k in AMOUNTS]), {}, "'x' holds numbers as text")
            for form in ("USD {}", "{}.6 kg", "R${:,}", "{} m2", "{}°C", "<{}", "{} km/h")
        ],
        (
            TABLE.set_axis(pd.MultiIndex.from_product([["y"], list("abc")]), axis=1),
            {},
            "MultiIndex",
        ),
        (read(TABLE.to_csv(sep=";", index=False)), {}, "sep=';'"),
        (read(TABLE.to_csv(sep=";", decimal=",", index=False)), {}, "sep=';'"),
        (read(TABLE.to_csv(sep="\t", index=False)), {}, r"sep='\\t'"),
        (read("Survey,,\n" + TABLE.to_csv(index=False)), {}, "title.*skiprows"),
        (read("Survey\n" + TABLE.to_csv(index=False)), {}, "title.*skiprows"),
        (TABLE, {"groups": "kind"}, "only 3 groups"),
        (TABLE, {"groups": "y"}, "'y' is the target"),
        (TABLE, {"groups": [1, 2]}, "groups needs"),
        (TABLE.assign(x=DAYS.strftime("%d/%m/%Y")), {}, "'x' holds dates as text"),
        (TABLE, {"sample_weight": "x"}, "'x' has a weight that is negative"),
        (TABLE, {"sample_weight": TABLE["x"].abs()[::-1]}, "order of the table"),
        (TABLE, {"keep": ["typo"]}, "keep must name"),
        (TABLE, {"task": "regression"}, "'y' is not a number"),
        (TABLE, {"label_ends": "kind"}, "needs dates or numbers"),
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


def test_columns_move_together_only_if_each_pair_does():
    table = load_breast_cancer(as_frame=True).frame
    groups, strength = correlated_groups(prepare(table, "target")), table.corr("spearman").abs()
    assert all(strength.loc[pair] >= 0.7 for group in groups for pair in combinations(group, 2))
    assert any({"mean radius", "worst area", "mean perimeter"} <= set(group) for group in groups)
