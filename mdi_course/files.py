"""The older import path of ``mdi_course.tools.files``."""

from mdi_course.tools.files import *  # noqa: F403
