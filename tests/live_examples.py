"""One call of each live figure, as the lessons make it."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from mdi_course import live

NAMES = live.__all__


def flowers():
    iris = load_iris(as_frame=True)
    return iris.data, pd.Series(iris.target_names[iris.target])


def iris_tree():
    return DecisionTreeClassifier(criterion="entropy", random_state=0).fit(*flowers())


def scores(seed=0, trees=1000, columns=40):
    """Return a table with the shape of lesson 6's, and its columns' roles."""
    rng = np.random.default_rng(seed)
    roles = pd.Series(rng.choice(["informative", "redundant", "noise"], columns)).add_prefix("x")
    sizes = np.where(roles == "noise", 0.5, rng.uniform(0.6, 2, columns))
    return pd.DataFrame(rng.dirichlet(sizes, trees), columns=roles.index), roles


@cache
def example(name):
    X, species = flowers()
    arguments = {
        "threshold": (X["petal length (cm)"], species),
        "ledger": (iris_tree(),),
        "tree_count": scores(),
    }
    return getattr(live, name)(*arguments.get(name, ()))
