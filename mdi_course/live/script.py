"""Join the ES modules in ``js`` into one classic script. Browsers load no modules from disk."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

SOURCES = Path(__file__).with_name("js")
# The modules keep to these forms: named imports from this folder, and exported declarations.
IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|function) (\w+))", re.MULTILINE)
COMMENT_OR_INDENT = re.compile(r"^ */\*(?s:.*?)\*/\n|^ *//.*\n|^ +", re.MULTILINE)


def figure_names() -> list[str]:
    """Return the name of every figure. Each is the module of that name."""
    paths = sorted(SOURCES.glob("*.js"))
    return [path.stem for path in paths if "export const figure" in _read(path.name)]


def script(names: Iterable[str]) -> str:
    """Return a script that brings to life every embed of these figures on its page."""
    names = list(names)
    figures = ", ".join(f"{name}: modules.{name}.figure" for name in names)
    start = f"modules.mount.start({{{figures}}}, {json.dumps(_read('live.css'))});"
    return f'(() => {{\n"use strict";\n{linked(["mount", *names])}\n{start}\n}})();\n'


def linked(names: Iterable[str]) -> str:
    """Return statements that put these modules, and all that they import, into ``modules``."""
    statements: dict[str, str] = {}

    def add(name: str) -> None:
        if name in statements:
            return
        source = _read(f"{name}.js")
        for _, needed in IMPORT.findall(source):
            add(needed)
        body = EXPORT.sub("", IMPORT.sub(r"const \1 = modules.\2;", source))
        exports = ", ".join(EXPORT.findall(source))
        statements[name] = f"modules.{name} = (() => {{\n{body}return {{{exports}}};\n}})();"

    for name in names:
        add(name)
    return "\n".join(["const modules = {};", *statements.values()])


def _read(name: str) -> str:
    return COMMENT_OR_INDENT.sub("", (SOURCES / name).read_text(encoding="utf-8"))
