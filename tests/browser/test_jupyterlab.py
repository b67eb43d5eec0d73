import json
import os
import secrets
import subprocess
import sys
import time

import pytest
from notebook_tools import LESSONS, cells
from playwright.sync_api import expect

from mdi_course.tools.files import copy_course


@pytest.fixture
def lab(tmp_path):
    """Serve a learner's copy, and return a function that gives a lesson's address."""
    copy_course(tmp_path)
    token, runtime = secrets.token_hex(), tmp_path / "runtime"
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={token}",
        # JupyterLab would otherwise ask the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    command = [sys.executable, "-m", "jupyterlab", str(tmp_path / "notebooks"), *options]
    with subprocess.Popen(command, env=os.environ | dict.fromkeys(folders, str(runtime))) as server:
        try:
            deadline = time.monotonic() + 60
            while not list(runtime.glob("jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline, "no server"
                time.sleep(0.2)
            url = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]
            yield lambda path: f"{url}lab/tree/{path.name}?token={token}"
        finally:
            server.terminate()


@pytest.mark.parametrize("number", [2, 4, 6])
def test_a_lesson_runs_and_its_slider_changes_the_picture(lab, page, problems, number):
    lesson, patience = LESSONS[number - 1], 180_000
    page.set_viewport_size({"width": 1280, "height": 16_000})  # Lab draws only cells in view
    page.goto(lab(lesson))
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=patience)
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.get_by_text(f"Exercise {number}.3: not tried yet")).to_be_visible(timeout=patience)
    expect(page.get_by_text(f"[{len(cells(lesson, 'code'))}]:").first).to_be_visible()
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

    picture = page.locator("img.widget-image")
    before, source = picture.screenshot(), picture.get_attribute("src")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(picture).not_to_have_attribute("src", source)
    assert picture.screenshot() != before
    assert [problem for problem in problems if problem.startswith("outside")] == []
