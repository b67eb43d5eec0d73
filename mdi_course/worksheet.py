"""The older import path of ``mdi_course.tools.worksheet``."""

from mdi_course.tools.worksheet import *  # noqa: F403
from mdi_course.tools.worksheet_folder import MAX_STUDENTS  # noqa: F401
