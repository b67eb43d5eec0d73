"""Write a set of worksheets, or lengthen it, without losing anything that the folder holds."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from mdi_course.errors import CourseError
from mdi_course.tools.files import written_whole

MAX_STUDENTS = 500
ANSWERS = "answers.csv"


def check_request(students: int, seed: int) -> None:
    if not 1 <= students <= MAX_STUDENTS:
        raise CourseError(f"--students must be from 1 to {MAX_STUDENTS}; got {students}.")
    if seed < 0:
        raise CourseError(f"--seed must be 0 or more; got {seed}.")


def write_set(
    output: Path, students: int, files_for: Callable[[int], dict[str, str]]
) -> list[Path]:
    """Write the set. ``files_for(n)`` gives the text of each file for its first n sheets."""
    files = files_for(students)
    held = _sheets_held(output, files[ANSWERS])
    shorter = files_for(held) if held else {}
    foreign = [
        output / name
        for name, text in files.items()
        if (output / name).exists() and _text(output / name) not in (text, shorter.get(name))
    ]
    if foreign and not held:
        raise CourseError(
            f"{foreign[0]} holds another set, or a longer one, which you may still need for "
            "marking. Choose a new folder with --output."
        )
    for path in foreign:  # the same sheets, but edited, or written by another version
        names = (path.with_stem(f"{path.stem}.previous{k}") for k in count(1))
        spare = path.rename(next(name for name in names if not name.exists()))
        print(f"Kept the earlier {path.name} as {spare}")
    for name, text in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        with written_whole(output / name) as draft:
            draft.write_bytes(text.encode())
    return [output / name for name in files]


def _sheets_held(output: Path, answers: str) -> int:
    """Return how many sheets of this very set the folder holds, going by its answers."""
    lines = _text(output / ANSWERS).splitlines() if (output / ANSWERS).exists() else []
    if len(lines) < 2 or lines != answers.splitlines()[: len(lines)]:
        return 0
    return int(lines[-1].partition(",")[0])


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
