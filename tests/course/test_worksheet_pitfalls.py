"""The key is checked from the written files alone, as a student would check it."""

import re
from functools import cache
from html import unescape

import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold, KFold

from mdi_course.tools import worksheet_pitfalls
from mdi_course.tools.cli import main
from mdi_helpers import PurgedKFold, mda

PITFALLS = list(worksheet_pitfalls.PITFALLS)


def worksheet(folder, students, kind="pitfalls"):
    options = [f"--kind={kind}", f"--students={students}", f"--output={folder}"]
    return main(["worksheet", "--seed=5", *options])  # a seed that needs few redraws, for speed


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pitfalls")
    with pytest.MonkeyPatch.context() as patch:  # checking a sheet is slow, so do it once
        patch.setattr(worksheet_pitfalls, "make_sheet", cache(worksheet_pitfalls.make_sheet))
        assert worksheet(folder, 3) == worksheet(folder, 4) == 0
    return folder


def sheet_with(folder, pitfall):
    answers = pd.read_csv(folder / "answers.csv", keep_default_na=False)
    answer = answers.set_index("pitfall").loc[pitfall]
    return answer, pd.read_csv(folder / "tables" / f"sheet_{answer['sheet']:03}.csv")


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_the_sheets_own_code_gives_the_misleading_ranking_in_the_key(folder, pitfall, monkeypatch):
    answer, _ = sheet_with(folder, pitfall)
    page = (folder / "sheets.html").read_text(encoding="utf-8")
    monkeypatch.chdir(folder / "tables")
    exec(unescape(re.findall(r"<pre>(.*?)</pre>", page, re.S)[answer["sheet"] - 1]), student := {})
    mdi = pd.Series(student["forest"].feature_importances_, student["X"].columns)
    key = (folder / "key.html").read_text(encoding="utf-8")
    assert "<th>MDI" + "".join(f"<td>{value:.3f}" for value in mdi) in key
    if copies := answer["copies"].split():
        assert mdi.idxmax() not in copies and mdi[copies].sum() > mdi.max()
    else:
        assert mdi[answer["decoys"].split()].max() > mdi[answer["matter"].split()].min()


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_the_lessons_own_permutation_reaches_the_key(folder, pitfall):
    answer, table = sheet_with(folder, pitfall)
    X, copies = table[list("ABCDEFGH")], answer["copies"].split()
    folds = {
        "repeated subjects": list(GroupKFold(5).split(X, groups=table["subject"])),
        "drift": PurgedKFold(5, label_ends=pd.Series(table.index + 50)),
    }.get(pitfall, KFold(5, shuffle=True, random_state=0))
    forest = RandomForestClassifier(20, min_samples_leaf=3, random_state=1)
    family = {"family": copies} if copies else None
    scores = mda(forest, X, table["y"], cv=folds, feature_groups=family, scoring="neg_brier_score")
    found = [copies if name == "family" else [name] for name in scores["mean"].nlargest(2).index]
    assert sorted(sum(found, [])) == answer["matter"].split()


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_a_table_shows_its_own_pitfall_and_no_other(folder, pitfall):
    _, table = sheet_with(folder, pitfall)
    X = table[list("ABCDEFGH")]
    drifts = X.apply(pd.Series.autocorr).max() > 0.9
    signs = {
        "many-valued noise": X.nunique().min() == 2 and X.nunique().max() > 100,
        "copies": (X.diff().corr() > 0.95).sum().max() > 1,
        "repeated subjects": table["subject"].duplicated().any(),
        "drift": drifts and table["y"].autocorr() > 0.1,
    }
    assert [name for name, is_seen in signs.items() if is_seen] == [pitfall]


def test_a_set_grows_in_place_and_is_not_overwritten_by_the_other_kind(folder):
    assert worksheet(folder, 5, kind="tree") == 1
    assert len(list(folder.rglob("*.*"))) == 4 + 3
