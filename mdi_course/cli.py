"""The older import path of ``mdi_course.tools.cli``."""

from mdi_course.tools.cli import *  # noqa: F403
