"""The older import path of ``mdi_course.tools.worksheet``."""

from mdi_course.tools.worksheet import *  # noqa: F403
