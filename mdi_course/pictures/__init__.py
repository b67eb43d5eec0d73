"""Pictures that one lesson needs, a file for each topic. Shared ones are in ``mdi_helpers``."""
