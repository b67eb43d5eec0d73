"""How often ``audit`` calls noise important or misses a signal, and what a large table costs.

python benchmarks/audit.py rates [--tables 40] [--first-seed 1000] [--model forest]
python benchmarks/audit.py large [--jobs 2]
"""

import argparse
import resource
import sys
import time
import warnings

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeCV

from mdi_course.audit import audit, prepare

NOISE = [f"noise {k}" for k in range(20)]
MODELS = {
    "forest": {"classes": None, "quantity": None},
    "linear": {"classes": LogisticRegression(), "quantity": RidgeCV()},
}


def independent_rows(rng):
    """500 rows. Half of the noise is continuous, and half has 2 to 11 values."""
    table = pd.DataFrame(rng.normal(size=(500, 22)), columns=["signal", "weak signal", *NOISE])
    for values, name in enumerate(NOISE[:10], 2):
        table[name] = rng.integers(values, size=500)
    table["y"] = table["signal"] + 0.25 * table["weak signal"] + rng.normal(size=500)
    return table, {}


def grouped_rows(rng):
    """60 subjects of 10 rows. Half of the noise is constant within a subject."""
    subject = np.repeat(np.arange(60), 10)
    table = pd.DataFrame(rng.normal(size=(600, 22)), columns=["signal", "weak signal", *NOISE])
    table[NOISE[:10]] = rng.normal(size=(60, 10))[subject]
    luck = 0.8 * rng.normal(size=60)[subject] + 0.6 * rng.normal(size=600)
    table["y"] = table["signal"] + 0.25 * table["weak signal"] + luck
    return table.assign(subject=subject), {"groups": "subject"}


def overlapping_labels(rng):
    """1000 days, whose labels share luck with 9 days on each side. Half of the noise drifts."""

    def drifting(memory):
        shocks = rng.normal(size=1000)
        shocks[1:] *= np.sqrt(1 - memory**2)
        return lfilter([1], [1, -memory], shocks)

    memories = {"signal": 0.9, "weak signal": 0.9} | dict(
        zip(NOISE, [0.995] * 10 + [0.0] * 10, strict=True)
    )
    table = pd.DataFrame({name: drifting(memory) for name, memory in memories.items()})
    luck = np.convolve(rng.normal(size=1009), np.ones(10), "valid") / np.sqrt(10)
    table["y"] = table["signal"] + 0.25 * table["weak signal"] + luck
    return table.assign(end=table.index + 10), {"label_ends": "end"}


def simulated(kind, seed):
    """Return a table, the options that declare its kind, and its task. Odd seeds have classes."""
    table, options = kind(np.random.default_rng(seed))
    if seed % 2:
        return table.assign(y=table["y"] > 0), options, "classes"
    return table, options, "quantity"


def rates(options):
    print("Tables in which...")
    results = {}
    for kind in (independent_rows, grouped_rows, overlapping_labels):
        outcomes = []
        for seed in range(options.first_seed, options.first_seed + options.tables):
            table, declared, task = simulated(kind, seed)
            matters = audit(table, "y", model=MODELS[options.model][task], **declared).table.matters
            undeclared = prepare(table.drop(columns="end", errors="ignore"), "y")
            outcomes.append(
                {
                    "any noise matters": matters[NOISE].any(),
                    "the signal is found": matters["signal"],
                    "the weak signal is found": matters["weak signal"],
                    "a call without options is warned": bool(undeclared.warnings),
                }
            )
        results[kind.__name__] = pd.DataFrame(outcomes).sum()
    print(pd.DataFrame(results).map(f"{{}} of {options.tables}".format).to_string())


def large(options):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100_000, 50))).add_prefix("x")
    y = table["x0"] + 0.5 * table["x1"] + 0.25 * table["x2"] + rng.normal(size=len(table)) > 0
    for name in table.columns[-5:]:
        table[name] = rng.choice(list("abcdefgh"), len(table))

    report = timed("audit", lambda: audit(table.assign(y=y), "y", n_jobs=options.jobs))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")
    print("matters:", *report.table.index[report.table["matters"]])
    forest = RandomForestClassifier(50, min_samples_leaf=3, n_jobs=options.jobs, random_state=0)
    timed(
        "baseline, one fit of its forest to all rows", lambda: forest.fit(pd.get_dummies(table), y)
    )


def timed(label, action):
    wall, cpu = time.perf_counter(), time.process_time()
    result = action()
    print(f"{label}: {time.perf_counter() - wall:.0f} s, {time.process_time() - cpu:.0f} CPU s")
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["rates", "large"])
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=1000, help="the rule was set on 0 to 59")
    parser.add_argument("--model", choices=MODELS, default="forest")
    parser.add_argument("--jobs", type=int, default=None)
    chosen = parser.parse_args()
    warnings.filterwarnings("ignore", "Rows seem")
    if chosen.what == "rates":
        timed("all tables", lambda: rates(chosen))
    else:
        large(chosen)
