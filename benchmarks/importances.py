"""Time mdi and oob_mdi on the 1000-tree model, and mda on 50 trees, each beside its baseline."""

from common import book_model, fit_as_in_the_lesson, medians
from joblib import cpu_count, parallel_config
from sklearn.inspection import permutation_importance
from sklearn.model_selection import KFold

from mdi_helpers import make_financial_data, mda, mdi, oob_mdi

X, y, _ = make_financial_data()
model = book_model()


def correct(n_jobs: int) -> None:
    with parallel_config(n_jobs=n_jobs):
        oob_mdi(model, X, y)


fit, all_cores, one_core = medians(
    lambda: fit_as_in_the_lesson(model, X, y), lambda: correct(-1), lambda: correct(1), repeats=5
)
print(f"fit {fit:.1f} s")
print(f"oob_mdi on {cpu_count()} threads {all_cores:.2f} s, {all_cores / fit:.2f} of the fit")
print(f"oob_mdi on one core {one_core:.2f} s, {one_core / fit:.2f} of the fit")

theirs, ours = medians(
    lambda: [tree.feature_importances_ for tree in model], lambda: mdi(model), repeats=21
)
print(f"mdi {1000 * ours:.0f} ms, scikit-learn {1000 * theirs:.0f} ms, ratio {ours / theirs:.2f}")

folds = list(KFold(5, shuffle=True, random_state=0).split(X))


def shuffle(n_jobs: int) -> None:
    with parallel_config(n_jobs=n_jobs):
        mda(book_model(50), X, y, cv=folds)


def shuffle_with_scikit_learn() -> None:
    for train, test in folds:
        fitted = book_model(50).fit(X.iloc[train], y[train])
        permutation_importance(fitted, X.iloc[test], y[test], scoring="neg_log_loss", n_repeats=1)


theirs, one_core, all_cores = medians(
    shuffle_with_scikit_learn, lambda: shuffle(1), lambda: shuffle(-1), repeats=3
)
print(f"five fits and permutation_importance on one core {theirs:.1f} s")
print(f"mda on one core {one_core:.1f} s, on {cpu_count()} threads {all_cores:.1f} s")
