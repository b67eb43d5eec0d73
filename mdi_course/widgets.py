"""The older names of three live figures, and a slider for a picture of your own."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from mdi_course.live import ledger, threshold, tree_count

__all__ = ["DPI", "Explorer", "ledger", "threshold", "tree_count"]

DPI = 80


class Explorer(ipywidgets.VBox):
    """A slider over a picture. ``update`` moves the figure's parts and returns a caption."""

    def __init__(
        self,
        name: str,
        options: Sequence[Any],
        start: Any,
        figure: Figure,
        update: Callable[[Any], str],
    ) -> None:
        self.slider = ipywidgets.SelectionSlider(
            options=options,
            value=start,
            description=name,
            layout={"width": "90%"},
            style={"description_width": "initial"},
        )
        self.picture = ipywidgets.Image(format="png", layout={"max_width": "760px"})
        self.caption = ipywidgets.HTML()
        super().__init__([self.slider, self.picture, self.caption])

        def redraw(_: Any = None) -> None:
            self.caption.value = update(self.slider.value)
            image = BytesIO()
            figure.savefig(image, format="png", dpi=DPI)
            self.picture.value = image.getvalue()

        redraw()
        figure.set_layout_engine(None)  # laying out again would double the time of each redraw
        self.slider.observe(redraw, "value")

    def __repr__(self) -> str:
        return f"<Slider for the {self.slider.description}: run this cell in Jupyter to move it>"
