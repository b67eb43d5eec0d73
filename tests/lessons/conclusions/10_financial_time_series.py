import numpy as np


def every_measure_credits_slow_noise_but_not_fast(fooled):
    for _, scores in fooled.items():
        assert scores.filter(like="slow").max() > 0.5 * scores["signal"]
        assert scores.idxmin() == "fast noise"


def without_overlap_slow_noise_earns_nothing(no_overlap):
    assert no_overlap["mean"].filter(like="slow").max() < 0.01


def purged_accuracy_is_nearer_the_truth(verdict, on_new_markets):
    misses = (verdict.loc["accuracy"] - np.mean(on_new_markets)).abs()
    assert misses["shuffled folds"] > 0.15 and misses["purged folds"] < misses["shuffled folds"] / 2


def the_clock_makes_the_first_model_fail(verdict, score_in_folds, forest, X, y, purged):
    with_clock = verdict.loc["log-loss", "purged folds"]
    without = score_in_folds(forest, X[["signal", "fast noise"]], y, purged)["log-loss"]
    assert with_clock > verdict.loc["log-loss", "baseline"] and without < with_clock


def a_model_that_passes_ranks_only_the_signal(passed, honest):
    assert passed.loc["accuracy"].idxmax() == passed.loc["log-loss"].idxmin() == "purged folds"
    purged = honest["purged folds"]
    assert purged.drop("signal").abs().max() < purged["signal"] / 5
    slow = honest.filter(like="slow", axis=0)
    assert slow["shuffled folds"].min() > 0 and slow.mean().idxmin() == "purged folds"


def features_use_past_prices_only(past_features, prices, past):
    altered = prices.copy()
    altered.iloc[1000:] *= 1.5
    other = past_features(altered)
    assert other.iloc[:1000].equals(past.iloc[:1000])
    assert (other.iloc[1000] != past.iloc[1000]).all()


def direction_is_all_leak(direction, believed):
    shuffled, purged, _, baseline = direction.loc["accuracy"]
    assert direction.loc["log-loss", "purged, calmer"] > direction.loc["log-loss", "baseline"]
    assert shuffled > baseline + 0.1 and purged < baseline
    assert direction.loc["log-loss"].idxmax() == "purged folds"
    assert "random walk" in believed.nlargest(2)


def volatility_can_be_predicted_from_volatility(storms, storm_scores):
    assert storms.loc["accuracy"].idxmax() == storms.loc["log-loss"].idxmin() == "purged folds"
    assert storm_scores["mean"].idxmax() == "volatility"
    assert storm_scores.loc["random walk", "mean"] < storm_scores["mean"].max() / 4
