"""A learner's working copy from format 1 (commit e1b87cd) still runs, and its answers check.

The stored copy is that commit's notebooks without their outputs. They are slow, so CI runs them.
"""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from notebook_tools import cells, printed

from mdi_course.tools.runner import run_lesson

STORED = Path(__file__).parents[1] / "stored" / "working_copy_in_format_1.zip"
with ZipFile(STORED) as archive:
    NAMES = archive.namelist()


@pytest.mark.skipif("not config.option.older_copies", reason="needs --older-copies")
@pytest.mark.parametrize("name", NAMES)
def test_it_runs(name, tmp_path):
    with ZipFile(STORED) as archive:
        path = Path(archive.extract(name, tmp_path))
    run_lesson(path)
    code = cells(path, "code")
    asked = re.findall(r'check\("([\d.]+)"', "\n".join(cell.source for cell in code))
    verdict = "correct" if "solutions" in name else "not tried yet"
    answered = re.findall(rf"Exercise ([\d.]+): {verdict}", "\n".join(map(printed, code)))
    assert answered == asked and all(cell.execution_count for cell in code)
