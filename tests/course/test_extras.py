"""A lesson whose libraries are missing says how to get them."""

import ctypes
import sys

import pytest
from notebook_tools import ROOT, cells

from mdi_course.extras import needs_extra
from mdi_course.syllabus import SYLLABUS

NEEDY = [lesson for lesson in SYLLABUS if lesson.extra]


@pytest.mark.parametrize("path", [p for one in NEEDY for p in (one.path, one.solutions)], ids=str)
def test_the_first_cell_fails_with_advice(path, monkeypatch):
    for library in ("lightgbm", "xgboost", "shap"):
        monkeypatch.setitem(sys.modules, library, None)  # Python's own way to block an import
    with pytest.raises(ModuleNotFoundError, match="is not installed(?s:.*)--extra boosting"):
        exec(cells(ROOT / "notebooks" / path, "code")[0].source, {})


def test_a_library_that_does_not_load(tmp_path):
    with pytest.raises(ImportError, match="libomp"), needs_extra("boosting"):
        ctypes.CDLL(str(tmp_path / "absent"))
