import numpy as np

from mdi_helpers import mdi, mdi_per_tree, mdi_summary


def a_copy_runs_its_parent_close(gains):
    parent, copy, _, noise = gains
    assert abs(copy / parent - 1) < 0.15 and noise < parent


def offering_every_column_masks_but_only_among_rivals(below_noise, offered, no_copies, model):
    assert below_noise(offered["all offered"]) > below_noise(offered["one offered"])
    assert below_noise(mdi(model)) == below_noise(mdi(no_copies)) == 0


def winners_gain_and_losers_lose(offered, role):
    one, every = (scores[role != "noise"] for scores in offered.values())
    assert every.max() > one.max() and every.min() < one.min()


def copies_share_their_luck(bag, X, shuffled, family):
    # With shuffled labels there is only luck to win.
    luck = mdi(bag(X.head(500), shuffled[:500], 20, max_features=None)).groupby(family).mean()
    assert luck[family.value_counts().idxmax()] < luck["noise"] / 2


def one_offered_column_lifts_sepal_length(on_iris):
    one, two = on_iris.loc["sepal length (cm)"]
    assert one > 1.5 * two


def the_error_bar_keeps_its_promise(by_size):
    assert np.allclose(by_size["measured"], by_size["promised"], rtol=0.35)


def more_trees_make_fewer_mistakes(per_tree, below_noise):
    few, many = (per_tree.groupby(per_tree.index // size).mean() for size in (4, 32))
    assert many.apply(below_noise, axis=1).mean() < few.apply(below_noise, axis=1).mean()


def identical_columns_can_have_separate_error_bars(twin_scores):
    mean, error = twin_scores["mean"], twin_scores["stderr"]
    assert (mean - error).max() > (mean + error).min()


def the_error_bar_covers_trees_but_not_rows(moves):
    error_bar, new_trees, new_rows = moves.mean()
    assert abs(new_trees / error_bar - 1) < 0.3 and new_rows > 1.4 * error_bar


def shuffled_labels_get_even_importances(nonsense, on_training, on_test):
    assert nonsense["mean"].between(0.02, 0.03).all()
    assert on_training > 0.99 and abs(on_test - 0.5) < 0.03


def zeros_matter_in_shallow_trees_and_in_some_full_ones(models):
    ours, shallow, tumours = ((mdi_per_tree(m) == 0).mean(axis=None) for m in models.values())
    assert ours < 0.01 and shallow > 0.8 and tumours > 0.2
    ours, shallow, tumours = (
        (mdi_summary(m, zeros_as_missing=True)["mean"] / mdi(m) - 1).abs().max()
        for m in models.values()
    )
    assert ours < 0.01 and shallow > 0.3 and tumours > 0.05
