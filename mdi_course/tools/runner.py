"""Re-execute lessons, and store their outputs only when the whole lesson has run."""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from mdi_course.errors import CourseError
from mdi_course.tools.files import lessons_in, notebook_folder, read_notebook

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def choose_lessons(targets: list[str], *, solutions: bool = False) -> list[Path]:
    """Turn the words after ``run`` into notebooks: an optional folder, then numbers or names."""
    has_folder = bool(targets) and Path(targets[0]).is_dir()
    course, wanted = (Path(targets[0]), targets[1:]) if has_folder else (Path(), targets)
    if wanted and all(word.endswith(".ipynb") and Path(word).is_file() for word in wanted):
        return [Path(word).resolve() for word in wanted]
    if wanted and not has_folder and not wanted[0][:1].isdigit():
        raise CourseError(f"{wanted[0]} is not a folder, a notebook or a lesson number.")

    folder = notebook_folder(course)
    lessons = lessons_in(folder)
    chosen = set() if wanted else set(lessons)
    for word in wanted:
        matches = {
            path for path in lessons if word.zfill(2) in (path.name[:2], path.stem, path.name)
        }
        if not matches:
            names = ", ".join(path.stem for path in lessons)
            raise CourseError(f"There is no lesson {word}. Choose from: {names}")
        chosen |= matches
    names_chosen = {path.name for path in chosen}
    worked = [path for path in lessons_in(folder / "solutions") if path.name in names_chosen]
    return sorted(chosen) + (worked if solutions else [])


def run_lessons(paths: list[Path]) -> None:
    for number, path in enumerate(paths, 1):
        name = f"solutions/{path.stem}" if path.parent.name == "solutions" else path.stem
        label, started = f"[{number}/{len(paths)}] {name}", time.perf_counter()
        print(label, end="", flush=True)
        try:
            run_lesson(path, label)
        except BaseException:
            print()
            raise
        done = f" done in {time.perf_counter() - started:.0f} s"
        print(f"\r{label}{done:<20}" if sys.stdout.isatty() else done)


def run_lesson(path: Path, label: str = "") -> None:
    """Run one notebook in a fresh kernel. On any failure the file stays as it was."""
    before, notebook = path.read_bytes(), read_notebook(path)
    current = 0

    def note_cell(cell: nbformat.NotebookNode, cell_index: int) -> None:
        nonlocal current
        current = cell_index
        if sys.stdout.isatty():
            print(f"\r{label} cell {cell_index + 1} of {len(notebook.cells)}", end="", flush=True)

    # With no folders to search, "python3" is this interpreter and never another installed kernel.
    kernels = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels)
    if zmq.has("curve"):
        manager.transport_encryption = "auto"  # the kernel warns about a plain connection
    client = NotebookClient(
        notebook,
        km=manager,
        resources={"metadata": {"path": path.parent}},
        on_cell_start=note_cell,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        client.execute(cleanup_kc=True)
    except (CellExecutionError, DeadKernelError) as error:
        details = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip()
        raise CourseError(
            f"{path.stem} failed in cell {current + 1} of {len(notebook.cells)}. "
            f"The notebook is unchanged.\n\n{details}"
        ) from error

    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a stored widget shows as an error; its text stays in its place.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata.language_info.pop("version", None)
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was edited while it ran. Your edit is kept; run it again.")
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        nbformat.write(notebook, draft)
        shutil.copymode(path, draft)
        draft.replace(path)
