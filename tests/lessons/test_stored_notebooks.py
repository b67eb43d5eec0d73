"""What nbval cannot see."""

import re
import shutil
import tomllib

from notebook_tools import LESSONS, ROOT, SOLUTIONS, cells, for_each, printed

from mdi_course.tools.runner import run_lesson


def test_the_course_is_complete():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(1, 13))
    assert [path.name for path in SOLUTIONS] == [path.name for path in LESSONS[:10]]
    assert {path.name for path in (ROOT / "figures").glob("[!.]*")} == {p.stem for p in LESSONS}


@for_each(LESSONS + SOLUTIONS)
def test_every_cell_ran_in_order_with_nothing_hidden(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        assert all(r.output_type != "error" and r.get("name") != "stderr" for r in cell.outputs)
        assert not re.search(r"Warning|\d rows x \d|Length: \d|site-packages", printed(cell))
    assert path.stat().st_size < 1_000_000


@for_each(LESSONS)
def test_the_committed_figures_are_those_that_the_lesson_writes(path, tmp_path, monkeypatch):
    code = cells(path, "code")
    # nbval checks that the lesson still shows these, and showing a figure saves it.
    shown = re.findall(r"<Figure (\w+)>", "\n".join(map(printed, code)))
    written = {f"{name}.{kind}" for name in shown for kind in ("png", "pdf")}
    assert len(written) == 2 * len(shown) > 0
    if any("figures.save(" in cell.source for cell in code):
        monkeypatch.setenv("MDI_FIGURES", str(tmp_path))
        run_lesson(tmp_path / shutil.copy(path, tmp_path))
        written = {figure.name for figure in (tmp_path / path.stem).iterdir()}
    assert {figure.name for figure in (ROOT / "figures" / path.stem).glob("[!.]*")} == written


@for_each(LESSONS)
def test_every_image_has_alt_text(path):
    results = [result for cell in cells(path, "code") for result in cell.outputs]
    images = [result for result in results if "image/png" in result.get("data", {})]
    assert images and all(len(image.metadata["image/png"]["alt"]) > 20 for image in images)


@for_each(LESSONS)
def test_every_lesson_has_the_same_frame(path):
    opening, *rest = (cell.source for cell in cells(path, "markdown"))
    assert all(
        part in opening for part in ("**You will be able to**", "**Builds on**", "**Takes**")
    )
    text = "\n".join(rest)
    assert all(part in text for part in ("**Predict.**", "## Recap", "## Sources"))
    if path in LESSONS[:10]:
        assert text.partition("## Check yourself")[2].count("<details>") in (2, 3)
    if path != LESSONS[-1]:
        assert LESSONS[LESSONS.index(path) + 1].name in rest[-1]


@for_each(LESSONS)
def test_the_readme_lists_its_question_and_minutes(path):
    opening = cells(path)[0].source
    question, minutes = re.search(r"\*\*(.+?\?)\*\*.*about (\d+) minutes", opening, re.S).groups()
    row = f"(notebooks/{path.name}) | {question} | {minutes} |"
    assert row in (ROOT / "README.md").read_text(encoding="utf-8")


def test_conda_and_uv_pin_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    environment = (ROOT / "environment.yml").read_text(encoding="utf-8")
    pins = re.findall(r"- ([\w-]+==[\d.]+)", environment)
    assert sorted(pins) == project["dependency-groups"]["pinned"]
