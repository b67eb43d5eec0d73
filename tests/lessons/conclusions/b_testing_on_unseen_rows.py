from math import log


def depth_helps_on_training_rows_and_hurts_on_test_rows(by_depth, baseline):
    training, test = by_depth["training rows"], by_depth["test rows"]
    assert training.is_monotonic_increasing and training.iloc[-1] > 0.99
    assert baseline < test.iloc[-1] < test.iloc[0] - 0.03


def certainty_costs_the_deep_tree_its_log_loss(floored_log_loss, simple, deep, X_test, y_test):
    assert floored_log_loss(simple, X_test, y_test) < log(2)
    assert floored_log_loss(deep, X_test, y_test) > 2 * log(2)
    assert set(deep.predict_proba(X_test).ravel()) == {0, 1}


def the_deep_tree_still_beats_the_baselines_accuracy(deep, X_test, y_test, baseline):
    assert deep.score(X_test, y_test) > baseline
