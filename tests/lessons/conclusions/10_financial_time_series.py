from sklearn.base import clone
from sklearn.inspection import permutation_importance


def every_measure_credits_slow_noise_but_not_fast(fooled):
    for _, scores in fooled.items():
        assert scores.filter(like="slow").max() > 0.5 * scores["signal"]
        assert scores.idxmin() == "fast noise"


def without_overlap_slow_noise_earns_nothing(no_overlap):
    assert no_overlap["mean"].filter(like="slow").max() < 0.01


def purging_alone_takes_the_credit_from_slow_noise(by_folds):
    purged = by_folds["purged folds"]
    assert list(purged.index[purged["mean"] > 2 * purged["stderr"]]) == ["signal"]
    slow = [table["mean"].filter(like="slow").mean() for table in by_folds.values()]
    assert slow[1] < slow[0] / 4


def a_useless_column_that_lingers_like_the_signal_is_a_clock_too(
    mda, forest, X, y, X_new, shuffled_folds, by_folds
):
    with_decoy = X.assign(decoy=X_new["signal"].to_numpy()[: len(X)])
    decoy = mda(forest, with_decoy, y, cv=shuffled_folds).loc["decoy"]
    assert decoy["mean"] > 2 * decoy["stderr"]
    shuffled, purged = (table.loc["signal", "mean"] for table in by_folds.values())
    assert purged < shuffled


def the_stubs_are_luck_that_another_history_lacks(calmer, X, y, X_new, y_new, SEED):
    model = clone(calmer).fit(X, y)
    rises = permutation_importance(
        model, X_new, y_new, scoring="neg_log_loss", n_repeats=1, random_state=SEED
    ).importances_mean
    assert rises[X.columns != "signal"].max() < rises[X.columns == "signal"].item() / 20


def only_purged_folds_agree_with_a_new_market(losses, baseline, y):
    assert list(losses.idxmin(axis=1)) == ["small leaves", "large leaves", "large leaves"]
    assert list(losses["small leaves"] < baseline(y)) == [True, False, False]
    assert (losses["large leaves"] < baseline(y)).all()


def without_the_clock_small_leaves_lose_their_lead(
    losses, loss_in_folds, forest, X, y, shuffled_folds
):
    without = loss_in_folds(clone(forest), X[["signal", "fast noise"]], y, shuffled_folds)
    assert without > losses.loc["shuffled folds", "large leaves"]


def a_model_that_passes_ranks_only_the_signal(honest):
    assert honest.drop("signal").abs().max() < honest["signal"] / 5


def the_stubs_do_not_carry_over_to_a_new_market(rises, honest):
    assert rises.drop("signal").max() < rises["signal"] / 20
    longest_stub = honest.drop("signal").idxmax()
    assert rises[longest_stub] < honest[longest_stub] / 2


def large_leaves_ignore_the_clock_even_in_shuffled_folds(mda, calmer, X, y, shuffled_folds):
    scores = mda(calmer, X, y, cv=shuffled_folds)["mean"]
    assert scores.filter(like="slow").mean() < scores["signal"] / 3


def the_embargo_drops_the_rows_whose_features_touch_the_test(train, its_train, last_day):
    assert set(train) - set(its_train) == {row for row in train if 0 < row - last_day <= 2}


def features_use_past_prices_only(past_features, prices, past):
    altered = prices.copy()
    altered.iloc[1000:] *= 1.5
    other = past_features(altered)
    assert other.iloc[:1000].equals(past.iloc[:1000])
    assert (other.iloc[1000] != past.iloc[1000]).all()


def direction_is_all_leak(direction, believed, baseline, went_up):
    assert direction.loc["shuffled folds", "small leaves"] < baseline(went_up) - 0.1
    assert (direction.loc["purged folds"] > baseline(went_up)).all()
    assert "random walk" in believed.nlargest(2)


def volatility_can_be_predicted_from_volatility(storm_loss, baseline, stormy, storm_scores):
    assert storm_loss < baseline(stormy)
    assert storm_scores["mean"].idxmax() == "volatility"
    assert storm_scores.loc["random walk", "mean"] < storm_scores["mean"].max() / 4
