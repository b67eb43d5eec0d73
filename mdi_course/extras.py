"""Tell a learner how to get the libraries that only some lessons need."""

from collections.abc import Iterator
from contextlib import contextmanager

from mdi_course.errors import missing_extra

MODULES_OF_EXTRA = {"boosting": ("lightgbm", "shap", "xgboost")}


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = missing_extra(error.name, extra) + "\nThen restart the kernel."
        raise ModuleNotFoundError(advice, name=error.name) from None
    except (OSError, ValueError) as error:  # LightGBM raises the first, and XGBoost the second
        raise ImportError(
            f"A library of the '{extra}' extra is installed, but did not load. It may lack OpenMP: "
            "run `brew install libomp` on macOS, or `apt install libgomp1` on Debian or Ubuntu. "
            "Then restart the kernel."
        ) from error
