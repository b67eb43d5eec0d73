import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from mdi_helpers import entropy, gini, mdi


def every_order_shares_out_the_same_bits(credits, lit, limit):
    assert np.allclose(credits.sum(axis=1), entropy(lit))
    assert limit["a"] > limit["b"] and np.isclose(limit["b"], limit["c"])


def the_forest_converges(per_tree, limit):
    assert np.allclose(per_tree.mean(), limit, atol=0.015)


def noise_gets_zero_and_changes_nothing(with_noise, limit):
    assert np.allclose(with_noise, [*limit, 0], rtol=0, atol=1e-12)


def with_all_offered_a_always_goes_first(offered, credits):
    assert np.isclose(offered.loc["a", "all offered"], credits.loc["abc", "a"])


def gini_shares_out_something_other_than_bits(three, lit, limit, SEED):
    forest = ExtraTreesClassifier(50, max_features=1, random_state=SEED).fit(three, lit)
    raw = mdi(forest, normalize=False)
    assert np.isclose(raw.sum(), gini(lit)) and (raw < 0.75 * limit).all()


def the_display_matches_the_paper(table):
    assert (table["our limit"] - table["published"]).between(0, 0.001).all()
    assert np.allclose(table["one offered"], table["our limit"], atol=0.04)
    assert np.allclose(table["all offered"], table["all, published"], atol=0.04)
