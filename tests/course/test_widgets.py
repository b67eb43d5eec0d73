import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from mdi_course import live, widgets


def move(explorer, value):
    before = bytes(explorer.picture.value)
    explorer.slider.value = value
    assert bytes(explorer.picture.value) != before
    return explorer.caption.value


def test_threshold(iris):
    explorer = widgets.threshold(iris[0]["petal length (cm)"], pd.Series(iris[1]))
    assert "Left: 50 flowers, 0.000 bits" in (caption := move(explorer, 2.45))
    assert "Gain: 0.918 bits" in caption


@pytest.mark.parametrize("count", [0, 3, 8])
def test_ledger(iris, count):
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(*iris)
    assert move(widgets.ledger(model), count).count("(cm)") == count


def test_tree_count():
    per_tree = pd.DataFrame(np.random.default_rng(0).random((100, 40))).add_prefix("x")
    roles = pd.Series(["noise"] + ["redundant"] * 39, per_tree.columns)
    expected = per_tree.head(50).std().mean() / np.sqrt(50)
    assert f"{expected:.4f}" in move(widgets.tree_count(per_tree, roles), 50)


def test_shown_alone_each_is_the_live_figure(iris):
    model = DecisionTreeClassifier(random_state=0).fit(*iris)
    assert widgets.ledger(model)._repr_mimebundle_() == live.ledger(model)._repr_mimebundle_()


def test_a_slider_of_your_own_is_still_a_widget():
    explorer = widgets.Explorer("height", [1, 2], 1, Figure(), str)
    assert "application/vnd.jupyter.widget-view+json" in explorer._repr_mimebundle_()
