"""The older import path of ``mdi_course.audit.findings``."""

from mdi_course.audit.findings import *  # noqa: F403
