"""Homework: a table for each student with one pitfall planted in it, and a key that is checked."""

from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any
from warnings import catch_warnings

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from mdi_course.audit import Report, audit
from mdi_course.errors import CourseError
from mdi_course.tools.pages import fill
from mdi_course.tools.worksheet_folder import ANSWERS, check_request, write_set

COLUMNS = list("ABCDEFGH")
N_ROWS, VISITS, HORIZON, ATTEMPTS = 1200, 24, 50, 100
MARGIN = 1.1  # by which MDI must be wrong, so that another forest is wrong too
CLEAR = 3  # how many times any noise's score a signal must get, so that another method agrees

# A generator returns columns with their roles, a score that is high for class 1, and the subjects.
Planted = tuple[list[tuple[str, np.ndarray]], np.ndarray, np.ndarray]


def _many_valued_noise(rng: np.random.Generator) -> Planted:
    first, second = rng.integers(2, size=(2, N_ROWS))
    columns = [("signal", first), ("signal", second)]
    columns += [("decoy", rng.normal(size=N_ROWS)) for _ in range(3)]
    columns += [("noise", rng.integers(values, size=N_ROWS)) for values in (2, 3, 4)]
    return columns, first + 0.8 * second + rng.normal(size=N_ROWS), np.arange(N_ROWS)


def _copies(rng: np.random.Generator) -> Planted:
    parent, lone, luck, *noise = rng.normal(size=(5, N_ROWS))
    columns = [("copy", parent + 0.1 * rng.normal(size=N_ROWS)) for _ in range(5)]
    columns += [("signal", lone), *(("noise", values) for values in noise)]
    return columns, 1.5 * parent + lone + 0.7 * luck, np.arange(N_ROWS)


def _repeated_subjects(rng: np.random.Generator) -> Planted:
    subject = rng.permutation(N_ROWS) // VISITS
    luck, *traits = rng.normal(size=(3, N_ROWS // VISITS))[:, subject]
    columns, score = _two_signals(rng, traits)
    return columns, score + luck, subject


def _drift(rng: np.random.Generator) -> Planted:
    shocks = rng.normal(size=N_ROWS + HORIZON - 1)
    luck = np.convolve(shocks, np.ones(HORIZON), "valid") / np.sqrt(HORIZON)
    columns, score = _two_signals(rng, list(rng.normal(size=(2, N_ROWS)).cumsum(axis=1)))
    return columns, score + luck, np.arange(N_ROWS)


def _two_signals(rng: np.random.Generator, decoys: list[np.ndarray]) -> tuple[Any, np.ndarray]:
    strong, weak, *noise = rng.normal(size=(6, N_ROWS))
    columns = [("signal", strong), ("signal", weak)]
    columns += [("decoy", values) for values in decoys] + [("noise", values) for values in noise]
    return columns, strong + 0.38 * weak


PITFALLS: dict[str, Callable[[np.random.Generator], Planted]] = {
    "many-valued noise": _many_valued_noise,
    "copies": _copies,
    "repeated subjects": _repeated_subjects,
    "drift": _drift,
}


@dataclass(frozen=True)
class TableSheet:
    pitfall: str
    table: pd.DataFrame
    roles: pd.Series  # of each column: "signal", "copy", "decoy" or "noise"
    mdi: pd.Series
    report: Report

    def having(self, *roles: str) -> list[str]:
        return list(self.roles.index[self.roles.isin(roles)])


def make_sheet(number: int, seed: int) -> TableSheet:
    """Return a sheet on which MDI misleads, and the lessons' method finds the truth."""
    # Every four sheets hold each pitfall once, in an order that gives nothing away.
    block, place = divmod(number - 1, len(PITFALLS))
    pitfall = str(np.random.default_rng([seed, block]).permutation(list(PITFALLS))[place])
    for attempt in range(ATTEMPTS):
        table, roles = _draw(pitfall, np.random.default_rng([seed, block, number, attempt]))
        forest = RandomForestClassifier(random_state=0).fit(table[COLUMNS], table["y"])
        mdi = pd.Series(forest.feature_importances_, COLUMNS)
        if _misleads(mdi, roles):
            sheet = TableSheet(pitfall, table, roles, mdi, _audited(table, pitfall))
            if _finds_the_truth(sheet):
                return sheet
    raise CourseError(f"No fair table was found for sheet {number}. Try another --seed.")


def _draw(pitfall: str, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.Series]:
    columns, score, subject = PITFALLS[pitfall](rng)
    roles, values = zip(*(columns[k] for k in rng.permutation(len(columns))), strict=True)
    table = pd.DataFrame({"day": range(1, N_ROWS + 1), "subject": pd.factorize(subject)[0] + 1})
    table = table.assign(**dict(zip(COLUMNS, values, strict=True))).round(3)
    return table.assign(y=(score > np.median(score)).astype(int)), pd.Series(roles, COLUMNS)


def _misleads(mdi: pd.Series, roles: pd.Series) -> bool:
    weakest_signal = mdi[roles == "signal"].min()
    if (roles == "copy").any():
        return bool(weakest_signal > MARGIN * mdi[roles == "copy"].max())
    return bool(mdi[roles == "decoy"].max() > MARGIN * weakest_signal)


def _audited(table: pd.DataFrame, pitfall: str) -> Report:
    """Make the call that the key prints."""
    options: dict[str, Any] = {}
    if pitfall == "repeated subjects":
        options["groups"] = table["subject"]
    if pitfall == "drift":
        options["label_ends"] = pd.Series(table.index + HORIZON)
    with redirect_stderr(StringIO()), catch_warnings(action="ignore"):
        return audit(table[[*COLUMNS, "y"]], "y", **options)


def _finds_the_truth(sheet: TableSheet) -> bool:
    found, families = sheet.report.table, sheet.report.families
    chosen, copies = set(found.index[found["matters"]]), sheet.having("copy")
    if sheet.report.warnings or chosen - set(copies) != set(sheet.having("signal")):
        return False
    score = found["permutation"]
    if score[sheet.having("signal")].min() < CLEAR * score[sheet.having("noise", "decoy")].max():
        return False
    if not copies:
        return True
    is_strongest = families["permutation"].max() > score.max()
    return list(families.loc[families["matters"], "members"]) == [copies] and is_strongest


def write_pitfall_worksheets(output: Path, students: int, seed: int) -> list[Path]:
    """Write the sheets, a CSV for each, the key with its rubric, and a CSV of the answers."""
    check_request(students, seed)
    sheets = []
    for number in range(1, students + 1):
        sheets.append(make_sheet(number, seed))
        print(f"Checked sheet {number} of {students}", flush=True)

    def files_for(count: int) -> dict[str, str]:
        files, answers = {}, []
        for number, sheet in enumerate(sheets[:count], 1):
            files[f"tables/sheet_{number:03}.csv"] = _csv(sheet.table)
            roles = [("signal", "copy"), ("copy",), ("decoy",)]
            answers.append(
                [number, seed, sheet.pitfall, *(" ".join(sheet.having(*r)) for r in roles)]
            )
        values = {"sheets": sheets[:count], "seed": seed, "horizon": HORIZON}
        header = ["sheet", "set", "pitfall", "matter", "copies", "decoys"]
        return files | {
            "sheets.html": fill("pitfall_sheets.html", **values),
            "key.html": fill("pitfall_key.html", **values),
            ANSWERS: _csv(pd.DataFrame(answers, columns=header)),
        }

    return write_set(output, students, files_for)


def _csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, lineterminator="\n")
