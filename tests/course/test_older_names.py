"""Every name and argument that format 1 offered still works, from the module that offered it."""

import inspect
import pkgutil

import pytest
from notebook_tools import ROOT

# Each line is "module:name", then its arguments in order; those after * are keyword-only.
OFFERED = (ROOT / "tests/stored/names_in_format_1.txt").read_text(encoding="utf-8").splitlines()
NEED_THE_SITE_EXTRA = ("mdi_course.slides:", "mdi_course.site:")


@pytest.mark.parametrize("line", OFFERED, ids=lambda line: line.split()[0])
def test_an_older_name(line):
    name, _, arguments = line.partition(" ")
    if name.startswith(NEED_THE_SITE_EXTRA):
        pytest.importorskip("myst_nb")
    found = pkgutil.resolve_name(name)
    if arguments:
        in_order, _, by_keyword = (part.split() for part in arguments.partition("*"))
        signature = inspect.signature(found)
        today = [argument for argument in signature.parameters if argument != "self"]
        assert today[: len(in_order)] == in_order
        signature.bind(
            **dict.fromkeys(in_order + by_keyword + ["self"] * ("self" in signature.parameters))
        )
