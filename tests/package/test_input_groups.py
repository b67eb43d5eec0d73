"""A pipeline's outputs can be added up under the inputs that they were made from."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import VarianceThreshold
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import (
    FunctionTransformer,
    KBinsDiscretizer,
    OneHotEncoder,
    OrdinalEncoder,
    PolynomialFeatures,
    SplineTransformer,
    StandardScaler,
)

from mdi_helpers import mdi, mdi_summary, oob_mdi

rng = np.random.default_rng(0)
# Each name begins another, so that matching by prefix alone would go wrong.
X = pd.DataFrame(
    {
        "town": rng.choice(["Oslo", "Rome", "Bern"], 200),
        "town_size": rng.choice(["big", "small"], 200),
        "age": rng.normal(size=200),
        "age_gap": np.where(rng.random(200) < 0.2, np.nan, rng.normal(size=200)),
    }
)
y = rng.normal(size=200) + X["age"]
TEXT, NUMBERS = ["town", "town_size"], ["age", "age_gap"]


def fitted(*steps, table=X):
    return make_pipeline(*steps, RandomForestRegressor(5, random_state=0)).fit(table, y)


def encode(*numbers, text=TEXT, **options):
    return make_column_transformer((OneHotEncoder(sparse_output=False), text), *numbers, **options)


@pytest.mark.parametrize(
    ("steps", "owners"),
    [
        ([encode(remainder="passthrough")], "00011 23"),
        ([encode(text=[1, 0], remainder="passthrough")], "11000 23"),
        ([encode(text=[True, True, False, False], remainder=StandardScaler())], "00011 23"),
        ([encode(text=slice("town", "town_size"))], "00011"),
        (
            [encode(text=make_column_selector(dtype_exclude="number")), VarianceThreshold(0.24)],
            "11",
        ),
        ([encode((SimpleImputer(add_indicator=True), NUMBERS)), StandardScaler()], "00011 233"),
        ([encode(("passthrough", ["age"]), (SplineTransformer(2, 1), ["age"]))], "00011 222"),
        ([encode((make_union(PCA(), "passthrough"), ["age"]), ("drop", ["age_gap"]))], "00011 22"),
        (
            [
                encode(remainder="passthrough", verbose_feature_names_out=False).set_output(
                    transform="pandas"
                )
            ],
            "00011 23",
        ),
        (
            [
                make_column_transformer(
                    (make_pipeline(OrdinalEncoder(), OneHotEncoder(drop="first")), TEXT)
                )
            ],
            "001",
        ),
        ([make_column_transformer((KBinsDiscretizer(3, strategy="uniform"), ["age"]))], "222"),
    ],
)
def test_one_row_for_each_input(steps, owners):
    model = fitted(*steps)
    owner = X.columns[[int(digit) for digit in owners.replace(" ", "")]]
    expected = pd.Series(model[-1].feature_importances_).groupby(owner).sum()
    expected = expected.reindex(X.columns, fill_value=0)
    by_input = mdi(model, feature_groups="inputs")
    assert list(by_input.index) == list(X)
    assert_allclose(by_input, expected)
    summary = mdi_summary(model, feature_groups={"place": TEXT})
    assert summary.loc["place", "mean"] == pytest.approx(expected[TEXT].sum())


def test_inputs_of_an_array_and_the_corrected_score():
    table = X.to_numpy()
    model = fitted(encode(text=[0, 1], remainder=SimpleImputer()), table=table)
    by_column = oob_mdi(model, table, y)["mean"]
    grouped = oob_mdi(model, table, y, feature_groups={"town": [0]})["mean"]
    assert grouped["town"] == pytest.approx(by_column.iloc[:3].sum())


@pytest.mark.parametrize("mix", [PCA(), PolynomialFeatures(include_bias=False)])
def test_a_mix_of_inputs_is_not_shared_out(mix):
    model = fitted(encode((make_pipeline(SimpleImputer(), mix), NUMBERS)))
    for groups in ("inputs", {"age": ["age"]}):
        with pytest.raises(ValueError, match="may mix.*age_gap.*mda"):
            mdi(model, feature_groups=groups)
    together = mdi(model, feature_groups={"ages": NUMBERS})["ages"]
    assert together == pytest.approx(model[-1].feature_importances_[5:].sum())


def test_a_step_that_cannot_be_traced():
    model = fitted(FunctionTransformer(pd.get_dummies))
    with pytest.raises(ValueError, match="cannot be traced"):
        mdi(model, feature_groups="inputs")
