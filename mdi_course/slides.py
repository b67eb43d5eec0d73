"""The older import path of ``mdi_course.tools.slides``."""

from mdi_course.tools.slides import *  # noqa: F403
