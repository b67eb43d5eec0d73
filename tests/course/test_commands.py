import subprocess
import sys
import zipfile

import nbformat
import pytest
from notebook_tools import LESSONS, ROOT, SOLUTIONS, cells, printed

from mdi_course.tools.cli import main
from mdi_course.tools.files import lessons_in
from mdi_course.tools.site import README_PICTURE


def write_lesson(folder, name, *sources):
    path = folder / "notebooks" / f"{name}.ipynb"
    path.parent.mkdir(exist_ok=True)
    code = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=code), path)
    return path


def test_copy_never_overwrites(tmp_path, capsys):
    course = tmp_path / "my course é"
    assert main(["copy", str(course), "--no-solutions"]) == 0
    first, second, *_ = lessons_in(course / "notebooks")
    assert not (course / "notebooks" / "solutions").exists()
    first.write_text("my work")
    second.unlink()
    assert main(["copy", str(course)]) == 0
    assert first.read_text() == "my work" and f"Kept your {first}" in capsys.readouterr().out
    assert second.read_bytes() == LESSONS[1].read_bytes()
    assert len(lessons_in(course / "notebooks" / "solutions")) == len(SOLUTIONS)


def test_run_takes_single_lessons_and_uses_this_python(tmp_path, capsys):
    skipped = write_lesson(tmp_path, "01_a", "1 / 0")
    chosen = write_lesson(tmp_path, "02_b", "import sys; print(sys.prefix)")
    assert main(["run", str(tmp_path), "2"]) == 0
    assert printed(cells(chosen)[0]).strip() == sys.prefix and not cells(skipped)[0].outputs
    assert "[1/1] 02_b done" in capsys.readouterr().out


@pytest.mark.parametrize("failure", ["1 / 0", "import os; os._exit(1)"])
def test_a_failure_names_the_cell_and_changes_nothing(tmp_path, capsys, monkeypatch, failure):
    path = write_lesson(tmp_path, "01_a", "print(1)", failure)
    before = path.read_bytes()
    monkeypatch.chdir(tmp_path)
    assert main(["run"]) == 1
    assert "01_a failed in cell 2 of 2" in capsys.readouterr().err
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_an_edit_saved_during_a_run_is_kept(tmp_path, capsys):
    path = write_lesson(
        tmp_path, "01_a", "import pathlib; pathlib.Path('01_a.ipynb').write_text('new')"
    )
    assert main(["run", str(path)]) == 1
    assert path.read_text() == "new" and "edited while it ran" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "7"], "no lesson 7. Choose from: 01_a"),
        (["run", "nowhere"], "nowhere is not a folder"),
        (["run", "empty"], "no lessons in"),
        (["run", "1"], "not a readable notebook"),
        (["copy", "notebooks/01_a.ipynb"], "01_a.ipynb"),
        (["worksheet", "--students", "0"], "from 1 to 500"),
        (["worksheet", "--students", "2", "--seed", "-1"], "0 or more"),
    ],
)
def test_bad_input_gets_a_message(tmp_path, monkeypatch, capsys, arguments, cause):
    write_lesson(tmp_path, "01_a").write_text("{ broken")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 1 and cause in capsys.readouterr().err


def test_a_missing_tool_gets_the_command_that_installs_it(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "mdi_course.tools.slides", raising=False)
    monkeypatch.setitem(sys.modules, "markdown_it", None)
    assert main(["slides"]) == 1 and "uv sync --extra site" in capsys.readouterr().err


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    code = "import mdi_course.tools.cli as c; print(c.__file__); c.main(['copy', '../mine'])"
    where = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "installed", text=True
    )
    assert "installed" in where.splitlines()[0]
    content = tmp_path / "installed" / "mdi_course" / "content"
    for path in [ROOT / "README.md", ROOT / README_PICTURE, *ROOT.glob("docs/*.*")]:  # for `site`
        assert (content / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
    for path in LESSONS + SOLUTIONS:
        assert (tmp_path / "mine" / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
