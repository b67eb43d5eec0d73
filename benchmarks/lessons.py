"""Time each lesson in a scratch copy, with its kernel's peak memory, and then the sliders.

Lesson numbers on the command line limit it to those lessons.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median

import nbformat
import pandas as pd
import psutil
from common import book_model, medians
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from mdi_course import widgets
from mdi_course.tools.files import copy_course
from mdi_course.tools.runner import choose_lessons, run_lesson
from mdi_helpers import make_financial_data, mdi_per_tree


def measure(path: Path) -> tuple[float, int]:
    started, peak = time.perf_counter(), 0
    with ThreadPoolExecutor() as pool:
        run = pool.submit(run_lesson, path)
        while not run.done():
            with suppress(psutil.NoSuchProcess):
                kernels = psutil.Process().children(recursive=True)
                peak = max(peak, sum(kernel.memory_info().rss for kernel in kernels))
            time.sleep(0.1)
        run.result()
    return time.perf_counter() - started, peak


def time_lessons() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy_course(Path(scratch), solutions=False)
        lessons = choose_lessons([scratch, *sys.argv[1:]])
        baseline = Path(scratch, "imports_alone.ipynb")
        imports = nbformat.v4.new_code_cell("import sklearn.ensemble, matplotlib.pyplot")
        nbformat.write(nbformat.v4.new_notebook(cells=[imports]), baseline)
        for path in [baseline, *lessons]:
            seconds, peaks = zip(*(measure(path) for _ in range(3)), strict=True)
            print(f"{path.stem:30} {median(seconds):3.0f} s {max(peaks) / 1e6:5.0f} MB")


def time_slider(explorer: widgets.Explorer) -> None:
    values = cycle(explorer.slider.options)
    (seconds,) = medians(lambda: setattr(explorer.slider, "value", next(values)), repeats=21)
    print(f"slider for the {explorer.slider.description}: {1000 * seconds:.0f} ms")


time_lessons()
iris, (X, y, truth) = load_iris(as_frame=True), make_financial_data()
species = pd.Series(iris.target_names[iris.target])
time_slider(widgets.threshold(iris.data["petal length (cm)"], species))
time_slider(widgets.ledger(DecisionTreeClassifier(criterion="entropy").fit(iris.data, species)))
time_slider(widgets.tree_count(mdi_per_tree(book_model(n_jobs=-1).fit(X, y)), truth["role"]))
