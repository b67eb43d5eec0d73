import numpy as np
from sklearn.base import clone
from sklearn.model_selection import cross_val_score


def two_ways_in_twenty_split_perfectly(scores, ours):
    assert len(scores) == 20 and scores.count(ours) == 2 and max(scores) == ours


def only_the_signal_passes_though_noise_looks_large(tested, by_luck):
    noise = tested.drop("2 values")
    assert tested.loc["2 values", "p-value"] == 0.01 and (noise["p-value"] > 0.05).all()
    assert tested.loc["continuous", "MDI"] > 1 / len(tested) and noise["p-value"].mean() > 0.5
    assert by_luck.mean().is_monotonic_increasing


def useless_columns_pass_alone_but_not_against_the_luckiest(passes, strict, wide_real, bar):
    assert 4 <= passes.sum() <= 16  # two SDs to either side of 10
    assert (strict <= 0.05).sum() <= 1  # even one should pass for only a seed in 20
    assert ((strict <= 0.05) == (wide_real > bar)).all()


def among_unlike_columns_only_bonferroni_keeps_the_signal(tested, by_luck, p_value):
    signal = tested.loc["2 values"]
    assert (by_luck.idxmax(axis=1) == "continuous").mean() > 0.9
    assert p_value(signal["MDI"], by_luck.max(axis=1)) > 0.5
    assert signal["p-value"] <= 0.05 / len(tested)


def the_shops_model_predicts(full_loss, baseline_loss):
    assert full_loss < baseline_loss


def choosing_first_invents_accuracy(chosen_first, chosen_inside):
    assert np.mean(chosen_first) > 0.65 and 0.4 < np.mean(chosen_inside) < 0.6


def the_house_number_helps_only_with_familiar_customers(rises):
    by_row, by_customer = rises["rows held out"], rises["customers held out"]
    assert by_row["house number"] > 0.01
    assert by_customer["house number"] < by_row["house number"] / 2
    assert by_customer.idxmin() == "house number"


def a_house_number_can_pass_against_shuffled_labels(shop, bought, forest_mdi, rng):
    # Alone with one noise column, so that no signal takes its share of the MDI.
    X = shop[["house number"]].assign(noise=rng.normal(size=len(shop)))
    by_luck = [forest_mdi(X, rng.permutation(bought))["house number"] for _ in range(19)]
    assert forest_mdi(X, bought)["house number"] > max(by_luck)


def either_copy_can_go_but_not_both(both, losses):
    dropped, copies = both["drop it and refit"], ["minutes", "pages"]
    assert (dropped[copies] < 0.01).all() and (dropped[copies] < both["shuffle it"][copies]).all()
    steps = np.diff(list(losses.values()))
    assert (steps[:2] < 0.01).all() and steps[2] > dropped["discount"] > 0.01


def with_one_weak_column_larger_leaves_would_do_better(model, shop, bought, by_customer, losses):
    calmer = clone(model).set_params(min_samples_leaf=100)
    options = {"cv": by_customer, "scoring": "neg_brier_score"}
    loss = -cross_val_score(calmer, shop[["discount"]], bought, **options).mean()
    assert loss < losses["minutes"] - 0.02
