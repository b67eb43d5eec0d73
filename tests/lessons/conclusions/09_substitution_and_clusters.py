from math import log

from mdi_course.pictures.copies import k_means_rounds


def copies_lower_both_measures(of_i1):
    assert (of_i1.loc[7] < of_i1.loc[0] / 2).all()


def k_means_moves_a2_across_and_finds_the_families(points, joined):
    steps = k_means_rounds(points, ["a", "a2"])
    assert list(steps[-1][0]) == list(joined)
    first, second, third = (list(joined[["a", "a1", "a2", "b", "b1", "b2"]]) for joined, _ in steps)
    assert first == [0, 0, 1, 1, 1, 1] and second == third == [0, 0, 0, 1, 1, 1]


def the_model_predicts(loss):
    assert loss < 0.7 * log(2)


def column_by_column_mda_tells_useful_from_noise(comparison):
    assert comparison["one column, on average"].idxmin() == "noise"


def the_strongest_family_is_worth_more_than_its_parts(comparison, summed):
    strongest = comparison.loc[comparison["all together"].idxmax()]
    assert strongest["all together"] > 1.3 * strongest["sum of its columns"]
    assert comparison["all together"].idxmin() == summed["mean"].idxmin() == "noise"


def a_family_grows_only_when_it_gets_more_turns(total, totals):
    assert total.is_monotonic_increasing and total[7] > 1.5 * total[0]
    assert abs(totals[7] / totals[0] - 1) < 0.15


def copies_ruin_p_values(significant, regressions, role):
    assert len(significant["with copies"]) < 10
    assert (role[significant["without copies"]] == "informative").sum() >= 4
    without, with_copies = (fit.bse["I_0"] for fit in regressions.values())
    assert with_copies > 3 * without


def tau_stays_positive_even_when_the_leading_components_are_noise(
    tau, tau_of_noisy, components, small_y
):
    assert tau > 0.3 and tau_of_noisy > 0
    assert components.iloc[:, :5].corrwith(small_y).abs().max() < 0.1
