import numpy as np
from scipy.stats import weightedtau
from sklearn.decomposition import PCA

from mdi_course.pictures.copies import k_means_rounds


def copies_lower_both_measures(by_mdi, by_mda):
    for scores in (by_mdi, by_mda):
        assert scores.loc[7, "I_1"] < scores.loc[0, "I_1"] / 2


def k_means_moves_a2_across_and_finds_the_families(points, joined):
    steps = k_means_rounds(points, ["a", "a2"])
    assert list(steps[-1][0]) == list(joined)
    first, second, third = (list(joined[["a", "a1", "a2", "b", "b1", "b2"]]) for joined, _ in steps)
    assert first == [0, 0, 1, 1, 1, 1] and second == third == [0, 0, 0, 1, 1, 1]


def the_model_predicts(accuracy, y):
    assert accuracy > 0.8 and abs(y.mean() - 0.5) < 0.02


def column_by_column_mda_tells_useful_from_noise(comparison):
    assert comparison["one column, on average"].idxmin() == "noise"


def the_strongest_family_is_worth_more_than_its_parts(comparison, summed):
    strongest = comparison.loc[comparison["all together"].idxmax()]
    assert strongest["all together"] > 1.3 * strongest["sum of its columns"]
    assert comparison["all together"].idxmin() == summed["mean"].idxmin() == "noise"


def a_family_grows_only_when_it_gets_more_turns(totals):
    growth = totals.loc[7] / totals.loc[0]
    assert growth["one offered"] > 1.5 and abs(growth["all offered"] - 1) < 0.15


def the_largest_family_loses_mdi_when_the_sizes_are_equal(by_size, groups):
    largest = max(groups, key=lambda name: len(groups[name]))
    assert by_size.loc[largest, "equal sizes"] < by_size.loc[largest, "as it was"]


def copies_ruin_the_coefficients(without_copies, among_copies):
    before, after = without_copies.head(5), among_copies.head(5)
    assert before["clear of 0"].sum() >= 4 and after["clear of 0"].sum() <= 2
    assert (after["stderr"] > 3 * before["stderr"]).all()


def pca_finds_the_sum_the_lone_column_and_the_difference(recipes):
    amounts = recipes.drop(columns="SD")
    assert np.allclose(amounts.abs(), [[0.7, 0.7, 0], [0, 0, 1], [0.7, 0.7, 0]], atol=0.15)
    assert amounts.loc["pca0", ["a", "a1"]].prod() > 0 > amounts.loc["pca2", ["a", "a1"]].prod()
    assert recipes["SD"].round(1)["pca1"] == 1


def five_components_hold_the_spread_and_earn_more(orthogonal):
    leading, rest = orthogonal.iloc[:5], orthogonal.iloc[5:]
    assert (leading["SD"] ** 2).sum() > 0.75 * len(orthogonal)
    assert leading["MDI"].mean() > 1.5 * rest["MDI"].mean() and rest["MDI"].sum() > 0.5


def the_components_are_of_the_kinds_that_their_colours_say(X, noisy, role):
    def noise_in_each(table, is_noise):
        recipes = PCA().fit((table - table.mean()) / table.std()).components_
        return (recipes[:10, is_noise] ** 2).sum(axis=1)

    ours = noise_in_each(X, role == "noise")
    assert ours[:5].max() < 0.2 and ours[5:].min() > 0.8
    copied = noise_in_each(noisy, ~noisy.columns.str.startswith("I_"))
    assert copied[:5].min() > 0.8 and copied[5:].max() < 0.2


def tau_lies_well_above_that_of_random_orders(tau, by_luck):
    assert abs(np.mean(by_luck)) < 0.05 and tau > 2 * np.std(by_luck)


def tau_stays_positive_even_when_the_leading_components_are_noise(tau, tau_of_noisy, components, y):
    assert tau > 0.3 and tau > tau_of_noisy > 0
    assert components.iloc[:, :5].corrwith(y).abs().max() < 0.1


def the_useful_components_beat_the_last_thirty_and_so_keep_tau_up(upset, top_ten, tau_of_noisy):
    scores = upset["MDI"]
    assert scores.iloc[5:10].mean() > 1.5 * max(scores.iloc[:5].mean(), scores.iloc[10:].mean())
    assert top_ten < 0 < tau_of_noisy


def the_weighted_tau_is_that_on_paper_and_minds_a_swap_at_the_top_more(swaps):
    bottom, top = (weightedtau([3, 2, 1], swapped).statistic for swapped in swaps.values())
    assert top < 1 / 3 < bottom
    ab, ac, bc = 1 + 1 / 2, 1 + 1 / 3, 1 / 2 + 1 / 3
    assert np.isclose(bottom, (ab + ac - bc) / (ab + ac + bc))
    assert np.isclose(top, (-ab + ac + bc) / (ab + ac + bc))


def the_first_component_mixes_families_and_holds_no_noise(amounts):
    assert abs(amounts["noise"]) < 0.02 and (amounts.abs() > 0.05).sum() >= 2


def two_families_give_two_large_components_and_four_leftovers(spreads_of_six):
    assert spreads_of_six.iloc[:2].min() > 1.3 and spreads_of_six.iloc[2:].max() < 0.3
