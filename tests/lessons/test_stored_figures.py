"""The files in ``figures`` are the pictures that the notebooks store.

nbval ties those in turn to a fresh run, through the fingerprint in each figure's text.
"""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
from notebook_tools import LESSONS, ROOT, cells, for_each, printed
from PIL import Image
from pypdf import PdfReader


def images(path):
    results = [result for cell in cells(path, "code") for result in cell.outputs]
    return [result for result in results if "image/png" in result.get("data", {})]


def ink(image):
    """Return how dark each of 24 × 24 blocks is, which hardly depends on the resolution."""
    return 255 - np.asarray(image.convert("L").resize((24, 24), Image.Resampling.BOX), float)


@for_each(LESSONS)
def test_each_file_opens_and_plots_what_the_lesson_plots(path):
    text = "\n".join(map(printed, cells(path, "code")))
    listed = re.findall(r"<Figure (\w+): (\w+)>", text)
    folder = ROOT / "figures" / path.stem
    expected = {f"{name}.{kind}" for name, _ in listed for kind in ("png", "pdf")}
    assert listed and {file.name for file in folder.glob("[!.]*")} == expected
    assert len(set(listed)) == len(dict(listed)), "two figures have one name"
    for name, digest in listed:
        with Image.open(folder / f"{name}.png") as image:
            assert image.info["fingerprint"] == digest and ink(image).std() > 3, name
            (page,) = PdfReader(folder / f"{name}.pdf", strict=True).pages
            shape = page.mediabox.width / page.mediabox.height
            assert page.extract_text().strip() and abs(shape * image.height / image.width - 1) < 0.1


@for_each(LESSONS)
def test_each_file_looks_like_the_notebooks_picture(path):
    for result in images(path):
        if name := result.metadata["image/png"].get("name"):
            shown = Image.open(BytesIO(b64decode(result.data["image/png"])))
            with Image.open(ROOT / "figures" / path.stem / f"{name}.png") as saved:
                assert np.abs(ink(saved) - ink(shown)).mean() < 2, name


@for_each(LESSONS)
def test_every_image_has_alt_text(path):
    assert all(len(image.metadata["image/png"]["alt"]) > 20 for image in images(path))
