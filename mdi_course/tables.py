"""The older import path of ``mdi_course.audit.tables``."""

from mdi_course.audit.tables import *  # noqa: F403
