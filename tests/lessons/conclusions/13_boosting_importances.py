import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from sklearn.ensemble import GradientBoostingClassifier
from xgboost import XGBClassifier, XGBRegressor

from mdi_helpers import mdi, mdi_per_tree


def _ranks(scores):
    return pd.DataFrame(np.array(scores)).mean().rank(ascending=False)


def the_stumps_ask_rooms_then_balcony_then_rooms(stumps, flats, rent, prediction):
    assert [flats.columns[s.tree_.feature[0]] for s in stumps] == ["rooms", "balcony", "rooms"]
    assert prediction[0] == rent[0]


def the_first_figure_draws_the_stumps_own_guesses(guesses, stumps, flats, rent):
    assert np.allclose(guesses["no question"], rent.mean())
    assert np.allclose(guesses["3 rooms?"], rent.mean() + stumps[0].predict(flats))


def the_same_trees_have_different_winners(readings):
    assert readings.idxmax().tolist() == ["rooms", "rooms", "balcony"]


def the_signal_comes_second_last_or_first(defaults):
    assert [_ranks(scores)[0] for scores in defaults.values()] == [2, 5, 1]


def the_signal_has_few_splits_with_a_few_large_gains(ledger, splits):
    assert ledger["count"].idxmin() == ledger["average"].idxmax() == "2 values"
    assert "2 values" not in (ledger["total"].idxmin(), ledger["total"].idxmax())
    assert set(splits.nlargest(2, "gain")["feature"]) == {"2 values"}
    assert ledger.loc["continuous", "count"] > 200


def the_later_trees_pay_the_noise(tables):
    for X, y in tables:
        model = GradientBoostingClassifier(random_state=0).fit(X, y)
        per_tree = mdi_per_tree(model, normalize=False)
        assert per_tree.head(5).sum().idxmax() == "2 values"
        assert per_tree.tail(50).sum().idxmax() != "2 values"


def without_many_values_the_total_finds_the_signal(tables):
    for X, y in tables[:4]:
        assert mdi(XGBClassifier(n_jobs=1).fit(X.gt(X.mean()), y)).idxmax() == "2 values"


def without_many_values_the_average_finds_the_stronger_column(relabelled):
    models = [XGBClassifier(n_jobs=1).fit(X.gt(X.mean()), y) for X, y in relabelled]
    assert _ranks([model.feature_importances_ for model in models])[4] == 1


def only_permutation_is_right_both_times(right):
    assert (right.loc["permutation"] >= 8).all()
    assert (right.drop("permutation").min(axis=1) <= 3).all()
    assert (right.max(axis=1) >= 8).all()


def with_few_lucky_splits_the_total_and_average_do_well_on_both_sets(when_calm):
    assert (when_calm.loc[["average", "total"]] >= 8).all(axis=None)
    assert when_calm.loc["count"].min() < 8


def without_small_steps_the_signal_is_paid_only_once(splits, splits_of, first_X, first_y):
    def second_over_first(splits):
        by_tree = splits[splits["feature"] == "2 values"].groupby("tree")["gain"].sum()
        return by_tree.iloc[1] / by_tree.iloc[0]

    whole_steps = XGBClassifier(learning_rate=1, n_jobs=1).fit(first_X, first_y)
    assert second_over_first(splits_of(whole_steps)) < 0.1 and second_over_first(splits) > 0.4


def small_steps_pay_for_a_pattern_again(halved, credits, rent):
    assert np.allclose(halved.head(2), credits.head(2)) and (halved.tail(2).sum() > 0).all()
    assert halved.to_numpy().sum() > np.var(rent)


def only_the_calmer_model_beats_the_baseline(losses):
    assert losses["calmer"] < losses["baseline"] < losses["usual"] - 0.1


def shuffling_puts_the_signal_far_in_front(by_shuffling):
    scores = by_shuffling["mean"]
    assert scores["2 values"] > 5 * scores.drop("2 values").abs().max()


def the_continuous_column_is_the_better_guide_to_the_new_labels(relabelled):
    X, y = relabelled[0]
    alone = X.gt(X.mean()).eq(y, axis=0).mean()
    assert alone["continuous"] > alone["2 values"] > 0.5


def the_average_suits_the_old_labels_and_the_total_the_new(right):
    old, new = right["truth: 2 values"], right["truth: continuous"]
    assert old["average"] >= 8 and new["average"] <= 3
    assert new["total"] >= 8 and old["total"] <= 3


def a_classifier_keeps_the_ledger_of_its_errors(ours, its):
    assert ours > 0 and np.isclose(ours, its)


def the_signal_earns_early_and_the_noise_keeps_earning(so_far):
    share_by_tree_10 = so_far.loc[10] / so_far.loc[100]
    assert share_by_tree_10["2 values"] > 0.5 > share_by_tree_10["continuous"]
    assert so_far.loc[100, "continuous"] > so_far.loc[100, "2 values"]


def the_recaps_settings_give_total_gain(flats, rent, same, plain_lightgbm, plain_xgboost):
    def shares(kind, importance_type, settings):
        model = kind(**same, **settings, importance_type=importance_type).fit(flats, rent)
        scores = model.feature_importances_
        return scores / scores.sum(), mdi(model)

    assert np.allclose(*shares(LGBMRegressor, "gain", plain_lightgbm))
    assert np.allclose(*shares(XGBRegressor, "total_gain", plain_xgboost))
    assert not np.allclose(*shares(XGBRegressor, "gain", plain_xgboost), atol=0.01)


def the_calmer_models_total_gain_finds_the_signal_but_still_pays_noise(verdicts):
    shares = verdicts["share of total gain"]
    assert (verdicts.idxmax() == "2 values").all()
    assert shares["2 values"] > 2 * shares.drop("2 values").max() > 0


def xgboosts_usual_depth_is_six(one_model):
    assert '"max_depth":"6"' in one_model.get_booster().save_config()


def the_balcony_is_paid_a_quarter_again_and_rooms_finds_a_new_cut(halved, halves):
    assert np.allclose(halved["balcony"], [0, 16, 0, 4]) and halved["rooms"].iloc[2] > 18 / 4
    first, _, third, _ = (member.tree_.threshold[0] for member in halves.estimators_[:, 0])
    assert first != third
