"""Turn tagged cells into slides, for notebooks that have no slide comments."""

from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from mdi_course.tools.outline import HEADING
from mdi_course.tools.slide_parts import Slide, exhibit, prose, results_of, source_code

PLACING_TAGS = {"slide", "slide-more", "slide-reveal"}


def tagged_slides(cells: list[NotebookNode], lesson: str, path: Path, output: Path) -> list[Slide]:
    """Return the tagged slides, titled by their sections. The prose around them is their notes."""
    slides: list[Slide] = []
    waiting: list[Markup] = []  # a section's prose before its first slide
    section, section_has_slide = lesson, False
    for cell in cells[1:]:
        tags, text = set(cell.metadata.get("tags", [])), cell.source
        is_text = cell.cell_type == "markdown"
        if is_text and (match := HEADING.match(text)):
            if slides:
                slides[-1].notes += waiting
            section, text, waiting, section_has_slide = match[1], text[match.end() :], [], False
            if section in ("Check yourself", "Exercises", "Sources"):
                break
        if "slide" in tags or (tags & PLACING_TAGS and not slides):
            slides.append(Slide(section, lesson, notes=waiting))
            waiting, section_has_slide = [], True
        if tags & PLACING_TAGS:
            parts = [prose(text)] if is_text else [source_code(cell)] * ("slide-code" in tags)
            parts += [exhibit(result, path, output) for result in results_of(cell, path)]
            waits = "slide-reveal" in tags
            slides[-1].blocks += [(part, waits and k == 0) for k, part in enumerate(parts)]
        elif is_text:
            (slides[-1].notes if section_has_slide else waiting).append(prose(text))
    return slides
