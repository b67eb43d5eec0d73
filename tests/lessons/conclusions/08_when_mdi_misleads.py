from math import log
from statistics import mean

import pandas as pd
from sklearn.base import clone
from sklearn.metrics import log_loss


def more_values_buy_a_luckier_split(best_by_values):
    assert pd.Series(best_by_values).is_monotonic_increasing


def noise_climbs_with_its_values_and_beats_the_signal(by_mdi, times_first):
    assert by_mdi.mean().drop("2 values").is_monotonic_increasing
    assert by_mdi.mean().idxmax() == "continuous" and times_first(by_mdi) <= 6


def with_equal_cardinality_the_signal_wins(levelled, times_first):
    assert times_first(pd.DataFrame(levelled)) >= 24


def unseen_rows_put_the_signal_first_and_noise_at_zero(corrected, by_shuffling, times_first):
    for scores in (corrected, by_shuffling):
        noise = scores.drop(columns="2 values")
        assert times_first(scores) >= 24
        assert noise.mean().abs().max() < 0.15 * scores["2 values"].mean()
        assert (noise.min() < 0).all() and (noise.max() > 0).all()


def shuffling_training_rows_credits_noise(falls):
    assert falls.loc["continuous", "training rows"] > 0.1 > falls.loc["continuous", "new rows"]
    assert (falls["new rows"] - falls["new rows, scikit-learn"]).abs().max() < 0.04


def the_formula_counts_the_pairs(nodes, crossed_gini):
    for inside, outside in nodes.values():
        differ = [first != second for first in inside for second in outside]
        assert crossed_gini(inside, outside) == sum(differ) / len(differ)


def our_loop_is_mda_but_for_the_shuffles(by_fold, by_accuracy):
    margin = 3 * (by_fold.sem() ** 2 + by_accuracy["stderr"] ** 2) ** 0.5
    assert ((by_fold.mean() - by_accuracy["mean"]).abs() <= margin).all()
    assert by_fold.mean().idxmax() == by_accuracy["mean"].idxmax() == "2 values"


def mda_finds_the_signal_alone(by_mda):
    signal, error = by_mda.loc["2 values"]
    assert signal > 4 * error and by_mda["mean"].drop("2 values").abs().max() < signal / 5


def the_signal_earns_at_the_top_and_noise_below(share_at_top):
    assert share_at_top["2 values"] > 0.5 > share_at_top.drop("2 values").max()


def the_correction_removes_the_noises_share(shares):
    assert shares.loc["noise", "MDI"] > 0.03 and abs(shares.loc["noise", "corrected"]) < 0.01


def the_forests_beat_guessing(accuracies, y_new):
    assert min(accuracies) > 0.5 and abs(y_new.mean() - 0.5) < 0.03


def the_unequal_shares_on_paper(crossed_gini):
    assert round(crossed_gini([1] * 8 + [0] * 2, [1] * 3 + [0] * 7), 12) == 0.62


def the_forests_lose_on_log_loss_unless_their_leaves_are_larger(log_losses, runs, X_new, y_new):
    simpler = []
    for forest, X, y in runs:
        model = clone(forest).set_params(min_samples_leaf=20).fit(X, y)
        simpler.append(log_loss(y_new, model.predict_proba(X_new)))
    assert mean(simpler) < log(2) < mean(log_losses)
