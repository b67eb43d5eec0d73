import numpy as np
import pandas as pd
import shap
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from mdi_helpers import make_strobl_data, mda


def _trees_by_root(X, y):
    grown = [DecisionTreeRegressor(max_features=1, random_state=k).fit(X, y) for k in range(30)]
    return {X.columns[model.tree_.feature[0]]: model for model in grown}


def contributions_cancel_over_the_table(contributions):
    assert np.allclose(contributions.mean(), 0)


def another_tree_gives_other_contributions_but_the_same_shap(
    flats, rent, flat, contributions_to, theirs
):
    other = _trees_by_root(flats, rent)["central"]
    assert np.allclose(other.predict(flats), rent)
    assert contributions_to(flat, other.tree_).tolist() == [10, 4, -1]
    assert np.allclose(shap.TreeExplainer(other).shap_values(flats), theirs)


def without_the_interaction_the_order_does_not_matter(flats, rent, flat, contributions_to):
    additive = rent - 8 * flats["large"] * flats["central"]
    trees = _trees_by_root(flats, additive).values()
    credits = pd.DataFrame([contributions_to(flat, model.tree_) for model in trees])
    assert len(credits) == 3 and np.allclose(credits.std(), 0)


def on_an_untidy_table_trees_that_predict_alike_differ_in_shap(flats, rent):
    rows = [*range(8), 0, 0, 7, 7, 7]
    trees = _trees_by_root(flats.loc[rows], rent[rows]).values()
    assert all(np.allclose(model.predict(flats), rent) for model in trees)
    first, second, _ = (shap.TreeExplainer(model).shap_values(flats) for model in trees)
    assert np.abs(first - second).max() > 0.1


def shap_climbs_with_the_number_of_values(on_noise):
    means = on_noise.mean()
    assert means["2 values"] < means["4 values"] < means["20 values"] < means["continuous"]
    assert means["continuous"] > 2 * means["2 values"]


def without_many_values_the_staircase_goes(mean_abs_shap, SEED):
    runs = []
    for k in range(20):
        X, y = make_strobl_data(random_state=100 * SEED + k)
        X = (X.gt(X.mean())).astype(int)
        forest = RandomForestRegressor(10, max_features=3, random_state=k).fit(X, y)
        runs.append(mean_abs_shap(forest, X))
    means = pd.DataFrame(runs).mean()
    assert means["continuous"] < 1.5 * means["2 values"]


def shuffling_that_noise_does_no_harm(forest, X, y):
    assert mda(forest, X, y, n_repeats=5).loc["continuous", "mean"] < 0.1 * y.var()


def a_forests_shap_is_the_mean_of_its_trees(town, records):
    rows = records.head(3)
    each = [shap.TreeExplainer(member).shap_values(rows) for member in town]
    assert np.allclose(np.mean(each, axis=0), shap.TreeExplainer(town).shap_values(rows))


def a_boosted_classifiers_pushes_add_up_to_its_inner_score(X, y):
    model = LGBMClassifier(n_estimators=5, verbose=-1, n_jobs=1).fit(X, y)
    explanation = shap.TreeExplainer(model)(X)
    total = explanation.base_values + explanation.values.sum(axis=1)
    assert np.allclose(total, model.predict(X, raw_score=True))


def ice_creams_lead_and_push_up_but_cause_nothing(ranking, curves, world, burns):
    assert (ranking.loc["ice creams"] > 2 * ranking.loc["parasols"]).all()
    curve = curves["ice creams"]
    assert curve.is_monotonic_increasing and curve[0] < burns.mean() / 2
    assert np.allclose(world["ice creams"], burns.mean())


def the_parasols_curve_is_about_right(curves, world):
    curve = curves["parasols"]
    assert curve.is_monotonic_decreasing
    assert (curve - world["parasols"]).abs().max() < 0.25 * np.ptp(world["parasols"])


def seeing_the_sunshine_takes_most_of_the_ice_creams_score(ranking, with_sunshine):
    assert with_sunshine["ice creams"] < ranking.loc["ice creams", "mean |SHAP|"] / 3
    assert with_sunshine.idxmax() == "sunshine"


def the_towns_forest_predicts(town):
    assert town.oob_score_ > 0.7


def a_splits_credit_is_its_push_squared(contributions, raw):
    assert ((contributions**2).mean() - raw).abs().max() < 1e-9


def only_the_interacting_feature_has_lines_that_are_not_parallel(if_central, if_balcony):
    assert set(if_central[1] - if_central[0]) == {4, 12}
    assert set(if_balcony[1] - if_balcony[0]) == {2}


def asked_first_a_push_is_the_mean_of_those_asked_second(contributions, flats, best_guess):
    asked_second = contributions.loc[flats["central"] == 1, "central"]
    assert set(asked_second) == {2, 6}
    assert best_guess(["central"]) - best_guess([]) == asked_second.mean()


def on_fresh_rows_only_the_squares_pay_the_noise(by_squares, by_votes):
    assert abs(by_votes) < by_squares / 4


def the_large_flats_misses_are_those_on_paper(large_ones, rent):
    assert list(large_ones - large_ones.mean()) == [-7, -5, 5, 7]
    assert ((large_ones - rent.mean()) ** 2).mean() == 101 and large_ones.var(ddof=0) == 37


def shap_finds_the_signal_that_mdi_buries(found):
    assert found["MDI"] <= 10 and found["mean |SHAP|"] >= 40


def averaging_the_trees_first_is_enough_to_bring_the_signal_back(rescued, found):
    assert rescued["square, then average"] <= 10
    assert 25 < rescued["average, then square"] < found["mean |SHAP|"]


def approximate_values_are_our_contributions(forest, X, all_contributions, by_tree):
    assert np.allclose(by_tree[0], all_contributions(X[:120], forest[0].tree_))


def the_overfitted_forests_have_no_skill(skills):
    assert np.mean(skills) < 0


def the_noise_climbs_by_both_measures_when_there_is_a_signal(measures):
    for scores in measures.values():
        assert pd.DataFrame(scores).mean().drop("2 values").is_monotonic_increasing
