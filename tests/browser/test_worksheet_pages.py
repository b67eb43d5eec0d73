import re

import pytest

from mdi_course.tools.cli import main


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_worksheet_prints_on_one_page(tmp_path, page, problems, paper):
    main(["worksheet", "--students", "12", "--output", str(tmp_path)])
    page.goto((tmp_path / "sheets.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 12 and problems == []
