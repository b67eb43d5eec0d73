"""Build the lessons and the manual into a website that needs no network."""

import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import nbformat

from mdi_course.errors import CourseError
from mdi_course.tools.files import (
    README_PICTURE,
    bundled_course,
    lessons_in,
    lessons_to_publish,
    read_notebook,
)
from mdi_course.tools.pages import fill, mathjax_script


def build_site(course: Path | None, output: Path) -> Path:
    """Build from the stored outputs, and return the front page. Any warning fails the build."""
    for tool in ("sphinx", "myst-nb", "sphinx-book-theme"):
        distribution(tool)  # a missing one is reported here, not from inside Sphinx
    notebooks = lessons_to_publish(course)
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "html")
        _gather(notebooks, source)
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", str(Path(scratch, "trees"))]
        command = [sys.executable, "-m", "sphinx", *options, str(source), str(built)]
        if subprocess.run(command, check=False).returncode:
            raise CourseError("The site was not built, because of the problems above.")
        shutil.copytree(built, output, dirs_exist_ok=True)
    return output / "index.html"


def _gather(notebooks: Path, source: Path) -> None:
    """Lay the pages out as in the repository, so that the same links work in both."""
    manual = bundled_course()
    shutil.copytree(manual / "docs", source / "docs")
    (source / "docs" / "conf.py").rename(source / "conf.py")
    for folder in ("_static", README_PICTURE.parent, "notebooks/solutions"):
        (source / folder).mkdir(parents=True)
    for asset in (mathjax_script(), manual / "docs" / "site.css"):
        shutil.copy(asset, source / "_static")
    shutil.copy(manual / README_PICTURE, source / README_PICTURE)

    lessons, solutions = lessons_in(notebooks), lessons_in(notebooks / "solutions")
    for path in lessons + solutions:
        notebook = read_notebook(path)
        for cell in notebook.cells:
            for result in cell.get("outputs", []):
                # Jupyter keeps alt text with the output, and myst-nb looks for it on the cell.
                if alt := result.get("metadata", {}).get("image/png", {}).get("alt"):
                    cell.metadata["mystnb"] = {"image": {"alt": alt}}
        nbformat.write(notebook, source / "notebooks" / path.relative_to(notebooks))
    readme = (manual / "README.md").read_text(encoding="utf-8")
    contents = fill("contents.md", has_solutions=bool(solutions))
    (source / "index.md").write_text(f"{readme}\n{contents}", encoding="utf-8")
