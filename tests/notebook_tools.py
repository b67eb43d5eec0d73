"""Read the committed notebooks, and borrow their code."""

import ast
from pathlib import Path

import pytest

from mdi_course.tools.files import lessons_in, read_notebook

ROOT = Path(__file__).parents[1]
LESSONS = lessons_in(ROOT / "notebooks")
SOLUTIONS = lessons_in(ROOT / "notebooks" / "solutions")


def for_each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def cells(path, kind=None):
    return [cell for cell in read_notebook(path).cells if kind in (None, cell.cell_type)]


def printed(cell):
    results = cell.get("outputs", [])
    return "\n".join(result.get("text") or result.data["text/plain"] for result in results)


def definitions(number):
    """Return a lesson's imports and functions, without running its experiments."""
    namespace = {}
    for cell in cells(LESSONS[number - 1], "code"):
        kinds = ast.Import | ast.ImportFrom | ast.FunctionDef
        kept = [line for line in ast.parse(cell.source).body if isinstance(line, kinds)]
        exec(compile(ast.Module(kept, []), f"lesson {number}", "exec"), namespace)
    return namespace
