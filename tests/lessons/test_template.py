"""Lesson 11, with its one cell changed to other tables."""

import nbformat
import pytest
from notebook_tools import LESSONS, cells, printed

from mdi_course.tools.runner import run_lesson

RANDOM_TABLE = """
rng = np.random.default_rng(0)
table = pd.DataFrame({"a": rng.normal(size=300), "b": rng.normal(size=300)})
"""


@pytest.fixture
def run_with(tmp_path):
    def run(change):
        lesson, path = cells(LESSONS[10]), tmp_path / "mine.ipynb"
        (cell,) = (cell for cell in lesson if "change-me" in cell.metadata.get("tags", []))
        cell.source += f"\n{change}"
        nbformat.write(nbformat.v4.new_notebook(cells=lesson), path)
        run_lesson(path)
        text = "\n".join(map(printed, cells(path, "code")))
        assert "Warning" not in text
        return text

    return run


def test_regression_on_the_diabetes_table(run_with):
    text = run_with(
        "from sklearn.datasets import load_diabetes\n"
        "table, target = load_diabetes(as_frame=True).frame, 'target'"
    )
    assert "regression" in text and "'bmi' matters" in text and "'age' is not clearly" in text
    assert "'s1', 's2' move together" in text


def test_an_untidy_table_with_a_rare_weighted_class(run_with):
    text = run_with(
        RANDOM_TABLE
        + """
table["y"] = np.where(table["a"] > 0, "high", "low")
table.loc[:5, "y"] = "rare"
table["w"] = np.where(table["y"] == "rare", 20, 1)
table["kind $x$"] = pd.Categorical(rng.choice(["p", "q", None], 300))
table["flag"] = pd.array(rng.choice([True, False, None], 300), dtype="boolean")
table["joined"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 90, 300), "D")
table["site"], table["name"] = "north", [f"customer {k}" for k in range(300)]
table.loc[::9, "b"] = np.nan
target, sample_weight = "y", "w"
"""
    )
    assert "'a' matters" in text and "'b' is not clearly" in text
    assert "Left out 'site'" in text and "Left out 'name'" in text
    assert "corrected score is missing" in text and "dates in 'joined'" in text


def test_a_time_series_is_ranked_by_purged_permutation(run_with):
    text = run_with(
        RANDOM_TABLE
        + """
table.index = pd.bdate_range("2020-01-01", periods=300)
table["drift"], table["ends"] = table.pop("b").cumsum(), table.index + pd.Timedelta(days=7)
table["up"] = table["a"] + 0.3 * rng.normal(size=300) > 0
table, target, label_ends = table[::-1], "up", "ends"
"""
    )
    assert "are unreliable" in text and "planted walk" in text
    assert "'a' matters" in text and "'drift' is not clearly" in text


def test_a_table_with_nothing_to_find(run_with):
    text = run_with(RANDOM_TABLE + "table['y'], target = rng.integers(2, size=300), 'y'")
    assert "do not rank by them" in text and "matters" not in text
