"""Put live figures on a web page: ``embed`` each one, and load ``write_script``'s file once.

A figure fills the width of its parent and takes its text colour, so it follows the page's theme.
Its type is the parent's size or less, 24 px at most. Given 1150 px, it is at most 570 px high.
"""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from mdi_course.live.script import figure_names, script

KEY = "mdi_live"  # a stored output is a live figure if its metadata has this key


def embed(output: Mapping[str, Any]) -> str:
    """Return one line of HTML for a stored output: its still, which the script replaces."""
    metadata = output.get("metadata", {})
    if KEY not in metadata:
        raise ValueError(f"This output is not a live figure: its metadata has no {KEY!r}.")
    name, data = metadata[KEY]["figure"], metadata[KEY]["data"]
    packed = json.dumps(data, separators=(",", ":"), sort_keys=True, allow_nan=False)
    png = "".join("".join(output["data"]["image/png"]).split())
    return (
        f'<div class="mdi-live" data-figure="{escape(name)}" data-values="{escape(packed)}">'
        f'<img src="data:image/png;base64,{png}" alt="{escape(metadata["image/png"]["alt"])}" '
        'style="max-width: 100%"></div>'
    )


def write_script(folder: Path) -> Path:
    """Write the one script that serves every embed. It may be loaded anywhere in the page."""
    path = Path(folder, "mdi-live.js")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script(figure_names()), encoding="utf-8")
    return path
