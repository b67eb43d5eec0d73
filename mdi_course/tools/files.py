"""Where the course's files are, and how a learner gets a copy of them."""

import shutil
from pathlib import Path

import nbformat

from mdi_course.errors import CourseError


def bundled_course() -> Path:
    """Return the folder that holds the original ``notebooks`` and ``docs``."""
    package = Path(__file__).parents[1]
    return package / "content" if (package / "content").is_dir() else package.parent


def notebook_folder(course: Path) -> Path:
    """Return a course's ``notebooks`` folder. The folder itself is accepted too."""
    for folder in (course / "notebooks", course):
        if lessons_in(folder):
            return folder.resolve()
    raise CourseError(
        f"There are no lessons in {course.resolve()}. Name a course folder, or make one with: "
        "mdi-course copy DIR"
    )


def lessons_in(folder: Path) -> list[Path]:
    """Return the numbered notebooks of one folder, in order, without Jupyter's duplicates."""
    found = folder.glob("[0-9][0-9]_*.ipynb")
    return sorted(path for path in found if "-Copy" not in path.stem)


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from error


def copy_course(target: Path, *, solutions: bool = True) -> tuple[list[Path], list[Path]]:
    """Copy the lessons into ``target``. Return the files written, and those already there."""
    source = bundled_course()
    originals = lessons_in(source / "notebooks")
    if solutions:
        originals += lessons_in(source / "notebooks" / "solutions")
    written, kept = [], []
    for original in originals:
        copy = target / original.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            with original.open("rb") as reader, copy.open("xb") as writer:
                shutil.copyfileobj(reader, writer)
            written.append(copy)
        except FileExistsError:
            kept.append(copy)
    return written, kept


def lessons_to_publish(course: Path | None) -> Path:
    """Return the named course's notebooks; with no name, this folder's or else the originals."""
    if course is None:
        is_here = lessons_in(Path("notebooks")) or lessons_in(Path())
        course = Path() if is_here else bundled_course()
    return notebook_folder(course)
