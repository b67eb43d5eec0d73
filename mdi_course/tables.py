"""The older import path of ``prepare`` and its limits, which are now in ``mdi_course.audit``."""

from mdi_course.audit.columns import *  # noqa: F403
from mdi_course.audit.layout import MAX_COLUMNS, MAX_ROWS  # noqa: F401
from mdi_course.audit.tables import *  # noqa: F403
