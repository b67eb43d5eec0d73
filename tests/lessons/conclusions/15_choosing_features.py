import numpy as np
from scipy.stats import fisher_exact

from mdi_helpers import mdi


def two_ways_in_twenty_split_perfectly(scores, ours):
    assert len(scores) == 20 and scores.count(ours) == 2 and max(scores) == ours
    assert np.isclose(fisher_exact([[3, 0], [0, 3]]).pvalue, 2 / 20)


def only_the_signal_passes_though_noise_looks_large(tested, by_luck):
    noise = tested.drop("2 values")
    assert tested.loc["2 values", "p-value"] == 0.01 and (noise["p-value"] > 0.05).all()
    assert tested.loc["continuous", "MDI"] > 1 / len(tested) and noise["p-value"].mean() > 0.5
    assert by_luck.mean().is_monotonic_increasing


def the_signal_leaves_less_for_the_noise(real, by_luck):
    assert real.drop("2 values").sum() < by_luck.drop(columns="2 values").sum(axis=1).min()


def useless_columns_pass_alone_but_not_against_the_luckiest(passes, luck, wide_real, p_value):
    assert 4 <= passes.sum() <= 16  # two SDs to either side of 10
    assert passes[wide_real.idxmax()]
    strict = wide_real.map(lambda score: p_value(score, luck["the luckiest of 200"]))
    assert (strict <= 0.05).sum() <= 1  # even one should pass for only a seed in 20


def among_unlike_columns_only_bonferroni_keeps_the_signal(tested, by_luck, p_value):
    signal = tested.loc["2 values"]
    assert (by_luck.idxmax(axis=1) == "continuous").mean() > 0.9
    assert p_value(signal["MDI"], by_luck.max(axis=1)) > 0.5
    assert signal["p-value"] <= 0.05 / len(tested)


def choosing_first_invents_accuracy(chosen_first, chosen_inside):
    assert np.mean(chosen_first) > 0.65 and 0.4 < np.mean(chosen_inside) < 0.6


def the_house_number_helps_only_with_familiar_customers(lost):
    by_row, by_customer = (table.loc["house number"] for table in lost.values())
    assert by_row["mean"] > 2 * by_row["stderr"] and by_customer["mean"] < by_row["mean"] / 2


def the_model_predicts_and_is_no_worse_without_it(trial, gap):
    assert trial["with"].mean() > 0 > gap.mean()


def a_house_number_can_pass_against_shuffled_labels(shop, spent, forest, rng):
    # Alone with one noise column, so that no signal takes its share of the MDI.
    X = shop[["house number"]].assign(noise=rng.normal(size=len(shop)))
    by_luck = [mdi(forest.fit(X, rng.permutation(spent)))["house number"] for _ in range(19)]
    assert mdi(forest.fit(X, spent))["house number"] > max(by_luck)


def either_copy_can_go_but_not_both(shuffled, dropped, skills):
    assert dropped.loc["discount", "mean"] > 2 * dropped.loc["discount", "stderr"]
    shuffled, dropped, copies = shuffled["mean"], dropped["mean"], ["minutes", "pages"]
    assert (dropped[copies].abs() < 0.03).all() and (shuffled[copies] > dropped[copies]).all()
    assert shuffled["discount"] > dropped["discount"]
    assert dropped["discount"] > 0.15 and skills["pages"] - skills["pages and minutes"] > 0.15


def every_real_column_beats_the_best_shadow(one_round, kept):
    assert one_round[kept.columns].min() > one_round.drop(kept.columns).max()
