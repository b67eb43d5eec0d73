"""Wrappers are opened, names follow the values, and everything else is refused with a cause."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier as Tree

from mdi_helpers import mdi, mdi_per_tree, mdi_summary, node_table

X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=["key", "b", "c"])
y = X["key"] > 0


def reorder(**options):
    return make_column_transformer((StandardScaler(), [2, 1]), remainder="passthrough", **options)


def opaque():
    return FunctionTransformer(np.asarray)


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(Tree()),
        make_pipeline(reorder(), Tree()),
        make_pipeline(reorder(verbose_feature_names_out=False), "passthrough", Tree()),
        make_pipeline(reorder().set_output(transform="pandas"), Tree()),
        make_pipeline(make_pipeline(reorder()), make_pipeline(StandardScaler(), Tree())),
        make_pipeline(StandardScaler(), reorder(), SelectKBest(k=2), Tree()),
        make_pipeline(FunctionTransformer(lambda table: table[["c", "key", "b"]]), Tree()),
        GridSearchCV(make_pipeline(reorder(), Tree()), {}, cv=2),
        make_pipeline(reorder(), GridSearchCV(Tree(), {}, cv=2)),
        FrozenEstimator(Tree().fit(X, y)),
        TunedThresholdClassifierCV(make_pipeline(reorder(), Tree())),
        make_pipeline(reorder(), FixedThresholdClassifier(Tree())),
    ],
)
@pytest.mark.parametrize("names", [None, X.columns], ids=["no names", "input names"])
def test_names_follow_the_values(model, names):
    assert mdi(model.fit(X, y), names).idxmax().endswith("key")
    assert node_table(model, names).loc[0, "feature"].endswith("key")


def test_names_for_an_array_follow_the_values():
    model = make_pipeline(reorder(), Tree()).fit(X.to_numpy(), y)
    assert mdi(model).idxmax() == "remainder__x0"
    assert mdi(model, X.columns).idxmax() == "remainder__key"


def test_a_pipelines_output_names_are_accepted():
    model = make_pipeline(reorder(), Tree()).fit(X, y)
    assert mdi(model, model[:-1].get_feature_names_out()).idxmax() == "remainder__key"
    assert mdi(model, ["c", "b", "key"]).idxmax() == "key"
    assert mdi(make_pipeline(StandardScaler(), Tree()).fit(X, y), list("pqr")).idxmax() == "p"


def test_names_that_could_land_on_the_wrong_columns():
    with pytest.raises(ValueError, match="wrong ones"):
        mdi(make_pipeline(reorder(), Tree()).fit(X, y), list("pqr"))
    with pytest.raises(ValueError, match="wrong ones"):
        mdi(make_pipeline(reorder(), opaque(), Tree()).fit(X, y), X.columns)
    with pytest.raises(ValueError, match="other places"):
        mdi(Tree().fit(X, y), sorted(X.columns))


def test_a_step_without_names_asks_for_them():
    model = make_pipeline(opaque(), Tree()).fit(X, y)
    with pytest.raises(ValueError, match="Pass feature_names for the 3 columns"):
        mdi(model)
    assert mdi(model, X.columns).idxmax() == "key"


@pytest.mark.parametrize("function", [mdi, mdi_per_tree, mdi_summary, node_table])
@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (Tree, NotFittedError, "not fitted"),
        (lambda: make_pipeline(StandardScaler(), Tree()), NotFittedError, "not fitted"),
        (lambda: GridSearchCV(Tree(), {}, refit=False).fit(X, y), NotFittedError, "refit=True"),
        (lambda: Tree, TypeError, "is a class"),
        (lambda: None, TypeError, "no trees"),
        (lambda: Tree().fit(X, y).tree_, TypeError, "Pass a fitted"),
        (lambda: LogisticRegression().fit(X, y), TypeError, "no trees.*mda"),
        (LogisticRegressionCV, TypeError, "no trees"),
        (lambda: make_pipeline(StandardScaler()).fit(X), TypeError, "no trees"),
        (lambda: CalibratedClassifierCV(Tree()).fit(X, y), TypeError, "wraps other models.*mda"),
        (lambda: ensemble.VotingClassifier([("a", Tree())]).fit(X, y), TypeError, "wraps"),
        (
            lambda: ensemble.BaggingClassifier(ensemble.RandomForestClassifier(2), 2).fit(X, y),
            TypeError,
            "ensemble of RandomForestClassifier",
        ),
        (
            lambda: ensemble.AdaBoostClassifier(LogisticRegression(), n_estimators=2).fit(X, y),
            TypeError,
            "ensemble of LogisticRegression",
        ),
        (lambda: ensemble.IsolationForest(n_estimators=2).fit(X), TypeError, "random targets"),
        (lambda: ensemble.RandomTreesEmbedding(2).fit(X), TypeError, "random targets"),
        (ensemble.HistGradientBoostingClassifier, TypeError, "no public tree arrays.*mda"),
        (lambda: TunedThresholdClassifierCV(Tree()), NotFittedError, "not fitted"),
    ],
)
def test_models_without_a_usable_mdi(function, make, error, cause):
    with pytest.raises(error, match=cause):
        function(make())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"feature_names": ["p", "q"]}, "2 names.*3 columns"),
        ({"feature_names": ["p", "p", "q"]}, "repeated"),
        ({"feature_names": "pqr"}, "list of names"),
        ({"feature_names": {"p", "q", "r"}}, "column order"),
        ({"feature_groups": {"g": ["b"], "h": ["b", "c"]}}, "overlap at 'b'"),
        ({"feature_groups": {"g": ["z"]}}, "unknown column 'z'"),
        ({"feature_groups": {"g": []}}, "empty"),
        ({"feature_groups": {"key": ["b"]}}, "name of a column outside"),
        ({"feature_groups": [["b", "c"]]}, "must be a dict"),
    ],
)
def test_bad_names_and_groups(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        mdi_summary(Tree().fit(X, y), **options)


@pytest.mark.parametrize("kind", [ensemble.AdaBoostClassifier, ensemble.GradientBoostingClassifier])
def test_zeros_as_missing_is_refused_for_boosting(kind):
    with pytest.raises(ValueError, match="boosting"):
        mdi_summary(kind(n_estimators=2).fit(X, y), zeros_as_missing=True)


@pytest.mark.parametrize("tree", [None, -1, 3, 1.0])
def test_an_ensemble_needs_a_tree_number(tree):
    with pytest.raises(ValueError, match="tree=0 to tree=2"):
        node_table(ensemble.RandomForestClassifier(3).fit(X, y), tree=tree)


def test_a_tree_with_a_negative_weight_is_refused():
    with pytest.raises(ValueError, match="[Nn]egative"):
        mdi(Tree().fit([[0], [1], [2], [3]], [0, 1, 0, 1], sample_weight=[5, -1, 4, 2]))
