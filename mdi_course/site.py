"""The older import path of ``mdi_course.tools.site``."""

from mdi_course.tools.site import *  # noqa: F403
