import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from notebook_tools import LESSONS, ROOT, SOLUTIONS
from playwright.sync_api import expect

from mdi_course.tools.cli import main

PAGES = ["index", "search", "genindex"] + [
    path.relative_to(ROOT).with_suffix("").as_posix()
    for path in [*LESSONS, *SOLUTIONS, *sorted(ROOT.glob("docs/*.md"))]
]
each_deck = pytest.mark.parametrize("deck", ["part-one.html", "part-two.html"])
SPILLS = """page => {
    const edge = page.getBoundingClientRect();
    return [...page.querySelectorAll("*:not(svg *)")].filter(part => {
        const box = part.getBoundingClientRect();
        return box.bottom > edge.bottom || box.right > edge.right || box.top < edge.top;
    }).length || edge.bottom > 721;
}"""


def build(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp(command)
    assert main([command, str(ROOT), "--output", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build("site", tmp_path_factory)


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    return build("slides", tmp_path_factory)


def open_and_check(page, url):
    """Open a page, and check its formulas, images and links."""
    page.goto(url)
    page.evaluate("window.MathJax?.startup?.promise")
    assert page.locator(".math:not(:has(mjx-container svg)), [data-mjx-error]").count() == 0
    prose = " ".join(page.locator("p, li, td").all_text_contents())
    assert not re.search(r"\$[^$]*\\|\\\(", prose)
    images = page.evaluate("[...document.images].map(i => [i.src, i.naturalWidth, i.alt])")
    assert [src for src, width, alt in images if not width or " " not in alt] == []
    for link in page.evaluate("[...document.querySelectorAll('a[href]')].map(a => a.href)"):
        parts = urlsplit(link)
        if parts.scheme == "file":
            target = Path(url2pathname(parts.path))
            assert target.is_file(), link
            if parts.fragment not in ("", "/"):  # "/" is a deck's first slide
                assert f'id="{unquote(parts.fragment)}"' in target.read_text("utf-8"), link


@pytest.mark.parametrize("name", PAGES)
def test_a_site_page(site, page, problems, name):
    open_and_check(page, (site / f"{name}.html").as_uri())
    assert problems == []


def test_search_and_the_api_reference(site, page, problems):
    page.goto((site / "search.html").as_uri() + "?q=embargo")
    expect(page.locator("#search-results")).to_contain_text("Financial time series")
    page.goto((site / "docs" / "reference.html").as_uri())
    expect(page.locator("article")).to_contain_text("Return the out-of-bag corrected MDI")
    assert problems == []


def test_a_warning_fails_the_site(tmp_path, capsys):
    main(["copy", str(tmp_path), "--no-solutions"])
    (tmp_path / "notebooks" / LESSONS[1].name).unlink()  # the others link to it
    assert main(["site", str(tmp_path), "--output", str(tmp_path / "site")]) == 1
    assert "not built" in capsys.readouterr().err and not (tmp_path / "site").exists()


@each_deck
def test_every_slide_fits_and_has_notes(slides, page, problems, deck):
    open_and_check(page, (slides / deck).as_uri())
    count = page.evaluate("Reveal.getTotalSlides()")
    assert 30 <= count <= 40 and page.locator("mjx-container").count() > 5
    for number in range(count):
        page.evaluate("n => Reveal.slide(n, 0, 99)", number)
        slide = page.locator("section.present")
        assert not slide.locator(".page").evaluate(SPILLS), f"slide {number + 1} overflows"
        assert slide.locator(".notes").text_content().strip(), f"slide {number + 1} has no notes"
    assert problems == []


@each_deck
def test_a_prediction_comes_before_its_answer(slides, page, deck):
    page.goto((slides / deck).as_uri())
    texts = page.locator(".slides > section > .page").all_text_contents()
    asking = [number for number, text in enumerate(texts) if "Predict." in text]
    assert len(asking) >= 5
    for number in asking:
        page.evaluate("n => Reveal.slide(n, 0, -1)", number)
        answer = page.locator("section.present .fragment").first
        expect(answer).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(answer).to_be_visible()


def test_the_speaker_window_shows_the_notes(slides, page):
    page.goto((slides / "part-one.html").as_uri() + "#/1")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("You will be able to", timeout=30_000)


@each_deck
def test_a_deck_prints_a_page_for_each_step(slides, page, deck):
    html = (slides / deck).read_text("utf-8")
    steps = html.count("<section>") + html.count("block fragment")
    page.goto((slides / deck).as_uri() + "?print-pdf")
    expect(page.locator(".pdf-page")).to_have_count(steps)
    page.evaluate("MathJax.startup.promise")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == steps


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_worksheet_prints_on_one_page(tmp_path, page, problems, paper):
    main(["worksheet", "--students", "12", "--output", str(tmp_path)])
    page.goto((tmp_path / "sheets.html").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 12 and problems == []
