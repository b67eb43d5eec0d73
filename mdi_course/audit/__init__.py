"""From a table of your own to findings about its columns."""
