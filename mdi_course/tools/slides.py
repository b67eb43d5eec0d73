"""Build reveal.js decks from the lessons' tagged cells. docs/changing-a-lesson.md has the tags."""

import re
import shutil
from base64 import b64decode
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mdi_course.errors import CourseError
from mdi_course.tools.files import lessons_in, lessons_to_publish, read_notebook
from mdi_course.tools.pages import fill, mathjax_script, reveal_folder

DECKS = {
    "part-one": ("Part one: computing MDI", range(1, 8)),
    "part-two": ("Part two: when MDI misleads", range(8, 100)),
}
PLACING_TAGS = {"slide", "slide-more", "slide-reveal"}
HEADING = re.compile(r"\A#{1,2} (.*)\n*")


def _tex(content: str, options: dict[str, Any]) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(content))


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_tex)


@dataclass
class Slide:
    title: str
    lesson: str = ""  # empty on a lesson's title slide
    blocks: list[tuple[Markup, bool]] = field(default_factory=list)  # HTML, and if it waits
    notes: list[Markup] = field(default_factory=list)


def build_slides(course: Path | None, output: Path) -> list[Path]:
    """Write one deck for each part of the course, and return their paths."""
    lessons = lessons_in(lessons_to_publish(course))
    reveal, assets = reveal_folder(), output / "assets"
    shutil.copytree(reveal / "dist", assets / "reveal", dirs_exist_ok=True)
    for script in (reveal / "plugin" / "notes" / "notes.js", mathjax_script()):
        shutil.copy(script, assets)

    decks = []
    for name, (title, numbers) in DECKS.items():
        chosen = [path for path in lessons if int(path.name[:2]) in numbers]
        if slides := [slide for path in chosen for slide in lesson_slides(path, output)]:
            code_style = Markup(HtmlFormatter().get_style_defs(".highlight"))
            page = fill("deck.html", title=title, slides=slides, code_style=code_style)
            decks.append(output / f"{name}.html")
            decks[-1].write_text(page, encoding="utf-8")
    return decks


def lesson_slides(path: Path, output: Path) -> list[Slide]:
    """Return a title slide and the tagged slides. The prose around them becomes their notes."""
    opening, *cells = read_notebook(path).cells
    if not (match := HEADING.match(opening.source)):
        raise CourseError(f"{path.name} must begin with a cell that holds its '# Title'.")
    lesson = section = match[1]
    question, _, introduction = opening.source[match.end() :].partition("\n\n")
    slides = [Slide(lesson, blocks=[(_html(question), False)], notes=[_html(introduction)])]
    waiting: list[Markup] = []  # a section's prose before its first slide
    section_has_slide = False

    for cell in cells:
        tags, text = set(cell.metadata.get("tags", [])), cell.source
        if cell.cell_type == "markdown" and (match := HEADING.match(text)):
            slides[-1].notes += waiting
            section, text, waiting, section_has_slide = match[1], text[match.end() :], [], False
            if section in ("Check yourself", "Exercises", "Sources"):
                break
        if "slide" in tags:
            slides.append(Slide(section, lesson, notes=waiting))
            waiting, section_has_slide = [], True
        if tags & PLACING_TAGS:
            is_text = cell.cell_type == "markdown"
            block = _html(text) if is_text else _code_cell(cell, path, output)
            slides[-1].blocks.append((block, "slide-reveal" in tags))
        elif cell.cell_type == "markdown":
            (slides[-1].notes if section_has_slide else waiting).append(_html(text))
    return slides


def _html(text: str) -> Markup:
    unlinked = re.sub(r"\[([^]]+)\]\([^)]+\.ipynb\)", r"\1", text)  # a deck has no notebooks
    return Markup(MARKDOWN.render(unlinked))


def _code_cell(cell: Any, lesson: Path, output: Path) -> Markup:
    if cell.execution_count is None:
        raise CourseError(f"{lesson.name} has no stored outputs. First run: mdi-course run")
    parts = []
    if "slide-code" in cell.metadata.tags:
        parts.append(highlight(cell.source, PythonLexer(), HtmlFormatter()))
    for result in cell.outputs:
        data = result.get("data") or {"text/plain": result.get("text", "")}
        if "image/png" in data:
            parts.append(_image(result, lesson, output))
        else:
            parts.append(data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>")
    return Markup("".join(parts))


def _image(result: Any, lesson: Path, output: Path) -> str:
    """Copy a figure beside the deck, at print quality if the lesson has saved it."""
    name = re.sub(r"\W+", "_", result.data["text/plain"].removeprefix("<Figure ")).strip("_")
    saved = lesson.parents[1] / "figures" / lesson.stem / f"{name}.png"
    target = output / "assets" / lesson.stem / saved.name
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(
        saved.read_bytes() if saved.exists() else b64decode(result.data["image/png"])
    )
    alt = result.metadata.get("image/png", {}).get("alt", "")
    return f'<img src="{escape(target.relative_to(output).as_posix())}" alt="{escape(alt)}">'
