"""The older import path of ``mdi_course.tools.pages``."""

from mdi_course.tools.pages import *  # noqa: F403
