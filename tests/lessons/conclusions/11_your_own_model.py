from sklearn.ensemble import RandomForestClassifier

from mdi_course.audit import audit

SMALL_FOREST = RandomForestClassifier(15, min_samples_leaf=3)
LEADERS = {"body_mass_g", "bill_depth_mm"}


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
    assert grouped.skill < 0.05 and not grouped.table["matters"].any()
    assert grouped.planted["MDI"].idxmax() == "planted trait"


def only_growth_matters_though_mdi_credits_the_walk(dated, economy):
    assert list(dated.table.index[dated.table["matters"]]) == ["growth"]
    assert economy["growth"].corr(economy["change in unemployment"]) < -0.8
    assert dated.planted.loc["planted walk", "MDI"] > 0.5 * dated.table.loc["inflation", "MDI"]


def boosting_has_the_same_leaders_and_no_mdi(report, boosted):
    assert set(report.table.index[:2]) == set(boosted.table.index[:2]) == LEADERS
    assert "MDI" not in boosted.table
    assert not boosted.table.loc[["flipper_length_mm", "island"], "matters"].any()
