import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import brier_score_loss

from mdi_course.audit import audit

SMALL_FOREST = RandomForestClassifier(15, min_samples_leaf=3)
LEADERS = {"body_mass_g", "bill_depth_mm"}


def our_loss_is_the_brier_score(loss, forest, X_test, y_test):
    assert loss == pytest.approx(brier_score_loss(y_test, forest.predict_proba(X_test)))


def the_mean_of_the_dots_is_the_skill_lost(lost, skill, skill_left):
    assert lost["body_mass_g"].mean() == pytest.approx(skill - skill_left)


def one_round_has_skill_and_finds_the_leaders(skill, scores):
    passes = scores["beats noise"] & scores["clear of 0"]
    assert skill > 0.4 and passes[list(LEADERS)].all() and not passes["year"]


def only_the_year_fails_and_mdi_prefers_a_planted_number_to_the_island(report):
    assert list(report.table.index[~report.table["matters"]]) == ["year"]
    assert report.planted.loc["planted number", "MDI"] > report.table.loc["island", "MDI"]
    assert report.table.loc["species", "permutation"] > report.table.loc["island", "permutation"]


def species_and_island_say_nothing_about_sex_alone(penguins):
    for column in ("species", "island"):
        shares = penguins.groupby(column)["sex"].value_counts(normalize=True)
        assert shares.between(0.48, 0.52).all()


def within_one_species_the_island_does_not_matter(penguins, SEED):
    on_every_island = penguins[penguins["species"] == "Adelie"]
    report = audit(on_every_island, "sex", model=SMALL_FOREST, random_state=SEED)
    assert report.skill > 0.3 and not report.table.loc["island", "matters"]


def name_tags_predict_a_coin_until_patients_stay_together(fooled, grouped):
    assert fooled.skill > 0.25 and "'patient'" in fooled.warnings[0]
    assert set(fooled.table.index[fooled.table["matters"]]) == {"age", "height", "patient"}
    assert grouped.skill < fooled.skill / 3 and not grouped.table["matters"].any()
    assert grouped.planted["MDI"].idxmax() == "planted trait"


def a_weight_reads_differently_by_species(weights):
    grams = weights["body_mass_g"]
    assert grams["Adelie", "male"] < 4500 < grams["Gentoo", "female"]


def gold_matters_only_while_the_dates_are_hidden(matters, undated, dated):
    assert matters["without dates"].all() and "drift" in undated.warnings[0]
    assert list(matters.index[matters["with dates"]]) == ["sunshine"]
    assert 0 < dated.skill < undated.skill


def without_the_fashion_gold_does_not_matter(cafe, fashion, SEED):
    steady = cafe.drop(columns="date").assign(cups=cafe["cups"] - fashion)
    assert not audit(steady, "cups", random_state=SEED).table.loc["gold price", "matters"]


def only_growth_matters_though_mdi_credits_the_walk(quarterly, economy):
    assert list(quarterly.table.index[quarterly.table["matters"]]) == ["growth"]
    assert economy["growth"].corr(economy["change in unemployment"]) < -0.8
    assert (
        quarterly.planted.loc["planted walk", "MDI"] > 0.5 * quarterly.table.loc["inflation", "MDI"]
    )


def a_family_can_cost_more_or_less_than_its_members(report):
    alone = report.table["permutation"]
    excess = {
        frozenset(family.members): family.permutation - alone[family.members].sum()
        for family in report.families.itertuples()
    }
    assert excess[frozenset({"body_mass_g", "flipper_length_mm"})] > 0
    assert excess[frozenset({"bill_length_mm", "species"})] < 0


def stretches_of_time_raise_the_hurdle_that_fewer_columns_lower(report, quarterly, economy):
    with pytest.warns(UserWarning):
        as_if_independent = audit(economy.drop(columns="end"), "change in unemployment")
    hurdles = [one.standard_errors_needed for one in (as_if_independent, report, quarterly)]
    assert hurdles == sorted(hurdles) and "corrected score" not in quarterly.table


def boosting_has_the_same_leaders_and_no_mdi(report, boosted):
    assert set(report.table.index[:2]) == set(boosted.table.index[:2]) == LEADERS
    assert "MDI" not in boosted.table
    assert not boosted.table.loc[["flipper_length_mm", "island"], "matters"].any()


def the_simulated_hurdle_is_the_audits(by_luck, luckiest, report):
    assert by_luck.shape[1] == len(report.table) + len(report.families)
    assert (luckiest > 2).mean() == pytest.approx(1 / 5, rel=0.1)
    simulated = np.quantile(luckiest, 1 - 0.005)
    assert simulated == pytest.approx(report.standard_errors_needed, abs=0.1)


def adelies_have_short_bills(complete):
    assert complete["bill_length_mm"].corr(complete["species"] == "Adelie") < -0.7


def shuffling_growth_costs_more_than_all_the_skill(quarterly):
    assert quarterly.table.loc["growth", "permutation"] > quarterly.skill > 0


def either_coin_does_as_much_harm_as_both(spoilt_by):
    assert np.allclose(list(spoilt_by.values()), 0.5, atol=0.03)
