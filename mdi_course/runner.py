"""The older import path of ``mdi_course.tools.runner``."""

from mdi_course.tools.runner import *  # noqa: F403
