"""Fit any scikit-learn-style model to a problem, with the columns in a form that it accepts."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from mdi_course.audit.columns import is_whole
from mdi_course.audit.noise import planted_noise
from mdi_course.audit.splits import Split
from mdi_course.audit.tables import Problem

FOREST = {"n_estimators": 50, "max_features": "sqrt", "min_samples_leaf": 3}


@dataclass(frozen=True)
class Learner:
    """An unfitted model, and the problem's table as that model takes it."""

    model: Any
    X: pd.DataFrame
    y: np.ndarray
    sources: dict[str, list[Any]]
    weights: np.ndarray | None
    notes: list[str]
    fills_gaps: bool = False

    def table(self, noise: pd.DataFrame, rows: np.ndarray, train: np.ndarray) -> pd.DataFrame:
        X = pd.concat([self.X.iloc[rows], noise.iloc[rows]], axis=1)
        return X.fillna(self.X.iloc[train].median().fillna(0)) if self.fills_gaps else X

    def fit(self, noise: pd.DataFrame, train: np.ndarray, seed: int) -> Any:
        model = clone(self.model)
        unset = [key for key, value in model.get_params().items() if value is None]
        model.set_params(**{key: seed for key in unset if key.endswith("random_state")})
        options = {} if self.weights is None else {_weight_option(model): self.weights[train]}
        return model.fit(self.table(noise, train, train), self.y[train], **options)


def task_of(model: Any, task: str | None) -> str | None:
    """Return the task that the model settles, or say why it cannot be audited."""
    if model is None:
        return task
    if isinstance(model, type) or not hasattr(model, "get_params"):
        raise TypeError(
            "model must be a scikit-learn-style estimator, such as RandomForestClassifier() or "
            f"LGBMRegressor(); got {model!r}."
        )
    if any(isinstance(part, FrozenEstimator) for part in [model, *model.get_params().values()]):
        raise TypeError(
            "A FrozenEstimator cannot be fitted again, so no row would be unseen. Pass the model "
            "inside it."
        )
    if not is_classifier(model) and not is_regressor(model):
        raise TypeError(f"{type(model).__name__} is neither a classifier nor a regressor.")
    own = "classification" if is_classifier(model) else "regression"
    if task not in (None, own):
        raise ValueError(f"task is {task!r}, but {type(model).__name__} does {own}.")
    return own


def make_learner(problem: Problem, model: Any, splits: list[Split]) -> Learner:
    """Return the course's forest, or else ``model`` with the first form of the table it accepts."""
    weights = None if (problem.weights == 1).all() else problem.weights
    # XGBoost takes only classes that are numbered from 0.
    y = pd.factorize(problem.given_y, sort=True)[0] if problem.is_classification else problem.y
    if model is None:
        forest = RandomForestClassifier if problem.is_classification else RandomForestRegressor
        X, sources = _encoded(problem)
        return Learner(forest(**FOREST), X, np.asarray(y), sources, weights, [])

    settings = model.get_params().items()
    names_classes = any(key.endswith("class_weight") and type(v) is dict for key, v in settings)
    if names_classes or not problem.is_classification:
        y = problem.given_y
        y = y.astype(int) if problem.is_classification and is_whole(y) else y
    notes = []
    if weights is not None and not _weight_option(model):
        weights = None
        notes.append("The model takes no weights, so they count only when it is scored.")
    trial = min(splits, key=lambda split: _classes_seen(problem, split))  # the hardest to fit
    noise, errors = planted_noise(problem, 0).rename(columns=without_spaces), {}
    for form, learner in _forms(problem, model, np.asarray(y), weights, notes, list(noise)):
        try:
            with warnings.catch_warnings(action="ignore"):  # the rounds will repeat them
                fitted = learner.fit(noise, trial.train, 0)
                fitted.predict(learner.table(noise, np.r_[trial.train, trial.test], trial.train))
            return learner
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            errors[form] = error
    reasons = "".join(f"\n- {form}: {str(e).strip()[:400]}" for form, e in errors.items())
    if _classes_seen(problem, trial) < 1:
        reasons += "\nOne class lies wholly within one fold. Merge or drop the rare classes."
    raise ValueError(
        f"{type(model).__name__} could not be fitted to the table, with {noise.shape[1]} planted "
        f"columns added at its end.{reasons}"
    ) from next(iter(errors.values()))


def _classes_seen(problem: Problem, split: Split) -> float:
    """Return the share of the classes that the training rows hold."""
    if not problem.is_classification:
        return 1.0
    return problem.y.iloc[split.train].nunique() / problem.y.nunique()


def _forms(
    problem: Problem, model: Any, y: np.ndarray, weights: Any, notes: list[str], planted: list[str]
) -> Iterator[tuple[str, Learner]]:
    """Yield the ways to hand the table over. A pipeline is offered the columns as given first."""
    X, sources = _encoded(problem)
    filled = [*notes, "The model takes no missing values, so each got its column's median."]
    forms = {"Encoded as numbers": Learner(model, X, y, sources, weights, notes)}
    if X.isna().any(axis=None):
        forms["With gaps filled"] = Learner(model, X, y, sources, weights, filled, fills_gaps=True)

    # A column that was left out keeps its place, in case the model names it, but says nothing.
    given = problem.given_X.rename(columns=str)
    for name in given.columns.difference(list(problem.sources)):
        given[name] = given[name].bfill().iloc[[0] * len(given)].set_axis(given.index)
    own = clone(model)
    if selector := _first_step_selector(own):  # it might drop the planted columns
        selector.transformers = [*selector.transformers, ("planted", "passthrough", planted)]
    said = [*notes, "The model was handed the columns as they are in the table, not encoded."]
    as_given = Learner(own, given, y, {name: [name] for name in problem.sources}, weights, said)
    if any(isinstance(part, Pipeline) for part in [model, *model.get_params().values()]):
        yield "As given", as_given
        if not selector:  # its names and positions would mean other columns once encoded
            yield from forms.items()
    else:
        yield from (forms | {"As given": as_given}).items()


def _encoded(problem: Problem) -> tuple[pd.DataFrame, dict[str, list[Any]]]:
    """Return X under plain names, since LightGBM and XGBoost refuse many characters."""
    plain = {name: f"x{place}" for place, name in enumerate(problem.X)}
    sources = {name: [plain[part] for part in parts] for name, parts in problem.sources.items()}
    return problem.X.rename(columns=plain), sources


def without_spaces(name: str) -> str:
    """Return a planted column's name as LightGBM would respell it."""
    return name.replace(" ", "_")


def _inner(model: Any) -> Any:
    """Return the model that a search or another wrapper hands its table to, if there is one."""
    return getattr(model, "estimator", None) or getattr(model, "regressor", None)


def _first_step_selector(model: Any) -> Any:
    while model is not None and not isinstance(model, ColumnTransformer):
        model = model.steps[0][1] if isinstance(model, Pipeline) else _inner(model)
    return model


def _weight_option(model: Any) -> str:
    """Return the name under which ``fit`` takes weights, or "" if it takes none."""
    if isinstance(model, Pipeline):
        name, final = model.steps[-1]
        return _weight_option(final) and f"{name}__{_weight_option(final)}"
    if has_fit_parameter(model, "sample_weight"):
        return "sample_weight"
    return "" if _inner(model) is None else _weight_option(_inner(model))
